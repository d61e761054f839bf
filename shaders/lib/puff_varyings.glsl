// What puff.glsl hands to puff.frag.

#ifdef FRAGMENT
#define PUFF in
#else
#define PUFF out
#endif

// Directions are in the puff's own axes, which turn as it rolls.
PUFF vec4 puff_point;        // on the quad, in radii from the centre; and its depth
PUFF float puff_above;       // the point's height over the centre, in radii
flat PUFF vec4 puff_noise;   // where it is in the noise volume, and its radius
flat PUFF vec4 puff_eye;     // toward the eye, and how far it has torn
flat PUFF vec4 puff_sun;     // toward the sun, and the share of the sun that reaches it
flat PUFF vec4 puff_color;   // albedo and opacity
flat PUFF vec4 puff_fire;    // light and heat
