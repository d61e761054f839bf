#include "noise.glsl"
#include "soft.glsl"

flat in vec4 ball;
flat in vec3 light;
flat in vec3 drift;

void main() {
    Ray ray = ray_through(this_pixel());
    float pace = length(ray.direction), glow = 0.0;
    vec2 depths = sphere_span(ray.origin, ray.direction / pace, ball.xyz, ball.w) / pace;
    if (depths.x >= depths.y) discard;
    for (int side = 0; side < 2; side++) {
        vec3 point = (position_at(this_pixel(), depths[side]) - ball.xyz) / ball.w;
        float filament = exp(-30.0 * abs(noise3d(drift + 0.2 * point).g - 0.5));
        bool seen = depths[side] > frame.near && depths[side] < scene_depth();
        glow += seen ? 0.04 + 3.0 * filament * filament : 0.0;
    }
    write_soft(Soft(vec3(0.0), light * glow, 0.0, max(depths.x, frame.near), 0.1 * ball.w, 0.0, 0.0));
}
