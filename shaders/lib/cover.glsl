// How much soft effects hide at any depth, with no sorting.
// The cover grid sums their optical depth and its first four moments in depth (Münstermann and others, 2018).
#include "frame.glsl"

uniform sampler2D cover_low;   // optical depth and moments 1 and 2; where the nearest opaque effect starts to hide all
uniform sampler2D cover_high;  // moments 3 and 4; where it has hidden all

// The share of a distribution on -1..1 that lies before z, from its moments.
float share_before(vec4 moments, float z) {
    // A trace of an even spread keeps the factorisation stable when there is only one layer.
    vec4 m = mix(moments, vec4(0.0, 0.375, 0.0, 0.375), 3e-6);
    float variance = max(m.y - m.x * m.x, 1e-7);
    float skew = (m.z - m.x * m.y) / variance;
    float tail = max(m.w - m.y * m.y - skew * skew * variance, 1e-7);
    // The distribution that has these moments and most weight at z has two more points: the roots of a quadratic.
    float c2 = (z * z - m.y - skew * (z - m.x)) / tail;
    c2 = c2 < 0.0 ? min(c2, -1e-3) : max(c2, 1e-3);
    float c1 = (z - m.x) / variance - skew * c2;
    float c0 = 1.0 - c1 * m.x - c2 * m.y;
    float root = sqrt(max(c1 * c1 - 4.0 * c0 * c2, 1e-12));
    float q = -0.5 * (c1 + (c1 < 0.0 ? -root : root));
    vec2 points = vec2(q / c2, c0 / q);
    vec2 others = points.yx;
    vec2 spans = (points - z) * (points - others);
    vec2 weights = (m.y - (z + others) * m.x + z * others) / mix(spans, vec2(1e-12), vec2(equal(spans, vec2(0.0))));
    float at_z = 1.0 - weights.x - weights.y;
    return saturate(0.25 * at_z + dot(weights, step(points, vec2(z))));
}

// The share of light from `depth` that gets through the soft effects in front of it.
float transmittance(vec2 pixel, float depth) {
    if (frame.has_cover == 0.0) return 1.0;
    vec2 uv = cover_uv(pixel);
    vec4 low = textureLod(cover_low, uv, 0.0);
    if (low.x < 1e-3) return 1.0;
    vec4 high = textureLod(cover_high, uv, 0.0);
    float through = exp(-low.x * share_before(vec4(low.yz, high.xy) / low.x, 2.0 * warp_depth(depth) - 1.0));
    return depth <= low.w ? through : through * saturate((high.w - depth) / max(high.w - low.w, 1e-30));
}

// Nothing beyond this depth shows through. Filtering would cut a gap where one effect's outline crosses another.
float covered_depth(vec2 pixel) {
    ivec2 first = soft_texel(pixel - frame.divisor) >> 1, last = soft_texel(pixel + frame.divisor) >> 1;
    return max(max(texelFetch(cover_high, first, 0).w, texelFetch(cover_high, ivec2(first.x, last.y), 0).w),
        max(texelFetch(cover_high, last, 0).w, texelFetch(cover_high, ivec2(last.x, first.y), 0).w));
}
