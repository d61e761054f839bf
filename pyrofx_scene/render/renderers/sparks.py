"""Draws `Sparks`."""

from pyrofx_scene.effects.sparks import Sparks
from pyrofx_scene.render.registry import Draw, Shape, Stage, register


def _triangles(slots: int, level: int) -> list[Shape]:
    return [Shape(3 * slots)]


register(Sparks, Draw(Stage.GLOW, "sparks/streak.vert", "sparks/streak.frag", _triangles))
