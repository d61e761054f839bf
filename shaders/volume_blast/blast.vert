// A quad over the pixels of a blast, or of its shadow.
#include "lib/instance.glsl"
#include "lib/proxy.glsl"
#include "mushroom_form.glsl"
#include "place.glsl"

const vec4 NO_BOUNDS = vec4(1.0, 1.0, -1.0, -1.0);

vec4 including(vec4 bounds, vec3 center, float radius) {
    vec3 position = from_blast(center);
    radius *= blast_place.w;
    if (depth_of(position) + radius < frame.near) return bounds;
    vec4 more = sphere_bounds(position, radius);
    return vec4(min(bounds.xy, more.xy), max(bounds.zw, more.zw));
}

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    float phase = saturate(instance.age / params.duration);
    float flash = instance.calm ? 0.6 + 0.4 * ease(0.0, 0.1, phase) : 1.0 + 2.0 * exp(-60.0 * phase);
    float cooled = params.burn > 0.0 ? min(1.35 * pow(phase / params.burn + 1e-6, 0.5) - 0.1, 4.0) : 4.0;
    blast_place = vec4(instance.origin, instance.size * params.radius);
    blast_work = vec3(instance.part, frame.effort * mix(0.4, 1.0, instance.detail), params.shadow);
    blast_life = vec4(phase, cooled, max(pow(ramp(0.35, 1.0, phase), 1.3), 1.0 - instance.fade), params.intensity * flash);
    blast_noise = vec4(random3(instance.seed), params.turbulence);
    blast_smoke = params.smoke_color;
    blast_dust = params.dust_color;
    vec3 carried = frame.wind * upright() * 0.6 * instance.age * sqrt(phase) / blast_place.w;
    grow_mushroom(phase, Form(params.rise, params.roll, params.stem, params.skirt), carried);

    vec4 bounds = including(NO_BOUNDS, blast_body.xyz, cap_radii().x);
    if (has_foot()) bounds = including(bounds, vec3(0.0), skirt_radii().x + length(carried));
    gl_Position = instance.alive && bounds.x < bounds.z ? bounds_quad(bounds) : NOWHERE;
}
