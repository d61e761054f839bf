"""The `RaymarchPass` show."""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from pyglet.math import Vec3

from pyrofx_scene import checks
from pyrofx_scene.effects.plan import Plan
from pyrofx_scene.effects.volume_blast import SHAPES, VolumeBlast
from pyrofx_scene.passes.screen_pass import Paint, ScreenPass
from pyrofx_scene.render.registry import Draw, Stage, quads

if TYPE_CHECKING:
    from pyrofx_scene.gpu.guest import Guest
    from pyrofx_scene.gpu.pen import Pen

LOOP_SECONDS = 5.0
_EMBERS = 70


class _Staging(NamedTuple):
    radius: float
    divisor: int
    """The blast is marched at the viewport's size divided by this."""
    camera_rise: float
    """How far the camera's target climbs in one loop."""
    haste: float
    """How many times faster than the loop the flash, the shockwave and the embers play."""
    fire_out: tuple[float, float]
    """The part of the loop over which the light on the ground dies."""


_STAGINGS = {"mushroom": _Staging(1.25, 2, 1.7, 3.0, (-0.4, 0.6)), "shell": _Staging(2.5, 3, 0.5, 1.0, (0.8, 1.0))}


class RaymarchPass(ScreenPass):
    """A `VolumeBlast` with its own sky, ground, shockwave, embers and orbiting camera, anew every five seconds.

    Args:
        shape: "mushroom" or "shell".
    """

    def __init__(self, shape: str = "mushroom") -> None:
        self._shape = checks.choice("shape", shape, SHAPES)

    @property
    def shape(self) -> str:
        """Which blast it shows."""
        return self._shape

    def _prepare(self, gpu: Guest) -> Paint:
        from pyrofx_scene.gpu.pen import Blend
        from pyrofx_scene.gpu.rect import Rect
        from pyrofx_scene.gpu.resources import BufferTexture, Geometry, Target, Texture
        from pyrofx_scene.render.library import Library
        from pyrofx_scene.render.renderers.volume_blast import TEXTURES

        staging, defines = _STAGINGS[self._shape], (self._shape.upper(),)
        library, target = Library(gpu), Target("RGBA16F")
        part = Plan(VolumeBlast(shape=self._shape, radius=staging.radius)).parts[0]
        records = library.textures["part_records"] = BufferTexture(gpu)
        records.buffer.write(np.array(part.record, np.float32).tobytes())
        library.textures["gradients"] = Texture.from_array(gpu, part.gradient[None])

        def painter(vertex: str, fragment: str, count: int) -> Any:
            folder, shape = "raymarch_pass", quads(count)
            draw = Draw(Stage.SOFT, f"{folder}/{vertex}", f"{folder}/{fragment}", defines=defines, textures=TEXTURES)
            program = library.effect_program(gpu, VolumeBlast, draw, Stage.SOFT)
            return program, Geometry(gpu, shape.vertices, indices=shape.indices)

        cloud, quad = painter("cloud.vert", f"{self._shape}.frag", 1)
        embers, streaks = painter("ember.vert", "ember.frag", _EMBERS)

        def paint(pen: Pen, time: float) -> None:
            size = width, height = pen.gpu.surface.viewport[2:]
            grid = Rect(0, 0, *size).reduced(staging.divisor)
            uniforms = _moment(staging, time, width / height)
            target.reserve(pen.gpu, grid.width, grid.height).begin(pen, grid, grid)
            cloud.use(pen, library.textures, texel_angle=1 / grid.height, **uniforms)
            quad.draw(pen)
            library.textures["cloud"] = target.textures[0]
            uniforms["cloud_fit"] = (grid.width / target.width, grid.height / target.height)
            pen.into_host()
            library.fill(pen, "raymarch_pass/stage.frag", *defines, pixel_angle=1 / height, **uniforms)
            pen.into_host(Blend.OVER)
            embers.use(pen, library.textures, viewport_size=size, **uniforms)
            streaks.draw(pen)

        return paint


def _moment(staging: _Staging, time: float, aspect: float) -> dict[str, Any]:
    """The uniforms at a time. It is wrapped here, in float64, so that the show is as smooth after a week."""
    loop, phase = divmod(time / LOOP_SECONDS, 1)
    eye = Vec3(6 * math.cos(time / 4), 2 + math.sin(0.15 * time) / 2, 6 * math.sin(time / 4))
    forward = (Vec3(0, 1 + staging.camera_rise * phase, 0) - eye).normalize()
    right = forward.cross(Vec3(0, 1, 0)).normalize()
    swept = min(staging.haste * phase, 1)
    flash, fire = 0.8 * math.exp(-15 * swept * staging.haste), (1 - 0.6 * phase) * (1 - _ease(*staging.fire_out, phase))
    return {
        "eye": tuple(eye),
        "lens": (*right * (aspect / 2), *right.cross(forward) / 2, *forward),
        "phase": phase,
        "swept": swept,
        "loop": int(loop) % 2**31,
        "strengths": (flash, fire, (1 - swept) * _ease(0, 0.15, swept), 1 - swept),
    }


def _ease(start: float, end: float, value: float) -> float:
    share = min(max((value - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)
