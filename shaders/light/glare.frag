// The air that a flash lights, summed along the ray as far as the scene.
#include "lib/noise.glsl"
#include "lib/soft.glsl"

flat in vec4 glare_sphere;
flat in vec3 glare_noise;
flat in vec4 glare_color;

// The radius of the white-hot middle, as a share of the glare's.
const float CORE = 0.06;

// The share of the light along a line that comes from before `x`, for a line that misses the source by a unit.
float air_before(float x) { return 0.5 + 0.5 * x * inversesqrt(1.0 + x * x); }

void main() {
    Ray ray = ray_through(this_pixel());
    float pace = length(ray.direction), radius = glare_sphere.w;
    vec3 to_center = (glare_sphere.xyz - ray.origin) / radius, direction = ray.direction / pace;
    float middle = dot(to_center, direction);
    vec3 miss = to_center - middle * direction;
    float missed = dot(miss, miss);
    if (missed >= 1.0) discard;

    float softened = missed + CORE * CORE;
    vec2 span = vec2(frame.near, scene_depth()) * pace / radius - middle, scaled = span * inversesqrt(softened);
    float air = air_before(scaled.y) - air_before(scaled.x);
    // The air on this side of a wall is in its shadow.
    air *= max(glare_color.a, step(depth_of(glare_sphere.xyz), scene_depth()));
    float rays = noise3d(glare_noise + 0.35 * safe_normalize(miss)).g;
    air *= mix(1.0, 0.3 + 5.0 * rays * rays * rays, ease(0.0, 3.0 * CORE, sqrt(missed)));
    vec3 glow = glare_color.rgb * 8.0 * air * square(square(1.0 - missed)) * CORE * CORE / softened;
    float depth = clamp(depth_of(glare_sphere.xyz) - 3.0 * CORE * radius, frame.near, scene_depth());
    write_soft(Soft(vec3(0.0), glow, 0.0, depth, CORE * radius, 0.0, 0.0));
}
