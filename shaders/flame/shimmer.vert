// A quad that faces the camera, over the hot air around and above one flame.
#include "place.glsl"

out vec4 air;          // across the quad from -1 to 1, and in tiles of noise
flat out vec2 effect;  // the strength in pixels, and the depth

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    Place place = place_flame(instance, params);

    vec3 center = place.belly + 0.85 * place.axes[1], back = toward_eye(center);
    vec3 along = place.axes[1] - back * dot(place.axes[1], back) + 1e-3 * place.height * normalize(frame.ray_y);
    vec2 size = vec2(1.6 * place.radius, length(along) * 0.7 + place.radius);
    along = safe_normalize(along);
    vec2 corner = 2.0 * quad_corner() - 1.0, offset = corner * size;
    float grain = min(place.radius, 0.25 * place.height);
    vec2 drift = vec2(cycle(instance.clock, 0.02 * params.speed), cycle(instance.clock, 0.33 * params.speed));
    air = vec4(corner, offset * vec2(0.12, 0.07) / grain + random3(instance.seed).xy - drift);

    float depth = depth_of(center);
    float pixels = 0.16 * grain * params.shimmer * place.vigor / pixel_size(depth);
    effect = vec2(min(pixels, 0.03 * frame.viewport_size.y) * ease(0.7, 2.0, pixels), depth);
    bool seen = instance.alive && effect.x > 0.0 && depth > frame.near;
    gl_Position = seen ? to_clip(center + cross(along, back) * offset.x + along * offset.y) : NOWHERE;
}
