"""Draws `Flame`."""

from pyrofx_scene.effects.flame import Flame
from pyrofx_scene.render.registry import Draw, Stage, register

register(
    Flame,
    Draw(Stage.SOFT, "flame/body.vert", "flame/body.frag"),
    Draw(Stage.HAZE, "flame/shimmer.vert", "flame/shimmer.frag", variants=[True]),
)
