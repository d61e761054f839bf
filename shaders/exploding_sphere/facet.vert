#include "lib/color.glsl"
#include "lib/gradient.glsl"
#include "lib/instance.glsl"

layout(location = 0) in vec3 start;
layout(location = 1) in vec3 normal;
layout(location = 2) in float is_sphere;

flat out vec4 color;
centroid out float depth;

const float END_TIME = 8.0;

vec4 default_color(float t) {
    vec4 shown = vec4(1.0 - log2(1.0 + t) / 100.0, log2(1.0 + t), 0.0, 1.0 - log2(1.0 + t / 2.0) / log2(4.95));
    shown = clamp(shown, 0.0, 1.0);
    return vec4(from_srgb(shown.rgb), shown.a);
}

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    float t = max(instance.age, 0.0) * params.speed;
    vec3 corner = start * params.radius + normal * params.expansion * log2(1.0 + t), luck = random3(instance.seed);
    // Each seed turns the sphere its own way, or its facets would line up with the world's axes.
    corner = turned(corner, cone_direction(luck.xy, -1.0), is_sphere * TAU * luck.z);
    vec3 position = instance.origin + instance.stretch * corner;
    color = params.gradient ? gradient(instance.part, t / END_TIME) : default_color(t);
    color.a *= instance.fade;
    depth = depth_of(position);
    gl_Position = instance.alive ? to_clip(position) : NOWHERE;
}
