// Ripples of hot air.
#include "lib/haze.glsl"
#include "lib/noise.glsl"

in vec4 air;
flat in vec2 effect;

void main() {
    float share = saturate(1.0 - dot(air.xy, air.xy));
    write_haze((noise2d(air.zw, 0.012).gb - 0.5) * effect.x * share * (2.0 - share) * share, effect.y);
}
