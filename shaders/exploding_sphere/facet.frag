#include "lib/glass.glsl"

flat in vec4 color;
centroid in float depth;

void main() { write_glass(color.rgb, color.a, depth); }
