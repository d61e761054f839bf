// The marcher. Include a shape first: it gives `shape_span`, `probe` and `MOST_STEPS`.
#include "medium.glsl"

struct Marched {
    vec3 color;  // premultiplied
    float alpha;
    float distance;  // where most of it is seen
    float spread;
};

// Below this much light from behind, a ray has ended.
const float OPAQUE = 0.015;

Marched march(Sight sight) {
    vec2 span = shape_span(sight.origin, sight.direction);
    float start = max(span.x, sight.near), end = min(span.y, sight.far);
    Marched marched = Marched(vec3(0.0), 0.0, start, 0.0);
    if (start >= min(end, sight.hidden)) return marched;

    Medium medium = Medium(vec3(0.0), 0.0, 0.0, 1.0);
    float at = start, stride = 0.0, through = 1.0;
    vec2 moments = vec2(0.0);
    bool touched = false;
    for (float left = ceil(MOST_STEPS * sight.effort); left > 0.0; left--) {
        medium = probe(sight, at, medium.clearance);
        // It thins toward a wall, so that the two meet softly.
        float stopped = through * (1.0 - exp(-medium.density * stride * saturate(0.1 + 6.0 * (sight.far - at))));
        marched.color += stopped * medium.light;
        moments += stopped * vec2(at - start, square(at - start));
        through -= stopped;
        // What hides the far side may be this very blast, seen by a coarser texel, so a ray that has met it goes on.
        touched = touched || medium.clearance < 4.0 * sight.footprint;
        if (through < OPAQUE || at >= end || (at > sight.hidden && !touched)) break;
        // The last steps stretch, so that every ray gets to its end.
        stride = min(max(medium.stride, 2.0 * (end - at) / square(left)), end - at);
        at += stride;
    }
    float seen = max(1.0 - through, 1e-6);
    moments /= seen;
    marched.alpha = min((1.0 - through) / (1.0 - OPAQUE), 1.0);
    marched.color *= marched.alpha / seen;
    marched.distance += moments.x;
    marched.spread = sqrt(max(moments.y - square(moments.x), 0.0));
    return marched;
}
