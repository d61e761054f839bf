// Where a flame is and which way it points. Flame.profile() bounds what this returns.
#include "lib/instance.glsl"
#include "lib/proxy.glsl"

// A flame that stands on something leans this far, in radians, before its base starts to tip as well.
const float STEEPEST_LEAN = 0.9;
const float CATCHING = 0.25;

struct Place {
    vec3 belly;    // the middle of its widest part
    mat3 axes;     // from flame space to the world
    float radius;  // world units
    float height;
    float depth;   // how far it reaches below the belly, in flame space
    float vigor;   // rises to 1 as it catches, and falls to 0 as it dies down
};

Place place_flame(Instance instance, Params params) {
    Place place;
    float caught = 1.0 - square(1.0 - saturate(instance.age / CATCHING));
    place.vigor = caught * instance.fade;
    float height = params.height * instance.size;
    vec3 lag = (frame.wind - instance.velocity) * params.trail / height;
    lag *= inversesqrt(1.0 + dot(lag, lag) / square(params.stretch));

    vec3 flow = safe_normalize(frame.up * (1.0 - 0.5 * params.roundness) + lag + 1e-4 * frame.side);
    float lean = acos(clamp(dot(flow, frame.up), -1.0, 1.0));
    float tip = max(lean * params.roundness, lean - STEEPEST_LEAN);
    vec3 hinge = safe_normalize(cross(frame.up, flow));

    place.radius = 0.5 * params.width * instance.size * (0.6 + 0.4 * place.vigor);
    place.height = height * sqrt(1.0 + 0.7 * dot(lag, lag)) * (0.15 + 0.85 * place.vigor);
    float foot = 0.14 * place.height;
    place.belly = instance.origin + flow * 0.8 * foot * (1.0 - params.roundness);
    place.height -= foot * (1.0 - params.roundness);
    place.depth = mix(foot, place.radius, params.roundness) / place.height;
    place.axes = mat3(
        place.radius * turned(frame.side, hinge, tip), place.height * flow, place.radius * turned(frame.front, hinge, tip)
    );
    return place;
}
