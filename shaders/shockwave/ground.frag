// Glow where the front cuts the game's geometry, and streaks of dust in its wake.
#include "lib/soft.glsl"
#include "lib/sun.glsl"
#include "ring.glsl"

void main() {
    float depth = scene_depth();
    vec3 point = ring_point(position_at(this_pixel(), depth));
    float distance = length(point), low = near_ground(point) * ease(RING_REACH, 1.0, distance);
    if (depth >= frame.far || low <= 0.0) discard;

    vec4 streaks = ring_streaks(point, depth);
    float behind = behind_front(distance) + 0.12 * (streaks.g - 0.5), edge = ring_blur(depth);
    float bank = ease(-edge, 0.25 + edge, behind) * ease(1.2, 0.3, behind);
    float wake = ease(0.0, 0.5, behind) * ease(0.15, 0.85, distance) * ease(0.35, 0.75, streaks.b);
    float alpha = ring_dust.a * low * saturate(0.8 * bank * (streaks.r + 0.1) + 0.5 * wake);
    float fire = ease(-0.08 - edge, 0.04 + edge, behind) * exp(-4.0 * max(behind, 0.0));
    vec3 glow = ring_glow.rgb * low * (fire * (0.3 + 4.0 * square(streaks.a)) + 0.12 * wake);
    write_soft(Soft(ring_dust.rgb * daylight(ring_up.xyz) * alpha, glow, alpha, depth, 0.0, 0.0, 0.0));
}
