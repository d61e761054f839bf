// `FlamePass`: four sheets of fire, smoke behind them, and two grids of sparks.
// Positions are in heights of the viewport, from the middle of its bottom edge.
#include "fire.glsl"
#include "lib/color.glsl"
#include "lib/simplex.glsl"
#include "sparks.glsl"

uniform sampler2D colors;
uniform vec4 view;     // aspect ratio, the height of a pixel, bend, and 1 to draw on black
uniform vec4 shape;    // 1 / height, 1 / radius of the single flame, frequency, distortion
uniform vec3 amounts;  // sparks, smoke, and how much of everything is left when the fire is low
uniform vec2 scroll[6];
uniform vec3 spark_phases;
uniform vec3 ember;      // the gradient near its cool end
uniform vec3 hot_spark;  // and near its hot end

in vec2 screen_uv;
out vec4 out_color;

// From front to back.
const vec4 SHEET_REACH = vec4(2.0, 1.5, 1.15, 1.0);
const vec2 SPARK_COLUMNS = vec2(15.0, 27.0);

void main() {
    vec2 at = vec2((screen_uv.x - 0.5) * view.x, screen_uv.y);
    at.x -= view.z * at.y * (0.3 + 0.7 * at.y);
    float y = at.y * shape.x;
#ifdef WALL
    vec2 tile = vec2(at.x * 0.8, 0.3 * risen(at.y)) * shape.z;
#else
    y -= 0.2;
    vec2 tile = vec2(at.x * shape.y * 0.13 * (1.0 + 0.5 * min(y, 2.0)), 0.19 * risen(min(y, 2.0))) * shape.z;
#endif

    vec4 bend = simplex2d(tile * vec2(0.53, 1.15) - scroll[0]);
    float sway = shape.w * unrest(y);
    vec4 fine = simplex2d(tile * vec2(2.3, 3.1) + 0.15 * bend.zw - scroll[3]);
    vec4 swell = simplex2d(tile * vec2(0.77, 0.9) + sway * (0.12 * bend.xy + 0.016 * fine.xy) - scroll[1]);
    vec4 ridges = simplex2d(tile + sway * (vec2(0.15, 0.08) * bend.xz + 0.022 * fine.zw) - scroll[2]);

    float through = 1.0, core = 0.0, halo = 0.0;
    for (int sheet = 0; sheet < 4; sheet++) {
        float up = y * SHEET_REACH[sheet];
#ifdef WALL
        float girth = 0.0;
        up = 0.4 + 0.68 * up;
#else
        float girth = length(vec2(at.x * shape.y + 1.0 * sway * (bend.x + 0.4 * bend[sheet]), min(y, 0.0) * 7.0));
        girth *= 0.7 + 0.3 * SHEET_REACH[sheet];
        up = 0.85 * up + 0.12;
#endif
        float fuel = torn(teardrop(girth, up), swell[sheet], ridges[sheet], up, 1.0);
        float inside = max(fuel, 0.0);
        // A sheet is brightest where it folds edge-on. Its outline is crisp there, and fades away elsewhere.
        float folded = saturate(0.5 + 2.5 * swell[(sheet + 1) & 3] + fine[sheet]);
        float edge = saturate(fuel / (0.02 + 12.0 * view.y + 0.5 * square(1.0 - folded)));
        float amount = edge * (0.04 + 0.3 * inside + 0.028 * folded / (inside + 0.06)) * (1.0 + 1.5 * fine[sheet]);
        amount *= saturate(1.7 - up);
        halo += saturate(0.5 + 0.6 * fuel);
        float seen = through * amount / (1.0 + amount);
        core += seen * temperature(fuel, up);
        through -= seen;
    }
    float heat = heat_of(core / max(1.0 - through, 1e-4), through);
    vec4 color = textureLod(colors, vec2(mix(127.5, 0.5, heat) / 128.0, 0.5), 0.0);
    float cover = opacity_of(through) * color.a * amounts.z;

    vec4 curl = simplex2d(at * vec2(0.31, 0.27) - scroll[4]);
    vec4 wisps = simplex2d(at * vec2(0.66, 0.5) + 0.16 * curl.xy - scroll[5]);
#ifdef WALL
    float plume = amounts.z;
#else
    float plume = amounts.z * square(saturate(1.0 - square(at.x * shape.y / (1.0 + 1.6 * at.y) + curl.w)));
#endif
    float smoke = amounts.y * plume * ease(-0.3, 0.4, curl.z + 0.6 * wisps.x) * saturate(1.5 * y) / (1.0 + 0.25 * y * y);
    float firelight = plume / (1.0 + 5.0 * y * y);
    vec3 behind = smoke * (0.13 + 0.12 * wisps.y + 0.6 * firelight * sqrt(ember)) + (0.25 * firelight + 0.025 * halo * halo * amounts.z) * ember;

    vec2 drifted = at + vec2(0.035, 0.0) * sin(at.yy * 6.0 + TAU * spark_phases.z + at.x * 4.0) + 0.03 * curl.xw;
    vec2 near = spark_grid(drifted, SPARK_COLUMNS.x, spark_phases.x);
    vec2 far = spark_grid(drifted + vec2(0.15 * at.y, 0.0), SPARK_COLUMNS.y, spark_phases.y);
    float climb = 0.55 * y;
#ifndef WALL
    climb += square(0.8 * at.x * shape.y / (1.0 + 1.5 * at.y)) + saturate(-8.0 * y);
#endif
    vec2 a = spark(near, view.y * SPARK_COLUMNS.x, climb, spark_phases.z, amounts.x, 0u);
    vec2 b = spark(far, view.y * SPARK_COLUMNS.y, climb, spark_phases.z, amounts.x, 0x9e3779b9u);
    float spark_heat = a.x > b.x ? a.y : b.y;
    float glint = saturate(1.6 * (a.x + 0.6 * b.x)) * amounts.z * (1.0 - 0.7 * cover);

    // Sparks and fire are tone-mapped together, as one body.
    float body = cover + glint - cover * glint;
    vec3 light = radiance(color.rgb, heat) * cover + 2.0 * glint * radiance(mix(ember, hot_spark, spark_heat), 0.6 * spark_heat);
    float alpha = max(max(smoke, max3(behind)), view.w);
    out_color = mix(vec4(behind, alpha), vec4(film(light / max(body, 1e-4)), 1.0), body);
#ifdef GRID
    vec2 lines = max(1.0 - (0.5 - abs(fract(near) - 0.5)) / fwidth(near), 0.0);
    out_color = mix(out_color, vec4(0.35, 0.75, 1.0, 1.0), 0.8 * max(lines.x, lines.y));
#endif
}
