// Tiling noise, baked by assets/generate_noise.py. Both textures repeat every 1.0.
// Red holds billows in 0..1: round puffs (high) with sharp creases (low), 4 across the volume and 8 across the detail.
// Green, blue and alpha hold three unrelated fractal noises with mean 0.5 and deviation 0.16.

uniform sampler3D noise_volume;
uniform sampler2D noise_detail;

const float NOISE_VOLUME_TEXELS = 64.0;
const float NOISE_DETAIL_TEXELS = 256.0;

vec4 noise3d(vec3 at) { return textureLod(noise_volume, at, 0.0); }
vec4 noise2d(vec2 at) { return textureLod(noise_detail, at, 0.0); }

// These leave out what is finer than `footprint`, the width of a pixel in the same units as `at`.
vec4 noise3d(vec3 at, float footprint) { return textureLod(noise_volume, at, log2(footprint * NOISE_VOLUME_TEXELS)); }
vec4 noise2d(vec2 at, float footprint) { return textureLod(noise_detail, at, log2(footprint * NOISE_DETAIL_TEXELS)); }
