// The shape and colour of a fireball, shared by its vertex and fragment shaders.
// Small triangles make varyings the main cost, so there are as few as can be.
#include "lib/gradient.glsl"
#include "lib/noise.glsl"
#include "lib/part.glsl"
#include "lib/sun.glsl"

#ifdef FRAGMENT
#define BALL flat in
#else
#define BALL flat out
#endif

BALL vec4 ball_life;  // share of its life gone, share eroded, brightness, and radius
BALL int ball_part;

// Of the noise volume, per radius.
float noise_scale(Params params) { return 0.26 * params.frequency; }

// The noise is read on a sphere that drifts through the volume, so the billows boil and climb.
// `direction` is in the scene's upright axes.
vec3 noise_position(vec3 drift, vec3 direction, Params params) { return drift + noise_scale(params) * direction; }

vec3 fine_position(vec3 at) { return 2.3 * at.yzx + vec3(-0.1, 0.05, 0.05) * ball_life.x; }

#ifdef FRAGMENT
#include "lib/soft.glsl"

// `facing` is 1 where the surface faces the eye squarely, and 0 at an outline. `sunny` is the same for the sun.
Soft shade_ball(vec3 at, float facing, float sunny, float depth) {
    Params params = load_params(ball_part);
    float phase = ball_life.x, eroded = ball_life.y, radius = ball_life.w;
    float pixels = radius / pixel_size(depth), footprint = noise_scale(params) * TEXEL_PIXELS / pixels;
    vec4 coarse = noise3d(at, footprint);
    vec3 fine_at = fine_position(at);
    vec4 fine = noise3d(fine_at, 2.3 * footprint);
#ifdef STAGE_COVER
    vec4 detail = vec4(0.6, 0.5, 0.5, 0.5);
#else
    vec4 detail = noise3d(5.1 * at.zxy + 0.06 * fine.gba, 5.1 * footprint);
#endif
    float height = 0.48 * coarse.r + 0.36 * fine.r + 0.16 * detail.r;

    float tatter = 0.35 * coarse.g + 0.35 * fine.b + 0.3 * detail.a + 0.3 * (height - 0.6);
    float rim = ease(0.0, 0.25 + 0.5 * phase, facing + 0.7 * (fine.r - 0.8) + 0.35 * (detail.r - 0.6));
    float left = tatter + 0.35 * (facing - 0.8) * eroded - mix(-0.1, 0.72, sqrt(eroded));
    float alpha = rim * ease(0.0, 0.1, facing) * ease(0.0, 0.3, left) * (1.0 - square(eroded * eroded));

    Soft soft = Soft(vec3(0.0), vec3(0.0), alpha, depth, 0.12 * radius, 0.0, 0.5 * detail.b + 0.5 * fine.a);
#ifndef STAGE_COVER
    // Puffs cool first and the rim is thin, so the last fire is in the creases that face the eye.
    float cooled = min(1.35 * pow((phase + 1e-6) / max(params.burn, 1e-9), 0.55) - 0.08, 3.0);
    float burnt = cooled + (0.95 + 1.3 * cooled) * (height - 0.64) + 0.36 * (0.7 - facing) + 0.3 * (coarse.b - 0.5)
        + 0.15 * (detail.g - 0.5);
    float heat = saturate(1.0 - burnt);
    vec3 fire = gradient(ball_part, burnt).rgb * (0.8 + 2.4 * heat * heat * heat) * ease(1.15, 0.95, burnt);

    vec3 sunward = frame.sun_direction * upright();
    float relief = fine.r - noise3d(fine_at + 0.03 * sunward.yzx, 2.3 * footprint).r;
    float sun = saturate(0.3 + 0.65 * sunny + 1.6 * relief + 0.4 * (detail.r - 0.6));
    float open = mix(0.3 + 0.6 * eroded, 1.2, ease(0.4, 0.8, height));
    vec3 smoke = open * (frame.sun_color * sun * 1.3 + frame.ambient_color) * (0.55 + 1.1 * phase);
    // The fire beneath lights the soot around it.
    smoke += gradient(ball_part, 0.45).rgb * ball_life.z * 0.7 * square(ramp(1.7, 0.8, burnt));
    soft.color = alpha * (fire * ball_life.z + params.smoke_color * smoke * ease(0.5, 0.95, burnt));
    soft.blur = min(0.022 * params.blur * ease(0.15, 1.0, phase) * pixels, 0.012 * frame.viewport_size.y);
#endif
    return soft;
}

Soft thinned(Soft soft, float share) {
    soft.color *= share;
    soft.alpha *= share;
    return soft;
}

#else
#include "lib/instance.glsl"

struct Ball {
    vec3 center;
    float radius;
    vec3 drift;  // where it is in the noise volume
};

// Also sets the outputs above.
Ball place_ball(Instance instance, Params params) {
    float phase = saturate(instance.age / params.duration);
    float grown = 0.1 + 0.68 * (1.0 - exp(-30.0 * phase)) + 0.32 * (1.0 - square(1.0 - phase));
    float radius = instance.size * params.radius;
    vec3 center = instance.origin + frame.up * radius * params.rise * phase * (0.4 + 0.6 * phase)
        + frame.wind * 0.5 * instance.age * phase;
    float boil = 0.08 * (1.0 - exp(-6.0 * phase)) + 0.09 * phase;
    float flash = instance.calm ? 0.6 + 0.4 * ease(0.0, 0.1, phase) : 1.0 + 1.5 * exp(-50.0 * phase);
    float eroded = max(square(ramp(0.3, 1.0, phase)), 1.0 - instance.fade);
    ball_life = vec4(phase, eroded, params.intensity * flash, radius * grown);
    ball_part = instance.part;
    return Ball(center, radius * grown, random3(instance.seed) + boil * vec3(0.2, -0.9, 0.3));
}
#endif
