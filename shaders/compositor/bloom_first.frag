// The light that blooms, on the cover grid, and in alpha its luminance times its warped depth.
#define STAGE_COVER
#include "lib/color.glsl"
#include "lib/frame.glsl"
#include "sums.glsl"

layout(location = 0) out vec4 out_bloom;

void main() {
    vec2 uv = this_pixel() * frame.grid_scale;
    // Filtering between an infinite sum and its neighbour is safe here, where all four weights are a quarter.
    vec4 color = finite(textureLod(sum_color, uv, 0.0)), traits = finite(textureLod(sum_traits, uv, 0.0));
    vec3 light = color.rgb / max(color.a, 1.0) + finite(textureLod(sum_glow, uv, 0.0)).rgb;
    // Smoke in daylight stays below the threshold; the ceiling keeps a flash from whiting out the screen.
    float peak = max3(light);
    vec3 bright = light * ease(0.4, 1.6, peak) / (1.0 + peak / 8.0);
    out_bloom = vec4(bright, luminance(bright) * traits.y / max(traits.x, 1e-6));
}
