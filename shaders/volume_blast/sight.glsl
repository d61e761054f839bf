// What the marcher and a shape tell each other. Lengths are in the blast's own space.
#include "form.glsl"
#include "lib/gradient.glsl"

struct Sight {
    vec3 origin;
    vec3 direction;   // of unit length
    float near;
    float far;        // the opaque surface behind
    float hidden;     // other effects hide all that lies beyond
    float footprint;  // the width of a texel at the blast
    float effort;     // scales the number of steps
    int part;         // for gradient()
    vec3 sun_direction;
    vec3 sun_color;
    vec3 ambient_color;
};

// One point of a ray.
struct Medium {
    vec4 look;      // whatever the shape needs averaged over what is seen
    float density;  // the mean over the step that led here
    float room;     // how far ahead is surely empty
    vec2 notes;     // the shape's own, for the next step
};

// All of a ray.
struct Seen {
    vec4 look;  // not premultiplied; once it is shaded, its rgb is linear light
    float alpha;
    float distance;  // where most of it is seen
    float spread;
};

#ifdef STAGE_COVER
const bool SHADED = false;
#else
const bool SHADED = true;
#endif

// The share of light from this far along the ray that other effects let through. Whoever draws the blast defines it.
float visibility(float distance);

vec2 span_in_sight(Sight sight, Hull hull) {
    return clamp(hull_span(hull, sight.origin, sight.direction), sight.near, max(sight.far, sight.near));
}
