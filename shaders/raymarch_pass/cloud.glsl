// The blast alone, in premultiplied linear light. Include a shape first: it gives `see_blast`.
#include "show.glsl"

#ifdef SHELL
// The show's shell is seen on a coarse grid, which hides what more steps would add.
const float EFFORT = 0.667;
#else
const float EFFORT = 1.0;
#endif

in vec3 ray;
flat in float radius;
uniform float texel_angle;

layout(location = 0) out vec4 out_cloud;

float visibility(float distance) { return 1.0; }

vec4 cloud_along(vec3 direction, float far) {
    Seen seen = see_blast(Sight(
        eye / radius, direction, 0.0, far / radius, 1e9, texel_angle * length(eye) / radius, EFFORT, 0,
        SUN_DIRECTION, SUN_COLOR, AMBIENT_COLOR));
    return vec4(seen.look.rgb, 1.0) * seen.alpha;
}
