// What the vertex shader tells the fragment shader about one flame.

#ifdef FRAGMENT
#define PASSED flat in
#else
#define PASSED flat out
#endif

PASSED vec4 to_flame[3];  // rows of the transform from the world to flame space
PASSED vec4 grain;        // noise tiles per unit across and along, the noise's mip level, and the length of a step
PASSED vec4 scroll;       // where the tearing noise is, and the part
PASSED vec4 sway;         // where the bending noise is, and how far it bends
PASSED vec4 form;         // 1 / depth below the belly, turbulence, bluntness, and fuel that is missing
PASSED vec4 look;         // softness of the edge, density, radius in the world, and radius of the bounds
PASSED vec3 finish;       // how fast streaks close in on the axis, weight of y in a ray's length, and faintness

// In flame space, nothing burns above this, or below this many depths under the belly.
const float TOP = 1.3;
const float BOTTOM = 1.25;
