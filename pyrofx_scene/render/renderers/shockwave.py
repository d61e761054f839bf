"""Draws `Shockwave`. Its variant says whether it lies on the ground."""

from pyrofx_scene.effects.shockwave import Shockwave
from pyrofx_scene.render.registry import Draw, Stage, register

register(
    Shockwave,
    Draw(Stage.SOFT, "shockwave/ring.vert", "shockwave/ground.frag", variants=(True,)),
    Draw(Stage.HAZE, "shockwave/ring.vert", "shockwave/haze.frag", variants=(True,), defines=("ON_GROUND",)),
    Draw(Stage.SOFT, "shockwave/ring.vert", "shockwave/air.frag", variants=(False,)),
    Draw(Stage.HAZE, "shockwave/ring.vert", "shockwave/haze.frag", variants=(False,)),
)
