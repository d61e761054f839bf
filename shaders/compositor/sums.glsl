// What the soft effects have added up. lib/soft.glsl says what each channel holds.

uniform sampler2D sum_color;
uniform sampler2D sum_glow;
uniform sampler2D sum_traits;

// A sum that overflowed is infinite.
vec4 finite(vec4 sum) { return min(sum, 6e4); }
