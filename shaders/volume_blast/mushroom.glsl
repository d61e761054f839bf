// A mushroom cloud: a smooth outline, pushed out by billows, with a steep rise of density just inside.
// It has two parts, each with its own flow of noise: the cap, and the foot, which is the stem and the skirt.
#include "lib/noise.glsl"
#include "medium.glsl"
#include "mushroom_form.glsl"

const float MOST_STEPS = 56.0;
const float MEAN_BILLOW = 0.64;

// The wind leans the foot; this stands it up again.
vec3 unleaned(vec3 point) {
    float share = mix(SKIRT_DRIFT, 1.0, point.y / max(blast_body.y, 0.5));
    return point - share * vec3(blast_body.x, 0.0, blast_body.z);
}

vec2 shape_span(vec3 origin, vec3 direction) {
    vec2 span = ellipsoid_span(origin, direction, blast_body.xyz, cap_radii());
    if (!has_foot()) return span;
    vec3 from = unleaned(origin), along = unleaned(direction) - unleaned(vec3(0.0));
    span = join_spans(span, ellipsoid_span(from, along, vec3(0.0), skirt_radii()));
    vec2 stem = vec2(1.6 * blast_foot.x + billow_reach(blast_foot.w), 0.8 * abs(blast_body.y) + 0.01);
    return join_spans(span, ellipsoid_span(from, along, vec3(0.0, 0.45 * blast_body.y, 0.0), stem.xyx));
}

// A ring whose middle arches up into a dome.
float cap_outline(vec3 point) {
    vec3 offset = point - blast_body.xyz;
    float across = length(offset.xz) - blast_cap.x;
    float inward = min(across, 0.0);
    return length(vec2(across - 0.7 * inward, offset.y + 0.3 * across * blast_cap.x / blast_cap.w)) - blast_cap.y;
}

float foot_outline(vec3 point) {
    vec3 upright = unleaned(point);
    float across = length(upright.xz), level = saturate(upright.y / max(blast_body.y, 1e-3));
    float width = blast_foot.x * (0.8 + 2.4 * square(level - 0.52));
    float stem = length(vec2(across, upright.y - level * blast_body.y)) - width + saturate(0.3 - 4.0 * blast_foot.x);
    float rim = across - blast_foot.y + 1.5 * blast_foot.z;
    float skirt = length(vec2(max(rim, -0.07 * rim), upright.y - 0.4 * blast_foot.z)) - blast_foot.z
        + saturate(0.3 - 10.0 * blast_foot.z);
    return min(stem, skirt) - square(max(0.35 - abs(stem - skirt), 0.0)) / 1.4;
}

// The roll is a conformal map: it carries billows up the middle, over the top and down the outside, and keeps them round.
vec3 cap_flow(vec3 point) {
    vec3 offset = (point - blast_body.xyz) / blast_cap.w;
    float rolled = -blast_cap.z, reach = dot(offset, offset);
    offset = (offset - vec3(0.0, rolled * reach, 0.0)) / max(1.0 - rolled * (2.0 * offset.y - rolled * reach), 0.05);
    return blast_noise.xyz + 0.27 * (offset + vec3(0.0, 0.45 * rolled - 0.35 * blast_life.x, 0.0));
}

vec3 foot_flow(vec3 point) {
    return blast_noise.zxy + 0.27 * (unleaned(point) - vec3(0.0, 0.7 * blast_life.x, 0.0)) / blast_foot.w;
}

// One part at one point.
struct Puff {
    float clearance;
    float crest;    // from about -0.5 in a crease to 0.3 on top of a billow
    float mottle;    // broad noise around 0
    float grain;    // fine noise around 0
    vec3 flow;
    vec3 swirl;
};

vec3 fine_flow(vec3 flow, vec3 swirl) { return 2.7 * flow.yzx + swirl + 0.2 * blast_life.x; }

const vec3 OCTAVES = vec3(0.62, 0.2, 0.055);

Puff puff_at(Sight sight, float outline, vec3 flow, float scale) {
    float height = blast_noise.w * scale, thinned = blast_life.z;
    vec4 broad = noise3d(flow) - vec4(MEAN_BILLOW, 0.5, 0.5, 0.5);
    Puff puff = Puff(outline - height * (OCTAVES.x * broad.r + 0.25 * broad.g), broad.r, broad.b, 0.0, flow, (0.06 + 0.5 * thinned) * broad.gba);
    if (puff.clearance > 0.13 * height + 0.03) return puff;
    vec3 fine_at = fine_flow(flow, puff.swirl);
    vec4 fine = noise3d(fine_at) - vec4(MEAN_BILLOW, 0.5, 0.5, 0.5);
    vec4 finest = vec4(0.0);
    float sharpness = saturate(2.0 - 30.0 * sight.footprint / scale);
    if (sight.shaded && sharpness > 0.0) {
        finest = sharpness * (noise3d(2.6 * fine_at.yzx + (0.15 + 0.5 * thinned) * fine.gba) - vec4(MEAN_BILLOW, 0.5, 0.5, 0.5));
    }
    puff.clearance -= height * (OCTAVES.y * fine.r + OCTAVES.z * finest.r + 0.06 * finest.g);
    puff.crest = 0.55 * broad.r + 0.42 * fine.r + 0.2 * finest.r;
    puff.grain = 0.8 * fine.g + 0.5 * finest.b;
    return puff;
}

// The integral of a ramp from 0 to 1 that then stays at 1.
float ramp_area(float x) { return 0.5 * square(saturate(x)) + max(x - 1.0, 0.0); }

// How much sunlight reaches a point, from two looks at its own part's billows and one at the cap.
float sunlit(Sight sight, vec3 point, Puff puff, bool in_cap, float outline, float density) {
    const vec2 LOOKS = vec2(0.06, 0.26);
    float scale = in_cap ? blast_cap.w : blast_foot.w, height = blast_noise.w * scale;
    vec3 sunward = point + sight.sun_direction * LOOKS.y * scale;
    vec3 flow = in_cap ? cap_flow(sunward) : foot_flow(sunward);
    float far_outline = in_cap ? cap_outline(sunward) : foot_outline(sunward);
    vec3 near_flow = mix(puff.flow, flow, LOOKS.x / LOOKS.y);
    vec2 near_broad = noise3d(near_flow).rg - vec2(MEAN_BILLOW, 0.5), far_broad = noise3d(flow).rg - vec2(MEAN_BILLOW, 0.5);
    float near_fine = noise3d(fine_flow(near_flow, puff.swirl)).r - MEAN_BILLOW;
    vec2 clearance = vec2(mix(outline, far_outline, LOOKS.x / LOOKS.y), far_outline) - height * vec2(
        OCTAVES.x * near_broad.x + 0.25 * near_broad.y + OCTAVES.y * near_fine, OCTAVES.x * far_broad.x + 0.25 * far_broad.y);
    vec2 slopes = (clearance - puff.clearance) / (LOOKS * scale);
    float blocked = dot(max(vec2(0.75, 0.55) - slopes, 0.0), vec2(1.1, 1.5));
    if (!in_cap) {
        float to_cap = max(dot(blast_body.xyz - point, sight.sun_direction), 0.0);
        blocked += 2.5 * ease(0.2, -0.3, cap_outline(point + sight.sun_direction * to_cap));
    }
    return exp(-blocked * mix(0.35, 1.0, saturate(density / 25.0)));
}

Medium probe(Sight sight, float distance, float last_clearance) {
    float phase = blast_life.x, cooled = blast_life.y, thinned = blast_life.z;
    vec3 point = sight.origin + sight.direction * distance;
    float outline = cap_outline(point), foot = has_foot() ? foot_outline(point) : 1e3;
    Puff puff = Puff(outline - 0.7 * billow_reach(blast_cap.w), 0.0, 0.0, 0.0, vec3(0.0), vec3(0.0));
    if (outline < billow_reach(blast_cap.w)) puff = puff_at(sight, outline, cap_flow(point), blast_cap.w);
    Puff lower = Puff(foot - 0.7 * billow_reach(blast_foot.w), 0.0, 0.0, 0.0, vec3(0.0), vec3(0.0));
    if (foot < billow_reach(blast_foot.w) && puff.clearance > -0.3) lower = puff_at(sight, foot, foot_flow(point), blast_foot.w);
    bool in_cap = puff.clearance < lower.clearance;
    if (!in_cap) puff = lower;

    float dust = in_cap ? 0.0 : ease(0.75, 0.15, point.y / max(blast_body.y, 0.8));
    float edge = max(blast_cap.w * (0.05 + 0.06 * dust + 0.15 * thinned), 1.5 * sight.footprint);
    float inside = -puff.clearance / edge, was_inside = -last_clearance / edge;
    float filled = abs(inside - was_inside) < 0.01 ? saturate(inside)
        : (ramp_area(inside) - ramp_area(was_inside)) / (inside - was_inside);
    float thickness = mix(60.0, 16.0, dust) * exp2(-4.0 * thinned) / blast_cap.w;
    float wisp = ease(-0.04, 0.3, puff.grain + 0.6 * puff.mottle + 0.4 * puff.crest + mix(0.5, -0.42, thinned + 0.25 * dust * (1.0 - thinned)));
    float density = filled * wisp * thickness * saturate(5.0 - 5.0 * thinned);
    float least = (0.45 * edge + 0.25 * thinned * saturate(inside) * 0.2) / sight.effort;
    Medium medium = Medium(vec3(0.0), density, max(0.7 * puff.clearance, least), puff.clearance);
    if (!sight.shaded || density <= 0.0) return medium;

    // Crests cool first, so soot closes over the fire from the top of each billow.
    float depth = min(-puff.clearance / blast_cap.w, 0.2);
    float burnt = cooled + (0.55 + 1.25 * cooled) * (puff.crest + 0.05) + 0.55 * puff.mottle + 0.28 * puff.grain - 2.2 * depth;
    if (!in_cap) burnt += 0.1 + 2.5 * max(length(unleaned(point).xz) - 0.3, 0.0) + 0.4 * dust;
    float heat = saturate(1.0 - burnt);
    vec3 fire = gradient(sight.part, mix(1.0, heat, 0.0) - heat * (0.55 + 0.45 * heat * heat)).rgb * blast_life.w * heat * heat * (3.5 + 5.0 * heat * heat);

    float sun = sunlit(sight, point, puff, in_cap, in_cap ? outline : foot, thickness * wisp);
    vec3 from_cap = (point - blast_body.xyz) / blast_cap.w;
    float open = mix(0.2 + 0.6 * thinned, 1.0, ease(-0.3, 0.22, puff.crest)) * (in_cap ? 0.75 + 0.35 * clamp(from_cap.y, -1.0, 1.0) : 0.8);
    vec3 firelight = gradient(sight.part, 0.6).rgb * blast_life.w * square(saturate(1.15 - cooled))
        * (in_cap ? 6.0 * ease(1.5, 0.8, burnt) : 5.0 * saturate(0.6 + 2.0 * puff.crest) / (0.3 + dot(from_cap, from_cap)));
    vec3 albedo = mix(blast_smoke * (0.4 + 1.3 * phase), blast_dust, dust);
    medium.light = fire + albedo * (sight.sun_color * sun * (0.6 + 0.7 * open) + sight.ambient_color * open + firelight) * (1.0 - heat);
    return medium;
}
