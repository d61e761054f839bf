#include "front.glsl"
#include "lib/proxy.glsl"
#include "ring.glsl"

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    Front front = front_of(instance, params);
    float left = square(1.0 - front.phase), power = front.strength * left;
    float glow = params.intensity * power * (params.on_ground ? left * left : 1.0) * (instance.calm ? 0.4 : 1.0);
    ring_sphere = vec4(instance.origin, front.radius);
    ring_up = vec4(instance.axes[1], front.width);
    ring_side = vec4(instance.axes[0], front.phase);
    ring_glow = vec4(params.color * glow, 0.16 * params.distortion * params.width * front.radius * power);
    ring_dust = vec4(params.dust_color, params.dust * front.strength * ease(1.0, 0.3, front.phase));
    ring_noise = random3(instance.seed).xy;
#ifdef STAGE_HAZE
    bool shows = ring_glow.a > 0.0;
#else
    bool shows = glow + ring_dust.a > 0.0;
#endif
    gl_Position = instance.alive && shows ? sphere_quad(instance.origin, RING_REACH * front.radius) : NOWHERE;
}
