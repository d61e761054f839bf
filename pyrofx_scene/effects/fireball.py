"""The `Fireball` component."""

from dataclasses import KW_ONLY
from typing import Annotated

from pyrofx_scene.effects.color import ColorLike, GradientLike
from pyrofx_scene.effects.component import Component, Profile
from pyrofx_scene.effects.params import Number, Paint, Ramp

FIRE = ((0, "#fff6d8"), (0.14, "#ffd45a"), (0.36, "#ff8a1c"), (0.6, "#d8380a"), (0.82, "#561204"), (1, "#060403"))
FINEST_LEVEL = 5


class Fireball(Component):
    """A noise-displaced sphere of fire that turns to smoke and erodes away. Cheap enough for thousands."""

    _: KW_ONLY
    radius: Annotated[float, Number(0.001, 1000, "units", "Radius once it has grown.")] = 1.0
    duration: Annotated[float, Number(0.01, 600, "s", "Time until the last smoke is gone.")] = 1.8
    turbulence: Annotated[float, Number(0, 2, "factor", "Height of the billows.")] = 1.0
    frequency: Annotated[float, Number(0.25, 4, "factor", "Fineness of the billows.")] = 1.0
    rise: Annotated[float, Number(0, 10, "radii", "How far it climbs in its life.")] = 0.7
    burn: Annotated[float, Number(0, 1, "fraction", "Share of its life in which it shows fire.")] = 0.55
    intensity: Annotated[float, Number(0, 10, "factor", "Brightness of the fire.")] = 1.0
    blur: Annotated[float, Number(0, 3, "factor", "How much it softens as it turns to smoke.")] = 1.0
    gradient: Annotated[GradientLike, Ramp("Colour of the fire, from hottest to burnt out.")] = FIRE
    smoke_color: Annotated[ColorLike, Paint("Colour of the smoke in white light.")] = "#4a4542"

    def profile(self) -> Profile:
        climb = self.rise * self.radius / 2
        return Profile(
            self.duration,
            self.radius * (1.0 + 0.6 * self.turbulence) + climb,
            lift=climb,
            drift=self.duration / 2,
            fill=0.04,
            detonates=True,
            vertices=1000,
            detail_levels=FINEST_LEVEL,
            detail_scale=self.radius * self.frequency**0.5 / 28,
        )
