// For fragment shaders of Stage.LIGHT, which run on the opaque surface behind each texel.
#include "depth.glsl"

uniform sampler2D soft_normal;

layout(location = 0) out vec4 out_light;

// Discards the sky.
vec3 surface_position() {
    float depth = scene_depth();
    if (depth >= frame.far) discard;
    return position_at(this_pixel(), depth);
}

vec3 surface_normal() { return 2.0 * texelFetch(soft_normal, ivec2(gl_FragCoord.xy), 0).xyz - 1.0; }

// `light` is linear, and 1 is as strong as daylight. The surface's own colour is dimmed by exp(-shadow).
void write_light(vec3 light, float shadow) { out_light = vec4(min(light, 100.0), shadow); }
