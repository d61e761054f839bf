// The camera, the viewport and the scene's settings.
// Positions are in the world's axes and units, relative to the eye. Depth is the distance along `frame.forward`.
// Pixels are full-resolution ones from the viewport's lower left, whatever the resolution of the stage.
#include "math.glsl"

layout(std140) uniform Frame {
    mat4 world_to_clip;
    vec4 unproject;                         // see depth_at_pixel()
    vec3 ray_x;         float perspective;  // 1 or 0
    vec3 ray_y;         float focal;        // pixels per unit; in perspective, at depth 1
    vec3 ray_z;         float far;          // beyond every effect; the sky is at this depth
    vec3 forward;       float near;
    vec3 side;          float warp_start;
    vec3 up;            float warp_scale;
    vec3 front;         float ground;       // height along `up`; far below everything if there is none
    vec3 sun_direction; float divisor;      // pixels per texel of the soft grid
    vec3 sun_color;     float effort;       // scales raymarch steps; 1 at the default quality
    vec3 ambient_color; float sky;          // the depth buffer's value where nothing is drawn
    vec3 wind;          float linear;       // 1 if the game's target holds linear light
    vec2 viewport_origin;
    vec2 viewport_size;
    vec4 region;                            // left, bottom, right and top of the pixels being worked on
    vec4 grid_limits;                       // the same, at the centres of the soft grid's outermost texels
    vec2 grid_scale;                        // texture coordinates per pixel, in the soft and the cover grid
    vec2 ndc_scale;                         // normalised coordinates per pixel
    vec2 depth_tilt;                        // stored depth per pixel, under an oblique near plane
    vec2 grid_fit;                          // the viewport's share of the soft grid, which is rounded up
    float has_cover;
    float has_glass;
} frame;

#if defined(STAGE_COVER)
#define TEXEL_PIXELS (2.0 * frame.divisor)
#elif defined(STAGE_SOFT) || defined(STAGE_LIGHT) || defined(STAGE_HAZE)
#define TEXEL_PIXELS frame.divisor
#else
#define FULL_RESOLUTION
#define TEXEL_PIXELS 1.0
#endif

// The points behind a pixel are `origin + direction * depth`. The direction is not of unit length.
struct Ray {
    vec3 origin;
    vec3 direction;
};

// Columns are the scene's side, up and front.
mat3 upright() { return mat3(frame.side, frame.up, frame.front); }

float depth_of(vec3 position) { return dot(position, frame.forward); }

// The width of one pixel, in world units.
float pixel_size(float depth) { return mix(1.0, max(depth, frame.near), frame.perspective) / frame.focal; }

vec3 toward_eye(vec3 position) { return safe_normalize(frame.perspective > 0.0 ? -position : -frame.ray_z); }

vec2 pixel_to_ndc(vec2 pixel) { return pixel * frame.ndc_scale - 1.0; }

vec2 pixel_of(vec3 position) {
    vec4 clip = frame.world_to_clip * vec4(position, 1.0);
    return (0.5 + 0.5 * clip.xy / max(clip.w, 1e-30)) * frame.viewport_size;
}

Ray ray_through(vec2 pixel) {
    vec2 ndc = pixel_to_ndc(pixel);
    vec3 across = ndc.x * frame.ray_x + ndc.y * frame.ray_y;
    return Ray(across * (1.0 - frame.perspective), across * frame.perspective + frame.ray_z);
}

vec3 position_at(vec2 pixel, float depth) {
    Ray ray = ray_through(pixel);
    return ray.origin + ray.direction * depth;
}

// For gl_Position: fits the camera's clip space to the grid of this stage.
vec4 fit_to_grid(vec4 clip) {
#ifndef FULL_RESOLUTION
    clip.xy = (clip.xy + clip.w) * frame.grid_fit - clip.w;
#endif
    return clip;
}

vec4 to_clip(vec3 position) { return fit_to_grid(frame.world_to_clip * vec4(position, 1.0)); }

// For gl_Position of every vertex of a triangle or point that should not be drawn.
const vec4 NOWHERE = vec4(2.0, 2.0, 0.0, 1.0);

// Squeezes the depths of all effects into 0..1, so that half floats and moments can hold them.
float warp_depth(float depth) {
    return ((frame.perspective > 0.0 ? log2(max(depth, frame.near)) : depth) - frame.warp_start) * frame.warp_scale;
}

float unwarp_depth(float warped) {
    float depth = warped / frame.warp_scale + frame.warp_start;
    return frame.perspective > 0.0 ? exp2(depth) : depth;
}

// How far `depth` is behind `other`, as a share of the view's size there, which is what an eye notices.
float depth_gap(float depth, float other) {
    return (depth - other) / (frame.perspective > 0.0 ? min(depth, other) : frame.viewport_size.y / frame.focal);
}

// Texture coordinates of a pixel in the soft grid and in the cover grid, kept within what this frame drew.
vec2 soft_uv(vec2 pixel) { return clamp(pixel, frame.grid_limits.xy, frame.grid_limits.zw) * frame.grid_scale; }

vec2 cover_uv(vec2 pixel) {
    float inset = 0.5 * frame.divisor;
    return clamp(pixel, frame.grid_limits.xy + inset, frame.grid_limits.zw - inset) * frame.grid_scale;
}

ivec2 soft_texel(vec2 pixel) { return ivec2(clamp(pixel, frame.grid_limits.xy, frame.grid_limits.zw) / frame.divisor); }

#ifdef FRAGMENT
vec2 this_pixel() {
#if defined(STAGE_GLASS) || defined(STAGE_GLOW) || defined(STAGE_BARE_GLOW) || defined(STAGE_COMPOSITE)
    return gl_FragCoord.xy - frame.viewport_origin;
#else
    return gl_FragCoord.xy * TEXEL_PIXELS;
#endif
}
#endif
