// For fragment shaders of Stage.GLOW.
#include "depth.glsl"
#include "display.glsl"
#include "glass_sheet.glsl"

layout(location = 0) out vec4 out_color;

// `shown` is from display_glow(), times coverage and transmittance(). A small shape can find both per vertex.
void write_glow(vec4 shown, float depth) {
    if (depth < frame.near || depth > scene_depth()) discard;
    out_color = shown * glass_transmittance(this_pixel(), depth);
}
