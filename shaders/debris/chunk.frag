#include "lib/fragments.glsl"
#include "lib/noise.glsl"
#include "lib/solid.glsl"

in vec3 from_center;
in vec3 grain_at;
flat in vec3 albedo;
flat in vec3 embers;

void main() {
    vec4 grain = texture(noise_volume, grain_at), grit = texture(noise_volume, 3.7 * grain_at.yzx);
    float height = 0.7 * grain.r + 0.3 * grit.r;
    // A crust forms on the high ground first, and leaves embers in the creases.
    float heat = saturate(1.5 * embers.y - 2.0 * height + 1.2 * (grain.g - 0.5)) * saturate(4.0 * embers.y);
    vec3 color = albedo * (0.3 + 0.8 * height + 0.5 * grit.g) * (1.0 - 0.9 * saturate(5.0 * heat) * min(embers.z, 1.0));
    vec3 normal = facet_normal(from_center) + 1.1 * (grain.gba - 0.5) + 0.9 * (grit.gba - 0.5);
    write_solid(color, normal, embers.z * ember_light(int(embers.x), 0.9 * heat));
}
