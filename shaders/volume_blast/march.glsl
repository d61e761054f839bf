// The marcher. Before including it, a shape defines a `Path` along a ray, and two functions of a distance along that:
// `gap`, a cheap and safe step through empty space, and `probe`.
#include "sight.glsl"

// Below this much light from behind, a ray has ended.
const float OPAQUE = 0.015;
const int MOST_GAPS = SHADED ? 12 : 5;

// Samples lie a whole number of `pace` from `anchor`, however much was skipped on the way. Neighbouring rays and
// successive frames therefore sample the noise alike, and nothing shimmers.
Seen march(Sight sight, Path path, vec2 span, float anchor, float pace, float steps) {
    float at = span.x, end = span.y;
    // Crossing empty space in a loop of its own keeps neighbouring rays in step through the costly one.
    for (int tries = 0; tries < MOST_GAPS; tries++) {
        float empty = gap(path, at);
        at += max(empty, 0.0);
        if (empty < pace || at >= end) break;
    }
    Seen seen = Seen(vec4(0.0), 0.0, at, 0.0);
    float visible = at < end ? visibility(at) : 0.0;
    if (visible < 0.5 * OPAQUE) return seen;
    float care = min(0.15 + 1.2 * sqrt(visible), 1.0);
    steps *= care;
    pace /= care;
    at = anchor + pace * floor((at - anchor) / pace);

    Medium medium = Medium(vec4(0.0), 0.0, 0.0, vec2(0.0));
    float stride = 0.0, through = 1.0;
    vec2 moments = vec2(0.0);
    for (float left = steps; left > -1.0; left--) {
        medium = probe(path, at, medium.notes);
        // It thins toward a wall, so that the two meet softly, and toward the eye, which then sees shapes from inside.
        float kept = saturate(0.05 + 5.0 * (sight.far - at)) * square(saturate(2.0 * (at - sight.near)));
        float stopped = through * (1.0 - exp(-medium.density * stride * kept));
        float gone = at - seen.distance;
        seen.look += stopped * medium.look;
        moments += stopped * vec2(gone, gone * gone);
        through -= stopped;
        if (through < OPAQUE || at >= end) break;
        // The last steps stretch, so that every ray gets to its end.
        stride = max(medium.room, 2.0 * (end - at) / (left * left + left + 1e-6));
        stride = min(pace * max(floor(stride / pace), 1.0), end - at);
        at += stride;
    }
    float share = 1.0 / max(1.0 - through, 1e-6);
    moments *= share;
    return Seen(
        seen.look * share,
        min((1.0 - through) / (1.0 - OPAQUE), 1.0),
        seen.distance + moments.x,
        sqrt(max(moments.y - square(moments.x), 0.0)));
}
