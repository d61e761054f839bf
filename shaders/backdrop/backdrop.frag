// A sky, and a floor of unit tiles that fades into it. It writes depth, so that effects light and meet the floor.

uniform mat4 to_clip;
uniform mat4 from_clip;  // both are relative to the eye
uniform vec3 eye;        // y is the height above the floor
uniform vec3 zenith, horizon, ground;
uniform float tile;
uniform float reach;     // where the floor has faded to a third

in vec2 screen_uv;
layout(location = 0) out vec4 out_color;

// Coverage of the lines between cells, filtered so that they thin out with distance instead of shimmering.
float lines(vec2 cell) {
    vec2 footprint = max(fwidth(cell), 1e-6);
    vec2 cover = max(1.0 - abs(fract(cell + 0.5) - 0.5) / footprint, 0.0) * max(1.0 - 3.0 * footprint, 0.0);
    return max(cover.x, cover.y);
}

void main() {
    vec3 ray = normalize((from_clip * vec4(2.0 * screen_uv - 1.0, 0.0, 1.0)).xyz);
    vec3 point = ray * abs(eye.y) / max(-ray.y, 1e-4);
    vec2 place = eye.xz + point.xz;
    vec3 floor_color = ground * (1.0 - 0.16 * lines(place / tile));
    float clearness = 1.0 / (1.0 + 2.0 * dot(place, place) / (reach * reach));
    bool on_floor = ray.y < -1e-4 && eye.y > 0.0;

    vec3 sky = mix(horizon, zenith, 1.0 - exp(-5.0 * max(ray.y, 0.0)));
    out_color = vec4(on_floor ? mix(horizon, floor_color, clearness) : sky, 1.0);
    vec4 clip = to_clip * vec4(point, 1.0);
    gl_FragDepth = on_floor ? clamp(0.5 + 0.5 * clip.z / clip.w, 0.0, 1.0) : 1.0;
}
