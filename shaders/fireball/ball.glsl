// The shape and colour of a fireball, shared by its vertex and fragment shaders.
#include "lib/gradient.glsl"
#include "lib/noise.glsl"
#include "lib/sun.glsl"

#ifdef FRAGMENT
#define BALL flat in
#else
#define BALL flat out
#endif

BALL vec4 ball_sphere;  // centre, and radius now
BALL vec4 ball_noise;   // where it is in the noise volume, and the noise's scale
BALL vec4 ball_life;    // share of its life gone, how far it has cooled, how far it has eroded, and brightness
BALL vec4 ball_smoke;   // albedo, and blur as a share of the radius
BALL int ball_part;

// The noise is read on a sphere that drifts through the volume, so the billows boil. Seen from the side they also roll
// up and outward. `direction` is in the scene's upright axes.
vec3 noise_position(vec3 direction) {
    vec3 rolled = direction * (1.0 + 0.25 * ball_life.x * direction.y);
    rolled.y += 0.45 * ball_life.x * (2.0 * direction.y * direction.y - 1.0);
    return ball_noise.xyz + ball_noise.w * rolled;
}

// From 0 in the deepest crease to 1 on the highest puff.
float coarse_billow(vec3 at) { return textureLod(noise_volume, at, 0.6).r; }

vec3 fine_position(vec3 at) { return 2.7 * at.yzx + 0.12 * ball_life.x; }

#ifdef FRAGMENT
#include "lib/soft.glsl"

// `facing` is 1 where the surface faces the eye squarely, and 0 at an outline.
Soft shade_ball(vec3 direction, vec3 normal, float facing, float depth) {
    float radius = ball_sphere.w, phase = ball_life.x, cooled = ball_life.y, eroded = ball_life.z;
    float footprint = ball_noise.w * pixel_size(depth_of(ball_sphere.xyz)) * TEXEL_PIXELS / radius;
    vec3 at = noise_position(direction);
    vec4 coarse = noise3d(at, footprint);
    vec3 fine_at = fine_position(at) + 0.05 * coarse.gba;
    vec4 fine = noise3d(fine_at, 2.7 * footprint);
    vec4 detail = noise2d(3.0 * (at.xy + at.zz * vec2(0.6, -0.8)) + 0.12 * fine.gb, 3.0 * footprint);
    float height = 0.6 * coarse.r + 0.32 * fine.r + 0.08 * detail.r;

    float tatter = 0.45 * coarse.g + 0.35 * fine.b + 0.2 * detail.a + 0.25 * (height - 0.6);
    float rim = ease(0.0, 0.22 + 0.6 * phase, facing + 0.5 * (fine.r - 0.75) + 0.5 * (detail.g - 0.5));
    float left = tatter + 0.25 * (facing - 1.0) * eroded - mix(-0.25, 0.8, eroded);
    float alpha = rim * ease(0.0, 0.08, facing) * ease(0.0, 0.34, left) * (1.0 - square(eroded * eroded));

    Soft soft = Soft(vec3(0.0), vec3(0.0), alpha, depth, 0.12 * radius, 0.0, 0.6 * detail.b + 0.4 * fine.a);
#ifndef STAGE_COVER
    // Puffs cool first and the rim is thin, so the last fire is in the creases that face the eye.
    float burnt = cooled + (0.5 + 1.2 * cooled) * (height - 0.62) + 0.3 * (0.6 - facing) + 0.35 * (coarse.b - 0.5)
        + 0.2 * (detail.g - 0.5);
    vec4 fire = gradient(ball_part, burnt);
    float heat = saturate(1.0 - burnt);
    vec3 emitted = fire.rgb * ball_life.w * (0.9 + 3.2 * heat * heat * heat) * ease(1.15, 0.95, burnt);

    vec3 sunward = frame.sun_direction * upright();
    float relief = fine.r - noise3d(fine_at + 0.025 * sunward.yzx, 2.7 * footprint).r;
    float sun = saturate(0.3 + 0.65 * dot(normal, frame.sun_direction) + 1.3 * relief);
    float open = mix(0.25 + 0.6 * eroded, 1.15, ease(0.35, 0.85, height));
    vec3 smoke = ball_smoke.rgb * open * (frame.sun_color * sun * 1.3 + sky_light(normal)) * (0.45 + 0.9 * phase);
    soft.color = alpha * (emitted + smoke * ease(0.5, 0.95, burnt));
    soft.blur = min(ball_smoke.a * radius / pixel_size(depth), 0.02 * frame.viewport_size.y);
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

// Sets the outputs above.
void place_ball(Instance instance, Params params) {
    float phase = saturate(instance.age / params.duration);
    float grown = 0.1 + 0.68 * (1.0 - exp(-26.0 * phase)) + 0.32 * (1.0 - square(1.0 - phase));
    float radius = instance.size * params.radius;
    vec3 center = instance.origin + frame.up * radius * params.rise * phase * (0.4 + 0.6 * phase)
        + frame.wind * 0.5 * instance.age * phase;
    float boil = 0.1 * (1.0 - exp(-6.0 * phase)) + 0.08 * phase;
    float cooled = 1.3 * pow(phase / max(params.burn, 1e-3) + 1e-6, 0.62) - 0.1 + step(params.burn, 0.0) * 3.0;
    float flash = instance.calm ? 0.6 + 0.4 * ease(0.0, 0.1, phase) : 1.0 + 1.5 * exp(-40.0 * phase);
    float eroded = max(ramp(0.35, 1.0, phase), 1.0 - instance.fade);
    ball_sphere = vec4(center, radius * grown);
    ball_noise = vec4(random3(instance.seed) + boil * vec3(0.5, 0.3, 0.8), 0.24 * params.frequency);
    ball_life = vec4(phase, min(cooled, 3.0), eroded, params.intensity * flash);
    ball_smoke = vec4(params.smoke_color, 0.035 * params.blur * ease(0.1, 0.9, phase));
    ball_part = instance.part;
}
#endif
