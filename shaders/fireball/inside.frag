#include "ball.glsl"

void main() {
    float radius = ball_sphere.w;
    Ray ray = ray_through(this_pixel());
    float pace = length(ray.direction);
    vec2 span = sphere_span(ray.origin, ray.direction / pace, ball_sphere.xyz, radius) / pace;
    float start = max(span.x, frame.near), chord = min(span.y, scene_depth()) - start;
    float share = ease(0.45 * radius, 0.15 * radius, span.x - frame.near) * ease(0.0, 0.6 * radius, chord);
    if (share <= 0.0) discard;
    vec3 outward = (ray.origin + ray.direction * span.y - ball_sphere.xyz) / radius;
    Soft soft = shade_ball(outward * upright(), -outward, 0.8, start + 0.25 * min(chord, radius));
    write_soft(thinned(soft, share));
}
