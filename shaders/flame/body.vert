// A quad over one flame.
#include "body.glsl"
#include "place.glsl"

// Thinner than this, in texels, a flame would twinkle as it crosses them. It is drawn wider and fainter instead.
const float LEAST_RADIUS = 1.3;
const float LEAST_LENGTH = 4.0;

// The rectangle around a capsule.
vec4 capsule_quad(vec3 from, vec3 to, float radius) {
    if (min(depth_of(from), depth_of(to)) - radius < frame.near) {
        return sphere_quad(0.5 * (from + to), 0.5 * distance(from, to) + radius);
    }
    vec4 a = sphere_bounds(from, radius), b = sphere_bounds(to, radius);
    return bounds_quad(vec4(min(a.xy, b.xy), max(a.zw, b.zw)));
}

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    Place place = place_flame(instance, params);

    float texel = TEXEL_PIXELS * pixel_size(depth_of(place.belly));
    vec2 size = vec2(place.radius, place.length);
    vec2 swell = sqrt(1.0 + pow(texel * vec2(LEAST_RADIUS, LEAST_LENGTH) / size, vec2(2.0)));
    size *= swell;
    mat3 axes = place.axes * mat3(swell.x, 0.0, 0.0, 0.0, swell.y, 0.0, 0.0, 0.0, swell.x);
    mat3 rows = transpose(inverse(axes / size.x)) / size.x;
    for (int row = 0; row < 3; row++) to_flame[row] = vec4(rows[row], -dot(rows[row], place.belly));

    // A fire that is wider than a single tongue can be has several.
    float tongues = max(params.width / (0.45 * params.height), 1.0);
    vec2 tiles = params.frequency * vec2(0.15 * tongues, 0.3);
    float footprint = tiles.x * texel / size.x;
    float effort = frame.effort * instance.detail;
#ifdef STAGE_COVER
    effort *= 0.5;
#endif
    float stride = max(0.028 / effort, 2.0 * footprint);
    grain = vec4(tiles, footprint, clamp(stride / tiles.x, 0.07 / effort, 0.6));

    vec3 start = random3(instance.seed);
    float clock = instance.clock, rate = params.speed * params.frequency;
    scroll.xyz = start - vec3(cycle(clock, 0.05 * rate), cycle(clock, 0.55 * rate), cycle(clock, -0.083 * rate));
    scroll.w = float(instance.part);
    sway.xyz = start.yzx - vec3(cycle(clock, -0.061 * rate), cycle(clock, 0.37 * rate), cycle(clock, 0.037 * rate));
    sway.w = 1.5 * params.distortion / tongues;
    form = vec4(place.depth, params.turbulence, 1.0 - 1.0 / tongues, 0.9 * square(1.0 - place.vigor));

    float bounds = 1.2 + (0.25 * params.turbulence + 0.25 * params.distortion) / sqrt(tongues);
    float density = ease(0.0, 0.3, place.vigor) * tongues / (swell.x * swell.y);
    look = vec4(0.02 + 0.8 * texel / size.x, density, size.x, bounds);
    vec3 low = place.belly - axes[1] * max(place.depth * 1.2 - 0.5 * size.x / size.y, 0.0);
    gl_Position = instance.alive ? capsule_quad(low, place.belly + axes[1] * TOP, bounds * size.x) : NOWHERE;
}
