// The shape and colour of a flame, for both `Flame` and `FlamePass`.
// In flame space the axis is y, the tongues reach about y = 1, and the base has radius 1.
#include "lib/clock.glsl"
#include "lib/math.glsl"

// Gas speeds up as it rises, so the noise is small at the base and drawn out toward the tips.
float risen(float y) { return y * (1.25 - 0.3 * y); }

// Eddies have had little time to grow at the base.
float unrest(float y) { return 0.5 + 0.5 * saturate(y); }

// Positive inside a teardrop that is widest at y = 0. `girth` is 0 on its axis and 1 at its widest.
float teardrop(float girth, float y) {
    float above = max(y, 0.0);
    return 1.0 - girth - above * (0.45 + 0.55 * above);
}

// Two noises around zero eat into the teardrop. One swells it and cuts pieces loose, and the other leaves thin ridges,
// which end in points.
float torn(float fuel, float swell, float ridges, float y, float turbulence) {
    return fuel + turbulence * unrest(y) * (1.7 * swell + 0.31 - 3.1 * sqrt(ridges * ridges + 0.002));
}

// From 0 at the cool tips to 1 in the core.
float temperature(float fuel, float y) { return saturate(0.42 + 0.8 * fuel - 0.42 * y); }

// Where on the gradient a ray ends up, from the mean temperature that it saw and the share of it that got through.
float heat_of(float temperature, float through) { return saturate((1.0 - through) * 0.72 * (1.0 + temperature)); }

// Far more than real fire hides, or it could not be seen against a bright sky.
float opacity_of(float through) { return 1.0 - square(through * through * through); }

// Linear light, from the gradient's colour at 1 - `heat`.
vec3 radiance(vec3 color, float heat) { return color * (0.8 + heat * heat * (1.4 + 5.0 * heat * heat)); }
