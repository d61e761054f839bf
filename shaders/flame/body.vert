// A quad over one flame.
#include "body.glsl"
#include "lib/noise.glsl"
#include "place.glsl"

// The least radius and length, in texels. A smaller flame would twinkle, so it is drawn larger and fainter.
const vec2 LEAST_TEXELS = vec2(1.2, 3.5);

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
    vec2 size = vec2(place.radius, place.height), least = texel * LEAST_TEXELS / size;
    vec2 swell = sqrt(1.0 + least * least);
    size *= swell;
    mat3 axes = mat3(place.axes[0] * swell.x, place.axes[1] * swell.y, place.axes[2] * swell.x);
    mat3 rows = transpose(inverse(axes / size.x)) / size.x;
    for (int row = 0; row < 3; row++) to_flame[row] = vec4(rows[row], -dot(rows[row], place.belly));

    // A fire that is wider than one tongue has several, and a slender or trailing one has more along its length.
    float breadth = params.width / (0.47 * params.height);
    float tongues = pow(max(breadth, 1.0), 0.8);
    float drawn_out = max(place.height / (params.height * instance.size), 1.0);
    vec2 tiles = params.frequency * vec2(0.2 * tongues, 0.27 * sqrt(drawn_out / clamp(breadth, 0.1, 1.0)));
    float effort = frame.effort * max(instance.detail, 0.3);
#ifdef STAGE_COVER
    effort *= 0.5;
#endif
    float stride = clamp(max(0.032 / (effort * tiles.x), 2.0 * texel / size.x), 0.03 / effort, 0.55);
    stride = min(stride, max(0.25 / effort, 2.0 * texel / size.x));
    float footprint = tiles.x * max(texel / size.x, 0.4 * stride);
    grain = vec4(tiles, max(log2(footprint * NOISE_VOLUME_TEXELS), 0.0), stride);

    vec3 start = random3(instance.seed);
    float clock = instance.clock, rate = params.speed * params.frequency;
    scroll.xyz = start - vec3(cycle(clock, 0.05 * rate), cycle(clock, 0.55 * rate), cycle(clock, -0.083 * rate));
    scroll.w = float(instance.part);
    sway.xyz = start.yzx - vec3(cycle(clock, -0.061 * rate), cycle(clock, 0.71 * rate), cycle(clock, 0.037 * rate));
    sway.w = 1.5 * params.distortion / tongues;

    float several = 1.0 - 1.0 / tongues;
    float bluntness = max(several, 0.8 * (1.0 - params.turbulence));
    float missing = 0.24 * several + 0.9 * square(1.0 - place.vigor);
    form = vec4(1.0 / place.depth, params.turbulence, bluntness, missing);
    float softness = 0.02 + 0.8 * texel / size.x;
    float bounds = 1.1 + 0.5 * softness + 0.22 * (params.turbulence + params.distortion) / sqrt(tongues);
    float density = 0.92 * pow(tongues, 0.35) * (1.0 + 0.2 * params.roundness + 0.8 * softness);
    look = vec4(softness, density, size.x, bounds);
    finish = vec3(0.6 / tongues, 3.0 / sqrt(tongues), ease(0.0, 0.3, place.vigor) * inversesqrt(swell.x * swell.y));

    vec3 low = place.belly - axes[1] * max(BOTTOM * place.depth - 0.5 * size.x / size.y, 0.0);
    vec3 high = place.belly + axes[1] * TOP;
    gl_Position = instance.alive ? capsule_quad(low, high, bounds * size.x) : NOWHERE;
}
