#include "lib/proxy.glsl"
#include "source.glsl"

flat out vec4 light_sphere;  // centre and reach
flat out vec4 light_color;   // and how dark the wall's shadow is
flat out vec4 light_wall;

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    lift_instance(instance, params.lift);
    vec3 color = params.color * glow_strength(instance, params);
    color += 6.0 * flash_color(params) * flash_strength(instance, params);
    float radius = params.radius * instance.size;
    Wall wall = find_wall(instance.origin, radius);
    light_sphere = vec4(instance.origin, radius);
    light_color = vec4(color, ease(0.15, 0.6, wall.hidden));
    light_wall = wall.plane;
    gl_Position = instance.alive && max3(color) > 0.0 ? sphere_quad(instance.origin, radius) : NOWHERE;
}
