#include "lib/soft.glsl"
#include "mushroom.glsl"
#include "march.glsl"
#include "place.glsl"

#ifdef STAGE_COVER
const bool SHADED = false;
const float EFFORT = 0.45;
#else
const bool SHADED = true;
const float EFFORT = 1.0;
#endif

void main() {
    Ray ray = ray_through(this_pixel());
    float unit = blast_place.w, pace = length(ray.direction) / unit;
    float footprint = TEXEL_PIXELS * pixel_size(depth_of(from_blast(blast_body.xyz))) / unit;
    Marched marched = march(Sight(
        to_blast(ray.origin), normalize(ray.direction) * upright(),
        frame.near * pace, scene_depth() * pace, farthest_seen() * pace,
        footprint, EFFORT * blast_work.y, SHADED, int(blast_work.x),
        frame.sun_direction * upright(), frame.sun_color, frame.ambient_color));
    if (marched.alpha < 0.002) discard;
    float thickness = max(marched.spread, 0.08 * blast_body.w) / pace;
    write_soft(Soft(marched.color, vec3(0.0), marched.alpha, marched.distance / pace, thickness, 0.0, 0.0));
}
