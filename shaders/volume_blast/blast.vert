// A quad over the pixels of a blast, or of its shadow.
#include "lib/instance.glsl"
#include "lib/proxy.glsl"
#include "grow.glsl"
#include "place.glsl"

const vec4 NO_BOUNDS = vec4(1.0, 1.0, -1.0, -1.0);

// Left, bottom, right and top of a hull in normalised coordinates.
vec4 hull_bounds(Hull hull) {
    vec3 center = from_blast(hull.center);
    vec2 radii = hull.radii * blast_place.w;
    mat3 axes = upright() * mat3(radii.x, 0.0, 0.0, radii.y * (hull.lean + vec3(0.0, 1.0, 0.0)), 0.0, 0.0, radii.x);
    float depth = depth_of(center), deep = length(frame.forward * axes);
    if (depth + deep < frame.near) return NO_BOUNDS;
    if (depth < 1.01 * deep || frame.perspective == 0.0) {
        return sphere_bounds(center, max(radii.x, radii.y) * (1.0 + length(hull.lean)));
    }
    // The planes through the eye that touch an ellipsoid are the roots of a quadratic.
    mat4 rows = transpose(frame.world_to_clip);
    vec4 clip = frame.world_to_clip * vec4(center, 1.0);
    vec2 middle = clip.xy / clip.w;
    vec3 w = rows[3].xyz * axes / clip.w;
    vec3 x = rows[0].xyz * axes / clip.w - middle.x * w, y = rows[1].xyz * axes / clip.w - middle.y * w;
    vec2 skew = vec2(dot(x, w), dot(y, w));
    float room = 1.0 - dot(w, w);
    vec2 half_size = sqrt(skew * skew + room * vec2(dot(x, x), dot(y, y)));
    return middle.xyxy + vec4(-skew - half_size, half_size - skew) / room;
}

vec4 joined(vec4 a, vec4 b) { return vec4(min(a.xy, b.xy), max(a.zw, b.zw)); }

vec4 mushroom_bounds() {
    vec4 bounds = NO_BOUNDS;
    for (int which = CAP; which <= SKIRT; which++) {
        Cloud cloud = cloud_of(which);
        if (cloud.tube <= 0.0) continue;
        bounds = joined(bounds, hull_bounds(cloud.hull));
#ifdef STAGE_LIGHT
        // The shadow lies between the cloud and a copy of it that has gone as far from the sun as the shadow reaches.
        vec3 sun = frame.sun_direction * upright();
        cloud.hull.center -= sun * (blast_work.w + max(dot(cloud.hull.center, sun), 0.0));
        bounds = joined(bounds, hull_bounds(cloud.hull));
#endif
    }
    return bounds;
}

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    blast_place = vec4(instance.origin, instance.size * params.radius);
    blast_work = vec4(instance.part, frame.effort * mix(0.3, 1.0, instance.detail), params.shadow, params.rise + 2.8);
    float phase = saturate(instance.age / params.duration);
    vec3 carried = 0.6 * instance.age * sqrt(phase) * frame.wind * upright() / blast_place.w;
#ifdef SHELL
    // The shell's model grows at a steady rate, so its clock starts fast and slows.
    grow_shell(params, instance.seed, pow(phase + 1e-9, 0.55), carried);
    vec4 bounds = hull_bounds(shell_hull());
#else
    params.skirt *= ease(0.5, 0.85, dot(instance.axes[1], frame.up));  // aimed out of a wall, it has no ground to raise
    grow_mushroom(params, instance.seed, phase, carried);
    vec4 bounds = mushroom_bounds();
#endif
    blast_life.z = max(blast_life.z, 1.0 - instance.fade);
    if (instance.calm) blast_life.w = min(blast_life.w, params.intensity * (0.25 + 0.75 * ease(0.0, 0.4, instance.age)));
    gl_Position = instance.alive && bounds.x < bounds.z ? bounds_quad(bounds) : NOWHERE;
}
