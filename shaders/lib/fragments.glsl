// What the chunks of Debris and Shatter share: how they tumble, settle, cool and go.
#include "ballistics.glsl"
#include "frame.glsl"
#include "gradient.glsl"

// A turn about a level axis, and then one about the vertical. Vectors are in upright axes.
struct Tumble {
    vec3 axis;
    float flip;
    float yaw;
};

// If the flight's `end` is on the ground, the rate is adjusted so that the chunk stops with its `face` up or down.
Tumble tumble(vec3 face, vec2 radians_a_second, Flight now, Flight end, float duration) {
    vec3 axis = vec3(-face.z, 0.0, face.x);
    axis = dot(axis, axis) > 1e-8 ? normalize(axis) : vec3(1.0, 0.0, 0.0);
    float flip = radians_a_second.x * end.motion;
    if (end.airborne < duration) {
        float tilt = acos(clamp(face.y, -1.0, 1.0));
        flip = tilt + PI * round((flip - tilt) / PI);
    }
    return Tumble(axis, flip * now.motion / max(end.motion, 1e-6), radians_a_second.y * now.motion);
}

vec3 tumbled(vec3 v, Tumble by) { return turned(turned(v, by.axis, by.flip), vec3(0.0, 1.0, 0.0), by.yaw); }

// A chunk's size, from 1 to 0. `luck` staggers the chunks' ends over the last quarter of the effect's `life`.
float remaining(float life, float luck) { return ease(0.0, 0.15, 1.0 - 0.25 * luck - life); }

// The light of embers whose `heat` falls from 1 to 0.
vec3 ember_light(int part, float heat) { return gradient(part, 1.0 - heat).rgb * heat * (1.0 + 5.0 * heat * heat); }

#ifdef FRAGMENT
// The normal of this flat triangle, on the side that is seen. `offset` is a position in the world's axes.
vec3 facet_normal(vec3 offset) {
    vec3 normal = cross(safe_normalize(dFdx(offset)), safe_normalize(dFdy(offset)));
    return safe_normalize(normal) * -sign(dot(cross(frame.ray_x, frame.ray_y), frame.ray_z));
}
#endif
