// Brings the soft grid up to full resolution without smearing it across the edges of geometry.
#include "lib/depth.glsl"

uniform bvec4 has;  // soft effects, light, haze, solids
uniform sampler2D fire;
uniform sampler2D fire_depth;
uniform sampler2D light_sum;
uniform sampler2D haze_sum;

struct Layers {
    vec4 fire;
    vec4 light;
    vec4 haze;
};

// Depths that differ by less than the first gap are one surface; by more than the second, two.
const vec2 SURFACE_GAPS = vec2(0.03, 0.09);

Layers layers_at(vec2 pixel) {
    Layers layers = Layers(vec4(0.0), vec4(0.0), vec4(0.0));
    if (has.x) layers.fire = textureLod(fire, grid_uv(pixel, frame.divisor, textureSize(fire, 0)), 0.0);
    if (has.y) layers.light = textureLod(light_sum, grid_uv(pixel, frame.divisor, textureSize(light_sum, 0)), 0.0);
    if (has.z) layers.haze = textureLod(haze_sum, grid_uv(pixel, frame.divisor, textureSize(haze_sum, 0)), 0.0);
    return layers;
}

bool is_at_edge(vec2 pixel, float depth) {
    float smooth_depth = textureLod(soft_depth, grid_uv(pixel, frame.divisor, textureSize(soft_depth, 0)), 0.0).r;
    return abs(depth_gap(smooth_depth, depth)) > 0.5 * SURFACE_GAPS.x;
}

// Prefers the texels that lie on this pixel's surface. A pole too thin to have any gets only the fire in front of it.
Layers layers_at_edge(vec2 pixel, float depth) {
    vec2 grid = pixel / frame.divisor - 0.5;
    Layers sum = Layers(vec4(0.0), vec4(0.0), vec4(0.0));
    float total = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        vec2 side = vec2(corner & 1, corner >> 1);
        vec2 center = (floor(grid) + side + 0.5) * frame.divisor;
        ivec2 texel = ivec2(clamp(center, frame.region.xy, frame.region.zw - 0.5) / frame.divisor);
        float gap = depth_gap(texelFetch(soft_depth, texel, 0).r, depth);
        float same = ease(SURFACE_GAPS.y, SURFACE_GAPS.x, abs(gap));
        vec2 nearness = 1.001 - abs(fract(grid) - side);
        float weight = nearness.x * nearness.y * (same + (gap > 0.0 ? 1e-3 : 1e-7));
        Layers layers = layers_at(center);
        float fire_gap = depth_gap(unwarp_depth(texelFetch(fire_depth, texel, 0).r), depth);
        sum.fire += weight * layers.fire * max(same, ease(SURFACE_GAPS.x, -SURFACE_GAPS.x, fire_gap));
        sum.light += weight * layers.light * same;
        sum.haze += weight * layers.haze * same;
        total += weight;
    }
    return Layers(sum.fire / total, sum.light / total, sum.haze / total);
}
