"""Draws `Shatter`."""

import numpy as np

from pyrofx_scene.effects.fracture import Fracture
from pyrofx_scene.effects.shatter import INTACT_TIME, Shatter
from pyrofx_scene.render.registry import Draw, Shape, Stage, register


def _shards(fracture: Fracture, level: int) -> list[Shape]:
    shapes = []
    for (*attributes, faces), texture in zip(fracture.shards, fracture.textures, strict=True):
        vertices = len(attributes[0])
        sizes = np.broadcast_to([fracture.radius, fracture.cell], (vertices, 2))
        shapes.append(Shape(vertices, [*attributes, sizes], faces, texture))
    return shapes


register(
    Shatter,
    Draw(Stage.SOLID, "shatter/shard.vert", "shatter/shard.frag", _shards, defines=[f"INTACT_TIME {INTACT_TIME}"]),
)
