// One streak for each ember, from where it was a moment ago to where it is.
#include "lib/ballistics.glsl"
#include "lib/proxy.glsl"
#include "lib/random.glsl"
#include "show.glsl"

uniform sampler2D cloud;
uniform vec2 viewport_size;

out vec2 corner;
flat out vec3 light;

vec3 seen_at(vec3 launch, float time) {
    vec3 view = inverse(lens) * (fly(launch, 0.0, 9.0, 2.2, 0.35, max(time, 0.0)).offset - eye);
    return vec3(view.xy / max(view.z, 0.1), view.z);
}

void main() {
    uint seed = reseed(scramble(uint(loop)), gl_VertexID >> 2);
    vec3 luck = random3(seed);
    vec3 launch = cone_direction(luck.xy, 0.25) * mix(6.0, 17.0, luck.z);
    float heat = saturate(1.0 - swept / mix(0.25, 0.85, random1(scramble(seed))));
    vec3 head = seen_at(launch, swept), tail = seen_at(launch, swept - 0.016);

    // A streak keeps a width of some pixels, and dims instead of getting thinner.
    float wanted = 0.009 * viewport_size.y / max(head.z, 0.1), width = max(wanted, 1.3);
    vec2 along = safe_normalize(vec3((head.xy - tail.xy) * viewport_size + 1e-4, 0.0)).xy;
    corner = 2.0 * quad_corner() - 1.0;
    vec2 ndc = mix(tail.xy, head.xy, quad_corner().x) + mat2(along, -along.y, along.x) * corner * 2.0 * width / viewport_size;
    gl_Position = heat > 0.0 && min(head.z, tail.z) > 0.5 ? vec4(ndc, 0.0, 1.0) : NOWHERE;

    float veiled = textureLod(cloud, (0.5 + 0.5 * head.xy) * cloud_fit, 0.0).a * ease(-1.5, -0.5, head.z - length(eye));
    light = vec3(1.0, 0.12 + 0.48 * heat, 0.15 * heat * heat) * 5.0 * heat * heat * (1.0 - veiled) * wanted / width;
}
