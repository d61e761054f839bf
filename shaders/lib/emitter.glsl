// When the particles of Sparks and Smoke are born, and how they are launched. effects/emitter.py sizes the draws.
#include "instance.glsl"

struct Particle {
    uint seed;
    bool born;
    float age;    // seconds, up to about the emitter's lifetime
    float fade;   // 1, falling to 0 once a burst is stopped
    vec3 origin;  // where the emitter was at its birth
    float height; // of that place above the ground plane, in the effect's units
};

// Keeping the particles up to some rank thins any run of them evenly, because these are steps of the golden ratio.
float rank_of(int index) { return random1(uint(index) * 0x9e3779b9u); }

// A burst bears all its particles at once. In a stream they take turns, and each is reborn once a lifetime.
Particle emit(Instance instance, int index, int count, float lifetime, float duration) {
    Particle particle = Particle(0u, instance.alive && index < count, instance.age, instance.fade, instance.origin, 0.0);
    particle.born = particle.born && rank_of(index) <= instance.detail;
    int generation = 0;
    if (duration > 0.0) {
        // A whole number of generations fits the clock's period, so nothing jumps where it wraps.
        float generations = floor(CLOCK_PERIOD / lifetime), period = CLOCK_PERIOD / generations;
        float turns = instance.clock / period - float(index) / float(count);
        generation = int(mod(floor(turns) + 0.5, generations));
        particle.age = fract(turns) * period;
        float birth = instance.age - particle.age;
        particle.born = particle.born && birth > -1e-4 && birth < duration && particle.age > instance.since_stop;
        particle.fade = 1.0;
        particle.origin += left_behind(instance, particle.age);
    }
    particle.seed = reseed(instance.seed + 0x632be5abu * uint(generation), index);
    particle.height = max(instance.height + dot(particle.origin - instance.origin, frame.up), 0.0) / instance.size;
    return particle;
}

// A direction within `cone` degrees of the effect's up, in upright axes.
vec3 launch_direction(Instance instance, vec2 random, float cone, float flatten) {
    vec3 direction = cone_direction(random, cos(radians(cone)));
    direction.y *= 1.0 - flatten;
    // A flat launch leaves as fast as a round one.
    direction *= inversesqrt(mix(1.0, max(dot(direction, direction), 1e-6), flatten));
    return instance.axes * direction * upright();
}

// A point in the unit ball, from three numbers in 0..1.
vec3 ball_point(vec3 random) {
    vec3 point = 2.0 * random - 1.0;
    return point * max3(abs(point)) * inversesqrt(max(dot(point, point), 1e-12));
}
