// One blast, as a vertex shader hands it to the marcher.
// A blast has its own space: y is up, the origin is the detonation, and the unit is its radius.
#include "lib/math.glsl"

#ifdef FRAGMENT
#define BLAST flat in
#else
#define BLAST flat out
#endif

BLAST vec4 blast_life;   // share of its life gone, how far it has cooled, how far it has thinned, and brightness
BLAST vec4 blast_noise;  // where it is in the noise volume, and the height of its billows
BLAST vec4 blast_body;   // centre and radius of the fireball, or of the cap that it becomes
BLAST vec4 blast_cap;    // radius of the cap's ring and of its tube, how far it has rolled, and the noise's scale
BLAST vec4 blast_foot;   // radius of the stem; radius and height of the skirt; the noise's scale
BLAST vec3 blast_smoke;
BLAST vec3 blast_dust;

// Gusts carry the dust only this share of the way that they carry the cap.
const float SKIRT_DRIFT = 0.3;

// The nearest and farthest point of a ray in an ellipsoid. The first is the greater if it misses.
vec2 ellipsoid_span(vec3 origin, vec3 direction, vec3 center, vec3 radii) {
    vec3 squeezed = direction / radii;
    float pace = length(squeezed);
    vec2 span = sphere_span((origin - center) / radii, squeezed / pace, vec3(0.0), 1.0) / pace;
    return span.y > span.x ? span : vec2(1e30, -1e30);
}

vec2 join_spans(vec2 a, vec2 b) { return vec2(min(a.x, b.x), max(a.y, b.y)); }
