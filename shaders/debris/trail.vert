// A trail is a chain of segments, each laid at a fixed stretch of the chunk's flight, so the smoke stays where it was left.
#include "lib/proxy.glsl"
#include "throw.glsl"

out vec4 place;     // distance past the segment's start, before its end and from its axis, in radii; and depth
out vec4 smoke;     // where to read noise; and the share of its life that has passed
out vec3 amounts;   // optical depth, heat and radius
flat out vec4 look;  // colour, and glow
flat out vec4 across_part;

// Neighbouring segments fade into one another over this many radii on each side of their joint.
const float OVERLAP = 0.8;

struct Knot {
    vec3 position;
    vec3 left_at;
    float age;
    float radius;
};

Knot knot(Instance instance, Params params, Throw thrown, float time) {
    float age = instance.age - time, life = saturate(age / params.trail_lifetime);
    vec3 left_at = thrown.start + flight_at(thrown, params, time).offset;
    float radius = mix(thrown.size, params.trail_size * (1.0 - 0.55 * time / thrown.burn), sqrt(life));
    vec3 climb = vec3(0.0, 1.2 * params.trail_size * life, 0.0);
    vec3 blown = frame.wind * min(age, params.trail_lifetime) * (0.5 + 0.5 * life);
    return Knot(in_world(instance, left_at + climb) + blown, left_at, age, radius * instance.size);
}

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    int index = (gl_VertexID >> 2) / SEGMENTS, segment = (gl_VertexID >> 2) % SEGMENTS;
    Throw thrown = throw_chunk(instance, params, index);
    vec2 times = (float(segment) + vec2(0.0, 1.0)) / float(SEGMENTS);
    times = min(thrown.burn * times * (0.6 + 0.4 * times), instance.age);
    gl_Position = NOWHERE;
    if (!instance.alive || index >= min(params.trails, params.count) || times.x == times.y) return;
    if (instance.age - times.y > params.trail_lifetime) return;

    Knot older = knot(instance, params, thrown, times.x), newer = knot(instance, params, thrown, times.y);
    vec3 middle = 0.5 * (older.position + newer.position), span = newer.position - older.position;
    vec3 to_eye = toward_eye(middle);
    vec3 across = safe_normalize(cross(span + 1e-5 * older.radius * (frame.up + 0.37 * frame.side), to_eye));
    vec3 along = cross(to_eye, across);

    // A trail thinner than the grid is drawn wider and fainter.
    float texel = TEXEL_PIXELS * pixel_size(depth_of(middle));
    vec2 corner = 2.0 * quad_corner() - 1.0;
    float mean_radius = max(0.5 * (older.radius + newer.radius), 1.2 * texel);
    float seen = max(dot(span, along), 0.3 * mean_radius);
    float reach = 0.5 * seen + OVERLAP * mean_radius;
    float share = 0.5 + corner.x * min(reach / seen, 1.0);
    float true_radius = max(mix(older.radius, newer.radius, share), 0.7 * min(older.radius, newer.radius));
    float radius = max(true_radius, 1.2 * texel);
    vec3 offset = along * corner.x * reach + across * corner.y * radius;
    float time = mix(times.x, times.y, share), age = instance.age - time;

    vec3 position = middle + offset + to_eye * dot(span, to_eye) * (share - 0.5) * 0.0;
    float overlap = OVERLAP * mean_radius;
    place = vec4((0.5 * seen + vec2(1.0, -1.0) * corner.x * reach) / overlap, corner.y * radius, depth_of(position));
    vec3 left_at = 0.5 * (older.left_at + newer.left_at) + offset * upright() / instance.size;
    smoke = vec4(0.2 * left_at / params.trail_size + random3(thrown.seed), age / params.trail_lifetime);
    float spent = time / thrown.burn;
    float strength = min(length(span) / seen, 3.0) * true_radius / radius * instance.fade * remaining(instance.age / params.duration, 0.0);
    amounts = vec3(strength * saturate(2.5 * (1.0 - spent)), 1.1 - 0.6 * spent * spent - age * 5.0 / params.burn, radius);
    look = vec4(params.smoke_color, params.glow);
    across_part = vec4(dot(across, frame.sun_direction), dot(to_eye, frame.sun_direction), -log(1.0 - 0.99 * params.smoke_opacity), instance.part);
    gl_Position = to_clip(position);
}
