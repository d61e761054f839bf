#include "lib/fragments.glsl"
#include "lib/noise.glsl"
#include "lib/part.glsl"
#include "lib/solid.glsl"

in vec3 normal;
in vec3 albedo;
in vec4 uv_layers;
in vec3 grain_at;
in vec3 from_center;
flat in vec3 embers;

void main() {
    Params params = load_params(int(embers.x));
    vec4 grain = texture(noise_volume, grain_at), grit = texture(noise_volume, 4.3 * grain_at);
    float below = uv_layers.z, crack = uv_layers.w;
    // An open mesh shows its underside from the start, so that takes a moment to look broken.
    float broken = below > 0.0 ? embers.z : 0.0;

    // Embers cling to the edges in patches, which shrink as they cool.
    float patches = 2.4 * max(grain.g - 0.36, 0.0) + 1.1 * (grit.r - 0.3);
    float from_edge = 8.0 * crack + 0.35 * min(3.0 * below, 1.0) + patches;
    float heat = saturate(embers.y * 0.95 - 0.75 * max(from_edge, 0.0));
    float charred = min(params.glow, 1.0) * max(embers.z * ease(1.6, 0.4, from_edge), saturate(5.0 * heat));

    vec3 color = albedo * image_color(uv_layers.xy) * (1.0 - 0.94 * charred);
    color *= mix(vec3(1.0), params.inner_color * (0.5 + grit.g), broken);
    // write_solid() will turn the normal of a back face round.
    vec3 facet = (gl_FrontFacing ? 1.0 : -1.0) * facet_normal(from_center) + 0.8 * (grit.gba - 0.5);
    write_solid(color, mix(below > 0.0 ? -normal : normal, facet, broken), params.glow * ember_light(int(embers.x), heat));
}
