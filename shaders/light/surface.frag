#include "lib/light.glsl"

flat in vec4 light_sphere;
flat in vec4 light_color;
flat in vec4 light_wall;

const int SHADOW_TAPS = 8;

// How much of the light the wall keeps from a point. Its plane says where to look, and the depth whether it is there.
float wall_shadow(vec3 position, vec3 to_light, float tolerance) {
    float rise = -dot(light_wall.xyz, to_light), before = rise - light_wall.w;
    if (before <= -tolerance) return 0.0;
    float share = saturate(before / max(rise, 1e-20)), slack = 0.03 * light_sphere.w + tolerance;
    vec3 crossing = position + to_light * share;
    float depth = depth_of(crossing), penumbra = 0.1 * light_sphere.w * share / pixel_size(depth), blocked = 0.0;
    // The wall hides the light, so a step toward it keeps the taps off the floor at the wall's foot.
    vec2 pixel = pixel_of(crossing), inward = pixel_of(light_sphere.xyz) - pixel;
    pixel += inward * min(3.0 * frame.divisor / max(length(inward), 1e-6), 1.0);
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        ivec2 texel = soft_texel(pixel + penumbra * vec2(float(tap) / float(SHADOW_TAPS - 1) - 0.5, 0.2 * float(tap & 1)));
        // Either the wall is seen there, or something nearer that may hide it.
        float reach = depth + slack * (dot(normal_at(texel), light_wall.xyz) > 0.7 ? 4.0 : -1.0);
        blocked += step(texelFetch(soft_depth, texel, 0).r, reach);
    }
    return blocked / float(SHADOW_TAPS);
}

void main() {
    vec3 position = surface_position(), to_light = light_sphere.xyz - position;
    float squared = dot(to_light, to_light), reached = squared / square(light_sphere.w);
    if (reached >= 1.0) discard;
    // The source has a size, so one that sits on a surface still lights it. One behind the surface does not.
    float size = 0.1 * light_sphere.w, distance = sqrt(squared + size * size);
    float height = dot(surface_normal(), to_light), tolerance = surface_tolerance(scene_depth(), distance);
    float facing = min((0.8 * height + size) / distance, 1.0) * saturate(2.0 + 2.0 * height / tolerance);
    float strength = 1.7 * max(facing, 0.0) * square(1.0 - reached) / (1.0 + 12.0 * reached);
    if (light_color.a > 0.0) strength *= 1.0 - light_color.a * wall_shadow(position, to_light, tolerance);
    write_light(light_color.rgb * strength, 0.0);
}
