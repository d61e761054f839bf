// What the marcher and a shape tell each other, in the blast's own space.
#include "blast.glsl"
#include "lib/gradient.glsl"

struct Sight {
    vec3 origin;
    vec3 direction;   // of unit length
    float near;
    float far;        // the opaque surface behind
    float hidden;     // other effects hide all that lies beyond
    float footprint;  // the width of a texel at the blast
    float effort;     // scales the number of steps
    bool shaded;      // if not, only opacity counts
    int part;         // for gradient()
    vec3 sun_direction;
    vec3 sun_color;
    vec3 ambient_color;
};

struct Medium {
    vec3 light;       // what it would look like if it were opaque
    float density;    // the mean over the step that led here
    float stride;     // the step to take next
    float clearance;  // how far outside the cloud this point is
};
