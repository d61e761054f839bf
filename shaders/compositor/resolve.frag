// Turns the weighted sums of the soft effects into one layer: normalised, blurred where they ask, tone-mapped, bloomed.
#define STAGE_SOFT
#include "lib/depth.glsl"
#include "lib/display.glsl"
#include "sums.glsl"

uniform sampler2D bloom;

layout(location = 0) out vec4 out_fire;
layout(location = 1) out vec4 out_depth;

const int BLUR_TAPS = 4;
const float BLOOM_STRENGTH = 0.06;
// Cuts off the bloom's endless tail.
const float FAINTEST_BLOOM = 0.002;

struct Layer {
    vec4 color;
    vec3 glow;
};

Layer layer_at(ivec2 texel) {
    vec4 color = finite(texelFetch(sum_color, texel, 0)), glow = finite(texelFetch(sum_glow, texel, 0));
    float alpha = saturate(1.002 * (1.0 - exp(-glow.a)));
    return Layer(alpha * vec4(color.rgb / max(color.a, 1e-6), 1.0), glow.rgb);
}

// Gathers from a ring that the noise turns and pushes aside, which tears the outline as well as softening it.
Layer blurred(Layer sum, float radius, float roughness, float depth) {
    vec2 arm = radius * vec2(cos(9.0 * roughness), sin(9.0 * roughness));
    vec2 middle = this_pixel() + 0.6 * arm;
    float count = 1.0;
    // A loop that may be empty, since a software renderer runs both sides of an `if`.
    for (int left = radius > 0.4 * frame.divisor ? BLUR_TAPS : 0; left > 0; left--) {
        arm = vec2(-arm.y, arm.x);
        ivec2 texel = soft_texel(middle + arm);
        // Where a nearer wall hides the effect, the sums say nothing about it.
        float weight = step(depth, texelFetch(soft_depth, texel, 0).r);
        Layer other = layer_at(texel);
        sum = Layer(sum.color + weight * other.color, sum.glow + weight * other.glow);
        count += weight;
    }
    return Layer(sum.color / count, sum.glow / count);
}

vec4 displayed(Layer layer) {
    float alpha = layer.color.a;
    if (frame.linear > 0.0) return vec4(min(layer.color.rgb + layer.glow, 1e3), alpha);
    vec4 body = alpha * vec4(film(layer.color.rgb / max(alpha, 1e-4) + layer.glow), 1.0);
    return alpha < 1.0 && layer.glow != vec3(0.0) ? over(body, display_glow(layer.glow)) : body;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 traits = finite(texelFetch(sum_traits, texel, 0));
    vec4 spread = textureLod(bloom, cover_uv(this_pixel()), 0.0);
    vec3 halo_light = max(BLOOM_STRENGTH * spread.rgb - FAINTEST_BLOOM, 0.0);
    out_fire = out_depth = vec4(0.0);
    if (traits.x <= 0.0 && halo_light == vec3(0.0)) return;

    vec4 fire = vec4(0.0);
    if (traits.x > 0.0) {
        traits /= traits.x;
        fire = displayed(blurred(layer_at(texel), 64.0 * traits.z, traits.w, unwarp_depth(traits.y)));
    }
    float depth = traits.y;
    if (halo_light != vec3(0.0)) {
        // Bloom stays off geometry that is well in front of its source, so that silhouettes keep their colour.
        float source = spread.a / max(luminance(spread.rgb), 1e-6);
        vec4 halo = display_glow(halo_light * ease(0.25, 0.03, depth_gap(unwarp_depth(source), scene_depth())));
        depth = mix(source, depth, saturate(8.0 * (fire.a + max3(fire.rgb))));
        // It lies behind the fire, and only a little over it, or it would flatten the detail.
        fire = over(0.25 * halo, over(fire, 0.75 * halo));
    }
    out_fire = fire;
    out_depth = vec4(depth);
}
