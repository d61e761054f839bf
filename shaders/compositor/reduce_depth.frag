// The farthest depth under each soft texel: effects are drawn behind thin things, which the composite cuts out again.
#define STAGE_SOFT
#include "lib/depth.glsl"

layout(location = 0) out float out_depth;

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * DIVISOR, last = ivec2(frame.region.zw) - 1;
    float toward_sky = 2.0 * frame.sky - 1.0, farthest = -2.0;
    for (int y = 0; y < DIVISOR; y++) {
        for (int x = 0; x < DIVISOR; x++) {
            farthest = max(farthest, toward_sky * texelFetch(full_depth, min(first + ivec2(x, y), last), 0).r);
        }
    }
    out_depth = depth_from_stored(this_pixel(), toward_sky * farthest);
}
