#include "ball.glsl"

in vec3 direction;
in vec3 position;
in vec3 normal;

void main() {
    float depth = depth_of(position), radius = ball_sphere.w;
    float contact = ease(0.0, 0.25 * radius, farthest_seen() - depth) * ease(0.0, 0.25 * radius, depth - frame.near);
    if (contact <= 0.0) discard;
    vec3 outward = normalize(direction), unit_normal = normalize(normal);
    float facing = dot(normalize(unit_normal + upright() * outward), toward_eye(position));
    write_soft(thinned(shade_ball(outward, unit_normal, saturate(facing), depth), contact));
}
