// Lays solids, light, haze, fire and bloom over the game's picture. Pixels that none of them touch are left alone.
// With light or haze it replaces the pixel, working from a copy; otherwise it is blended over it.
#define STAGE_COMPOSITE
#include "lib/display.glsl"
#include "upsample.glsl"

uniform sampler2D host_color;
uniform sampler2D solid_color;
uniform sampler2D bloom;
uniform bool srgb;  // reading the copy decodes it

layout(location = 0) out vec4 out_color;

const float BLOOM_STRENGTH = 0.035;
// Cuts off the bloom's endless tail, and changes too small to see.
const float FAINTEST = 0.002;

vec4 solid_at(vec2 pixel) {
    if (!has.w) return vec4(0.0);
    vec4 solid = texelFetch(solid_color, ivec2(pixel), 0);
    return frame.linear > 0.0 ? vec4(from_srgb(solid.rgb), solid.a) : solid;
}

vec4 opaque_at(vec2 pixel) {
    vec4 host = texelFetch(host_color, ivec2(pixel), 0);
    return over(solid_at(pixel), srgb ? vec4(to_srgb(host.rgb), host.a) : host);
}

// Filters by hand, so as to leave out whatever is in front of the haze.
vec4 hazed(vec2 pixel, float depth, vec4 haze) {
    float haze_depth = unwarp_depth(haze.z / haze.w);
    vec4 straight = opaque_at(pixel), sum = vec4(0.0);
    if (depth < haze_depth) return straight;
    vec2 grid = clamp(pixel + haze.xy, frame.region.xy + 0.5, frame.region.zw - 0.501) - 0.5;
    for (int corner = 0; corner < 4; corner++) {
        vec2 side = vec2(corner & 1, corner >> 1);
        vec2 source = floor(grid) + side + 0.5, nearness = 1.0 - abs(fract(grid) - side);
        sum += nearness.x * nearness.y * (depth_at_pixel(source) < haze_depth ? straight : opaque_at(source));
    }
    return sum;
}

vec3 lit(vec3 stored, vec4 light) {
    vec3 color = max(decode(stored), 0.0);
    // The game's albedo is unknown. A dark pixel is more often in the dark than black, so guess well above it.
    vec3 albedo = 0.025 + 0.8 * sqrt(min(color, 1.0));
    vec3 added = albedo * max(light.rgb, 0.0);
    color *= exp(-max(light.a, 0.0));
    return encode(frame.linear > 0.0 ? color + added : color + (1.0 - color) * added / (1.0 + added));
}

// Bloom stays off geometry that is well in front of its source, so that silhouettes keep their colour.
vec3 bloom_light(vec4 spread, float depth) {
    float source_depth = unwarp_depth(spread.a / max(luminance(spread.rgb), 1e-6));
    return max(BLOOM_STRENGTH * spread.rgb - FAINTEST, 0.0) * ease(0.25, 0.03, depth_gap(source_depth, depth));
}

void main() {
    vec2 pixel = this_pixel();
    Layers layers = layers_at(pixel);
    vec4 spread = has.x ? textureLod(bloom, grid_uv(pixel, 2.0 * frame.divisor, textureSize(bloom, 0)), 0.0) : vec4(0.0);
    vec4 solid = solid_at(pixel), halo = vec4(0.0);
    bool blooms = BLOOM_STRENGTH * max3(spread.rgb) > FAINTEST;
    vec4 any_layer = layers.fire + layers.light + layers.haze.w;
    bool touched = blooms || max(max3(any_layer.rgb), any_layer.a) > 0.25 * FAINTEST;
    if (!touched && solid.a == 0.0) discard;

    float depth = depth_at_pixel(pixel);
    if (touched && is_at_edge(pixel, depth)) layers = layers_at_edge(pixel, depth);
    if (blooms) halo = display_glow(bloom_light(spread, depth));

    vec4 behind = solid;
    if (has.y || has.z) {
        behind = layers.haze.w > 0.01 ? hazed(pixel, depth, layers.haze) : opaque_at(pixel);
        if (layers.light != vec4(0.0)) behind.rgb = lit(behind.rgb, layers.light);
    }
    // Bloom lies behind the fire at first, and only a little over it, or it would flatten the detail.
    out_color = over(0.25 * halo, over(layers.fire, over(0.75 * halo, behind)));
}
