// A sphere about half the fireball's radius, pushed out along its normals by turbulence.
#include "ball.glsl"

layout(location = 0) in vec3 point;
layout(location = 1) in vec3 parent;

out vec4 noise_and_depth;
out vec2 facing_and_sunny;

// From 0 in the deepest crease to 1 on the highest puff.
float billow(vec3 at) { return textureLod(noise_volume, at, 0.7).r; }

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    Ball ball = place_ball(instance, params);

    // A level's new vertices slide out of the old ones, so that a change of level cannot be seen.
    float lod = instance.lod - log2(TEXEL_PIXELS / frame.divisor);
    vec3 direction = normalize(mix(parent, point, batch.y == 0 ? 1.0 : ramp(-1.0, -0.6, lod - float(batch.y))));

    vec3 at = noise_position(ball.drift, direction, params);
    float height = billow(at);
    const vec2 REACH = vec2(0.025, 0.0);
    vec3 slope = vec3(billow(at + REACH.xyy), billow(at + REACH.yxy), billow(at + REACH.yyx)) - height;
    slope *= noise_scale(params) / REACH.x;
    float lobes = textureLod(noise_volume, 0.3 * at + ball.drift.zxy, 1.5).g - 0.5;
    float fine = (noise3d(fine_position(at)).r - 0.6) * ramp(0.5, 2.5, lod);
    float push = 0.55 * (height - 0.64) + 0.6 * lobes + 0.12 * fine;
    float reach = clamp(0.9 + params.turbulence * push, 0.4, 0.9 + 0.5 * params.turbulence);

    vec3 outward = upright() * direction;
    vec3 normal = normalize(outward - 0.5 * params.turbulence * upright() * (slope - direction * dot(slope, direction)));
    vec3 position = ball.center + outward * reach * ball.radius;
    // Only the outer outline thins out: behind a fold in the middle there is more fire, not sky.
    float outer = dot(outward, toward_eye(position));
    noise_and_depth = vec4(at, depth_of(position));
    facing_and_sunny = vec2(mix(dot(normal, toward_eye(position)), outer, ease(0.1, 0.7, outer) * 0.5 + 0.35),
        dot(normal, frame.sun_direction));
    gl_Position = instance.alive ? to_clip(position) : NOWHERE;
}
