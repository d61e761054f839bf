// A sphere about half the fireball's radius, pushed out along its normals by turbulence.
#include "ball.glsl"

layout(location = 0) in vec3 point;
layout(location = 1) in vec3 parent;

out vec4 at_and_depth;
out vec4 traits;

// The angle between neighbouring vertices at the coarsest level.
const float COARSEST_EDGE = 0.6;

// The skin's offset in radii, and the height of the billow there. `blur` is a level of the noise's mipmap.
vec4 skin_at(vec3 direction, Ball ball, Params params, float blur) {
    vec3 at = ball.drift + noise_scale(params) * direction;
    float height = textureLod(noise_volume, at, blur).r;
    float lobes = textureLod(noise_volume, 0.3 * at + ball.drift.zxy, 1.5).g - 0.5;
    float push = 0.5 * (height - 0.64) + 0.5 * lobes;
    return vec4(direction * clamp(1.0 + params.turbulence * push, 0.45, 1.0 + 0.6 * params.turbulence), height);
}

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    Ball ball = place_ball(instance, params);

    // A level's new vertices slide out of the old ones, so that a change of level cannot be seen.
    float lod = instance.lod - log2(TEXEL_PIXELS / frame.divisor);
    vec3 direction = normalize(mix(parent, point, batch.y == 0 ? 1.0 : ramp(-1.0, -0.6, lod - float(batch.y))));

    float reach = clamp(0.5 * COARSEST_EDGE * exp2(-lod), 0.06, 0.3), blur = clamp(2.0 - lod, 0.6, 1.6);
    vec3 across = reach * safe_normalize(cross(direction, vec3(0.13, 1.0, 0.07)));
    vec4 skin = skin_at(direction, ball, params, blur);
    vec3 first = skin_at(normalize(direction + across), ball, params, blur).xyz;
    vec3 second = skin_at(normalize(direction + cross(direction, across)), ball, params, blur).xyz;
    vec3 normal = upright() * safe_normalize(cross(first - skin.xyz, second - skin.xyz));

    vec3 offset = upright() * skin.xyz, position = ball.center + offset * ball.radius, view = toward_eye(position);
    at_and_depth = vec4(puff_position(ball.drift, skin.xyz, params), depth_of(position));
    float ahead = dot(offset, view);
    vec3 aside = offset - ahead * view;
    vec3 outline = skin_at(safe_normalize(aside + 1e-6 * frame.up) * upright(), ball, params, blur).xyz;
    // Each billow cools toward its own edge, which rounds it.
    float height = skin.w + 0.35 * (0.6 - dot(normal, view));
    traits = vec4(height, dot(normal, frame.sun_direction), length(outline) - length(aside) - 0.03, ahead);
    gl_Position = instance.alive ? to_clip(position) : NOWHERE;
}
