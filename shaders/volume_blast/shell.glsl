// A shell of thin, glowing gas around a shrinking core, with a second ring behind it. Points are in its own units.
#include "sight.glsl"

// The first four octaves of domain-warped noise; warped ridges; finer ridges; and the last three octaves.
uniform sampler3D noise_turbulence;

// Keeps the noise's tiles from lining up with the ground and with each other.
const mat3 ASKEW = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);
const vec4 MEAN_TURBULENCE = vec4(0.5, 0.3, 0.3, 0.5);

struct Path {
    vec3 origin;
    vec3 direction;
    vec3 noise_origin;
    vec3 noise_direction;
    float sharpness;  // how much of the last octaves a texel can show
    int part;
};

float bell(float x) { return exp(-x * x); }

float gap(Path path, float at) { return 0.0; }

// Its look is the light that it gives off, and how thick the gas is there.
Medium probe(Path path, float at, vec2 unused) {
    float phase = blast_life.x, cooled = blast_life.y;
    vec3 point = path.origin + path.direction * at, in_noise = path.noise_origin + path.noise_direction * at;
    float radius = length(point);
    float shell = bell((radius - 3.0 * phase) / (0.5 + 1.2 * phase));
    float core = exp(-radius * radius * (0.8 + 6.0 * phase)) * (1.0 - 0.5 * phase);
    float ring = bell((radius - 2.0 * phase) / 0.4) * 0.5 * (1.0 - phase);
    float body = (0.6 * shell + 1.2 * core + ring) * ease(-1.0, 3.0, point.y + 2.5 * phase) * ease(4.0, 1.8, radius);

    vec4 noise = MEAN_TURBULENCE;
    if (SHADED) {
        noise = textureLod(noise_turbulence, in_noise, 0.0);
        if (path.sharpness * body > 0.05) {
            noise.rg += 0.14 * path.sharpness * (textureLod(noise_turbulence, 16.0 * in_noise, 0.0).a - 0.5);
        }
        noise = max(mix(MEAN_TURBULENCE, noise, blast_noise.w), 0.0);
    }
    float density = body * mix(noise.r, noise.g, 0.45 + 0.1 * sin(3.0 * phase)) + 0.12 * shell * noise.b;

    float heat = density * exp(-0.35 * radius) * (2.8 - 1.6 * cooled) + exp(-2.0 * radius * radius) * (1.0 - cooled);
    heat = saturate(heat);
    vec3 light = gradient(path.part, 1.0 - heat).rgb * heat * heat * (4.0 + 2.0 * square(heat * heat));
    // The thinnest gas goes first.
    density *= ease(0.004, 0.012, density - 0.04 * blast_life.z) * square(1.0 - blast_life.z) * 5.0 / blast_body.w;
    return Medium(vec4(light, noise.r + noise.b), density, 0.0, vec2(0.0));
}

#include "march.glsl"

Seen see_blast(Sight sight) {
    vec2 span = span_in_sight(sight, shell_hull());
    float scale = blast_body.w, phase = blast_life.x, steps = 30.0 * min(sight.effort, 1.0);
    Path path;
    path.origin = (sight.origin - blast_body.xyz) / scale;
    path.direction = sight.direction / scale;
    path.noise_origin = blast_noise.xyz + ASKEW * (0.3 * path.origin + phase * vec3(0.04, -0.36, 0.04));
    path.noise_direction = ASKEW * (0.3 * path.direction);
    path.sharpness = saturate(2.0 - 50.0 * sight.footprint / scale);
    path.part = sight.part;
    float anchor = distance(blast_body.xyz, sight.origin);
    Seen seen = march(sight, path, span, anchor, 2.0 * scale * shell_reach() / steps, 2.0 * steps);
    vec3 outward = safe_normalize(path.origin + path.direction * seen.distance);
    float sunlit = ease(-0.6, 1.0, dot(outward, sight.sun_direction) + 1.0 - seen.alpha);
    vec3 daylight = (sight.sun_color * sunlit + sight.ambient_color) * saturate(2.5 * seen.look.a - 1.4);
    seen.look.rgb = seen.look.rgb * blast_life.w + blast_smoke.rgb * daylight * exp(-8.0 * max3(seen.look.rgb));
    return seen;
}
