// For fragment shaders of Stage.GLASS.
#include "cover.glsl"
#include "depth.glsl"
#include "display.glsl"
#include "glass_sheet.glsl"

uniform int glass_pass;  // 0 finds the nearest pane, 1 draws the others, 2 draws the nearest

layout(location = 0) out vec4 out_color;

// `color` is linear and is shown as it is, with no tone mapping.
void write_glass(vec3 color, float alpha, float depth) {
    vec2 pixel = glass_pass == 0 ? gl_FragCoord.xy : this_pixel();
    float rank = pane_rank(depth, alpha);
    if (alpha <= 0.0 || depth < frame.near || depth > depth_at_pixel(pixel)) discard;
    if (glass_pass == 0) {
        out_color = vec4(rank);
        return;
    }
    if ((rank >= nearest_pane(pixel)) != (glass_pass == 2)) discard;
    out_color = vec4(encode(color), 1.0) * alpha * transmittance(pixel, depth);
}
