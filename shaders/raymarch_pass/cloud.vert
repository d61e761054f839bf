#include "lib/part.glsl"
#include "lib/proxy.glsl"
#include "show.glsl"
#include "volume_blast/grow.glsl"

uniform float phase;

out vec3 ray;
flat out float radius;

void main() {
    Params params = load_params(0);
#ifdef SHELL
    grow_shell(params, scramble(uint(loop)), phase, vec3(0.0));
#else
    grow_mushroom(params, scramble(uint(loop)), phase, vec3(0.0));
#endif
    radius = params.radius;
    gl_Position = vec4(2.0 * quad_corner() - 1.0, 0.0, 1.0);
    ray = lens * gl_Position.xyw;
}
