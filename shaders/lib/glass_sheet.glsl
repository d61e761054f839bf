// Each pixel's nearest pane of glass, as one number that MAX blending can keep: 16 bits of nearness, then 8 of alpha.
#include "frame.glsl"

uniform sampler2D nearest_glass;

float pane_rank(float depth, float alpha) {
    return 256.0 * floor(65535.0 * saturate(1.0 - warp_depth(depth))) + floor(255.0 * alpha);
}

float nearest_pane(vec2 pixel) { return texelFetch(nearest_glass, ivec2(pixel), 0).r; }

float glass_transmittance(vec2 pixel, float depth) {
    if (frame.has_glass == 0.0) return 1.0;
    float pane = nearest_pane(pixel);
    return pane > pane_rank(depth, 1.0) ? 1.0 - mod(pane, 256.0) / 255.0 : 1.0;
}
