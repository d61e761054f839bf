#include "lib/instance.glsl"
#include "lib/proxy.glsl"
#include "ring.glsl"

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    float phase = saturate(instance.age / params.duration), left = 1.0 - phase;
    float grown = 0.04 + 0.5 * (1.0 - exp(-9.0 * phase)) + 0.46 * (1.0 - left * left);
    float radius = params.radius * instance.size * grown, strength = instance.fade * ease(0.0, 0.03, phase);
    // In a barrage, bright rings that sweep the ground would be flashes too.
    float glow = params.intensity * strength * left * left * (params.on_ground ? left * left : 1.0);
    if (instance.calm) glow *= 0.3;
    ring_sphere = vec4(instance.origin, radius);
    ring_up = vec4(instance.axes[1], min(params.width / sqrt(grown), 1.0));
    ring_side = vec4(instance.axes[0], phase);
    ring_glow = vec4(params.color * glow, 0.1 * params.distortion * params.width * radius * strength * left * left);
    ring_dust = vec4(params.dust_color, params.dust * strength * ease(1.0, 0.35, phase));
    ring_noise = random3(instance.seed).xy;
#if defined(STAGE_COVER)
    bool shows = false;  // glow hides nothing, and nothing is behind dust that lies on the ground
#elif defined(STAGE_HAZE)
    bool shows = ring_glow.a > 0.0;
#else
    bool shows = true;
#endif
    gl_Position = instance.alive && shows ? sphere_quad(instance.origin, RING_REACH * radius) : NOWHERE;
}
