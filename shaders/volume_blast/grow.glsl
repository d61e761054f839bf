// For vertex shaders: how a blast changes through its life. Include `Params` first.
#include "form.glsl"
#include "lib/random.glsl"

// Each of these sets the outputs in blast.glsl. `phase` runs from 0 to 1, and `carried` is how far the wind has come.

void grow_shell(Params params, uint seed, float phase, vec3 carried) {
    float cooled = params.burn > 0.0 ? min(0.65 * phase / params.burn, 2.0) : 2.0;
    blast_life = vec4(phase, cooled, ease(0.8, 1.0, phase), params.intensity);
    blast_noise = vec4(random3(seed), params.turbulence);
    blast_body = vec4(carried, 0.4);
    blast_smoke = vec4(params.smoke_color, 0.0);
    blast_cap = blast_dust = vec4(0.0);
}

void grow_mushroom(Params params, uint seed, float phase, vec3 carried) {
    float burnt = params.burn > 0.0 ? min(phase / params.burn, 3.0) : 3.0;
    float cooled = 1.12 * pow(burnt + 1e-9, 0.3) + 0.3 * burnt * burnt * burnt - 0.1;
    float brightness = params.intensity * (1.0 + 3.0 * exp(-120.0 * phase)) * ease(1.0, 0.8, burnt);
    blast_life = vec4(phase, cooled, pow(ramp(0.35, 1.0, phase) + 1e-9, 1.3), brightness);
    blast_noise = vec4(random3(seed), params.turbulence);

    float size = 0.06 + 0.58 * (1.0 - exp(-110.0 * phase)) + 0.3 * (1.0 - exp(-16.0 * phase)) + 0.36 * phase;
    float climbed = 1.2 * (1.0 - exp(-2.2 * phase)) * phase / (phase + 0.07);
    float surge = 0.55 * (1.0 - exp(-22.0 * phase)) + 0.45 * sqrt(phase);
    blast_body = vec4(carried + vec3(0.0, params.rise * climbed, 0.0), size);
    blast_cap = vec4(
        params.roll * ease(0.03, 0.55, phase),
        params.roll * (0.55 * climbed - 0.25),
        params.jets * (0.15 + 1.1 * exp(-10.0 * phase)) * (1.0 - params.roll * ease(0.0, 0.3, phase)),
        params.stem * 0.3 * ease(0.0, 0.1, phase) * (1.0 - 0.15 * phase));
    vec3 soot = params.smoke_color * (0.22 + 1.2 * phase);
    blast_smoke = vec4(soot, params.skirt * 1.7 * surge);
    blast_dust = vec4(params.dust_color, min(params.skirt, 1.0) * surge * (0.1 + 0.12 * sqrt(phase)));
}
