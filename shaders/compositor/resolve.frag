// Turns the weighted sums of the soft effects into one layer: normalised, blurred where they ask, and tone-mapped.
#define STAGE_SOFT
#include "lib/depth.glsl"
#include "lib/display.glsl"

uniform sampler2D sum_color;
uniform sampler2D sum_glow;
uniform sampler2D sum_traits;

layout(location = 0) out vec4 out_fire;
layout(location = 1) out vec4 out_bright;  // light that blooms, and its luminance times its warped depth
layout(location = 2) out float out_depth;

const int BLUR_TAPS = 4;
const float LARGEST_HALF = 6e4;

struct Layer {
    vec4 color;
    vec3 glow;
};

Layer layer_at(vec2 uv) {
    vec4 color = min(textureLod(sum_color, uv, 0.0), LARGEST_HALF);
    vec4 glow = min(textureLod(sum_glow, uv, 0.0), LARGEST_HALF);
    float alpha = saturate(1.002 * (1.0 - exp(-glow.a)));
    return Layer(alpha * vec4(color.rgb / max(color.a, 1e-6), 1.0), glow.rgb);
}

// Gathers from a ring that the noise turns and pushes aside, which tears the outline as well as softening it.
Layer blurred(Layer center, float radius, float roughness, float depth) {
    vec2 arm = radius * vec2(cos(9.0 * roughness), sin(9.0 * roughness));
    vec2 middle = this_pixel() + 0.6 * arm;
    float taps = 1.0;
    for (int tap = 0; tap < BLUR_TAPS; tap++) {
        arm = vec2(-arm.y, arm.x);
        vec2 uv = grid_uv(middle + arm, frame.divisor, textureSize(sum_color, 0));
        // Where a nearer wall hides the effect, the sums say nothing about it.
        ivec2 texel = ivec2(uv * vec2(textureSize(sum_color, 0)));
        if (texelFetch(soft_depth, texel, 0).r < depth) continue;
        Layer other = layer_at((vec2(texel) + 0.5) / vec2(textureSize(sum_color, 0)));
        center = Layer(center.color + other.color, center.glow + other.glow);
        taps += 1.0;
    }
    return Layer(center.color / taps, center.glow / taps);
}

void main() {
    vec4 traits = min(texelFetch(sum_traits, ivec2(gl_FragCoord.xy), 0), LARGEST_HALF);
    out_fire = out_bright = vec4(0.0);
    out_depth = 1.0;
    if (traits.x <= 0.0) return;
    traits /= traits.x;
    out_depth = traits.y;

    Layer layer = layer_at(gl_FragCoord.xy / vec2(textureSize(sum_color, 0)));
    float radius = 64.0 * traits.z;
    if (radius > 0.4 * frame.divisor) layer = blurred(layer, radius, traits.w, unwarp_depth(traits.y));

    vec3 light = layer.color.rgb + layer.glow;
    float alpha = layer.color.a;
    vec4 body = alpha * vec4(film(layer.color.rgb / max(alpha, 1e-4) + layer.glow), 1.0);
    out_fire = frame.linear > 0.0 ? vec4(min(light, 1e3), alpha) : over(body, display_glow(layer.glow));
    // Smoke in daylight stays below the threshold; the ceiling keeps a flash from whiting out the screen.
    float peak = max3(light);
    vec3 bright = light * ease(0.4, 1.6, peak) / (1.0 + peak / 8.0);
    out_bright = vec4(bright, luminance(bright) * traits.y);
}
