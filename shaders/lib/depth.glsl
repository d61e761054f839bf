// The depth of the game's geometry and of our solids.
#include "frame.glsl"

uniform sampler2D full_depth;
uniform sampler2D soft_depth;  // the farthest depth among each texel's pixels

float depth_at_pixel(vec2 pixel) {
    float stored = texelFetch(full_depth, ivec2(pixel), 0).r;
    float level = stored - dot(pixel_to_ndc(pixel), frame.unproject.xy);
    vec2 ratio = frame.perspective > 0.0 ? vec2(frame.unproject.w, level - frame.unproject.z)
                                         : vec2(level - frame.unproject.w, frame.unproject.z);
    // An infinite projection divides by zero at the sky, or just past it.
    bool sky = stored == frame.sky || abs(ratio.x) >= abs(ratio.y) * frame.far;
    return sky ? frame.far : max(abs(ratio.x / ratio.y), frame.near);
}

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
