// The direction that the opaque surface faces, from its depth alone.
#define STAGE_LIGHT
#include "lib/depth.glsl"

layout(location = 0) out vec4 out_normal;

// The step along the surface toward the side whose depths run on straighter, which is the one on the same surface.
vec3 tangent(vec2 pixel, float depth, ivec2 axis) {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 first = ivec2(frame.region.xy / frame.divisor), last = ivec2(frame.region.zw - 1.0) / int(frame.divisor);
    ivec2 before = max(texel - axis, first), after = min(texel + axis, last);
    vec2 depths = vec2(texelFetch(soft_depth, before, 0).r, texelFetch(soft_depth, after, 0).r);
    vec2 beyond = vec2(
        texelFetch(soft_depth, max(before - axis, first), 0).r, texelFetch(soft_depth, min(after + axis, last), 0).r);
    vec2 bends = abs(2.0 * depths - beyond - depth) + 0.1 * abs(depths - depth);
    bool use_after = before == texel || (after != texel && bends.y < bends.x);
    vec2 neighbour = pixel + vec2(axis) * (use_after ? frame.divisor : -frame.divisor);
    return (position_at(neighbour, use_after ? depths.y : depths.x) - position_at(pixel, depth)) / pixel_size(depth);
}

void main() {
    vec2 pixel = this_pixel();
    float depth = scene_depth();
    vec3 normal = safe_normalize(cross(tangent(pixel, depth, ivec2(1, 0)), tangent(pixel, depth, ivec2(0, 1))));
    out_normal = vec4(0.5 + (dot(normal, ray_through(pixel).direction) > 0.0 ? -0.5 : 0.5) * normal, 1.0);
}
