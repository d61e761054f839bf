#include "instance.glsl"
#include "proxy.glsl"

flat out vec4 ball;
flat out vec3 light;
flat out vec3 drift;

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    float phase = instance.age / params.duration;
    ball = vec4(instance.origin, instance.size * (1.0 - 0.95 * exp(-9.0 * phase)));
    light = params.color * square(1.0 - phase) * instance.fade;
    drift = random3(instance.seed) + 0.1 * instance.age;
    gl_Position = instance.alive ? sphere_quad(ball.xyz, ball.w) : NOWHERE;
}
