// One blast, as a vertex shader hands it to the marcher.
// A blast has its own space: y is up, the origin is the detonation, and the unit is its radius.
#include "lib/math.glsl"

#ifdef FRAGMENT
#define BLAST flat in
#else
#define BLAST flat out
#endif

BLAST vec4 blast_life;   // share of its life gone, how far it has cooled, how far it has thinned, and brightness
BLAST vec4 blast_noise;  // where it is in the noise, and the strength of the noise
BLAST vec4 blast_body;   // centre and size of the shell, or of the fireball and the cap that it becomes
BLAST vec4 blast_cap;    // how far the cap has opened and rolled, the length of its jets, and the stem's radius
BLAST vec4 blast_smoke;  // albedo of the soot, and the skirt's radius
BLAST vec4 blast_dust;   // albedo of the dust, and the skirt's height

// An upright ellipsoid, sheared so that its axis moves by `lean` for each unit of height.
struct Hull {
    vec3 center;
    vec2 radii;  // across and up
    vec3 lean;
};

vec3 unleaned(Hull hull, vec3 offset) { return offset - hull.lean * offset.y; }

// Where a ray enters and leaves a hull. The two are equal if it misses.
vec2 hull_span(Hull hull, vec3 origin, vec3 direction) {
    vec3 squeezed = unleaned(hull, direction) / hull.radii.xyx;
    float slowness = inversesqrt(dot(squeezed, squeezed));
    vec3 from = unleaned(hull, origin - hull.center) / hull.radii.xyx;
    return sphere_span(from, squeezed * slowness, vec3(0.0), 1.0) * slowness;
}
