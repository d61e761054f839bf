// Comes before a user's shader, and gives it the names of WebGL 1.

uniform vec2 pyrofx_origin;
uniform float pyrofx_share;

#ifndef PYROFX_OUTPUT
out vec4 pyrofx_color;
#define PYROFX_OUTPUT pyrofx_color
#endif

vec4 pyrofx_frag_coord() { return gl_FragCoord - vec4(pyrofx_origin, 0.0, 0.0); }

// Functions rather than macros, because a WebGL 1 shader may call a variable `texture`.
vec4 pyrofx_texture(sampler2D image, vec2 at) { return texture(image, at); }
vec4 pyrofx_texture(sampler2D image, vec2 at, float bias) { return texture(image, at, bias); }

#define gl_FragCoord pyrofx_frag_coord()
#define gl_FragColor PYROFX_OUTPUT
#define texture2D pyrofx_texture
#define texture2DLodEXT textureLod
#define texture2DGradEXT textureGrad
#define varying in
#define main pyrofx_main
