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

// The large billows' share of the noise volume per radius. Puffs are FINE times smaller, and their detail more so.
float noise_scale(Params params) { return 0.26 * params.frequency; }
const float FINE = 2.0, DETAIL = 3.1;

// The ball drifts through the noise, so that its billows boil and climb. `offset` is in radii, along upright axes.
vec3 puff_position(vec3 drift, vec3 offset, Params params) { return FINE * (1.3 * drift + noise_scale(params) * offset); }

#ifdef FRAGMENT
#include "lib/soft.glsl"

// A point on the ball's skin.
struct Skin {
    vec3 at;       // in the noise volume
    float depth;
    float height;  // from 0 in the deepest crease to 1 on the highest puff
    float sunny;   // 1 where it faces the sun
    float inset;   // how far inside the ball's outline it is seen, in radii
    float ahead;   // how far it lies in front of the centre, in radii
};

Soft shade_ball(Skin skin) {
    Params params = load_params(ball_part);
    float phase = ball_life.x, eroded = ball_life.y, radius = ball_life.w, scale = FINE * noise_scale(params);
    float pixels = radius / pixel_size(skin.depth), footprint = scale * TEXEL_PIXELS / pixels;
    vec3 inward = normalize(ray_through(this_pixel()).direction) * upright() * scale;

    // Near the outline the skin is seen edge-on, which would smear its noise, so that of the middle plane takes over.
    vec3 middle = skin.at + skin.ahead * inward;
    vec4 deep = noise3d(middle, footprint), outer = noise3d(skin.at, footprint);
    float on_skin = ease(0.04, 0.24, skin.inset + 0.25 * (outer.r - 0.7));
    vec4 fine = mix(deep, outer, on_skin);
    vec4 detail = noise3d(DETAIL * mix(middle, skin.at, 0.4).zxy + 0.06 * fine.gba, DETAIL * footprint);
    float height = 0.34 * skin.height + 0.46 * fine.r + 0.2 * detail.r;

    float torn = skin.inset + 0.3 * (deep.r - 0.8) + 0.13 * (detail.r - 0.7) + 0.2 * phase * (detail.a - 0.5);
    float rim = ease(0.0, 0.06 + 0.25 * phase, torn) * ease(0.0, 0.05, skin.inset);
    float tatter = 0.45 * fine.b + 0.25 * detail.a + 0.3 * height + 0.2 * min(skin.inset, 0.6);
    float alpha = rim * ease(0.0, 0.36, tatter - mix(-0.1, 0.7, sqrt(eroded))) * (1.0 - square(eroded * eroded));

    Soft soft = Soft(vec3(0.0), vec3(0.0), alpha, skin.depth, 0.12 * radius, 0.0, 0.5 * detail.b + 0.5 * fine.a);
#ifndef STAGE_COVER
    vec3 sunward = frame.sun_direction * upright();
    float relief = on_skin * (outer.r - noise3d(skin.at + 0.025 * sunward, footprint).r);

    // Puffs cool first and the rim is thin, so the last fire is in the creases that face the eye.
    float cooled = min(1.35 * pow((phase + 1e-6) / max(params.burn, 1e-9), 0.56) - 0.02, 3.0);
    float burnt = cooled + (0.9 + 1.2 * min(cooled, 1.2)) * (height - 0.66) + 0.3 * (0.35 - min(skin.inset, 0.6)) + 0.3 * (fine.g - 0.5)
        + 0.25 * (detail.g - 0.5) + 0.5 * relief;
    float heat = saturate(1.0 - burnt);
    vec3 fire = gradient(ball_part, burnt).rgb * (0.6 + 3.0 * heat * heat * heat) * ease(1.15, 0.95, burnt);

    float sun = saturate(0.3 + 0.6 * skin.sunny + 2.4 * relief + 0.6 * (detail.r - 0.6));
    float open = mix(0.2 + 0.7 * eroded, 1.15, ease(0.45, 0.82, height));
    vec3 smoke = open * (frame.sun_color * sun * 1.3 + frame.ambient_color) * (0.3 + 1.4 * phase);
    // The fire beneath lights the soot around it.
    smoke += gradient(ball_part, 0.35).rgb * ball_life.z * 0.5 * square(ramp(1.9, 0.8, burnt));
    soft.color = alpha * (fire * ball_life.z + params.smoke_color * smoke * ease(0.6, 1.0, burnt));
    soft.blur = min(0.018 * params.blur * ease(0.15, 1.0, phase) * pixels, 0.025 * frame.viewport_size.y);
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
