"""The game's own drawing. All light is baked, so that even a software renderer has time left for the fire."""

from collections import deque
from typing import Any

import numpy as np
import trimesh
from numpy.typing import ArrayLike, NDArray
from pyglet import gl
from pyglet.graphics import Batch
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.math import Mat4, Vec3

from pyrofx_scene.demos import _props as props
from pyrofx_scene.demos._scenery import upload
from pyrofx_scene.demos.range.level import AMBIENT_COLOR, HALF_WIDTH, SUN_COLOR, SUN_DIRECTION, Target

VERTEX = """#version 330 core
in vec3 position, color;
in vec2 uv;
uniform mat4 to_clip;
out vec3 paint;
out vec2 at;
void main() {
    paint = color, at = uv;
    gl_Position = to_clip * vec4(position, 1.0);
}"""
FRAGMENT = """#version 330 core
uniform sampler2D detail, ground;
in vec3 paint;
in vec2 at;
out vec4 pixel;
void main() { pixel = %s; }"""
PLAIN = "vec4(paint, 1.0)"
SOLID = "vec4(paint * 2.0 * texture(detail, at).g, 1.0)"
GROUND = f"vec4(texture(ground, at).rgb * 2.0 * texture(detail, at * {HALF_WIDTH / 3:.1f}).r, 1.0)"
STAIN = "vec4(0.0, 0.0, 0.01, paint.r * (1.0 - smoothstep(0.0, 1.0, dot(at, at))))"

GAMMA = 2.2
MAX_SCORCHES = 24
SQUARE = np.array([(-1, -1), (-1, 1), (1, 1), (-1, -1), (1, 1), (1, -1)], float)


class Layer:
    """Triangles that share a shader."""

    def __init__(self, pixel: str) -> None:
        self._program = ShaderProgram(Shader(VERTEX, "vertex"), Shader(FRAGMENT % pixel, "fragment"))
        if "ground" in self._program.uniforms:
            self._program["ground"] = 1
        self._batch = Batch()

    def add(self, position: ArrayLike, color: ArrayLike, uv: ArrayLike) -> Any:
        """Add triangles, and return their vertex list."""
        corners = np.reshape(position, (-1, 3))
        arrays = {"position": corners, "color": np.broadcast_to(color, corners.shape), "uv": uv}
        data: dict[str, Any] = {name: ("f", np.ravel(arrays[name]).tolist()) for name in self._program.attributes}
        return self._program.vertex_list(len(corners), gl.GL_TRIANGLES, batch=self._batch, **data)

    def draw(self, to_clip: Mat4) -> None:
        """Draw them all."""
        self._program["to_clip"] = to_clip
        self._batch.draw()


class World:
    """The level, the sky and the launcher."""

    def __init__(self, fixtures: list[trimesh.Trimesh]) -> None:
        self._launcher, self._solids, self._sky = Layer(PLAIN), Layer(SOLID), Layer(SOLID)
        self._ground, self._stains = Layer(GROUND), Layer(STAIN)
        fixed = props.joined(fixtures)
        self._textures = upload(_detail(), gl.GL_LINEAR_MIPMAP_NEAREST), upload(_ground(fixed), gl.GL_LINEAR)
        self._solids.add(*_lit(fixed))
        self._launcher.add(*_lit(_launcher()))
        self._sky.add(*_sky())
        self._ground.add(np.insert(HALF_WIDTH * SQUARE, 1, 0, axis=1), 1, (SQUARE + 1) / 2)
        self._targets: dict[Target, list[Any]] = {}
        self._scorches: deque[Any] = deque()

    def restock(self, targets: list[Target]) -> None:
        """Show these targets, on clean ground."""
        for target in list(self._targets):
            self.remove(target)
        while self._scorches:
            self._scorches.pop().delete()
        for target in targets:
            corners, color, uv = _lit(target.mesh)
            foot = target.position - SUN_DIRECTION * (target.center.y / SUN_DIRECTION.y) * 0.6
            body = self._solids.add(corners + target.position, color, uv)
            self._targets[target] = [body, self._stain(foot, (1.5, 0.8), 0.45)]

    def remove(self, target: Target) -> None:
        """Stop showing a target."""
        for triangles in self._targets.pop(target):
            triangles.delete()

    def scorch(self, blast: Vec3) -> None:
        """Blacken the ground under a blast that is near it."""
        if blast.y < 1.5:
            self._scorches.append(self._stain(blast, (1.7, 1.7), 0.6))
        if len(self._scorches) > MAX_SCORCHES:
            self._scorches.popleft().delete()

    def draw(self, view: Mat4, projection: Mat4, recoil: float) -> None:
        """Fill colour and depth, nearest things first."""
        self._textures[1].bind(1)
        self._textures[0].bind(0)
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_CULL_FACE)
        self._launcher.draw(projection @ Mat4.from_translation(Vec3(0.3, -0.26, -0.32 + 0.12 * recoil**3)))
        for layer in self._solids, self._ground:
            layer.draw(projection @ view)
        gl.glDepthMask(False)  # the sky must leave the depth at the far plane
        self._sky.draw(projection @ view)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        self._stains.draw(projection @ view)
        gl.glDisable(gl.GL_BLEND)
        gl.glDepthMask(True)
        gl.glDisable(gl.GL_CULL_FACE)

    def _stain(self, center: Vec3, size: tuple[float, float], strength: float) -> Any:
        return self._stains.add(np.insert(SQUARE * size + (center.x, center.z), 1, 0.01, axis=1), strength, SQUARE)


def _daylight(sunlit: NDArray[np.float64], open_sky: NDArray[np.float64]) -> NDArray[np.float64]:
    """What a white surface shows, given its shares of the sun and the sky."""
    light = sunlit[..., None] * np.power(SUN_COLOR, GAMMA) + open_sky[..., None] * np.power(AMBIENT_COLOR, GAMMA)
    return np.asarray(light ** (1 / GAMMA))


def _lit(mesh: trimesh.Trimesh) -> tuple[NDArray[np.float64], ...]:
    """Corners, colours and texture coordinates, lit as pyrofx_scene lights the pieces of a shattered crate."""
    corners, normals, colors = props.corners(mesh)
    light = _daylight(np.maximum(normals @ SUN_DIRECTION, 0), 0.8 + 0.2 * normals[:, 1])
    x, y, z = corners.T
    return corners, colors * light, 0.15 * np.where(abs(normals[:, 1]) > 0.7, (x, z), (x + z, 0.5 * y)).T


def _detail() -> NDArray[np.float64]:
    """Two by two concrete slabs in red, and grime in green."""
    _, blotches, grain = np.moveaxis(props.noise() - 0.5, 2, 0)
    slabs = 0.5 + 0.1 * blotches + 0.12 * grain
    slabs[::128] *= 0.7
    slabs[:, ::128] *= 0.7
    return np.dstack([slabs, 0.5 + 0.16 * blotches])


def _ground(fixed: trimesh.Trimesh, size: int = 768) -> NDArray[np.float64]:
    sunlit, open_sky = np.moveaxis(props.ground_light(fixed, SUN_DIRECTION, HALF_WIDTH, size), 2, 0)
    albedo = (0.56 + 0.2 * props.noise(size)[..., 1:2]) * (1, 0.98, 0.95)
    z, x = abs(np.mgrid[-1 : 1 : size * 1j, -1 : 1 : size * 1j] * HALF_WIDTH - np.reshape((4, 0), (2, 1, 1)))
    albedo[(z < 0.1) & (x < 15) & (x % 2 > 0.5)] = (0.9, 0.72, 0.25)  # the firing line
    return albedo * _daylight(sunlit * SUN_DIRECTION.y, 0.3 + 0.7 * open_sky)


def _sky() -> tuple[NDArray[np.float64], ...]:
    dome = trimesh.creation.uv_sphere(1, (24, 8))
    ways = dome.triangles[dome.triangles_center[:, 2] > -0.1][:, ::-1, [1, 2, 0]].reshape(-1, 3)
    height, sunward = np.maximum(ways[:, 1:2], 0), (0.5 + 0.5 * ways @ SUN_DIRECTION)[:, None]
    horizon = (0.55, 0.55, 0.62) + sunward**2 * (0.5, 0.12, -0.25)
    color = horizon + (1 - np.exp(-4 * height)) * ((0.1, 0.19, 0.36) - horizon)
    return 200 * ways, color, ways[:, ::2] / (height + 0.35) * 0.09


def _launcher() -> trimesh.Trimesh:
    """Along -z, for the corner of the view."""
    outline = [(0, 0), (0.042, 0), (0.042, 0.2), (0.05, 0.2), (0.05, 0.24), (0.042, 0.24), (0.042, 0.4), (0.056, 0.46)]
    tube = trimesh.creation.revolve([*outline, (0, 0.46)], sections=12)
    ringed = abs(tube.triangles_center[:, 2:] - 0.22) < 0.03
    tube = props.placed(props.painted(tube, np.where(ringed, props.YELLOW, props.GREEN)), (0, 0, 0), 180)
    return props.joined([tube, props.box((0.008, 0.035, 0.03), (0, 0.04, -0.36), props.STEEL)])
