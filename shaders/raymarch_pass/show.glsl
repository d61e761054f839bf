// The camera and the stage of the full-screen show. The ground is the plane y = 0, and the blast is at the origin.
#include "lib/color.glsl"

uniform vec3 eye;
uniform mat3 lens;  // columns: right, up and forward, so that `lens * vec3(ndc, 1)` is a ray
uniform float swept;  // how far the shockwave and the embers have got; they are gone at 1
uniform int loop;  // which time round this is
uniform vec2 cloud_fit;  // the share of the cloud's texture that is in use

#ifdef MUSHROOM
const vec3 SUN_DIRECTION = vec3(0.6, 0.64, 0.48);
const vec3 SUN_COLOR = vec3(1.0, 0.82, 0.62);
const vec3 AMBIENT_COLOR = vec3(0.16, 0.2, 0.3);
#else
const vec3 SUN_DIRECTION = vec3(0.0, 1.0, 0.0);
const vec3 SUN_COLOR = vec3(0.0);
const vec3 AMBIENT_COLOR = vec3(0.0);
#endif

// In lengths of the direction; huge for a ray to the sky.
float ground_distance(vec3 direction) { return eye.y / max(-direction.y, 1e-4); }

vec3 developed(vec3 light) { return pow(aces(1.2 * light) + 1e-9, vec3(1.0 / 2.2)); }
