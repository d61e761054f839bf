#include "lib/ballistics.glsl"
#include "lib/emitter.glsl"
#include "lib/puff.glsl"

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    lift_instance(instance, params.lift);
    int index = gl_VertexID >> 2;
    Particle particle = emit(instance, index, params.count, params.lifetime, params.duration);
    vec3 aim = random3(particle.seed), luck = random3(reseed(particle.seed, 1));
    vec3 start = random3(reseed(particle.seed, 2));
    float age = particle.age, phase = age / (params.lifetime * (1.0 - 0.3 * luck.x));
    if (!particle.born || phase >= 1.0) {
        gl_Position = no_puff();
        return;
    }

    // The golden angle spreads a few puffs all round, where chance would leave gaps.
    aim.y = fract(0.382 * float(index) + 0.15 * aim.y + random1(instance.seed));
    vec3 direction = launch_direction(instance, aim.xy, params.cone, params.flatten);
    float carried = coast(params.drag, age), thrown = params.speed * (1.0 - 0.6 * aim.z) * carried;
    vec3 eddy = 0.57 * params.turbulence * phase * sin((2.0 + 3.0 * luck) * phase + TAU * start.yzx);
    vec3 spread = params.radius * ball_point(start) + direction * thrown + eddy;
    vec3 offset = spread + vec3(0.0, params.rise * age * (1.0 - 0.3 * luck.y), 0.0);
    // It swells with the launch at first, and then as it mixes with the air.
    bool is_stream = params.duration > 0.0;
    float swollen = mix(phase, carried / coast(params.drag, params.lifetime), is_stream ? 0.2 : 0.5);
    float radius = params.size * (1.0 - 0.35 * luck.z) * mix(1.0 / params.growth, 1.0, swollen);
    offset.y = max(offset.y, min(0.3 * radius - particle.height, 0.3 * radius * phase));

    Puff puff;
    puff.seed = reseed(particle.seed, 3);
    puff.center = particle.origin + upright() * offset * instance.size + frame.wind * age * (0.5 + 0.5 * phase);
    puff.radius = radius * instance.size;
    puff.phase = 1.0 - (1.0 - phase * (0.5 + 0.5 * phase)) * particle.fade;
    // Rising smoke rolls outward over its top. A column has only sides.
    vec3 outward = upright() * safe_normalize(spread * vec3(1.0, is_stream ? 0.15 : 1.0, 1.0));
    puff.roll = (cross(frame.up, outward) + 0.6 * (aim.zxy - 0.5)) * (1.2 * swollen + 0.8 * phase);
    puff.opacity = params.opacity * ease(0.0, is_stream ? 0.04 : 0.015, phase);
    puff.color = params.color * (0.85 + 0.3 * start.x);
    puff.sunlit = mix(0.72 + 0.28 * dot(outward, frame.sun_direction), 1.0, 0.6 * phase);
    puff.fire = params.glow * params.glow_color;
    puff.heat = 1.0 - phase / params.burn;
    gl_Position = place_puff(puff);
}
