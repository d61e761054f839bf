#include "throw.glsl"

layout(location = 0) in vec4 corner;  // a point of the unit sphere, and the chunk's number

out vec3 from_center;  // in the world's axes and the chunk's sizes
out vec3 grain_at;
flat out vec3 albedo;
flat out vec3 embers;  // the part, the heat and the brightness

// Slabs, splinters and lumps, with every corner knocked out of place.
vec3 rough_corner(uint seed) {
    vec3 luck = random3(reseed(seed, 2)), knock = random3(reseed(seed, 8 + gl_VertexID % 12)) - 0.5;
    vec3 point = corner.xyz * (1.0 + 0.5 * knock.x) + 0.45 * knock.yzx;
    vec3 sides = vec3(mix(0.9, 1.5, luck.x), FLATNESS * mix(0.6, 1.5, luck.y), mix(1.1, 0.65, luck.x));
    return clamp(point, -0.7, 0.7) * sides;
}

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    int index = int(corner.w);
    Throw thrown = throw_chunk(instance, params, index);
    Flight now = flight_at(thrown, params, instance.age), end = flight_at(thrown, params, params.duration);
    vec3 luck = random3(reseed(thrown.seed, 3)), pose = random3(reseed(thrown.seed, 4));

    vec3 point = rough_corner(thrown.seed);
    Tumble at_first = Tumble(vec3(1.0, 0.0, 0.0), PI * pose.x, TAU * pose.y);
    vec2 rates = TAU * params.spin * vec2(0.4 + luck.x, luck.y - 0.5);
    Tumble since = tumble(tumbled(vec3(0.0, 1.0, 0.0), at_first), rates, now, end, params.duration);
    vec3 offset = tumbled(tumbled(point, at_first), since);

    // They swell out of the blast's first instant, and sink as they shrink so as to stay on the ground.
    float left = remaining(instance.age / params.duration, luck.z) * instance.fade;
    vec3 center = thrown.start + now.offset - vec3(0.0, 0.7 * FLATNESS * thrown.size * (1.0 - left), 0.0);
    vec3 position = in_world(instance, center + offset * thrown.size * left * saturate(30.0 * instance.age));

    from_center = upright() * offset;
    grain_at = 0.33 * point + pose;
    albedo = params.color * mix(0.5, 1.5, pose.z);
    embers = vec3(instance.part, exp(-square(instance.age / thrown.burn)), params.glow);
    gl_Position = instance.alive && index < params.count ? to_clip(position) : NOWHERE;
}
