// A spark is an ellipse on the screen that runs from where it just was to where it is.
#include "lib/ballistics.glsl"
#include "lib/cover.glsl"
#include "lib/display.glsl"
#include "lib/emitter.glsl"
#include "lib/gradient.glsl"

struct Streak {
    bool seen;
    vec2 center;  // in pixels
    vec2 along;   // toward the head
    vec2 radii;   // across and along
    vec2 depths;  // of the head and the tail
    vec3 shown;
};

const Streak UNSEEN = Streak(false, vec2(0.0), vec2(0.0, 1.0), vec2(1.0), vec2(1.0), vec3(0.0));
// Half the width of the thinnest streak, in pixels. Any thinner, and it would flicker as it crosses them.
const float THINNEST = 1.35;
// How deep the ellipses of a crowd may lie, on average. Each is faint but for its middle.
const float MOST_LAYERS = 1.5;
const int SWEEP = 16 * 16 * 16;

// A large burst is drawn in sweeps through all directions and speeds, each spark beside the last. Scattered at random,
// each would miss the GPU's cache of pixels. `random` is three numbers in 0..1, and so is the result.
vec3 in_sweeps(vec3 random, int index, int count) {
    if (index >= count - count % SWEEP) return random;
    // Every third bit of the index, which is Morton's order.
    ivec3 cell = (ivec3(index) >> ivec3(0, 1, 2)) & 0x249;
    cell = (cell | cell >> 2) & 0xc3;
    cell = (cell | cell >> 4) & 15;
    return (vec3(cell) + random) / 16.0;
}

// A burst loses its last sweeps first, so that neighbours in the draw skip their work together.
float rank_in_sweeps(int index, int count) {
    int first = index - index % SWEEP;
    return (float(first) + rank_of(index) * float(min(count - first, SWEEP))) / float(count);
}

// One that is drawn wider than it is must be fainter, though not so much that far sparks are lost.
float dimming(float width, float drawn) { return min(1.5 * sqrt(width / drawn), 1.0); }

// Sparks finer than a pixel are drawn too wide, so a crowd of them would run together into a flat disc.
// This share of them leaves gaps, or else covers as much as all would at their true width.
float share_to_show(Instance instance, Params params) {
    // A stream is judged by its younger half.
    bool burst = params.duration == 0.0;
    float age = burst ? instance.age : 0.5 * params.lifetime;
    float count = float(params.count) * (burst ? 1.0 : min(params.duration / params.lifetime, 0.5));
    float carried = coast(params.drag, age);
    float spread = instance.size * (params.radius + params.speed * carried + params.turbulence * age / params.lifetime);
    float strayed = instance.size * abs(params.gravity) * sink(params.drag, age) + length(frame.wind) * (age - carried);
    float pixel = pixel_size(depth_of(instance.origin) - spread - strayed);
    if (!burst) spread += strayed + length(left_behind(instance, age));

    float speed = params.speed * (1.0 - 0.5 * params.variation) * (1.0 - params.drag * carried);
    speed = length(vec2(speed, params.gravity * carried));
    float half_path = 0.4 * speed * min(params.streak, age) * instance.size / pixel;
    float width = 0.8 * params.size * instance.size / pixel, radius = max(width, THINNEST);
    float true_area = width * (width + half_path) / dimming(width, radius);
    return max(MOST_LAYERS * square(spread / pixel + THINNEST) / count, true_area) / (radius * (radius + half_path));
}

// `cooling` picks the colour: 0 is that of the head, and 1 that of a place half a streak behind the tail.
Streak streak_of(int index, float cooling) {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    lift_instance(instance, params.lift);
    if (instance.calm && params.duration == 0.0) {  // a dense, glittering burst is a flash too
        instance.detail *= 0.5;
        params.twinkle *= 0.3;
    }
    Particle spark = emit(instance, index, params.count, params.lifetime, params.duration);
    vec3 aim = random3(spark.seed), luck = random3(reseed(spark.seed, 1)), start = random3(reseed(spark.seed, 2));
    float life = params.lifetime * (1.0 - 0.9 * params.variation * luck.x * (2.0 - luck.x));
    float phase = spark.age / life;
    float rank = params.duration == 0.0 ? rank_in_sweeps(index, params.count) : rank_of(index);
    spark.fade *= ramp(1.25, 1.0, rank / share_to_show(instance, params));
    if (!spark.born || phase >= 1.0 || spark.fade == 0.0) return UNSEEN;

    if (params.duration == 0.0) aim = in_sweeps(aim, index, params.count);
    vec3 launch = launch_direction(instance, aim.xy, params.cone, params.flatten);
    launch *= params.speed * (1.0 - params.variation * aim.z);
    vec3 offset = params.radius * ball_point(start);
    offset.y = max(offset.y, -spark.height);
    float bounce = params.bounce * (1.0 - 0.5 * luck.y);
    Flight flight = fly(launch, spark.height + offset.y, params.gravity, params.drag, bounce, spark.age);
    offset += flight.offset;
    if (params.turbulence > 0.0) {
        vec3 rates = (3.0 + 6.0 * start.zxy) / params.lifetime, angles = rates * flight.airborne + TAU * aim.yzx;
        float spread = 0.57 * params.turbulence / params.lifetime;
        offset += spread * flight.airborne * sin(angles);
        offset.y = max(offset.y, -spark.height);
        if (flight.airborne == spark.age) flight.velocity += spread * (sin(angles) + spark.age * rates * cos(angles));
    }
    float carried = coast(params.drag, flight.airborne);
    vec3 head = spark.origin + upright() * offset * instance.size + frame.wind * (flight.airborne - carried);
    vec3 velocity = upright() * flight.velocity * instance.size;
    if (flight.airborne == spark.age) velocity += frame.wind * params.drag * carried;
    vec3 tail = head - velocity * min(params.streak, spark.age);

    // Most sparks are fine, and a few are fat.
    float width = params.size * instance.size * (0.45 + 1.3 * luck.z * luck.z * luck.z) * (1.0 - 0.4 * phase);
    vec2 depths = vec2(depth_of(head), depth_of(tail));
    float clearance = min(depths.x, depths.y) - frame.near;
    if (clearance <= 0.0) return UNSEEN;
    vec2 head_pixel = pixel_of(head), path = head_pixel - pixel_of(tail);
    float pixel = pixel_size(depths.x), wanted = width / pixel, radius = max(wanted, THINNEST);
    float half_path = 0.5 * length(path);
    vec2 along = half_path > 1e-3 ? 0.5 * path / half_path : vec2(0.0, 1.0);

    float glitter = cycle(spark.age, 5.0 + 9.0 * start.x) + start.y;
    glitter = mix(1.0, 3.0 * square(square(2.0 * fract(glitter) - 1.0)), params.twinkle * ramp(0.0, 0.25, phase));
    vec4 color = gradient(instance.part, phase + 0.3 * cooling + 0.2 * (0.5 - luck.z));
    vec3 light = color.rgb * params.intensity * glitter * (0.8 + 2.2 * square(1.0 - phase));
    float coverage = dimming(wanted, radius) * min(glitter, 1.0) * color.a * spark.fade
        * ramp(1.0, 0.75, phase) * ramp(0.0, 20.0 * width, clearance);
    vec3 shown = display_glow(light).rgb * coverage * transmittance(head_pixel, depths.x);
    // A spark that lies on the ground must not sink into it.
    depths = max(depths - 4.0 * radius * pixel, frame.near * 1.001);
    return Streak(true, head_pixel - 0.5 * path, along, vec2(radius, half_path + radius), depths, shown);
}

// For gl_Position.
vec4 streak_position(Streak streak, vec2 pixel, float depth) {
    vec4 clip = to_clip(position_at(pixel, depth));
    return streak.seen ? clip / clip.w : NOWHERE;
}
