// Brings the soft grid up to full resolution without smearing it across the edges of geometry.
#include "lib/depth.glsl"

uniform bvec3 has;  // soft effects, light, solids
uniform sampler2D fire;
uniform sampler2D fire_depth;
uniform sampler2D light_sum;

struct Layers {
    vec4 fire;
    vec4 light;
};

// Depths that differ by less than the first gap are one surface; by more than the second, two.
const vec2 SURFACE_GAPS = vec2(0.03, 0.09);

Layers layers_at(vec2 uv) {
    Layers layers = Layers(vec4(0.0), vec4(0.0));
    if (has.x) layers.fire = textureLod(fire, uv, 0.0);
#ifndef PLAIN
    if (has.y) layers.light = textureLod(light_sum, uv, 0.0);
#endif
    return layers;
}

// Where the filtered layers mix two surfaces, this prefers the texels that lie on the pixel's own.
// A pole too thin to have any gets only the fire in front of it.
Layers sharpened(Layers filtered, vec2 pixel, float depth) {
    bool at_edge = abs(depth_gap(textureLod(soft_depth, soft_uv(pixel), 0.0).r, depth)) > 0.5 * SURFACE_GAPS.x;
    vec2 grid = pixel / frame.divisor - 0.5;
    Layers sum = Layers(vec4(0.0), vec4(0.0));
    float total = 0.0;
    // A loop that may be empty, since a software renderer runs both sides of an `if`.
    for (int corner = at_edge ? 0 : 4; corner < 4; corner++) {
        vec2 side = vec2(corner & 1, corner >> 1);
        vec2 center = (floor(grid) + side + 0.5) * frame.divisor;
        ivec2 texel = soft_texel(center);
        float gap = depth_gap(texelFetch(soft_depth, texel, 0).r, depth);
        float same = ease(SURFACE_GAPS.y, SURFACE_GAPS.x, abs(gap));
        vec2 nearness = 1.001 - abs(fract(grid) - side);
        float weight = nearness.x * nearness.y * (same + (gap > 0.0 ? 1e-3 : 1e-7));
        Layers layers = layers_at(soft_uv(center));
        float fire_gap = has.x ? depth_gap(unwarp_depth(texelFetch(fire_depth, texel, 0).r), depth) : 0.0;
        sum.fire += weight * layers.fire * max(same, ease(SURFACE_GAPS.x, -SURFACE_GAPS.x, fire_gap));
        sum.light += weight * layers.light * same;
        total += weight;
    }
    if (!at_edge) return filtered;
    return Layers(sum.fire / total, sum.light / total);
}
