// One level of the bloom pyramid, read while drawing the next.

uniform sampler2D bloom;
uniform ivec4 valid;  // x, y, width and height of the texels that this frame drew

layout(location = 0) out vec4 out_bloom;

vec4 bloom_tap(vec2 texel) {
    texel = clamp(texel, vec2(valid.xy) + 0.5, vec2(valid.xy + valid.zw) - 0.5);
    return textureLod(bloom, texel / vec2(textureSize(bloom, 0)), 0.0);
}

// The mean of four filtered reads around a point.
vec4 bloom_around(vec2 texel, float reach) {
    return 0.25 * (bloom_tap(texel + vec2(reach, reach)) + bloom_tap(texel + vec2(reach, -reach))
        + bloom_tap(texel - vec2(reach, reach)) + bloom_tap(texel - vec2(reach, -reach)));
}
