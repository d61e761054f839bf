"""The `Light` component."""

from dataclasses import KW_ONLY
from typing import Annotated

from pyrofx_scene.effects.color import ColorLike
from pyrofx_scene.effects.component import Component, Profile
from pyrofx_scene.effects.params import ENDLESS, Number, Paint


class Light(Component):
    """Lights the game's own geometry from its depth buffer, and gives a detonation its flash."""

    _: KW_ONLY
    color: Annotated[ColorLike, Paint("Colour of the light.", fiery=True)] = "#ffa550"
    intensity: Annotated[float, Number(0, 100, "factor", "Brightness; 1 is about daylight, close by.")] = 2.0
    radius: Annotated[float, Number(0.001, 1000, "units", "Distance at which it has faded to nothing.")] = 6.0
    lift: Annotated[float, Number(-1000, 1000, "units", "Shift along the scene's up, however it is turned.")] = 0.0
    duration: Annotated[float, Number(0.01, 3600, "s", "Time in which it decays; inf is steady.", endless=True)] = 1.0
    flicker: Annotated[float, Number(0, 1, "fraction", "How much it wavers, as a fire does.")] = 0.0
    flicker_rate: Annotated[float, Number(0.1, 30, "1/s", "How quickly it wavers.")] = 5.0
    flash: Annotated[float, Number(0, 10, "factor", "Strength of a brief white-hot start, with glare in the air.")] = (
        0.0
    )
    flash_duration: Annotated[float, Number(0.01, 10, "s", "Time until the flash is gone.")] = 0.2

    def profile(self) -> Profile:
        return Profile(
            max(self.duration, self.flash_duration if self.flash else 0.0),
            self.radius,
            lift=self.lift,
            fill=0.005,
            vertices=4,
            variant=self.flash > 0,
            flashes=self.flash > 0 or self.duration != ENDLESS,
        )
