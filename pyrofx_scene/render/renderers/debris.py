"""Draws `Debris`."""

import numpy as np

from pyrofx_scene.effects.debris import TRAIL_PUFFS, Debris, DebrisSlots
from pyrofx_scene.render.icosphere import icosphere
from pyrofx_scene.render.registry import Draw, Shape, Stage, quads, register


def _chunks(slots: DebrisSlots, level: int) -> list[Shape]:
    """Icosahedra, which the vertex shader knocks out of shape. Each corner carries its chunk's number."""
    points, faces, _ = icosphere(0)
    numbers = np.arange(slots.chunks)
    corners = np.column_stack([np.tile(points, (slots.chunks, 1)), numbers.repeat(len(points))])
    return [Shape(len(corners), [corners], faces + len(points) * numbers[:, None, None])]


def _trails(slots: DebrisSlots, level: int) -> list[Shape]:
    return [quads(TRAIL_PUFFS * slots.trails)] if slots.trails else []


register(
    Debris,
    Draw(Stage.SOLID, "debris/chunk.vert", "debris/chunk.frag", _chunks, cull_back_faces=True),
    Draw(Stage.SOFT, "debris/trail.vert", "lib/puff.frag", _trails, defines=[f"PUFFS {TRAIL_PUFFS}"]),
)
