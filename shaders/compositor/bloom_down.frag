#include "bloom.glsl"

void main() { out_bloom = bloom_around(2.0 * gl_FragCoord.xy, 0.9); }
