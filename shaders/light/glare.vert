#include "lib/proxy.glsl"
#include "source.glsl"

flat out vec4 glare_sphere;
flat out vec3 glare_noise;  // where its rays are in the noise volume
flat out vec4 glare_color;  // and the share of the source that the camera sees

// As a share of the light's reach.
const float GLARE_RADIUS = 0.6;

void main() {
    gl_Position = NOWHERE;
    glare_sphere = glare_color = vec4(0.0);
    glare_noise = vec3(0.0);
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    lift_instance(instance, params.lift);
    float strength = flash_strength(instance, params), radius = params.radius * instance.size;
    if (!instance.alive || strength <= 0.0) return;
    glare_sphere = vec4(instance.origin, GLARE_RADIUS * radius);
    glare_color = vec4(flash_color(params) * strength, ease(0.7, 0.1, find_wall(instance.origin, radius).hidden));
    glare_noise = random3(instance.seed);
    gl_Position = sphere_quad(glare_sphere.xyz, glare_sphere.w);
}
