// The smooth outline of a mushroom cloud, and how it grows.
#include "blast.glsl"

// The highest billow stands this far out of the outline, in units of its part's noise.
const float TALLEST_BILLOW = 0.3;

float billow_reach(float scale) { return TALLEST_BILLOW * blast_noise.w * scale + 0.02; }

vec3 cap_radii() {
    return vec3(blast_cap.x, 0.3 * blast_cap.x, blast_cap.x) * 1.15 + blast_cap.y + billow_reach(blast_cap.w);
}

bool has_foot() { return blast_foot.x + blast_foot.y > 0.0; }

vec3 skirt_radii() {
    return (blast_foot.yzy * vec3(1.0, 1.5, 1.0) + blast_foot.x + billow_reach(blast_foot.w)) * vec3(1.15, 1.3, 1.15);
}

#ifndef FRAGMENT
struct Form {
    float rise;
    float roll;
    float stem;
    float skirt;
};

// `carried` is how far the wind has taken the cap.
void grow_mushroom(float phase, Form form, vec3 carried) {
    float size = 0.05 + 0.52 * (1.0 - exp(-80.0 * phase)) + 0.3 * (1.0 - exp(-14.0 * phase)) + 0.33 * phase;
    float climbed = 1.2 * (1.0 - exp(-2.2 * phase)) * phase / (phase + 0.07);
    float opened = form.roll * ease(0.0, 0.6, phase);
    float surge = 0.55 * (1.0 - exp(-18.0 * phase)) + 0.45 * sqrt(phase);
    blast_body = vec4(carried + vec3(0.0, form.rise * climbed, 0.0), size);
    blast_cap = vec4(size * vec2(0.66 * opened, 0.9 - 0.38 * opened), form.roll * (0.72 * climbed - 0.3), size);
    float stem = form.stem * 0.27 * ease(0.0, 0.12, phase) * (1.0 - 0.35 * phase);
    blast_foot = vec4(stem, form.skirt * 1.75 * surge, min(form.skirt, 1.0) * (0.03 + 0.15 * sqrt(phase)), 0.12 + 0.5 * surge);
}
#endif
