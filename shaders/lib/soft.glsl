// For fragment shaders of Stage.SOFT: fill in a `Soft` and pass it to `write_soft`.
// The shader also runs with STAGE_COVER defined, where only alpha, depth and thickness count: skip lighting there.
#include "color.glsl"
#include "cover.glsl"
#include "depth.glsl"

struct Soft {
    vec3 color;       // linear light from the part that blocks the view, premultiplied by alpha
    vec3 glow;        // linear light that does not depend on alpha, as from a thin flame
    float alpha;
    float depth;      // where most of it is seen
    float thickness;  // how far in depth that is spread, in world units; effects this close mix rather than hide
    float blur;       // radius in pixels
    float roughness;  // noise in 0..1 that sticks to the effect, and steers the blur
};

// Where a ray can stop: at the scene, or behind an opaque effect.
float farthest_seen() {
#ifdef STAGE_COVER
    return frame.far;
#else
    return min(scene_depth(), covered_depth(this_pixel()));
#endif
}

// Denser than this adds nothing but rounding errors.
float optical_depth(float alpha) { return -log(1.0 - clamp(alpha, 0.0, 0.998)); }

#ifdef STAGE_COVER

layout(location = 0) out vec4 out_low;
layout(location = 1) out vec4 out_high;

void write_soft(Soft soft) {
    float z = 2.0 * saturate(warp_depth(soft.depth)) - 1.0;
    float variance = square(min(warp_depth(soft.depth + soft.thickness) - warp_depth(soft.depth), 0.25));
    vec4 moments = vec4(z, z * z + variance, z * (z * z + 3.0 * variance), 0.0);
    moments.w = square(z * z) + variance * (6.0 * z * z + 3.0 * variance);
    float amount = optical_depth(soft.alpha);
    vec2 hides = soft.alpha > 0.985 ? soft.depth + vec2(1.5, 3.0) * soft.thickness : vec2(1e30);
    out_low = vec4(amount, amount * moments.xy, hides.x);
    out_high = vec4(amount * moments.zw, 0.0, hides.y);
}

#else

layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_glow;
layout(location = 2) out vec4 out_traits;

void write_soft(Soft soft) {
    float through = transmittance(this_pixel(), soft.depth - soft.thickness);
    // The cover grid is coarse. Where it is wrong about what is in front, the floor lets this colour take over.
    float weight = max(through, 0.002);
    float presence = weight * (soft.alpha + min(luminance(soft.glow), 1.0) + 0.02);
    // Hundreds of these must sum within the range of half floats.
    out_color = weight * vec4(min(soft.color, 100.0), soft.alpha);
    out_glow = vec4(through * min(soft.glow, 100.0), optical_depth(soft.alpha));
    out_traits = 16.0 * presence * vec4(1.0, saturate(warp_depth(soft.depth)), soft.blur / 64.0, soft.roughness);
}

#endif
