// A fireball that the near plane cuts has lost its surface there, so it is drawn as a fog instead.
#include "ball.glsl"
#include "lib/proxy.glsl"

void main() {
    Instance instance = load_instance();
    place_ball(instance, load_params(instance.part));
    bool is_cut = depth_of(ball_sphere.xyz) - frame.near < 1.5 * ball_sphere.w;
    gl_Position = instance.alive && is_cut ? sphere_quad(ball_sphere.xyz, ball_sphere.w) : NOWHERE;
}
