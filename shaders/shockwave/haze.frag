// The front bends the picture like a lens: along the ring, and on the ground also around the dome above it.
#include "lib/haze.glsl"
#include "ring.glsl"

// One wave across the ring's width, which leaves the picture whole on either side.
float wave(float distance) {
    float x = 2.0 * saturate(behind_front(distance - 0.05)) - 1.0;
    return 3.5 * x * square(1.0 - x * x);
}

// The bend in pixels, its strength times its depth, and its strength.
vec4 bend(Ray ray, float depth, float amount) {
    vec3 position = ray.origin + ray.direction * depth;
    vec3 shift = safe_normalize(position - ring_sphere.xyz) * ring_glow.a * amount * wave(length(ring_point(position)));
    // Close to the eye a small shift would cross the screen.
    float limit = 0.03 * frame.viewport_size.y;
    vec2 offset = pixel_of(position + shift) - pixel_of(position);
    offset *= limit / (limit + length(offset));
    return vec4(offset, length(offset) * vec2(depth, 1.0));
}

void main() {
    Ray ray = ray_through(this_pixel());
    float width = ring_up.w * ring_sphere.w;
#ifdef ON_GROUND
    float surface = scene_depth();
    float limb = dot(ring_sphere.xyz - ray.origin, ray.direction) / dot(ray.direction, ray.direction);
    vec4 sum = bend(ray, max(limb, frame.near), ease(0.0, width, surface - limb) * ease(0.0, width, limb - frame.near));
    if (surface < frame.far) sum += bend(ray, surface, near_ground(ring_point(ray.origin + ray.direction * surface)));
#else
    vec2 depths = max(ring_crossings(ray), frame.near);
    vec4 sum = vec4(0.0);
    for (int side = 0; side < 2; side++) {
        vec3 point = ring_point(ray.origin + ray.direction * depths[side]);
        sum += bend(ray, depths[side], 0.5 * in_level_plane(point, depths[side]));
    }
#endif
    if (sum.w < 0.02) discard;
    write_haze(sum.xy, max(sum.z / sum.w - 0.3 * width, frame.near));
}
