// How each chunk is thrown. The chunk and its trail both follow this.
#include "lib/fragments.glsl"
#include "lib/instance.glsl"

struct Throw {
    uint seed;
    vec3 start;    // in upright axes and the effect's units, like the rest
    vec3 launch;
    float size;
    float height;  // of the start above where its centre rests
    float burn;    // seconds
};

// Chunks are slabs this much thinner than they are wide.
const float FLATNESS = 0.55;

// The first chunks are those with trails: large, fast and spread evenly round the blast.
Throw throw_chunk(Instance instance, Params params, int index) {
    uint seed = reseed(instance.seed, index);
    vec3 aim = random3(seed), luck = random3(reseed(seed, 1));
    bool trailing = index < params.trails;
    if (trailing) {
        float trails = float(min(params.trails, params.count));
        aim.x = (float(index) + aim.x) / trails;
        aim.x *= mix(aim.x, 1.0, params.cone / 180.0);
        aim.y = random1(instance.seed) + 0.382 * float(index) + 0.1 * aim.y;
    }
    vec3 direction = (instance.axes * cone_direction(aim.xy, cos(radians(params.cone)))) * upright();
    float size = params.size * (trailing ? mix(0.5, 0.8, luck.x) : mix(0.28, 1.0, luck.x * luck.x * luck.x));
    float speed = params.speed * mix(trailing ? 0.75 : 0.3, 1.0, aim.z);
    vec3 start = direction * params.radius * luck.y;
    float ground = 0.7 * FLATNESS * size - instance.height / instance.size;
    start.y = max(start.y, ground);
    float burn = params.burn * (trailing ? mix(0.55, 1.0, luck.z) : mix(0.1, 0.9, luck.z * luck.z));
    return Throw(seed, start, direction * speed, size, start.y - ground, burn);
}

Flight flight_at(Throw thrown, Params params, float time) {
    return fly(thrown.launch, thrown.height, params.gravity, params.drag, params.bounce, time);
}

vec3 in_world(Instance instance, vec3 offset) { return instance.origin + upright() * offset * instance.size; }
