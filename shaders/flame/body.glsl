// What the vertex shader tells the fragment shader about one flame.

#ifdef FRAGMENT
#define PASSED flat in
#else
#define PASSED flat out
#endif

PASSED vec4 to_flame[3];  // rows of the transform from the world to flame space
PASSED vec4 grain;        // noise tiles per unit across and along; the size of a texel in tiles; the length of a step
PASSED vec4 scroll;       // where the tearing noise is; the part
PASSED vec4 sway;         // where the bending noise is; how far it bends
PASSED vec4 form;         // depth below the belly, turbulence, flatness, fuel that is missing
PASSED vec4 look;         // softness of the edge, density, thickness in the world, radius of the bounds

const float TOP = 1.35;
