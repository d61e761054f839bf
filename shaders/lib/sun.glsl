// The scene's sun and sky.
#include "frame.glsl"

// The light from the sky on a surface; less of it reaches one that faces down.
vec3 sky_light(vec3 normal) { return frame.ambient_color * (0.8 + 0.2 * dot(normal, frame.up)); }

vec3 daylight(vec3 normal) {
    return sky_light(normal) + frame.sun_color * max(dot(normal, frame.sun_direction), 0.0);
}
