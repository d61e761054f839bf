#include "ball.glsl"

in vec4 noise_and_depth;
in vec2 facing_and_sunny;

void main() {
    float depth = noise_and_depth.w, soft_range = 0.25 * ball_life.w;
    float contact = ease(0.0, soft_range, farthest_seen() - depth) * ease(0.0, soft_range, depth - frame.near);
    if (contact <= 0.0) discard;
    write_soft(thinned(shade_ball(noise_and_depth.xyz, saturate(facing_and_sunny.x), facing_and_sunny.y, depth), contact));
}
