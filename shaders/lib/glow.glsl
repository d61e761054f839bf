// For fragment shaders of Stage.GLOW. The game's depth buffer hides them, so gl_Position needs its true z.
#include "depth.glsl"
#include "display.glsl"
#include "glass_sheet.glsl"

layout(location = 0) out vec4 out_color;

// `shown` is from display_glow(), times coverage and transmittance(). A small shape can find both per vertex.
void write_glow(vec4 shown, float depth) {
#ifndef STAGE_BARE_GLOW
    if (depth > scene_depth()) discard;
    shown *= glass_transmittance(this_pixel(), depth);
#endif
    out_color = shown;
}
