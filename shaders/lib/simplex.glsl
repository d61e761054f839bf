// Tiling simplex noise, baked by assets/generate_simplex.py. It repeats every 1.0, with 6 cells across.

uniform sampler2D noise_simplex;

// Four unrelated fractal noises with mean 0 and deviation 0.16.
vec4 simplex2d(vec2 at) { return texture(noise_simplex, at); }
