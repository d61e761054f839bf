#include "lib/fragments.glsl"
#include "lib/noise.glsl"
#include "lib/solid.glsl"

in vec3 from_center;
in vec3 grain_at;
flat in vec3 albedo;
flat in vec3 embers;

void main() {
    vec4 grain = texture(noise_volume, grain_at);
    // The crust cools first, and the creases last.
    float heat = saturate(embers.y * 1.15 - 1.3 * grain.r * (1.2 - 0.5 * embers.y));
    vec3 glow = embers.z * ember_light(int(embers.x), heat);
    write_solid(albedo * (0.35 + 1.3 * grain.g), facet_normal(from_center) + 0.9 * (grain.gba - 0.5), glow);
}
