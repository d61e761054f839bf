"""Draws `Sparks`: as points while they are short on the screen, and otherwise as triangles."""

from pyrofx_scene.effects.sparks import Sparks
from pyrofx_scene.render.registry import Draw, Shape, Stage, register


def _points(slots: int, level: int) -> list[Shape]:
    return [] if level else [Shape(slots, points=True)]


def _triangles(slots: int, level: int) -> list[Shape]:
    return [Shape(3 * slots)] if level else []


register(
    Sparks,
    Draw(Stage.GLOW, "sparks/point.vert", "sparks/streak.frag", _points, defines=["POINT"]),
    Draw(Stage.GLOW, "sparks/triangle.vert", "sparks/streak.frag", _triangles),
)
