// A sphere about half the fireball's radius, pushed out along its normals by turbulence.
#include "ball.glsl"

layout(location = 0) in vec3 point;
layout(location = 1) in vec3 parent;

out vec3 direction;
out vec3 position;
out vec3 normal;

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    place_ball(instance, params);

    // A level's new vertices slide out of the old ones, so that a change of level cannot be seen.
    float lod = instance.lod - log2(TEXEL_PIXELS / frame.divisor);
    direction = normalize(mix(parent, point, batch.y == 0 ? 1.0 : ramp(-1.0, -0.6, lod - float(batch.y))));

    vec3 at = noise_position(direction);
    float billow = coarse_billow(at);
    const float REACH = 0.022;
    vec3 slope = vec3(coarse_billow(at + vec3(REACH, 0, 0)), coarse_billow(at + vec3(0, REACH, 0)),
        coarse_billow(at + vec3(0, 0, REACH))) - billow;
    slope *= ball_noise.w / REACH;
    float lobes = noise3d(0.3 * at + ball_noise.zxy).g - 0.5;
    float fine = (noise3d(fine_position(at)).r - 0.6) * ramp(1.0, 3.0, lod);
    float push = 0.55 * (billow - 0.64) + 0.5 * lobes + 0.1 * fine;
    float reach = clamp(0.86 + params.turbulence * push, 0.3, 0.9 + 0.5 * params.turbulence);

    normal = upright() * (direction - 0.5 * params.turbulence * (slope - direction * dot(slope, direction)));
    position = ball_sphere.xyz + upright() * direction * reach * ball_sphere.w;
    gl_Position = instance.alive ? to_clip(position) : NOWHERE;
}
