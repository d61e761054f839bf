// A mushroom cloud: soot that gets dense just inside its billows, with fire beneath it.
#include "billows.glsl"
#include "lib/noise.glsl"
#include "sight.glsl"

struct Path {
    Billows billows;
    vec3 origin;
    vec3 direction;
    vec3 sun;
    vec3 sunward;     // the same, in the noise
    float edge;       // the depth over which density rises
    float density;
    float veil;       // density of the shreds outside, as a share of that
    float thinned;
    float torn;
    vec2 cooled;      // at its centre, and the change with height
    float sharpness;  // how much of the finest noise a texel and a step can show
    float caution;    // a safe stride, per unit of clearance
};

const float FINE_RELIEF = 0.23;
// How far toward the sun each point looks for a billow that shades it.
const float SHADOW_LOOK = 0.3;

float gap(Path path, float at) {
    float clearance = broad_clearance(path.billows, path.origin + path.direction * at);
    return path.caution * (clearance - (SHADED ? VEIL : 0.0));
}

// The integrals of two profiles: a ramp from 0 to 1 that then stays at 1, and a ridge of height 1 between -1 and 1.
vec2 areas(vec2 x) {
    vec2 within = clamp(x, vec2(0.0, -1.0), vec2(1.0));
    return vec2(within.x * (x.x - 0.5 * within.x), within.y * (1.0 - 0.5 * abs(within.y)));
}

// Their means over a step. Being exact, they stay sharp where a step is longer than they are wide.
vec2 means(vec2 from, vec2 to) {
    to += step(abs(to - from), vec2(0.002)) * 0.004;
    return (areas(to) - areas(from)) / (to - from);
}

// Its look is the fire's brightness, that times its heat, and how much of the sun and of the sky reach it.
Medium probe(Path path, float at, vec2 last_levels) {
    Billows billows = path.billows;
    float thinned = path.thinned, phase = blast_life.x, relief = billows.cloud.relief;
    vec3 point = path.origin + path.direction * at, flow = unrolled(billows, point);
    vec3 broad_at = billows.drift + jet_stretch(billows, point) * flow;
    flow += billows.drift;
    vec4 broad = puffs(broad_at), gust = noise3d(1.3 * flow.zxy + 0.15 * phase) - 0.5;
    // Small billows boil through the large ones, and gusts tear them as the smoke thins.
    vec3 fine_at = 3.1 * flow + (0.07 + 0.5 * thinned * thinned) * gust.gba + 0.1 * phase;
    vec4 fine = puffs(fine_at), finest = vec4(0.0);
    if (SHADED && path.sharpness > 0.0) {
        finest = path.sharpness * puffs(2.3 * fine_at + 5.5 * (broad_at - flow) + 0.3 * (gust.abg + phase));
    }
    float small = fine.r + 0.33 * finest.r, smooth_clearance = outline(billows, point);
    float clearance = smooth_clearance - billow_height(billows.cloud, broad.r) - FINE_RELIEF * blast_noise.w * small;
    if (!SHADED) clearance += 0.6 * path.edge;  // the cover grid must never claim more than is there

    // Young smoke fills the billows. Old smoke is drawn out into thin sheets, whose folds are seen as wisps.
    vec2 levels = vec2(-clearance / path.edge, 20.0 * (gust.a + 0.25 * small + 0.3 * broad.r));
    vec2 filled = means(last_levels, levels);
    float left = saturate(2.8 * (0.85 * gust.g + 0.6 * fine.r + 0.4 * finest.r + 0.2 * broad.r) + 1.6 - 1.9 * thinned);
    float veil = saturate(3.0 * (0.7 * gust.a + 0.6 * finest.r + 0.3 * fine.r + 0.16 - 0.45 * max(clearance, 0.0) / VEIL));
    float density = path.density * left * mix(left, 2.6 * filled.y, path.torn) * (filled.x + (SHADED ? path.veil * veil : 0.0));

    // Crests cool first, so soot closes over the fire from the top of each billow.
    float cooled = path.cooled.x + path.cooled.y * point.y, crest = 0.6 * broad.r + 0.5 * fine.r + 0.28 * finest.r;
    float burnt = cooled + (0.6 + 0.5 * cooled) * (0.62 * broad.r + 0.55 * fine.r + 0.42 * finest.r + 0.6 * gust.b)
        + 2.0 * clamp(clearance, -0.1, 0.04);
    float heat = saturate(1.0 - burnt), bright = heat * heat * (3.0 + 6.0 * heat * heat);
    bright += 0.03 * square(saturate(2.6 - 2.0 * burnt));  // what it throws on the soot around it

    float outline_ahead = outline(billows, point + SHADOW_LOOK * path.sun);
    float ahead = outline_ahead - billow_height(billows.cloud, puffs(broad_at + SHADOW_LOOK * TILES * path.sunward).r);
    vec3 slope = 11.0 * relief * broad.gba + 6.5 * fine.gba + 4.0 * finest.gba;
    float facing = (outline_ahead - smooth_clearance) / SHADOW_LOOK - dot(slope, path.sunward);
    float blocked = 0.3 * square(max(1.9 - facing, 0.0)) + 9.0 * max(0.1 - ahead + 0.6 * max(clearance, -0.1), 0.0);
    float open = mix(saturate(0.55 + 1.8 * crest - 0.22 * slope.y), 0.8, 0.7 * thinned);
    return Medium(vec4(bright, bright * heat, exp2(blocked * (1.1 * thinned - 1.45)), open), density, path.caution * (clearance - 0.6 * VEIL), levels);
}

#include "march.glsl"

Path path_through(Sight sight, int which, Cloud cloud, float start) {
    Path path;
    path.billows = billows_of(which, cloud);
    path.origin = to_cloud(cloud, sight.origin - cloud.hull.center);
    path.direction = to_cloud(cloud, sight.direction);
    vec3 entry = path.origin + path.direction * start;
    path.sun = sight.sun_direction;
    path.sunward = safe_normalize(unrolled(path.billows, entry + 0.05 * path.sun) - unrolled(path.billows, entry));

    float dusty = 0.5 * float(which), footprint = sight.footprint / cloud.scale, cooled = blast_life.y;
    path.thinned = mix(blast_life.z, 1.0, 0.2 * dusty * dusty);
    path.torn = 0.72 * ease(0.1, 0.6, path.thinned);
    path.edge = max(0.045 + 0.12 * dusty + 0.14 * square(path.thinned) + 0.09 * saturate(1.0 - cooled), 2.0 * footprint);
    path.density = mix(mix(38.0, 70.0, saturate(cooled)), 18.0, dusty) * (1.0 - path.thinned) / (1.0 + 22.0 * square(path.thinned)) / cloud.scale;
    path.veil = mix(0.3, 0.09, saturate(cooled + dusty));
    path.cooled = which == CAP ? vec2(cooled, 0.12 * cooled) : which == STEM ? vec2(1.25 * cooled + 0.1, -0.06) : vec2(4.0, 0.0);
    path.sharpness = saturate(2.0 - 60.0 * footprint) * mix(1.0, 0.35, ease(0.1, 0.6, path.thinned));
    path.caution = cloud.scale / (0.8 + 0.6 * cloud.relief + cloud.jets);
    return path;
}

vec3 shade(Sight sight, int which, Path path, Seen seen) {
    Cloud cloud = path.billows.cloud;
    vec3 sun = sight.sun_direction;
    vec3 to_fire = (blast_body.xyz - sight.origin - sight.direction * seen.distance) / blast_body.w;
    float level = (path.origin.y + path.direction.y * seen.distance) / (cloud.line + cloud.tube);
    float sunlit = seen.look.b, open = seen.look.a, dust = 0.0;
    float firelit = blast_life.w * square(saturate(1.25 - blast_life.y));
    if (which == CAP) {
        firelit *= 3.0 * square(saturate(1.2 - open - 0.2 * level));
        open *= 0.9 + 0.35 * clamp(level, -1.0, 1.0);
    } else {
        float past_cap = length(to_fire - sun * max(dot(to_fire, sun), 0.0));
        sunlit *= 1.0 - 0.85 * ease(1.25, 0.7, past_cap) * (1.0 - path.thinned);
        firelit *= 3.5 * open / (0.5 + dot(to_fire, to_fire));
        dust = which == SKIRT ? 1.0 : ease(0.4, -0.9, level);
    }
    // Thin smoke throws light forward, which lines its edges when the sun is behind it.
    sunlit += 1.5 * square(square(saturate(dot(sight.direction, sun)))) * (1.0 - 0.9 * seen.alpha);
    vec3 light = sight.sun_color * sunlit * (0.7 + 1.5 * open) + sight.ambient_color * (0.2 + 1.1 * open)
        + gradient(sight.part, 0.58).rgb * firelit;
    float heat = seen.look.g / max(seen.look.r, 1e-6);
    vec3 fire = gradient(sight.part, 0.78 - heat * (0.26 + 0.4 * square(heat * heat))).rgb * seen.look.r * blast_life.w;
    fire += 0.035 * heat * max3(fire);
    return fire + mix(blast_smoke.rgb, blast_dust.rgb, dust) * light * exp(-4.0 * seen.look.r);
}

// Two clouds on one ray, the nearer over the other. Where they meet, they mix.
Seen merged(Seen a, Seen b) {
    float a_first = ease(-1.0, 1.0, (b.distance - a.distance) / (0.05 + a.spread + b.spread));
    vec2 shares = vec2(a.alpha * (1.0 - b.alpha * (1.0 - a_first)), b.alpha * (1.0 - a.alpha * a_first));
    float alpha = shares.x + shares.y, b_share = shares.y / max(alpha, 1e-6);
    return Seen(
        mix(a.look, b.look, b_share), alpha, mix(a.distance, b.distance, b_share), mix(a.spread, b.spread, b_share));
}

Seen see_blast(Sight sight) {
    Seen all = Seen(vec4(0.0), 0.0, 0.0, 0.0);
    for (int which = CAP; which <= SKIRT; which++) {
        Cloud cloud = cloud_of(which);
        if (cloud.tube <= 0.0) continue;
        vec2 span = span_in_sight(sight, cloud.hull);
        if (span.x >= min(span.y, sight.hidden)) continue;
        Path path = path_through(sight, which, cloud, span.x);
        float anchor = distance(cloud.hull.center, sight.origin);
        float pace = cloud.scale * (0.4 * path.edge + 0.058 * path.thinned) / sight.effort;
        Seen seen = march(sight, path, span, anchor, pace, (which == CAP ? 36.0 : 22.0) * sight.effort);
        if (seen.alpha < 1e-3) continue;
        if (SHADED) seen.look.rgb = shade(sight, which, path, seen);
        all = merged(all, seen);
        if (all.alpha >= 1.0) sight.hidden = min(sight.hidden, all.distance + 0.1 + 2.0 * all.spread);
    }
    return all;
}
