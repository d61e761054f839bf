#include "lib/light.glsl"
#include "place.glsl"
#include "shadow.glsl"

void main() {
    vec3 point = to_blast(surface_position());
    float strength = blast_work.z * ease(1.0, 0.75, length(point) / blast_work.w);
    if (strength <= 0.0) discard;
    vec3 sunlight = frame.sun_color * saturate(dot(surface_normal(), frame.sun_direction));
    float shadow = mushroom_shadow(point, frame.sun_direction * upright(), sunlight, frame.ambient_color, strength);
    if (shadow < 0.002) discard;
    write_light(vec3(0.0), shadow);
}
