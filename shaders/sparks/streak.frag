#include "lib/glow.glsl"

in vec3 streak;
in vec3 shown;

void main() {
    float inside = 1.0 - dot(streak.xy, streak.xy);
    if (inside <= 0.0) discard;
    // Brightest toward the head.
    vec3 color = shown * min(inside * inside * (1.25 + streak.y), 1.0);
    write_glow(vec4(color, max3(color) * (1.0 - frame.linear)), streak.z);
}
