#include "bloom.glsl"

void main() { out_bloom = bloom_around(0.5 * gl_FragCoord.xy, 0.6); }
