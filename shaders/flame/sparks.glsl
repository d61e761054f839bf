// Sparks found per pixel: each cell of a rising grid holds one, which a hash of the cell's index describes.
#include "lib/random.glsl"

// The grid repeats after this many rows.
const int ROWS = 256;
// Cells are taller than wide, which draws the sparks out along the flow.
const float CELL_ASPECT = 2.6;

// Where a point lies in a grid of `columns` cells per unit that has risen by the share `phase` of its repeat.
vec2 spark_grid(vec2 at, float columns, float phase) {
    return at * vec2(columns, columns / CELL_ASPECT) - vec2(0.0, float(ROWS) * phase);
}

// The brightness and the heat of this cell's spark.
// `pixel` is a pixel's width in cells, `climb` the share of the longest life that is over at this height,
// `turn` the phase of the slowest circling, and `share` that of the cells which hold a spark.
vec2 spark(vec2 grid, float pixel, float climb, float turn, float share, uint salt) {
    ivec2 cell = ivec2(floor(grid));
    uint seed = scramble(uint(cell.x * ROWS + (cell.y & (ROWS - 1))) + salt);
    vec4 luck = vec4((uvec4(seed) >> uvec4(0, 8, 16, 24)) & 255u) / 256.0;

    // One too small for the pixels is drawn wider and fainter. Its orbit leaves it room, so no cell clips its spark.
    float size = 0.035 + 0.075 * luck.x * luck.x * luck.x;
    float radius = min(sqrt(size * size + 2.0 * pixel * pixel), 0.5);
    float angle = TAU * (turn * float(int(seed & 7u) * 2 - 7) + luck.y);
    vec2 center = vec2(cos(angle), sin(angle)) * min(0.2 + 0.15 * luck.z, 0.5 - radius);
    vec2 offset = (fract(grid) - 0.5 - center) / radius;
    float heat = saturate(1.0 - climb / (0.3 + 0.7 * luck.z));
    float shown = square(saturate(1.0 - dot(offset, offset))) * size / radius * saturate(3.0 * heat);
    return vec2(luck.w < share ? shown : 0.0, heat);
}
