#include "lib/instance.glsl"

layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec3 mesh_normal;
layout(location = 2) in vec3 mesh_color;
layout(location = 3) in vec2 mesh_uv;

out vec3 normal;
out vec3 albedo;
out vec2 uv;

void main() {
    Instance instance = load_instance();
    normal = stretch_normal(instance, mesh_normal);
    albedo = mesh_color * load_params(instance.part).color;
    uv = mesh_uv;
    gl_Position = instance.alive ? to_clip(instance.origin + instance.stretch * mesh_position) : NOWHERE;
}
