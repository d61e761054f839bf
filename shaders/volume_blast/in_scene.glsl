// Draws a blast as a soft effect. Include a shape first: it gives `see_blast`.
#include "lib/soft.glsl"
#include "place.glsl"

float pace;  // radii along the ray, per unit of depth

float visibility(float distance) { return SHADED ? transmittance(this_pixel(), distance / pace) : 1.0; }

void main() {
    Ray ray = ray_through(this_pixel());
    float unit = blast_place.w;
    pace = length(ray.direction) / unit;
    float footprint = TEXEL_PIXELS * pixel_size(depth_of(from_blast(blast_body.xyz))) / unit;
    Seen seen = see_blast(Sight(
        to_blast(ray.origin), normalize(ray.direction) * upright(),
        frame.near * pace, scene_depth() * pace, farthest_seen() * pace,
        footprint, blast_work.y * (SHADED ? 1.0 : 0.27), int(blast_work.x),
        frame.sun_direction * upright(), frame.sun_color, frame.ambient_color));
    if (seen.alpha < 0.002) discard;
    float thickness = max(seen.spread, 0.1 * blast_body.w) / pace;
    write_soft(Soft(seen.look.rgb * seen.alpha, vec3(0.0), seen.alpha, seen.distance / pace, thickness, 0.0, 0.0));
}
