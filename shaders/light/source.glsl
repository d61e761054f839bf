// For the vertex shaders of a light: how bright it is now, and what hides it.
#include "lib/instance.glsl"
#include "lib/light.glsl"

// The radius of what shines, as a share of the light's reach.
const float SOURCE_RADIUS = 0.08;
const int WALL_PROBES = 12;

// From 1 down to 0. Three unrelated rates never visibly repeat.
float waver(Instance instance, float rate) {
    vec3 luck = random3(instance.seed), rates = rate * vec3(0.19, 0.47, 1.0) * (0.85 + 0.3 * luck.zxy);
    vec3 cycles = vec3(cycle(instance.clock, rates.x), cycle(instance.clock, rates.y), cycle(instance.clock, rates.z));
    return 0.5 + 0.5 * dot(sin(TAU * (cycles + luck)), vec3(0.42, 0.35, 0.23));
}

// The light without its flash.
float glow_strength(Instance instance, Params params) {
    float phase = saturate(instance.age / params.duration), envelope = square(1.0 - phase);
    if (params.duration > 1e6) {
        envelope = ease(0.0, 0.25, instance.age);
    } else if (instance.calm) {
        // One slow swell. A light too brief for that would be a flash whatever its shape, so it stays dark.
        envelope = 0.2 * square(sin(PI * phase)) * ease(0.35, 1.0, params.duration / instance.rate);
    }
    return params.intensity * envelope * instance.fade * (1.0 - params.flicker * waver(instance, params.flicker_rate));
}

float flash_strength(Instance instance, Params params) {
    float left = 1.0 - saturate(instance.age / params.flash_duration);
    return instance.calm ? 0.0 : params.flash * left * left * left * instance.fade;
}

// Hotter than the light that follows it. Mixing in plain white would turn orange to pink.
vec3 flash_color(Params params) {
    return mix(params.color, sqrt(params.color * max3(params.color)), 0.7);
}

struct Wall {
    vec4 plane;    // its normal, which points to the camera's side, and the light's distance behind it
    float hidden;  // the share of the source that it hides from the camera
};

// Looks for surfaces that have the camera in front of them and the light behind. The floor under it is not one.
Wall find_wall(vec3 center, float radius) {
    Wall wall = Wall(vec4(0.0), 0.0);
    float depth = depth_of(center), farthest = 0.0;
    if (depth <= frame.near) return wall;
    vec2 middle = pixel_of(center);
    float spread = min(SOURCE_RADIUS * radius / pixel_size(depth), 0.1 * frame.viewport_size.y);
    for (int probe = 0; probe < WALL_PROBES; probe++) {
        float turn = 2.4 * float(probe);
        ivec2 texel = soft_texel(middle + spread * sqrt(float(probe) / float(WALL_PROBES)) * vec2(cos(turn), sin(turn)));
        float surface = texelFetch(soft_depth, texel, 0).r;
        vec3 normal = normal_at(texel), from_light = position_at((vec2(texel) + 0.5) * frame.divisor, surface) - center;
        float behind = dot(normal, from_light);
        if (surface >= depth || behind < surface_tolerance(surface, length(from_light))) continue;
        wall.hidden += 1.0 / float(WALL_PROBES);
        if (surface > farthest) {
            farthest = surface;
            wall.plane = vec4(normal, behind);
        }
    }
    return wall;
}
