// A fireball that the near plane cuts has lost its surface there, so it is drawn as a fog instead.
#include "ball.glsl"
#include "lib/proxy.glsl"

flat out vec3 center;
flat out vec3 drift;

void main() {
    Instance instance = load_instance();
    Ball ball = place_ball(instance, load_params(instance.part));
    center = ball.center;
    drift = ball.drift;
    bool is_cut = depth_of(center) - frame.near < 1.5 * ball.radius;
    gl_Position = instance.alive && is_cut ? sphere_quad(center, ball.radius) : NOWHERE;
}
