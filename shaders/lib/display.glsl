// From light to the values that the game's target holds.
#include "color.glsl"
#include "frame.glsl"

vec3 encode(vec3 linear) { return frame.linear > 0.0 ? linear : to_srgb(linear); }

// Added light, premultiplied. Its alpha is the least that makes it a valid colour, so it lies over any background.
vec4 display_glow(vec3 light) {
    if (frame.linear > 0.0) return vec4(light, 0.0);
    vec3 shown = film(light);
    return vec4(shown, max3(shown));
}

vec4 over(vec4 front, vec4 back) { return front + (1.0 - front.a) * back; }
