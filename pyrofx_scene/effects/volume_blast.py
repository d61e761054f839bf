"""The `VolumeBlast` component."""

import math
from dataclasses import KW_ONLY
from typing import Annotated

from pyrofx_scene.effects.color import ColorLike, GradientLike
from pyrofx_scene.effects.component import Component, Profile
from pyrofx_scene.effects.params import Choice, Number, Paint, Ramp

SHAPES = ("mushroom", "shell")
EIGHT_STOP_FIRE = (
    (0, "#fffff9"),
    (0.15, "#fff9cb"),
    (0.32, "#ffe76c"),
    (0.52, "#ffbc27"),
    (0.67, "#f36c00"),
    (0.82, "#bc3f00"),
    (0.93, "#6c503f"),
    (1, "#272730"),
)
# shaders/volume_blast/blast.vert ends the shadow this many radii farther from the detonation than the cap climbs.
_SHADOW_REACH = 2.8


class VolumeBlast(Component):
    """A raymarched explosion: fire in the creases of sun-lit soot, from a compact ball to a mushroom cloud.

    For an airburst, set `stem` and `skirt` to 0, and lower `rise` and `roll`.
    """

    _: KW_ONLY
    shape: Annotated[str, Choice(SHAPES, "A billowing, sun-lit cloud, or a glowing shell of thin gas.")] = "mushroom"
    radius: Annotated[float, Number(0.001, 1000, "units", "Radius of the fireball once it has grown.")] = 1.0
    duration: Annotated[float, Number(0.01, 600, "s", "Time until the last wisp is gone.")] = 5.0
    rise: Annotated[float, Number(0, 6, "radii", "How far a mushroom's cap climbs in its life.")] = 2.8
    roll: Annotated[float, Number(0, 1, "fraction", "How far a mushroom's ball opens into a rolling cap.")] = 1.0
    stem: Annotated[float, Number(0, 2, "factor", "Width of the column under a mushroom's cap.")] = 1.0
    skirt: Annotated[float, Number(0, 2, "factor", "Reach of the dust around a mushroom's foot.")] = 1.0
    jets: Annotated[float, Number(0, 2, "factor", "Length of the jets that a mushroom's ball throws out.")] = 1.0
    turbulence: Annotated[float, Number(0, 2, "factor", "Height of the billows.")] = 1.0
    burn: Annotated[float, Number(0, 1, "fraction", "Share of its life in which it shows fire.")] = 0.65
    intensity: Annotated[float, Number(0, 10, "factor", "Brightness of the fire.")] = 1.0
    shadow: Annotated[float, Number(0, 1, "fraction", "Strength of the shadow that a mushroom casts.")] = 1.0
    gradient: Annotated[GradientLike, Ramp("Colour of the fire, from hottest to burnt out.")] = EIGHT_STOP_FIRE
    smoke_color: Annotated[ColorLike, Paint("Colour of the soot in white light.")] = "#4a4643"
    dust_color: Annotated[ColorLike, Paint("Colour of a mushroom's skirt in white light.")] = "#7d7062"

    def profile(self) -> Profile:
        variant, lift, reach = self.shape, 0.0, 2.5
        if self.shape == "mushroom":
            lift = self.rise / 2
            cap = 1.3 + 0.45 * self.roll + 0.4 * self.turbulence + 0.1 * self.jets
            dust = 0.3 + self.skirt * (1.45 + 0.2 * self.turbulence)
            reach = max(lift + cap, math.hypot(lift, dust))
            if self.shadow:
                variant, lift, reach = "mushroom with shadow", 0.0, max(lift + reach, self.rise + _SHADOW_REACH)
        return Profile(
            self.duration,
            self.radius * reach,
            lift=self.radius * lift,
            drift=0.6 * self.duration,
            fill=1,
            body=1.25 * self.radius,
            climb=self.radius * self.rise if self.shape == "mushroom" else 0.0,
            vertices=4,
            variant=variant,
            flashes=True,
            detonates=True,
        )
