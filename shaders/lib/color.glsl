// From linear light to the screen.
#include "math.glsl"

float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

vec3 to_srgb(vec3 linear) {
    return mix(12.92 * linear, 1.055 * pow(max(linear, 0.003), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}

vec3 from_srgb(vec3 encoded) {
    return mix(encoded / 12.92, pow(max(encoded + 0.055, 0.05) / 1.055, vec3(2.4)), step(0.04045, encoded));
}

// Narkowicz's fit of the ACES film curve.
vec3 aces(vec3 light) {
    return clamp(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14), 0.0, 1.0);
}

// Tone-maps and encodes. As on film, a very bright colour spills into the other channels and turns white.
vec3 film(vec3 light) {
    return to_srgb(aces(light + 0.035 * max(max3(light) - 2.0, 0.0)));
}
