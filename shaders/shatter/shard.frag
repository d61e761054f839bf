#include "lib/fragments.glsl"
#include "lib/noise.glsl"
#include "lib/solid.glsl"

in vec3 normal;
in vec3 albedo;
in vec3 uv_crack;
in vec3 grain_at;
flat in vec4 embers;

void main() {
    vec4 grain = texture(noise_volume, grain_at);
    float from_edge = 9.0 * uv_crack.z + 2.2 * max(grain.g - 0.3, 0.0);
    float heat = saturate(embers.y * 1.1 - from_edge * 0.8);
    float scorch = embers.w * ease(1.7, 0.3, from_edge);
    vec3 glow = embers.z * ember_light(int(embers.x), heat);
    write_solid(albedo * image_color(uv_crack.xy) * (1.0 - 0.85 * scorch), normal, glow);
}
