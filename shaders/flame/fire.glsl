// The shape and colour of a flame, for both `Flame` and `FlamePass`.
// In flame space the axis is y, the tongues reach about y = 1, and the base has radius 1.
#include "lib/clock.glsl"
#include "lib/math.glsl"

// Gas speeds up as it rises, so the noise is small at the base and drawn out toward the tips.
float risen(float y) { return y * (1.25 - 0.3 * y); }

// Eddies have had little time to grow at the base.
float unrest(float y) { return 0.22 + 0.78 * saturate(y); }

// Positive inside a teardrop that is widest at y = 0. `girth` is 0 on its axis and 1 at its widest.
float teardrop(float girth, float y) {
    float above = max(y, 0.0);
    return 1.0 - girth - above * (0.45 + 0.55 * above);
}

// Noise around zero eats into the teardrop until tongues are left, and cuts their tips loose.
float torn(float fuel, float noise, float y) { return fuel + 2.6 * noise * unrest(y); }

// From 0 at the cool tips to 1 in the core.
float temperature(float fuel, float y) { return saturate(0.42 + 0.8 * fuel - 0.42 * y); }

// Linear light, from the gradient's colour at 1 - `heat`.
vec3 radiance(vec3 color, float heat) { return color * (0.5 + heat * heat * (1.5 + 4.0 * heat * heat)); }
