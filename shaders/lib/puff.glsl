// One billow of smoke, on a quad of Stage.SOFT. A vertex shader fills in a `Puff` and sets gl_Position to
// `place_puff(puff)`, or to `no_puff()`. The fragment shader is lib/puff.frag.
#include "proxy.glsl"
#include "puff_varyings.glsl"
#include "random.glsl"

struct Puff {
    uint seed;
    vec3 center;
    float radius;   // of its body, in world units; billows reach up to PUFF_REACH times as far
    float phase;    // 0 is a tight billow, and at 1 its last wisps are gone
    vec3 roll;      // the axis it has turned about, times the angle
    float opacity;
    vec3 color;     // albedo
    float sunlit;   // 1 in the open, less in the shadow of other puffs
    vec3 fire;      // linear light
    float heat;     // 1 is all fire, less leaves it in the creases; from 0 to -2 it only lights the smoke
};

const float PUFF_REACH = 1.3;

vec4 no_puff() {
    puff_point = puff_noise = puff_eye = puff_sun = puff_color = puff_fire = vec4(0.0);
    puff_above = 0.0;
    return NOWHERE;
}

vec4 place_puff(Puff puff) {
    float depth = depth_of(puff.center);
    // One that is finer than the grid is drawn larger and thinner, or it would flicker.
    float radius = max(puff.radius, 1.5 * TEXEL_PIXELS * pixel_size(depth));
    float opacity = puff.opacity * square(puff.radius / radius) * ease(-0.8, 1.2, (depth - frame.near) / radius);
    if (opacity <= 0.0) return no_puff();
    // One that the camera is inside stays ahead of it, as a thinning fog.
    puff.center += frame.forward * max(frame.near + 0.8 * radius - depth, 0.0);

    vec3 eye = toward_eye(puff.center), across = safe_normalize(cross(frame.ray_y, eye));
    vec2 corner = 2.0 * quad_corner() - 1.0;
    vec3 point = across * corner.x + cross(eye, across) * corner.y;
    vec3 position = puff.center + PUFF_REACH * radius * point, axis = safe_normalize(puff.roll);
    float angle = -length(puff.roll);
    puff_point = vec4(turned(point, axis, angle), depth_of(position));
    puff_above = dot(point, frame.up);
    puff_noise = vec4(random3(puff.seed) + 0.12 * puff.phase, PUFF_REACH * radius);
    puff_eye = vec4(turned(eye, axis, angle), puff.phase);
    puff_sun = vec4(turned(frame.sun_direction, axis, angle), puff.sunlit);
    puff_color = vec4(puff.color, opacity);
    puff_fire = vec4(puff.fire, puff.heat);
    return to_clip(position);
}
