// Lays solids, light, haze and fire over the game's picture. Pixels that none of them touch are left alone.
// The PLAIN variant is blended over the picture. LIGHT, and HAZE which adds to it, replace it, working from a copy.
#define STAGE_COMPOSITE
#include "lib/display.glsl"
#include "upsample.glsl"

uniform sampler2D host_color;
uniform sampler2D solid_color;

layout(location = 0) out vec4 out_color;

const float FAINTEST = 0.0005;
// In pixels.
const float LEAST_HAZE = 0.01;

vec4 solid_at(vec2 pixel) {
    if (!has.z) return vec4(0.0);
    vec4 solid = texelFetch(solid_color, ivec2(pixel), 0);
    if (frame.linear > 0.0) solid.rgb = from_srgb(solid.rgb);
    return solid;
}

vec4 host_at(vec2 pixel) {
    vec4 host = texelFetch(host_color, ivec2(pixel), 0);
#ifdef SRGB_COPY
    host.rgb = to_srgb(host.rgb);  // reading it decoded it
#endif
    return host;
}

// Filters by hand, so as to leave out whatever is in front of the haze.
vec4 hazed(vec4 straight, vec2 pixel, float depth, vec4 haze) {
    float haze_depth = haze.w > LEAST_HAZE ? unwarp_depth(haze.z / haze.w) : 2.0 * depth;
    vec2 grid = clamp(pixel + haze.xy, frame.region.xy + 0.5, frame.region.zw - 0.501) - 0.5;
    vec4 bent = straight;
    for (int corner = depth < haze_depth ? 4 : 0; corner < 4; corner++) {
        vec2 side = vec2(corner & 1, corner >> 1);
        vec2 source = floor(grid) + side + 0.5, nearness = 1.0 - abs(fract(grid) - side);
        float weight = nearness.x * nearness.y * step(haze_depth, depth_at_pixel(source));
        bent += weight * (over(solid_at(source), host_at(source)) - straight);
    }
    return bent;
}

// A gamma of 2 stands in for sRGB: it is far cheaper, and gives back an unlit pixel just as exactly.
vec3 lit(vec3 stored, vec4 light) {
    stored = max(stored, 0.0);
    light = clamp(light, 0.0, 6e4);
    float unshadowed = exp(-light.a);
    // The game's albedo is unknown. A dark pixel is more often in the dark than black, so guess well above it.
    const float LEAST_ALBEDO = 0.025, ALBEDO = 0.8;
    if (frame.linear > 0.0) return stored * unshadowed + (LEAST_ALBEDO + ALBEDO * sqrt(min(stored, 1.0))) * light.rgb;
    vec3 added = (LEAST_ALBEDO + ALBEDO * stored) * light.rgb;
    return sqrt((stored * stored * unshadowed + added) / (1.0 + added));
}

void main() {
    vec2 pixel = this_pixel();
    Layers layers = layers_at(soft_uv(pixel));
    vec4 behind = solid_at(pixel), any_layer = layers.fire + layers.light + layers.haze.w;
    bool touched = max(max3(any_layer.rgb), any_layer.a) > FAINTEST;
    if (!touched && behind.a == 0.0) discard;

    float depth = depth_at_pixel(pixel);
    if (touched) layers = sharpened(layers, pixel, depth);
#ifndef PLAIN
    behind = over(behind, host_at(pixel));
#ifdef HAZE
    behind = hazed(behind, pixel, depth, layers.haze);
#endif
    if (layers.light != vec4(0.0)) behind.rgb = lit(behind.rgb, layers.light);
#endif
    out_color = over(layers.fire, behind);
}
