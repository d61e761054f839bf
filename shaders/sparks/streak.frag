#include "lib/glow.glsl"

#ifdef POINT
flat in vec2 center;
flat in vec3 axis;
flat in float depth;
flat in vec3 shown;
#else
in vec2 disc;
in float depth;
in vec3 shown;
#endif

void main() {
#ifdef POINT
    vec2 offset = gl_FragCoord.xy - center;
    vec2 disc = vec2(dot(offset, vec2(axis.y, -axis.x)) * axis.z, dot(offset, axis.xy));
#endif
    float inside = 1.0 - dot(disc, disc);
    if (inside <= 0.0) discard;
    // Brightest toward the head.
    vec3 color = shown * min(inside * inside * (1.25 + disc.y), 1.0);
    write_glow(vec4(color, max3(color) * (1.0 - frame.linear)), depth);
}
