// One triangle that covers the viewport.

out vec2 screen_uv;

void main() {
    screen_uv = vec2((gl_VertexID & 1) * 2, gl_VertexID & 2);
    gl_Position = vec4(2.0 * screen_uv - 1.0, 0.0, 1.0);
}
