#include "lib/fragments.glsl"
#include "lib/noise.glsl"
#include "lib/soft.glsl"

in vec4 place;
in vec4 smoke;
in vec3 amounts;
flat in vec4 look;
flat in vec4 across_part;

void main() {
    float radius = amounts.z, side = place.z / radius, life = saturate(smoke.w);
    vec4 noise = noise3d(smoke.xyz);
    float body = (1.0 - side * side) * (0.35 + 1.3 * noise.r) - 0.25 - 0.6 * life * (0.3 + 1.4 * noise.g);
    float share = (ease(-1.0, 1.0, place.x) + ease(-1.0, 1.0, place.y) - 1.0) * max(amounts.x, 0.0);
    float amount = max(body, 0.0) * share * (1.0 - life) * saturate((scene_depth() - place.w) / radius + 0.5);
    if (amount <= 0.0) discard;
    float alpha = 1.0 - exp(-amount * across_part.z * 1.5);
    float sun = saturate(0.5 + 0.5 * (side * across_part.x + 0.7 * across_part.y)) * (0.4 + noise.r);
    vec3 light = frame.ambient_color * (0.5 + 0.6 * noise.r) + frame.sun_color * sun;
    float heat = saturate(amounts.y - 0.45 * side * side - 0.5 * noise.b + 0.15);
    vec3 glow = look.w * ember_light(int(across_part.w), heat) * amount * 2.0;
    write_soft(Soft(look.rgb * light * alpha, glow, alpha, place.w, radius, 0.0, 0.5));
}
