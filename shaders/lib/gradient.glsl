// Each part's gradient. The atlas holds 32 to a row, of 128 texels each.

uniform sampler2D gradients;

// Linear colour and alpha at a position in 0..1.
vec4 gradient(int part, float position) {
    vec2 texel = vec2((part & 31) * 128, part >> 5) + vec2(127.0 * clamp(position, 0.0, 1.0), 0.0) + 0.5;
    return textureLod(gradients, texel / vec2(textureSize(gradients, 0)), 0.0);
}
