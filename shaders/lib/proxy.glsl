// For vertex shaders that draw a quad over the pixels of a volume, and leave the rest to the fragment shader.
#include "frame.glsl"

// 0 or 1 on each axis.
vec2 quad_corner() { return vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1); }

// The lowest and highest normalised coordinate of a sphere, along one axis of clip space.
vec2 sphere_extent(vec3 axis, vec3 center, float radius) {
    if (frame.perspective == 0.0) return dot(axis, center) + length(axis) * vec2(-radius, radius);
    float shift = dot(axis, frame.forward);
    vec3 across = axis - shift * frame.forward;
    vec2 flat_center = vec2(dot(normalize(across), center), depth_of(center)) / radius;
    float reach = length(flat_center);
    if (reach <= 1.0) return vec2(-1.0, 1.0);
    vec2 angles = atan(flat_center.x, flat_center.y) + asin(1.0 / reach) * vec2(-1.0, 1.0);
    return shift + length(across) * tan(clamp(angles, -1.57, 1.57));
}

// Left, bottom, right and top of a sphere in normalised coordinates, wherever the camera is.
vec4 sphere_bounds(vec3 center, float radius) {
    mat4 rows = transpose(frame.world_to_clip);
    return vec4(sphere_extent(rows[0].xyz, center, radius), sphere_extent(rows[1].xyz, center, radius)).xzyw;
}

// For gl_Position: this vertex's corner of a rectangle in normalised coordinates.
vec4 bounds_quad(vec4 bounds) {
    vec4 edges = clamp(bounds, -1.0, 1.0);
    // The grid may reach a little past the viewport.
    edges.zw += step(1.0, edges.zw) * step(edges.xy, vec2(0.9999)) * 16.0 / frame.viewport_size;
    return fit_to_grid(vec4(mix(edges.xy, edges.zw, quad_corner()), 0.0, 1.0));
}

vec4 sphere_quad(vec3 center, float radius) {
    return depth_of(center) + radius < frame.near ? NOWHERE : bounds_quad(sphere_bounds(center, radius));
}
