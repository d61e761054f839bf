// A trail is a chain of puffs. Each is laid along a fixed stretch of the chunk's flight, so it stays where it was left,
// and is drawn out along that stretch until it has swollen to cover it.
#include "lib/puff.glsl"
#include "throw.glsl"

// Each puff reaches back over this many of those before it.
const float OVERLAP = 1.3;

// The chunk slows down, so later puffs are further apart in time.
float laid_at(Throw thrown, float number) {
    float share = max(number, 0.0) / float(PUFFS);
    return thrown.burn * share * (0.6 + 0.4 * share);
}

// Lengthens the quad of a puff, along `span`, by `extra` at each end.
vec4 drawn_out(Puff puff, vec3 span, float extra) {
    vec4 corner = place_puff(puff);
    if (puff_color.a == 0.0) return corner;
    vec3 along = safe_normalize(span);
    return corner + fit_to_grid(frame.world_to_clip * vec4(along * extra * dot(puff_point.xyz, along), 0.0));
}

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    int index = (gl_VertexID >> 2) / PUFFS;
    float number = float((gl_VertexID >> 2) % PUFFS);
    Throw thrown = throw_chunk(instance, params, index);
    Puff puff;
    puff.seed = reseed(thrown.seed, 100 + int(number));
    vec3 luck = random3(reseed(puff.seed, 1)), stray = random3(reseed(puff.seed, 2)) - 0.5;

    float begun = laid_at(thrown, number), done = laid_at(thrown, number + 1.0), spent = begun / thrown.burn;
    float laid = ramp(begun, done, instance.age), age = max(instance.age - done, 0.0);
    float life = age / (params.trail_lifetime * mix(1.0, 0.7, spent) * mix(0.8, 1.0, luck.x));
    if (!instance.alive || index >= min(params.trails, params.count) || laid == 0.0 || life >= 1.0) {
        gl_Position = no_puff();
        return;
    }

    vec3 tail = flight_at(thrown, params, laid_at(thrown, number + laid - 1.0 - OVERLAP)).offset;
    vec3 head = flight_at(thrown, params, min(done, instance.age)).offset;
    float swollen = mix(1.0 - square(square(1.0 - life)), life, 0.4);
    float widest = params.trail_size * mix(1.1, 0.6, spent) * mix(0.65, 1.25, luck.y);
    float radius = mix(mix(1.0, 1.6, luck.y) * thrown.size, widest, swollen);
    vec3 wander = params.trail_size * (0.7 * swollen * stray + vec3(0.0, 1.2 * life, 0.0));
    vec3 blown = frame.wind * age * (0.5 + 0.5 * life);
    puff.center = in_world(instance, thrown.start + 0.5 * (tail + head) + wander) + blown;
    puff.radius = radius * instance.size;
    puff.phase = life;
    puff.roll = vec3(0.0);
    puff.opacity = params.smoke_opacity * laid * saturate(3.0 * (1.0 - spent)) * instance.fade
        * remaining(instance.age / params.duration, 0.0);
    puff.color = params.smoke_color;
    puff.sunlit = mix(0.35, 0.9, swollen);
    puff.heat = (0.9 - 0.3 * spent * spent) * mix(0.55, 1.05, luck.z) - mix(5.0, 9.0, luck.x) * age / params.burn;
    puff.fire = 1.8 * params.glow * gradient(instance.part, 0.6 - 0.25 * saturate(puff.heat)).rgb;
    vec3 span = upright() * (head - tail) * instance.size;
    gl_Position = drawn_out(puff, span, max(0.75 * length(span) - 0.6 * puff.radius, 0.0));
}
