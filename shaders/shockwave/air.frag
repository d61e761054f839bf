// A glowing ring in the effect's level plane: a white-hot front, and a wake of coloured streaks.
#include "lib/soft.glsl"
#include "ring.glsl"

// The front's light and the wake's.
vec2 light_at(Ray ray, float depth) {
    vec3 point = ring_point(ray.origin + ray.direction * depth);
    vec4 streaks = ring_streaks(point, depth);
    float distance = length(point.xz), behind = behind_front(distance) + 0.07 * (streaks.g - 0.5);
    float edge = ring_blur(depth), sharp = 0.03 + edge;
    float front = exp(-square((behind - 0.06) / sharp)) * 0.03 / sharp * (0.2 + 1.4 * streaks.r);
    float wake = ease(-edge, 0.08, behind) * square(ramp(0.3 + 3.5 * square(streaks.b), 0.0, behind));
    return vec2(front, wake * (0.15 + 2.5 * square(streaks.a))) * in_level_plane(point, depth)
        * ease(RING_REACH, 1.0, distance);
}

void main() {
    Ray ray = ray_through(this_pixel());
    vec2 depths = ring_crossings(ray), near = light_at(ray, depths.x), far = light_at(ray, depths.y);
    vec2 light = near + far, weights = vec2(near.x + near.y, far.x + far.y);
    if (light.x + light.y < 1e-3) discard;
    vec3 glow = ring_glow.rgb * (2.0 * light.x + 0.5 * light.y) + 0.5 * max3(ring_glow.rgb) * light.x;
    write_soft(Soft(vec3(0.0), glow, 0.0, dot(depths, weights) / (weights.x + weights.y), 0.0, 0.0, 0.0));
}
