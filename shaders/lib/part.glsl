// `load_params(part)` gives a `Params` struct with the component's parameters. It costs only the fields that are used,
// so a fragment shader may call it too, which is cheaper than passing many of them as varyings.

uniform samplerBuffer part_records;

vec4 part_texel(int part, int index) { return texelFetch(part_records, 16 * part + index); }

#include "params.glsl"
