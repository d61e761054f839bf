// For fragment shaders of Stage.HAZE.
#include "depth.glsl"

layout(location = 0) out vec4 out_haze;

// Shows the picture from `offset` pixels away, for whatever lies behind `depth`.
void write_haze(vec2 offset, float depth) {
    if (scene_depth() < depth) discard;
    float strength = length(offset);
    out_haze = vec4(offset, strength * saturate(warp_depth(depth)), strength);
}
