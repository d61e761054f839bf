// The smooth outlines of both shapes, before noise.
#include "blast.glsl"

// A shell's gas ends this many of its own units from its centre; two and a half of them make the blast's radius.
float shell_reach() { return 1.15 + 5.0 * blast_life.x; }

Hull shell_hull() { return Hull(blast_body.xyz, vec2(blast_body.w * shell_reach()), vec3(0.0)); }

// A mushroom is three clouds. Each is a tube around a ring or an upright line, in units of its own billows.
const int CAP = 0, STEM = 1, SKIRT = 2;

struct Cloud {
    Hull hull;
    float scale;   // the blast's units per unit of the cloud
    float ring;
    float line;    // half its length
    float tube;    // 0 if the cloud is left out
    float relief;  // height of the billows
    float jets;    // extra height of the tallest ones
};

// The highest billow stands this share of the relief out of the outline, and thin smoke hangs this far beyond it.
const float TALLEST_BILLOW = 0.4;
const float VEIL = 0.13;
// The wind carries the dust only this share of the way that it carries the cap.
const float SKIRT_DRIFT = 0.3;

Cloud cloud_of(int which) {
    Cloud cloud = Cloud(Hull(blast_body.xyz, vec2(0.0), vec3(0.0)), blast_body.w, 0.0, 0.0, 0.0, blast_noise.w, 0.0);
    vec3 foot = SKIRT_DRIFT * vec3(blast_body.x, 0.0, blast_body.z);
    if (which == CAP) {
        cloud.ring = 0.7 * blast_cap.x;
        cloud.tube = 0.84 - 0.33 * blast_cap.x - 0.1 * min(blast_cap.z, 2.0);
        cloud.relief *= 0.8 - 0.25 * blast_cap.x;
        cloud.jets = blast_cap.z;
    } else if (which == STEM) {
        cloud.hull.center = 0.5 * (foot + blast_body.xyz);
        cloud.hull.lean = (blast_body.xyz - foot) * vec3(1.0, 0.0, 1.0) / max(blast_body.y, 0.5);
        cloud.scale = 0.5;
        cloud.line = blast_body.y;
        cloud.tube = 2.0 * blast_cap.w;
        cloud.relief *= 0.55;
    } else {
        cloud.hull.center = foot + vec3(0.0, 0.4 * blast_dust.w, 0.0);
        cloud.scale = 0.05 + 0.36 * blast_smoke.w;
        cloud.tube = blast_dust.w / cloud.scale;
        cloud.ring = 0.8 * blast_smoke.w / cloud.scale;
        cloud.relief *= 0.75;
    }
    vec2 extent = vec2(cloud.ring, cloud.line) + cloud.tube + TALLEST_BILLOW * (cloud.relief + cloud.jets) + VEIL;
    cloud.hull.radii = cloud.scale * sqrt(extent * (extent + vec2(cloud.line, cloud.ring)));
    return cloud;
}
