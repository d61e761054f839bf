// The depth of the game's geometry and of our solids.
#include "frame.glsl"

uniform sampler2D full_depth;
uniform sampler2D soft_depth;  // the farthest depth among each texel's pixels

// Under any projection, depth is a ratio of two linear functions of the stored value.
float unproject_depth(vec2 pixel, float stored) {
    vec2 ratio = abs(frame.unproject.xy * (stored - dot(pixel, frame.depth_tilt)) + frame.unproject.zw);
    // An infinite projection divides by zero at the sky, or just past it.
    return ratio.x / max(ratio.y, 1e-20);
}

float depth_from_stored(vec2 pixel, float stored) {
    return stored == frame.sky ? frame.far : clamp(unproject_depth(pixel, stored), frame.near, frame.far);
}

float depth_at_pixel(vec2 pixel) { return depth_from_stored(pixel, texelFetch(full_depth, ivec2(pixel), 0).r); }

#ifdef FRAGMENT
// The depth of the opaque surface behind this fragment, or `frame.far`.
float scene_depth() {
#if defined(STAGE_COVER)
    return frame.far;  // what a wall hides lies behind all that is seen there, so it covers nothing
#elif defined(FULL_RESOLUTION)
    return depth_at_pixel(this_pixel());
#else
    return texelFetch(soft_depth, ivec2(gl_FragCoord.xy), 0).r;
#endif
}
#endif
