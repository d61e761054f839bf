// The farthest depth under each soft texel: effects are drawn behind thin things, which the composite cuts out again.
#include "lib/depth.glsl"

layout(location = 0) out float out_depth;

void main() {
    int size = int(frame.divisor);
    ivec2 first = ivec2(gl_FragCoord.xy) * size, last = ivec2(frame.region.zw) - 1;
    ivec2 farthest = min(first, last);
    float closest_to_sky = 2.0, sign_to_sky = 1.0 - 2.0 * frame.sky;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            ivec2 pixel = min(first + ivec2(x, y), last);
            float from_sky = sign_to_sky * texelFetch(full_depth, pixel, 0).r;
            if (from_sky < closest_to_sky) {
                closest_to_sky = from_sky;
                farthest = pixel;
            }
        }
    }
    out_depth = depth_at_pixel(vec2(farthest) + 0.5);
}
