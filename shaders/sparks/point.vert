// One square around each spark. It is too short to show its colour or its depth changing.
#include "streak.glsl"

flat out vec2 center;
flat out vec3 axis;  // toward the head, over the longer radius; and how many times the shorter that is
flat out float depth;
flat out vec3 shown;

// Where most of a streak's light is, between its head and the far corner of its triangle.
const float MEAN_COOLING = 0.3;
// Beyond this share of its radii a streak has under 0.5% of its light.
const float REACH = 0.92;

void main() {
    Streak streak = streak_of(gl_VertexID, MEAN_COOLING);
    center = streak.center + frame.viewport_origin;
    axis = vec3(streak.along / streak.radii.y, streak.radii.y / streak.radii.x);
    depth = min(streak.depths.x, streak.depths.y);
    shown = streak.shown;
    vec2 slant = abs(streak.along);
    gl_PointSize = 2.0 * REACH * length(streak.radii * vec2(min(slant.x, slant.y), max(slant.x, slant.y)));
    gl_Position = streak_position(streak, streak.center, depth);
}
