#include "volume_blast/mushroom.glsl"
#include "volume_blast/shadow.glsl"
#include "cloud.glsl"

void main() {
    vec3 direction = normalize(ray);
    float far = ground_distance(direction);
    out_cloud = cloud_along(direction, far);
    float shadow = mushroom_shadow((eye + direction * far) / radius, SUN_DIRECTION, SUN_COLOR, AMBIENT_COLOR, 1.0);
    out_cloud.a = 1.0 - (1.0 - out_cloud.a) * exp(-shadow);

    // The fire lights the air around it.
    vec3 miss = cross(blast_body.xyz - eye / radius, direction) / blast_body.w;
    float glow = blast_life.w * square(saturate(1.1 - blast_life.y)) / square(1.0 + 0.7 * dot(miss, miss));
    out_cloud.rgb += vec3(0.9, 0.3, 0.05) * glow * (1.0 - 0.85 * out_cloud.a);
}
