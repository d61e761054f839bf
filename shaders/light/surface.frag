#include "lib/light.glsl"

flat in vec4 light_sphere;
flat in vec4 light_color;
flat in vec4 light_wall;

// How much of the light the wall keeps from a point. Its plane says where to look, and the depth whether it is there.
float wall_shadow(vec3 position, vec3 to_light) {
    float rise = -dot(light_wall.xyz, to_light), before = rise - light_wall.w;
    if (before <= 0.0) return 0.0;
    vec3 crossing = position + to_light * before / rise;
    float depth = depth_of(crossing), slack = 0.03 * light_sphere.w;
    vec2 pixel = pixel_of(crossing);
    float penumbra = 0.03 * light_sphere.w * before / (rise * pixel_size(depth)), blocked = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec2 shift = penumbra * vec2(float(tap) - 1.5, float(tap & 1));
        ivec2 texel = soft_texel(pixel + shift);
        // Either the wall is seen there, or something nearer that may hide it.
        float reach = depth + slack * (dot(normal_at(texel), light_wall.xyz) > 0.7 ? 4.0 : -1.0);
        blocked += 0.25 * step(texelFetch(soft_depth, texel, 0).r, reach);
    }
    return blocked;
}

void main() {
    vec3 position = surface_position(), to_light = light_sphere.xyz - position;
    float squared = dot(to_light, to_light), reached = squared / square(light_sphere.w);
    if (reached >= 1.0) discard;
    // The source has a size, so one that sits on a surface still lights it. One behind the surface does not.
    float height = dot(surface_normal(), to_light), distance = sqrt(squared), size = 0.1 * light_sphere.w;
    float facing = (max(height, 0.0) + size) / (distance + size)
        * saturate(2.0 + 2.0 * height / surface_tolerance(scene_depth(), distance));
    float strength = 2.0 * facing * square(1.0 - reached) / (1.0 + 12.0 * reached);
    if (light_color.a > 0.0) strength *= 1.0 - light_color.a * wall_shadow(position, to_light);
    write_light(light_color.rgb * strength, 0.0);
}
