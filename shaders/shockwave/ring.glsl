// What the shaders of a shockwave share.
#include "lib/depth.glsl"
#include "lib/noise.glsl"

#ifdef FRAGMENT
#define RING flat in
#else
#define RING flat out
#endif

RING vec4 ring_sphere;  // centre, and the radius of the front now
RING vec4 ring_up;      // the effect's up, and the ring's width in radii of the front
RING vec4 ring_side;    // the effect's side, and the share of its life gone
RING vec4 ring_glow;    // light, and how far it bends the picture, in world units
RING vec4 ring_dust;    // albedo and opacity
RING vec2 ring_noise;   // where it is in the noise

// How far past the front anything is drawn, in radii.
const float RING_REACH = 1.1;

#ifdef FRAGMENT
// From the world to the effect's axes, in radii of the front.
vec3 ring_direction(vec3 direction) {
    return direction * mat3(ring_side.xyz, ring_up.xyz, cross(ring_side.xyz, ring_up.xyz)) / ring_sphere.w;
}

vec3 ring_point(vec3 position) { return ring_direction(position - ring_sphere.xyz); }

// 0 at the front and 1 at the ring's inner edge.
float behind_front(float distance) { return (1.0 - distance) / ring_up.w; }

// The width of a texel, in widths of the ring.
float ring_blur(float depth) { return TEXEL_PIXELS * pixel_size(depth) / (ring_sphere.w * ring_up.w); }

// Noise that depends mostly on the direction from the centre, and so runs in streaks.
vec4 ring_streaks(vec3 point, float depth) {
    float distance = max(length(point.xz), 1e-6);
    vec2 at = point.xz / distance * (0.36 + 0.09 * distance - 0.08 * ring_side.w);
    return noise2d(ring_noise + at, 0.4 * ring_blur(depth) * ring_up.w);
}

// Half the thickness of a ring in the air, in radii.
float ring_thickness(float depth) { return ring_up.w * (0.03 + ring_blur(depth)); }

// The depths at which a ray comes closest to the near and the far side of a ring in the air. Seen from above, both
// are where it crosses the ring's plane; seen edge-on, they are where it crosses the ring's cylinder.
vec2 ring_crossings(Ray ray) {
    vec3 origin = ring_point(ray.origin), direction = ring_direction(ray.direction);
    vec3 level = vec3(direction.x, 0.0, direction.z);
    float pace = max(length(level), 1e-6 / ring_sphere.w);
    vec2 sides = sphere_span(vec3(origin.x, 0.0, origin.z), level / pace, vec3(0.0), 1.0 - 0.15 * ring_up.w) / pace;
    float sideways = square(2.0 * pace * ring_thickness(depth_of(ring_sphere.xyz)) / ring_up.w);
    return (sideways * sides - origin.y * direction.y) / (sideways + square(direction.y));
}

// How much of a ring in the air is at the height of a point on the ray, and not hidden.
float in_level_plane(vec3 point, float depth) {
    float soft_edge = 0.3 * ring_up.w * ring_sphere.w;
    return exp(-square(point.y / ring_thickness(depth))) * ease(0.0, soft_edge, depth - frame.near)
        * ease(-0.2 * soft_edge, 0.0, scene_depth() - depth);
}

// A ring on the ground climbs a little way up walls and follows the ground well down.
float near_ground(vec3 point) { return ease(0.3, 0.05, point.y); }
#endif
