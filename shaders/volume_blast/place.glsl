// Where a blast is in the scene.
#include "blast.glsl"
#include "lib/frame.glsl"

BLAST vec4 blast_place;  // its origin, and world units per radius
BLAST vec4 blast_work;   // its part, the effort to spend on it, and the strength and reach of its shadow

vec3 to_blast(vec3 position) { return (position - blast_place.xyz) * upright() / blast_place.w; }
vec3 from_blast(vec3 point) { return blast_place.xyz + upright() * point * blast_place.w; }
