"""The `Shockwave` component."""

from dataclasses import KW_ONLY
from typing import Annotated

from pyrofx_scene.effects.color import ColorLike
from pyrofx_scene.effects.component import Component, Profile
from pyrofx_scene.effects.params import Flag, Number, Paint

DUST_PUFFS = 56


class Shockwave(Component):
    """An expanding ring of dust and glow, with a pressure front that bends the picture behind it."""

    _: KW_ONLY
    radius: Annotated[float, Number(0.001, 1000, "units", "How far the ring travels.")] = 4.0
    duration: Annotated[float, Number(0.01, 600, "s", "Time until it is gone.")] = 0.9
    width: Annotated[float, Number(0.02, 1, "radii", "Width of the ring.")] = 0.25
    on_ground: Annotated[bool, Flag("Lies on the game's geometry; otherwise it hangs in the effect's level plane.")] = (
        True
    )
    color: Annotated[ColorLike, Paint("Colour of the glow.", fiery=True)] = "#ffa550"
    intensity: Annotated[float, Number(0, 10, "factor", "Brightness of the glow.")] = 1.0
    dust: Annotated[float, Number(0, 1, "fraction", "How much the dust that it raises from the ground hides.")] = 0.6
    dust_color: Annotated[ColorLike, Paint("Colour of the dust in white light.")] = "#a39682"
    distortion: Annotated[float, Number(0, 5, "factor", "How much it bends the picture.")] = 1.0

    def profile(self) -> Profile:
        return Profile(
            self.duration, 1.25 * self.radius, linger=0.2, fill=0.03, vertices=4 * DUST_PUFFS, variant=self.on_ground
        )
