// For vertex shaders: how a blast changes through its life. Include `Params` first.
#include "form.glsl"
#include "lib/random.glsl"

const int SHAPE_SHELL = 1;

// Sets the outputs in blast.glsl. `wind` is in radii a second.
void grow_blast(Params params, uint seed, float age, vec3 wind, float fade, bool calm) {
    float phase = saturate(age / params.duration);
    float flash = calm ? 0.25 + 0.75 * ease(0.0, 0.4, age) : 1.0;
    vec3 carried = 0.6 * wind * age * sqrt(phase);
    float burnt = params.burn > 0.0 ? phase / params.burn : 1e3;
    blast_noise = vec4(random3(seed), params.turbulence);
    if (params.shape == SHAPE_SHELL) {
        blast_life = vec4(phase, 0.6 * burnt, max(ease(0.8, 1.0, phase), 1.0 - fade), params.intensity * flash);
        blast_body = vec4(carried, 0.4);
        blast_cap = blast_smoke = blast_dust = vec4(0.0);
        return;
    }
    float cooled = min(1.12 * pow(burnt + 1e-9, 0.3) + 0.2 * burnt * burnt * burnt - 0.1, 4.0);
    float thinned = max(pow(ramp(0.3, 1.0, phase) + 1e-9, 1.4), 1.0 - fade);
    if (!calm) flash += 1.5 * exp(-120.0 * phase);
    blast_life = vec4(phase, cooled, thinned, params.intensity * flash);

    float size = 0.06 + 0.58 * (1.0 - exp(-110.0 * phase)) + 0.3 * (1.0 - exp(-16.0 * phase)) + 0.36 * phase;
    float climbed = 1.2 * (1.0 - exp(-2.2 * phase)) * phase / (phase + 0.07);
    float surge = 0.55 * (1.0 - exp(-22.0 * phase)) + 0.45 * sqrt(phase);
    blast_body = vec4(carried + vec3(0.0, params.rise * climbed, 0.0), size);
    blast_cap = vec4(
        params.roll * ease(0.03, 0.55, phase),
        params.roll * (0.72 * climbed - 0.3),
        params.jets * (0.15 + 1.1 * exp(-10.0 * phase)) * (1.0 - params.roll * ease(0.0, 0.3, phase)),
        params.stem * 0.3 * ease(0.0, 0.1, phase) * (1.0 - 0.15 * phase));
    vec3 soot = params.smoke_color * (0.35 + 1.2 * phase);
    blast_smoke = vec4(soot, params.skirt * 1.7 * surge);
    blast_dust = vec4(params.dust_color, min(params.skirt, 1.0) * surge * (0.1 + 0.12 * sqrt(phase)));
}
