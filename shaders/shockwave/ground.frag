// Dust and glow where the front cuts the game's geometry.
#include "lib/noise.glsl"
#include "lib/soft.glsl"
#include "lib/sun.glsl"
#include "ring.glsl"

void main() {
    float depth = scene_depth(), phase = ring_side.w;
    vec3 position = position_at(this_pixel(), depth), point = ring_point(position);
    float distance = length(point), low = near_ground(point) * ease(RING_REACH, 1.0, distance);
    if (depth >= frame.far || low <= 0.0) discard;

    // Noise that depends on the direction alone draws streaks from the centre.
    float footprint = TEXEL_PIXELS * pixel_size(depth) / ring_sphere.w;
    vec2 heading = point.xz / max(distance, 1e-6);
    vec4 streaks = noise2d(ring_noise + heading * (0.42 + 0.04 * distance), 0.5 * footprint);
    vec3 at = vec3(ring_noise, 0.2 * phase).xzy + 0.9 * point - 0.25 * phase * vec3(heading, 0.0).xzy;
    vec4 billows = noise3d(at, footprint);
    float behind = behind_front(distance) + 0.7 * (billows.r - 0.75) * (0.3 + phase) + 0.3 * (streaks.g - 0.5);
    float edge = footprint / ring_up.w;
    float bank = ease(-edge, 0.15 + 0.3 * phase + edge, behind) * ease(1.3, 0.3, behind);
    float wake = ease(0.0, 0.5, behind) * ease(0.1, 0.8, distance) * ease(0.4, 0.75, streaks.b);
    float alpha = ring_dust.a * low * saturate(bank * (0.5 + 1.2 * billows.g - 0.5 * phase) + 0.45 * wake);

    vec3 sunward = ring_direction(frame.sun_direction) * ring_sphere.w;
    float sun = saturate(0.25 + 0.6 * sunward.y + 2.0 * (billows.r - noise3d(at + 0.03 * sunward, footprint).r));
    vec3 dust = ring_dust.rgb * (0.6 + 0.6 * billows.r) * (frame.sun_color * sun + sky_light(ring_up.xyz));
    float fire = ease(-edge, 0.06 + edge, behind) * exp(-5.0 * max(behind, 0.0)) * (0.2 + 3.0 * square(streaks.a));
    vec3 glow = ring_glow.rgb * low * (1.6 * fire + 0.1 * wake);
    write_soft(Soft(dust * alpha, glow, alpha, depth, 0.0, 0.0, 0.0));
}
