#include "show.glsl"

in vec2 corner;
flat in vec3 light;

layout(location = 0) out vec4 out_color;

void main() {
    vec2 falloff = max(1.0 - corner * corner, 0.0);
    vec3 shown = developed(light) * falloff.x * square(falloff.y);
    out_color = vec4(shown, min(shown.r, min(shown.g, shown.b)));
}
