// Lays solids, light, haze and fire over the game's picture. Pixels that none of them touch are left alone.
// The PLAIN variant is blended over the picture. LIGHT, and HAZE which adds to it, replace it, working from a copy.
#define STAGE_COMPOSITE
#include "lib/display.glsl"
#include "upsample.glsl"

uniform sampler2D haze_sum;
uniform sampler2D host_color;
uniform sampler2D solid_color;

layout(location = 0) out vec4 out_color;

const float FAINTEST = 0.0005;
// In pixels.
const float LEAST_HAZE = 0.01;
// Half a pixel along one surface changes its depth by less than this share.
const float SMOOTH_GAP = 0.02;

vec4 read(sampler2D picture, vec2 pixel) {
#ifdef HAZE
    return textureLod(picture, pixel / vec2(textureSize(picture, 0)), 0.0);
#else
    return texelFetch(picture, ivec2(pixel), 0);
#endif
}

// The solids, over the game's picture if that is being replaced.
vec4 opaque_at(vec2 pixel) {
    vec4 solid = vec4(0.0);
    if (has.z) solid = read(solid_color, pixel);
    if (frame.linear > 0.0) solid.rgb = from_srgb(solid.rgb);
#ifdef PLAIN
    return solid;
#else
    vec4 host = read(host_color, pixel);
#ifdef SRGB_COPY
    host.rgb = to_srgb(host.rgb);  // reading it decoded it
#endif
    return over(solid, host);
#endif
}

// Where a pixel looks through the haze. What is in front of the haze is neither bent nor borrowed from.
vec2 bent(vec2 pixel) {
    vec4 haze = textureLod(haze_sum, soft_uv(pixel), 0.0);
    if (haze.w < LEAST_HAZE) return pixel;
    float haze_depth = unwarp_depth(haze.z / haze.w);
    if (has.x && unwarp_depth(texelFetch(fire_depth, soft_texel(pixel), 0).r) < haze_depth) {
        haze.xy *= ease(0.4, 0.1, textureLod(fire, soft_uv(pixel), 0.0).a);
    }
    vec2 source = clamp(pixel + haze.xy, frame.region.xy + 0.5, frame.region.zw - 0.5);
    float stored = texelFetch(full_depth, ivec2(source), 0).r, there = depth_from_stored(source, stored);
    float gap = depth_gap(unproject_depth(source, read(full_depth, source).r), unproject_depth(source, stored));
    // Filtering across an edge would smear the nearer side.
    if (abs(gap) > SMOOTH_GAP) source = floor(source) + 0.5;
    return min(depth_at_pixel(pixel), there) < haze_depth ? pixel : source;
}

// A gamma of 2 stands in for sRGB: it is far cheaper, and gives back an unlit pixel just as exactly.
vec3 lit(vec3 stored, vec4 light) {
    stored = max(stored, 0.0);
    light = clamp(light, 0.0, 6e4);
    // Shadows that overlap still leave the sky's light.
    float unshadowed = exp(-min(light.a, 1.4));
    // The game's albedo is unknown. A dark pixel is more often in the dark than black, so guess well above it.
    const float LEAST_ALBEDO = 0.025, ALBEDO = 0.8;
    if (frame.linear > 0.0) return stored * unshadowed + (LEAST_ALBEDO + ALBEDO * sqrt(min(stored, 1.0))) * light.rgb;
    vec3 added = (LEAST_ALBEDO + ALBEDO * stored) * light.rgb;
    return sqrt((stored * stored * unshadowed + added) / (1.0 + added));
}

void main() {
#ifdef HAZE
    vec2 pixel = bent(this_pixel());
#else
    vec2 pixel = this_pixel();
#endif
    Layers layers = layers_at(soft_uv(pixel));
    vec4 any_layer = layers.fire + layers.light;
    bool touched = max(max3(any_layer.rgb), any_layer.a) > FAINTEST;
    if (!touched && pixel == this_pixel() && !(has.z && texelFetch(solid_color, ivec2(pixel), 0).a > 0.0)) discard;

    if (touched) layers = sharpened(layers, pixel, depth_at_pixel(pixel));
    vec4 behind = opaque_at(pixel);
#ifndef PLAIN
    if (layers.light != vec4(0.0)) behind.rgb = lit(behind.rgb, layers.light);
#endif
    out_color = over(layers.fire, behind);
}
