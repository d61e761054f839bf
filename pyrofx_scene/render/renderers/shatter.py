"""Draws `Shatter`."""

import numpy as np

from pyrofx_scene.effects.fracture import Fracture
from pyrofx_scene.effects.shatter import INTACT_TIME, Shatter
from pyrofx_scene.render.registry import Draw, Shape, Stage, register


def _shards(fracture: Fracture, level: int) -> list[Shape]:
    shapes, whole = [], ([*fracture.middle, fracture.radius], [*fracture.half_size, fracture.cell])
    for (*attributes, faces), texture in zip(fracture.shards, fracture.textures, strict=True):
        vertices = len(attributes[0])
        attributes += [np.broadcast_to(numbers, (vertices, 4)) for numbers in whole]
        shapes.append(Shape(vertices, attributes, faces, texture))
    return shapes


register(
    Shatter,
    Draw(Stage.SOLID, "shatter/shard.vert", "shatter/shard.frag", _shards, defines=[f"INTACT_TIME {INTACT_TIME}"]),
)
