// For fragment shaders of Stage.SOLID.
#include "color.glsl"
#include "sun.glsl"

uniform sampler2D image;
uniform ivec3 batch;

layout(location = 0) out vec4 out_color;

// The shape's texture as linear colour, or white. Meshes count v from the bottom.
vec3 image_color(vec2 uv) { return batch.z == 0 ? vec3(1.0) : texture(image, vec2(uv.x, 1.0 - uv.y)).rgb; }

// Both sides are lit, so that open and inside-out meshes look right. `glow` is linear light of its own.
void write_solid(vec3 albedo, vec3 normal, vec3 glow) {
    vec3 lit = min(albedo * daylight(safe_normalize(gl_FrontFacing ? normal : -normal)), 1.0);
    out_color = vec4(1.0 - (1.0 - to_srgb(lit)) * (1.0 - film(glow)), 1.0);
}
