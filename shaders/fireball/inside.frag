#include "ball.glsl"

flat in vec3 center;
flat in vec3 drift;

void main() {
    float radius = ball_life.w;
    Ray ray = ray_through(this_pixel());
    float pace = length(ray.direction);
    vec2 span = sphere_span(ray.origin, ray.direction / pace, center, radius) / pace;
    float start = max(span.x, frame.near), chord = min(span.y, scene_depth()) - start;
    float share = ease(0.45 * radius, 0.15 * radius, span.x - frame.near) * ease(0.0, 0.6 * radius, chord);
    if (share <= 0.0) discard;
    vec3 outward = (ray.origin + ray.direction * span.y - center) / radius;
    vec3 at = puff_position(drift, outward * upright(), load_params(ball_part));
    Skin skin = Skin(at, start + 0.25 * min(chord, radius), 0.6, -dot(outward, frame.sun_direction), 0.5, 0.0);
    write_soft(thinned(shade_ball(skin), share));
}
