// One triangle around each spark.
#include "streak.glsl"

out vec2 disc;  // a point on the unit disc that stands for the ellipse, with the head at y = 1
out float depth;
out vec3 shown;

void main() {
    int index = gl_VertexID / 3, corner = gl_VertexID - 3 * index;
    Streak streak = streak_of(index, float(corner == 2));
    disc = corner == 2 ? vec2(0.0, -2.0) : vec2(corner == 0 ? -1.732 : 1.732, 1.0);
    depth = corner == 2 ? streak.depths.y : streak.depths.x;
    shown = streak.shown;
    vec2 offset = disc * streak.radii, across = vec2(streak.along.y, -streak.along.x);
    gl_Position = streak_position(streak, streak.center + across * offset.x + streak.along * offset.y, depth);
}
