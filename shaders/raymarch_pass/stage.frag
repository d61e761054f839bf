// The sky, the ground, the shockwave and the flash, with the blast laid over them.
#include "show.glsl"

in vec2 screen_uv;
uniform sampler2D cloud;
uniform float pixel_angle;
uniform vec4 strengths;  // of the flash, the firelight, the shockwave's front and its wake

layout(location = 0) out vec4 out_color;

const float HALF_LINE = 0.01;

// Lines that are thinner than a pixel grow faint rather than flicker.
float grid(vec2 point, float footprint) {
    float width = max(2.0 * HALF_LINE, footprint);
    vec2 lines = max(width - abs(fract(point) - 0.5), 0.0);
    return (lines.x + lines.y) * 2.0 * HALF_LINE / (width * width);
}

void main() {
    vec3 ray = lens * vec3(2.0 * screen_uv - 1.0, 1.0);
    float reach = ground_distance(ray), distance = reach * length(ray);
    vec2 point = eye.xz + ray.xz * reach;
    float from_blast = length(point), lines = grid(point, pixel_angle * reach * reach / eye.y);

    float wake = exp(-square((from_blast - 6.0 * swept) / 0.3));
    vec3 ground = vec3(0.4, 0.16, 0.032) * strengths.y * exp(-0.25 * from_blast) + vec3(0.6, 0.42, 0.18) * strengths.w * wake;
    vec3 front = vec3(1.5, 1.275, 0.9) * strengths.z * square(wake * wake);
#ifdef MUSHROOM
    const vec3 HORIZON = vec3(0.2, 0.15, 0.135);
    vec3 sky = mix(vec3(0.012, 0.028, 0.075), HORIZON, exp(-5.0 * max(ray.y, 0.0)));
    ground = (ground + 0.055 * (SUN_COLOR * SUN_DIRECTION.y + AMBIENT_COLOR)) * (1.0 + 0.5 * lines);
    vec3 stage = mix(sky, ground + front, exp(-0.015 * max(distance - 8.0, 0.0)));
#else
    vec3 sky = mix(vec3(0.01, 0.01, 0.02), vec3(0.04, 0.02, 0.01), screen_uv.y);
    vec3 stage = sky + front + (ground + 0.03 + 0.0045 * lines) * exp(-0.06 * distance) * ramp(20.5, 19.5, distance);
#endif
    vec4 blast = textureLod(cloud, min(screen_uv * cloud_fit, cloud_fit - 0.5 / vec2(textureSize(cloud, 0))), 0.0);
    out_color = vec4(developed(blast.rgb + (1.0 - blast.a) * stage + vec3(1.0, 0.95, 0.8) * strengths.x), 1.0);
}
