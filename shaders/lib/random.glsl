// Integer hashes: unlike those built on sin(), they give the same numbers on every GPU.
#include "math.glsl"

uint scramble(uint x) {
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

// A new seed from a seed and any number, such as a particle's index.
uint reseed(uint seed, int salt) { return scramble(seed + uint(salt) * 0x9e3779b9u); }

// Numbers in 0..1 cut from one well-mixed seed. Reseed between calls.
float random1(uint seed) { return float(seed >> 8) / 16777216.0; }
vec3 random3(uint seed) { return (vec3((uvec3(seed) >> uvec3(0, 10, 20)) & 1023u) + 0.5) / 1024.0; }

// Spreads two numbers in 0..1 evenly over the directions whose y is at least `lowest`.
vec3 cone_direction(vec2 random, float lowest) {
    float y = mix(1.0, lowest, random.x);
    float around = TAU * random.y;
    return vec3(cos(around), 0.0, sin(around)) * sqrt(max(1.0 - y * y, 0.0)) + vec3(0.0, y, 0.0);
}
