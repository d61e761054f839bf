// For vertex shaders: how far a shockwave's front has come.
#include "lib/instance.glsl"

struct Front {
    float phase;     // the share of its life gone
    float radius;    // in world units
    float width;     // in radii
    float strength;  // 1, but for its first and last moments
};

Front front_of(Instance instance, Params params) {
    float phase = saturate(instance.age / params.duration);
    float grown = 0.04 + 0.5 * (1.0 - exp(-9.0 * phase)) + 0.46 * (1.0 - square(1.0 - phase));
    float width = min(params.width * inversesqrt(grown), 1.0);
    // In a barrage, rings that sweep the picture one after another would be flashes too.
    float strength = instance.fade * ease(0.0, 0.03, phase) * (instance.calm ? 0.15 : 1.0);
    return Front(phase, params.radius * instance.size * grown, width, strength);
}
