"""`FlamePass`: full-screen fire with sparks and smoke."""

import math
from annotationlib import get_annotations
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Self

from pyrofx_scene.effects.color import Gradient, GradientLike, gradient_texels
from pyrofx_scene.effects.flame import FLAME
from pyrofx_scene.effects.params import Choice, Flag, Number, Param, Ramp
from pyrofx_scene.errors import ArgumentTypeError, unknown_name
from pyrofx_scene.passes.screen_pass import Paint, ScreenPass

if TYPE_CHECKING:
    from pyrofx_scene.gpu.guest import Guest
    from pyrofx_scene.gpu.pen import Pen

# Tiles a second, across and up, for each read of the noise in shaders/flame/screen.frag. No two keep step.
_NOISE_RATES = ((0.021, 0.31), (-0.017, 0.235), (0.013, 0.37), (-0.041, 0.83), (0.007, 0.085), (-0.011, 0.21))
# Repeats a second of each grid of sparks, and turns a second of the slowest circling: see shaders/flame/sparks.glsl.
_SPARK_RATES = (2.9 / 256, 3.7 / 256, 0.11)


@dataclass(eq=False)
class FlamePass(ScreenPass):
    """Fire that rises from the bottom of the viewport. Every parameter is also an attribute that can be changed.

    Lengths are in heights of the viewport, so the picture is the same at any resolution, and a wider one shows more.
    """

    shape: Annotated[str, Choice(("wall", "flame"), "Fire across the whole width, or one flame.")] = "wall"
    _: KW_ONLY
    height: Annotated[float, Number(0, 4, "viewport heights", "Height of the tongues; 0 puts it out.")] = 0.7
    width: Annotated[float, Number(0.01, 4, "viewport heights", "Width of the single flame.")] = 0.4
    speed: Annotated[float, Number(0, 10, "factor", "How quickly it rises.")] = 1.0
    frequency: Annotated[float, Number(0.1, 4, "factor", "Fineness of the tongues.")] = 1.0
    distortion: Annotated[float, Number(0, 2, "factor", "How far the tongues are bent from side to side.")] = 1.0
    bend: Annotated[float, Number(-4, 4, "viewport heights", "How far right the flow has moved at the top.")] = 0.0
    sparks: Annotated[float, Number(0, 1, "fraction", "Share of the grid's cells that hold a spark.")] = 0.5
    smoke: Annotated[float, Number(0, 1, "fraction", "Thickness of the smoke.")] = 0.6
    gradient: Annotated[GradientLike, Ramp("Colour, from the core to the tips.")] = FLAME
    grid: Annotated[bool, Flag("Show the grid of the nearest sparks.")] = False
    opaque: Annotated[bool, Flag("Draw on black, rather than over the picture that is there.")] = True

    def __new__(cls, *_: Any, **settings: Any) -> Self:
        for name in settings:
            _param(name)
        return super().__new__(cls)

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_"):
            value = _param(name).check(f"FlamePass.{name}", value)
        super().__setattr__(name, value)

    def _prepare(self, gpu: Guest) -> Paint:
        from pyrofx_scene.gpu.pen import Blend
        from pyrofx_scene.gpu.resources import Texture
        from pyrofx_scene.render.library import Library

        library = Library(gpu)
        shown = None

        def paint(pen: Pen, time: float) -> None:
            nonlocal shown
            if shown is not self.gradient:
                library.textures["colors"] = Texture.from_array(pen.gpu, gradient_texels(Gradient(self.gradient))[None])
                shown = self.gradient
            pen.into_host(Blend.REPLACE if self.opaque else Blend.OVER)
            defines = [name for name, on in (("WALL", self.shape == "wall"), ("GRID", self.grid)) if on]
            library.fill(pen, "flame/screen.frag", *defines, **self._uniforms(time, *pen.gpu.surface.viewport[2:]))

        return paint

    def _uniforms(self, time: float, columns: int, rows: int) -> dict[str, Any]:
        # Everything that moves repeats, so it is wrapped here, in double precision, and is exact at any time.
        time *= self.speed
        height, colors = max(self.height, 1e-4), gradient_texels(Gradient(self.gradient))
        return {
            "view": (columns / rows, 1 / rows, self.bend, self.opaque),
            "shape": (1 / height, 2 / self.width, self.frequency, self.distortion),
            "amounts": (self.sparks, self.smoke, -math.expm1(-20 * self.height)),
            "ember": colors[-len(colors) // 5, :3].tolist(),
            "hot_spark": colors[len(colors) // 5, :3].tolist(),
            "scroll": [time * self.frequency * rate % 1 for rates in _NOISE_RATES for rate in rates],
            "spark_phases": [time * rate % 1 for rate in _SPARK_RATES],
        }


@cache
def _param(name: str) -> Param:
    hints = get_annotations(FlamePass)
    params: dict[str, Param] = {key: hint.__metadata__[0] for key, hint in hints.items() if key != "_"}
    if name not in params:
        raise ArgumentTypeError(unknown_name("FlamePass parameter", name, params))
    return params[name]
