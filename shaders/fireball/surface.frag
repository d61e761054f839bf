#include "ball.glsl"

in vec4 at_and_depth;
in vec4 traits;  // the last four fields of `Skin`

void main() {
    float depth = at_and_depth.w, soft_range = 0.25 * ball_life.w;
    float contact = ease(0.0, soft_range, farthest_seen() - depth) * ease(0.0, soft_range, depth - frame.near);
    if (contact <= 0.0 || traits.z <= 0.0) discard;
    Skin skin = Skin(at_and_depth.xyz, depth, traits.x, traits.y, traits.z, traits.w);
    write_soft(thinned(shade_ball(skin), contact));
}
