"""A stand-in for a user's game: boxes drawn with its own shader into its own framebuffer."""

import numpy as np
import trimesh
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.math import Mat4, Vec3

import pyrofx_scene as fx

VERTEX = """#version 330 core
in vec3 corner;
uniform mat4 to_clip;
uniform vec3 center, size;
out vec3 local;
void main() { local = corner; gl_Position = to_clip * vec4(center + size * corner, 1.0); }"""
FRAGMENT = """#version 330 core
in vec3 local;
uniform vec3 color, center, size;
uniform float pattern;
out vec4 pixel;
void main() {
    vec3 face = step(0.4999, abs(local)), cell = floor((center + size * local) * (1.0 - face));
    float shade = (0.9 + 0.1 * mod(cell.x + cell.y + cell.z, 2.0)) * (1.0 - 0.15 * face.x - 0.3 * face.z);
    pixel = vec4(color * mix(1.0, shade, pattern), 1.0);
}"""


class Game:
    """By default the camera is at (0, 0, 6), looking at the origin, and there is nothing but black sky."""

    def __init__(self, width=160, height=120):
        self.width, self.height = width, height
        self.canvas = fx.Canvas(width, height)
        self.sky = (0, 0, 0, 1)
        self.boxes = []
        self.projection = Mat4.perspective_projection(width / height, 0.1, 200, 50)
        self.look((0, 0, 6))
        self.program = ShaderProgram(Shader(VERTEX, "vertex"), Shader(FRAGMENT, "fragment"))
        self.cube = self.program.vertex_list(
            36, gl.GL_TRIANGLES, corner=("f", trimesh.creation.box().triangles.ravel())
        )

    def look(self, eye, target=(0, 0, 0), up=(0, 1, 0)):
        self.view = Mat4.look_at(Vec3(*eye), Vec3(*target), Vec3(*up))

    def box(self, center, size, color=(0.2, 0.4, 0.6), pattern=False):
        """Add a box of one flat colour, or a shaded and chequered one."""
        self.boxes.append((center, size, color, pattern))

    def floor(self, height=0, color=(0.3, 0.3, 0.3), pattern=False):
        self.box((0, height - 0.5, 0), (160, 1, 160), color, pattern)

    def draw_world(self):
        gl.glEnable(gl.GL_DEPTH_TEST)
        self.program.use()
        self.program["to_clip"] = self.projection @ self.view
        for center, size, color, pattern in self.boxes:
            for name, value in {"center": center, "size": size, "color": color, "pattern": float(pattern)}.items():
                self.program[name] = value
            self.cube.draw(gl.GL_TRIANGLES)

    def frame(self, scene=None):
        """The world, and the scene over it, as rows of RGB integers from the top."""
        self.canvas.clear(self.sky)
        with self.canvas:
            self.draw_world()
            if scene is not None:
                scene.draw(self.view, self.projection)
        return self.canvas.read()[..., :3].astype(int)

    def change(self, scene):
        """How much the scene changes each pixel: the largest difference among its channels."""
        return np.abs(self.frame(scene) - self.frame()).max(axis=2)

    def pixel(self, position):
        """The row and column at which a world position is seen."""
        x, y, _, w = np.array([*position, 1]) @ np.reshape(self.view, (4, 4)) @ np.reshape(self.projection, (4, 4))
        return int((1 - y / w) / 2 * self.height), int((1 + x / w) / 2 * self.width)
