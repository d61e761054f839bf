"""A sky, a concrete yard and its props, by day, at dusk and at night. It stands in for a game's own world.

    scenery = Scenery(scene, "dusk")   # also sets the scene's sun and ambient to match
    scenery.draw(view, projection)     # after clearing, before scene.draw

The ground is at y = 0, and is clear within 5 units of the origin. The props look best from +z.
"""

from typing import Any, NamedTuple

import numpy as np
import pyglet
import trimesh
from numpy.typing import NDArray
from PIL import ImageColor
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.math import Mat4, Vec3

import pyrofx_scene as fx
from pyrofx_scene.demos import _props as props


class Lighting(NamedTuple):
    """A time of day."""

    sun_direction: tuple[float, float, float]
    sun: str
    ambient: str
    zenith: str
    horizon: str
    cloud: str
    glow: str
    stars: float


TIMES = {
    "day": Lighting((-0.55, 0.7, 0.45), "#fff0d8", "#8494b0", "#3f7cc8", "#c4d6e6", "#ffffff", "#fff8e8", 0),
    "dusk": Lighting((-0.86, 0.3, -0.4), "#c8945e", "#4a5a74", "#122448", "#667894", "#404a68", "#f09038", 0.1),
    "night": Lighting((-0.5, 0.6, 0.35), "#404e70", "#262d44", "#04060f", "#182036", "#1c2338", "#222c48", 0.5),
}
REACH = 32  # of the ground's baked shadows

COMMON = """#version 330 core
uniform vec3 eye, sun_direction, sun, ambient, horizon, glow;
uniform sampler2D noise;
vec3 haze(vec3 ray) {
    float sunward = 0.5 + 0.5 * dot(ray, sun_direction);
    return mix(horizon, glow, pow(max(sunward, 0.0), 7.0));
}
vec4 shown(vec3 light) {  // with a little noise against banding
    float dither = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
    return vec4(pow(light, vec3(1.0 / 2.2)) + dither / 255.0, 1.0);
}
vec4 fogged(vec3 light, vec3 at) {
    float distance = length(at - eye), fog = smoothstep(12.0, 150.0, length(at.xz));
    return shown(mix(light, 0.8 * haze((at - eye) / distance), fog * (2.0 - fog)));
}
out vec4 pixel;
"""
SKY_VERTEX = """#version 330 core
in vec2 position;
uniform mat4 to_ray;
out vec3 ray;
void main() {
    ray = (to_ray * vec4(position, 0.0, 1.0)).xyz;
    gl_Position = vec4(position, 1.0, 1.0);
}"""
SKY = """
uniform vec3 zenith, cloud;
uniform float stars;
in vec3 ray;
void main() {
    vec3 way = normalize(ray), low = haze(way);
    float height = max(way.y, 0.0);
    vec3 light = mix(zenith, low, exp(-7.0 * height));

    vec3 cell = floor(way * 130.0), chance = fract(sin(cell * 12.99 + cell.yzx * 78.23 + cell.zxy * 37.72) * 4375.85);
    float star = max(1.0 - 3.0 * length(fract(way * 130.0) - 0.5), 0.0) * step(0.9, chance.x) * chance.y;
    light += stars * star * star * min(5.0 * height, 1.0);

    float cover = smoothstep(0.5, 0.85, texture(noise, way.xz / (height + 0.14) * vec2(0.05, 0.1)).r);
    light = mix(light, cloud + 0.7 * max(low - horizon, 0.0), 0.8 * cover * smoothstep(0.02, 0.15, height));

    vec2 around = way.xz / max(length(way.xz), 1e-4);
    float far_hills = 0.13 * textureLod(noise, 0.2 * around, 0.0).r - 0.01;
    float near_hills = 0.08 * textureLod(noise, 0.13 * around + 0.5, 0.0).r - 0.015;
    float edge = fwidth(way.y), mist = exp(-45.0 * height);
    light = mix(light, mix(0.55 * low + 0.2 * zenith, 0.8 * low, mist), clamp((far_hills - way.y) / edge, 0.0, 1.0));
    light = mix(light, mix(0.25 * low + 0.1 * zenith, 0.8 * low, mist), clamp((near_hills - way.y) / edge, 0.0, 1.0));
    pixel = shown(light);
}"""
SOLID_VERTEX = """#version 330 core
in vec3 position, normal, color;
uniform mat4 to_clip;
out vec3 at, facing, paint;
void main() {
    at = position, facing = normal, paint = pow(color, vec3(2.2));
    gl_Position = to_clip * vec4(position, 1.0);
}"""
PROPS = """
in vec3 at, facing, paint;
void main() {
    vec3 grime = texture(noise, 0.22 * (abs(facing.y) > 0.7 ? at.xz : vec2(at.x + at.z, 0.45 * at.y))).rgb;
    vec3 albedo = paint * (0.45 + 0.7 * grime.g + 0.3 * grime.b);
    float open = (0.85 + 0.25 * facing.y + 0.12 * facing.z) * (0.55 + 0.45 * smoothstep(0.0, 1.0, at.y));
    pixel = fogged(albedo * (sun * max(dot(facing, sun_direction), 0.0) + 1.3 * ambient * open), at);
}"""
GROUND = f"""
uniform sampler2D shadows;
in vec3 at, facing, paint;
void main() {{
    vec3 broad = texture(noise, 0.031 * at.xz).rgb, fine = texture(noise, 0.29 * at.xz).rgb;
    vec2 slab = at.xz / 3.0 + 0.5, width = fwidth(slab);
    vec2 joint = clamp((abs(fract(slab) - 0.5) - 0.494) / width + 0.5, 0.0, 1.0) * min(0.012 / width, 1.0);
    float tone = 0.9 + 0.2 * fract(sin(dot(floor(slab), vec2(12.99, 78.23))) * 437.585);
    vec3 concrete = paint * tone * (1.0 - 0.6 * max(joint.x, joint.y)) * (0.6 + 0.8 * broad.g);
    vec3 earth = mix(vec3(0.26, 0.19, 0.11), vec3(0.12, 0.13, 0.055), smoothstep(0.35, 0.7, broad.g));
    float outside = smoothstep(-1.0, 1.0, max(abs(at.x), abs(at.z)) - 15.0 + 9.0 * (broad.g - 0.5) + 4.0 * fine.g);
    vec3 albedo = mix(concrete, earth, outside) * (0.62 + 0.36 * fine.g + 0.4 * fine.b);
    vec2 grid = at.xz / {REACH:.1f};
    vec2 open = max(texture(shadows, 0.5 + 0.5 * grid).rg, smoothstep(0.9, 1.0, max(abs(grid.x), abs(grid.y))));
    vec3 light = sun * dot(facing, sun_direction) * open.r + 1.3 * ambient * open.g;
    pixel = fogged(albedo * light, at);
}}"""


def yard() -> trimesh.Trimesh:
    """The props, around an empty middle."""
    crate, barrel, put = props.crate(), props.barrel, props.placed
    return props.joined(
        [
            put(props.wall(8), (0, 0, -12)),
            put(props.wall(4), (-12, 0, -6), 90),
            put(props.wall(3), (12, 0, -7.5), 90),
            put(props.tower(), (-9.5, 0, -14.5)),
            put(props.container(props.BLUE), (7.2, 0, -8.6), -14),
            put(props.container(props.RED), (7.6, 2.5, -8.8), -6),
            put(props.container(props.GREEN), (-8.2, 0, -7), 38),
            *(put(crate, at, turn) for at, turn in [((5.4, 0, -2.4), 10), ((6.6, 0, -2.1), -8), ((6, 1, -2.3), 28)]),
            *(put(crate, at, turn) for at, turn in [((-2.4, 0, -9.6), 4), ((-1.2, 0, -9.9), -14), ((-6.4, 0, 2), 30)]),
            put(props.crate(0.6), (5.9, 0, -0.9), 40),
            *(put(barrel(), at) for at in [(-5.2, 0, -2.4), (-5.9, 0, -2.1), (-5.7, 0, -2.95), (2.6, 0, -8.4)]),
            *(put(barrel(props.BLUE), at) for at in [(-6.5, 0, -1.4), (1.9, 0, -8.8), (7.4, 0, 2.2)]),
            put(props.barrier(), (5.4, 0, 3.8), 38),
            put(props.barrier(), (-4.6, 0, 4.4), -24),
        ]
    )


def upload(values: NDArray[np.float64], shrinking: int = gl.GL_LINEAR_MIPMAP_LINEAR) -> pyglet.image.Texture:
    """A repeating, mipmapped texture of rows of two or three channels from 0 to 1."""
    height, width, channels = values.shape
    pixels = (np.clip(values, 0, 1) * 255 + 0.5).astype(np.uint8).tobytes()
    texture = pyglet.image.ImageData(width, height, "RGB"[:channels], pixels).get_texture()
    gl.glBindTexture(texture.target, texture.id)
    gl.glGenerateMipmap(texture.target)
    gl.glTexParameteri(texture.target, gl.GL_TEXTURE_MIN_FILTER, shrinking)
    return texture


class Scenery:
    """Draws the yard. It needs a current GL context.

    Args:
        scene: Its sun and ambient are set to match.
        time: "day", "dusk" or "night". The attribute can be changed later.
        with_props: False leaves the ground bare.
    """

    def __init__(self, scene: fx.Scene, time: str = "dusk", *, with_props: bool = True) -> None:
        self._scene = scene
        self._props = yard() if with_props else None
        self._noise = upload(props.noise())
        self._shadows: dict[str, pyglet.image.Texture] = {}
        ground = props.box((320, 1, 320), (0, -1, 0), (150, 146, 140))
        ground.update_faces(ground.face_normals[:, 1] > 0.5)
        self._parts: list[tuple[ShaderProgram, Any]] = []
        if self._props is not None:
            self._add(SOLID_VERTEX, PROPS, *props.corners(self._props))
        self._add(SOLID_VERTEX, GROUND, *props.corners(ground))
        self._add(SKY_VERTEX, SKY, np.array([(-1, -1), (3, -1), (-1, 3)]))
        self.time = time

    @property
    def time(self) -> str:
        """The time of day."""
        return self._time

    @time.setter
    def time(self, value: str) -> None:
        light, scene = TIMES[value], self._scene
        self._time = value
        scene.sun_direction, scene.sun_color, scene.ambient_color = light.sun_direction, light.sun, light.ambient
        if value not in self._shadows:
            bare = np.ones((2, 2, 2))
            mesh = self._props
            self._shadows[value] = upload(
                bare if mesh is None else props.ground_light(mesh, light.sun_direction, REACH)
            )
        colors = {name: _linear(color) for name, color in light._asdict().items() if isinstance(color, str)}
        self._set(**colors, sun_direction=scene.sun_direction, stars=light.stars, noise=0, shadows=1)

    def advance(self) -> None:
        """Go on to the next time of day."""
        names = list(TIMES)
        self.time = names[(names.index(self._time) + 1) % len(names)]

    def draw(self, view: Mat4, projection: Mat4) -> None:
        """Fill the colour and depth of a cleared framebuffer, through a perspective camera."""
        eye = Vec3(*(~view)[12:15])
        self._set(eye=eye, to_clip=projection @ view, to_ray=~(projection @ view @ Mat4.from_translation(eye)))
        self._shadows[self._time].bind(1)
        self._noise.bind(0)
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glDepthFunc(gl.GL_LEQUAL)  # the sky is on the far plane
        for program, triangles in self._parts:
            with program:
                triangles.draw(gl.GL_TRIANGLES)
        gl.glDepthFunc(gl.GL_LESS)
        gl.glDisable(gl.GL_CULL_FACE)

    def draw_through(self, camera: fx.OrbitCamera, window: pyglet.window.BaseWindow) -> None:
        """Clear the window and draw, with the camera kept above the ground and shaken by the scene's blasts."""
        camera.pitch, camera.distance = max(camera.pitch, 0), min(max(camera.distance, 3), 60)
        camera.apply(window)
        window.view @= Mat4.from_translation(self._scene.shake(camera.position))
        window.clear()
        self.draw(window.view, window.projection)

    def _add(self, vertex: str, fragment: str, *arrays: NDArray[np.float64]) -> None:
        names = ("position", "normal", "color")
        data: dict[str, Any] = {name: ("f", array.ravel().tolist()) for name, array in zip(names, arrays, strict=False)}
        program = ShaderProgram(Shader(vertex, "vertex"), Shader(COMMON + fragment, "fragment"))
        self._parts.append((program, program.vertex_list(len(arrays[0]), gl.GL_TRIANGLES, **data)))

    def _set(self, **uniforms: Any) -> None:
        for program, _ in self._parts:
            for name in uniforms.keys() & program.uniforms.keys():
                program[name] = uniforms[name]


def _linear(color: str) -> tuple[float, ...]:
    return tuple((channel / 255) ** 2.2 for channel in ImageColor.getrgb(color))
