// The shape of one cloud of a mushroom: its smooth outline, pushed out by billows. Points are in the cloud's own units.
#include "form.glsl"

// Round puffs in 0..1 with sharp creases between them, 4 and 9 to a tile, and their slope along x, y and z.
uniform sampler3D noise_puffs;

vec4 puffs(vec3 at) { return textureLod(noise_puffs, at, 0.0) - vec4(0.62, 0.5, 0.5, 0.5); }

struct Billows {
    Cloud cloud;
    float hollow;  // how far the middle of the ring is left empty
    float arch;    // how far the middle stands above the rim
    float flare;   // how much wider the ends of the line are
    float rolled;
    float stretch;  // of the jets
    vec3 drift;    // through the noise
};

Billows billows_of(int which, Cloud cloud) {
    float phase = blast_life.x;
    if (which == CAP) {
        vec3 drift = vec3(0.0, 0.4 * blast_cap.y - 0.12 * phase, 0.0);
        float stretch = cloud.jets / (0.3 + cloud.jets);
        return Billows(cloud, 0.2, 0.22 * blast_cap.x, 0.0, blast_cap.y, stretch, blast_noise.xyz + drift);
    }
    if (which == STEM) {
        float flare = 0.6 * cloud.tube / (square(cloud.line) + 0.5);
        vec3 drift = vec3(0.0, -0.22 * cloud.line - 0.25 * phase, 0.0);
        return Billows(cloud, 0.0, 0.0, flare, 0.0, 0.0, blast_noise.yzx + drift);
    }
    return Billows(cloud, 0.06, 0.0, 0.0, 0.0, 0.0, blast_noise.zxy - vec3(0.0, 0.22 * phase, 0.0));
}

vec3 to_cloud(Cloud cloud, vec3 offset) { return unleaned(cloud.hull, offset) / cloud.scale; }

float outline(Billows billows, vec3 point) {
    Cloud cloud = billows.cloud;
    float across = length(point.xz) - cloud.ring;
    float height = max(abs(point.y + billows.arch * across) - cloud.line, 0.0);
    float waist = billows.flare * max(square(cloud.line) - square(point.y), 0.0);
    return length(vec2(max(across, -billows.hollow * across), height)) - cloud.tube + 0.5 * waist;
}

const float TILES = 0.27;  // of noise, per unit

// Undoes the roll. It is a conformal map, so billows stay round on their way up the middle and down the outside.
vec3 unrolled(Billows billows, vec3 point) {
    float rolled = billows.rolled, reach = dot(point, point);
    return (point + vec3(0.0, rolled * reach, 0.0)) * TILES / max(1.0 + rolled * (2.0 * point.y + rolled * reach), 0.25);
}

// Jets are the broadest billows, drawn out along the radius.
float jet_stretch(Billows billows, vec3 point) {
    return mix(1.0, 1.35 * inversesqrt(dot(point, point) + 0.1), billows.stretch);
}

float billow_height(Cloud cloud, float puff) { return puff * (cloud.relief + 3.0 * cloud.jets * max(puff, 0.0)); }

// How far a point is outside the broadest billows.
float broad_clearance(Billows billows, vec3 point) {
    vec3 in_noise = billows.drift + jet_stretch(billows, point) * unrolled(billows, point);
    return outline(billows, point) - billow_height(billows.cloud, puffs(in_noise).r);
}
