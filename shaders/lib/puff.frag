// Shades the puffs of puff.glsl: a dome pushed through the noise volume, so that it has body from every side.
#include "noise.glsl"
#include "puff_varyings.glsl"
#include "soft.glsl"

// A puff's radius in the noise volume, and how much finer the second reading is.
const float COARSE = 0.27;
const float FINE = 2.6;

float billow_height(float coarse, float fine) { return 0.7 * coarse + 0.3 * fine; }

void main() {
    float dome = 1.0 - dot(puff_point.xyz, puff_point.xyz);
    if (dome <= 0.0) discard;
    float radius = puff_noise.w, torn = puff_eye.w;
    float footprint = COARSE * TEXEL_PIXELS * pixel_size(puff_point.w) / radius;
    vec3 point = puff_point.xyz + 0.6 * dome * puff_eye.xyz, at = puff_noise.xyz + COARSE * point;
    vec4 coarse = noise3d(at, footprint);
    // As it ages, eddies draw the fine billows out into strands.
    vec3 fine_at = FINE * at.yzx + (0.04 + 0.34 * torn * torn) * (coarse.gba - 0.5);
    vec4 fine = noise3d(fine_at, FINE * footprint);
    float height = billow_height(coarse.r, fine.r);
    float body = dome - 0.4 + 1.15 * (height - 0.64) + torn * (0.1 + 0.6 * (fine.g - 0.5));
    float strands = saturate(1.0 - 4.0 * abs(0.25 * fine.b + 0.75 * coarse.b - 0.5));
    float density = ease(0.0, 0.16 + 0.8 * torn, body) * ease(0.0, 0.2, dome)
        * mix(1.0, strands * strands * ramp(0.3, 0.65, coarse.g), ease(0.2, 0.85, torn));
    float depth = puff_point.w - 0.7 * radius * saturate(body);
    float alpha = puff_color.a * density * ease(1.0, 0.55, torn) * ease(0.0, 0.5 * radius, farthest_seen() - depth);
    if (alpha < 0.002) discard;

    Soft soft = Soft(vec3(0.0), vec3(0.0), min(alpha, 0.98), depth, (0.06 + 0.2 * torn) * radius, 0.0, 0.0);
#ifndef STAGE_COVER
    float ahead = billow_height(
        noise3d(at + 0.035 * puff_sun.xyz, footprint).r, noise3d(fine_at + 0.04 * puff_sun.yzx, FINE * footprint).r);
    float firm = 1.0 - 0.7 * torn * torn;
    float sun = saturate(0.4 + firm * (0.7 * dot(point, puff_sun.xyz) + 2.6 * (height - ahead)));
    float open = mix(1.0, 0.4 + 0.8 * ease(0.3, 0.9, height), firm);
    // Thin smoke shines when the sun is behind it.
    float lining = (1.0 - density) * square(min(dot(puff_eye.xyz, puff_sun.xyz), 0.0));
    vec3 light = frame.sun_color * puff_sun.w * (sun * (0.8 + 0.9 * sun) + lining)
        + frame.ambient_color * (0.6 + 0.4 * puff_sun.w) * (1.0 + 0.5 * puff_above);

    // Soot closes over the billows first. For a while after that, the fire still lights their undersides.
    float heat = puff_fire.w, crease = 2.0 * (0.7 - height) + 0.6 * (dome - 0.6);
    float burning = saturate(1.1 * heat - 0.05 + saturate(3.0 * heat + 0.6) * crease) * ramp(-0.2, 0.1, heat);
    vec3 hue = puff_fire.rgb / max(max3(puff_fire.rgb), 1e-6);
    light += puff_fire.rgb * inversesqrt(hue + 0.2) * square(ramp(-2.0, 0.0, heat))
        * square(saturate(0.45 - 0.7 * puff_above + 0.3 * crease));
    vec3 fire = puff_fire.rgb * mix(hue, vec3(1.0), burning) * burning * (0.8 * burning + 1.6 * square(burning * burning));
    soft.color = soft.alpha * (puff_color.rgb * open * light + fire);
#endif
    write_soft(soft);
}
