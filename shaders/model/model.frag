#include "lib/solid.glsl"

in vec3 normal;
in vec3 albedo;
in vec2 uv;

void main() { write_solid(albedo * image_color(uv), normal, vec3(0.0)); }
