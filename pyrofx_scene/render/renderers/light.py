"""Draws `Light`."""

from pyrofx_scene.effects.light import Light
from pyrofx_scene.render.registry import Draw, Stage, register

register(
    Light,
    Draw(Stage.LIGHT, "light/surface.vert", "light/surface.frag"),
    Draw(Stage.SOFT, "light/glare.vert", "light/glare.frag", variants=(True,), hides=False),
)
