// Shades the puffs of puff.glsl: a dome pushed through the noise volume, so that it has body from every side.
#include "noise.glsl"
#include "puff_varyings.glsl"
#include "soft.glsl"

// A puff's radius in the noise volume.
const float COARSE = 0.3;
const float FINE = 2.3;

void main() {
    float dome = 1.0 - dot(puff_point.xyz, puff_point.xyz);
    if (dome <= 0.0) discard;
    float radius = puff_noise.w, torn = puff_eye.w;
    float footprint = COARSE * TEXEL_PIXELS * pixel_size(puff_point.w) / radius;
    vec3 point = puff_point.xyz + 0.6 * dome * puff_eye.xyz, at = puff_noise.xyz + COARSE * point;
    vec4 coarse = noise3d(at, footprint);
    // As it ages, eddies draw the fine billows out into strands.
    vec3 fine_at = FINE * at.yzx + (0.04 + 0.4 * torn) * (coarse.gba - 0.5);
    vec4 fine = noise3d(fine_at, FINE * footprint);
    float height = 0.68 * coarse.r + 0.32 * fine.r;
    float body = dome - 0.42 + 1.25 * (height - 0.64);
    float strands = 0.6 * fine.g + 0.4 * coarse.b;
    float density = ease(0.0, 0.25 + 0.7 * torn, body + 1.2 * torn * (strands - 0.4)) * ease(0.0, 0.2, dome)
        * ease(0.0, 0.45, strands + 0.15 * dome - mix(-0.3, 0.72, torn));
    float depth = puff_point.w - 0.7 * radius * saturate(body);
    float alpha = puff_color.a * density * ramp(1.0, 0.7, torn) * ease(0.0, 0.5 * radius, farthest_seen() - depth);
    if (alpha < 0.002) discard;

    Soft soft = Soft(vec3(0.0), vec3(0.0), min(alpha, 0.98), depth, (0.1 + 0.3 * torn) * radius, 0.0, 0.0);
#ifndef STAGE_COVER
    float ahead = 0.68 * noise3d(at + 0.035 * puff_sun.xyz, footprint).r
        + 0.32 * noise3d(fine_at + 0.035 * puff_sun.yzx, FINE * footprint).r;
    float firm = 1.0 - 0.75 * torn;
    float sun = saturate(0.42 + firm * (0.55 * dot(point, puff_sun.xyz) + 2.0 * (height - ahead)));
    float open = mix(1.0, 0.35 + 0.85 * ease(0.3, 0.9, height), firm);
    // Thin smoke shines when the sun is behind it.
    float lining = (1.0 - density) * square(min(dot(puff_eye.xyz, puff_sun.xyz), 0.0));
    vec3 light = frame.sun_color * puff_sun.w * (1.25 * sun + lining) + frame.ambient_color * (0.6 + 0.4 * puff_sun.w);
    float burning = saturate(1.5 * puff_fire.w - 0.5 + puff_fire.w * (1.6 * (0.66 - height) + 0.6 * (dome - 0.6)));
    vec3 fire = puff_fire.rgb * burning * (burning + 3.0 * square(burning * burning));
    soft.color = soft.alpha * (puff_color.rgb * open * light + fire);
#endif
    write_soft(soft);
}
