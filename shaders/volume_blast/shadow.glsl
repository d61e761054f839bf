// The shadow of a mushroom.
#include "billows.glsl"
#include "lib/color.glsl"

// How far it dims a surface, as the exponent of what is left. It takes away only the sun's share of the light.
float mushroom_shadow(vec3 point, vec3 sun, vec3 sunlight, vec3 ambient, float strength) {
    const int LOOKS = 3;
    float amount = 0.0, thinned = blast_life.z;
    for (int which = CAP; which <= SKIRT; which++) {
        Cloud cloud = cloud_of(which);
        if (cloud.tube <= 0.0) continue;
        vec2 span = max(hull_span(cloud.hull, point, sun), 0.0);
        if (span.x >= span.y) continue;
        Billows billows = billows_of(which, cloud);
        float stride = (span.y - span.x) / float(LOOKS + 1);
        for (int look = 1; look <= LOOKS; look++) {
            vec3 at = to_cloud(cloud, point + sun * (span.x + stride * float(look)) - cloud.hull.center);
            float depth = -broad_clearance(billows, at) - 0.3 * thinned;
            amount += stride * ease(-0.12, 0.25 + 0.3 * thinned, depth) * (which == CAP ? 5.0 : 3.5);
        }
    }
    // Fire fills its own shadow.
    float hidden = strength * ease(0.25, 0.7, blast_life.y) * (1.0 - exp(-amount * square(1.0 - thinned)));
    float direct = luminance(sunlight);
    return -log(1.0 - 0.85 * hidden * direct / (direct + luminance(ambient) + 0.02));
}
