// A glowing ring in the effect's level plane.
#include "lib/noise.glsl"
#include "lib/soft.glsl"
#include "ring.glsl"

float brightness(Ray ray, float depth) {
    vec3 point = ring_point(ray.origin + ray.direction * depth);
    float distance = length(point.xz), footprint = TEXEL_PIXELS * pixel_size(depth) / ring_sphere.w;
    vec2 heading = point.xz / max(distance, 1e-6);
    vec4 streaks = noise2d(ring_noise + heading * (0.36 + 0.07 * distance - 0.06 * ring_side.w), 0.4 * footprint);
    float behind = behind_front(distance) + 0.12 * (streaks.g - 0.5), edge = 1.5 * footprint / ring_up.w;
    float front = exp(-square((behind - 0.1) / (0.06 + edge))) * 0.06 / (0.06 + edge);
    float wake = ease(-edge, 0.15, behind) * square(ramp(0.3 + 1.6 * streaks.b, 0.0, behind));
    return (2.5 * front * (0.4 + 1.2 * streaks.r) + 0.9 * wake * (0.2 + 3.0 * square(streaks.a)))
        * in_level_plane(point, depth) * ease(RING_REACH, 1.0, distance);
}

void main() {
    Ray ray = ray_through(this_pixel());
    vec2 depths = ring_crossings(ray), light = vec2(brightness(ray, depths.x), brightness(ray, depths.y));
    float total = light.x + light.y;
    if (total < 1e-3) discard;
    write_soft(Soft(vec3(0.0), 0.5 * total * ring_glow.rgb, 0.0, dot(depths, light) / total, 0.0, 0.0, 0.0));
}
