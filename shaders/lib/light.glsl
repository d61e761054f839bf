// The opaque surface behind each texel of the soft grid. Fragment shaders of Stage.LIGHT end with `write_light`.
#include "depth.glsl"

uniform sampler2D soft_normal;

vec3 normal_at(ivec2 texel) { return 2.0 * texelFetch(soft_normal, texel, 0).xyz - 1.0; }

// How far off the plane of a surface at this depth may be, `distance` away along it.
float surface_tolerance(float depth, float distance) {
    return 0.75 * frame.divisor * pixel_size(depth) + 0.01 * distance;
}

#if defined(FRAGMENT) && defined(STAGE_LIGHT)
layout(location = 0) out vec4 out_light;

// Discards the sky.
vec3 surface_position() {
    float depth = scene_depth();
    if (depth >= frame.far) discard;
    return position_at(this_pixel(), depth);
}

vec3 surface_normal() { return normal_at(ivec2(gl_FragCoord.xy)); }

// `light` is linear, and 1 is as strong as daylight. The surface's own colour is dimmed by exp(-shadow).
void write_light(vec3 light, float shadow) { out_light = vec4(min(light, 100.0), shadow); }
#endif
