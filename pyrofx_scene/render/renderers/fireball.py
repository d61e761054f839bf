"""Draws `Fireball`."""

from pyrofx_scene.effects.fireball import Fireball
from pyrofx_scene.render.icosphere import icosphere
from pyrofx_scene.render.registry import Draw, Shape, Stage, register


def _sphere(variant: None, level: int) -> list[Shape]:
    points, faces, parents = icosphere(level + 1)
    return [Shape(len(points), [points, parents], faces)]


register(
    Fireball,
    Draw(Stage.SOFT, "fireball/surface.vert", "fireball/surface.frag", _sphere, cull_back_faces=True),
    Draw(Stage.SOFT, "fireball/inside.vert", "fireball/inside.frag"),
)
