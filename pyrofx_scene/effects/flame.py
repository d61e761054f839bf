"""The `Flame` component."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Annotated

from pyrofx_scene.effects.color import Color, Gradient, GradientLike
from pyrofx_scene.effects.component import Component, Layer, Profile
from pyrofx_scene.effects.light import Light
from pyrofx_scene.effects.params import ENDLESS, Number, Ramp
from pyrofx_scene.effects.smoke import Smoke
from pyrofx_scene.effects.sparks import Sparks

FLAME = ((0, "#ffcc90"), (0.22, "#ffa650"), (0.48, "#ff8228"), (0.75, "#ff6412"), (1, "#f04808"))
_DYING = 0.9
# How far the turbulence can carry fire, in heights and in widths: see shaders/flame/place.glsl.
_REACH = (1.35, 0.9)


class Flame(Component):
    """A body of fire that rises along the scene's up and tears into tongues. It burns until `stop()`."""

    _: KW_ONLY
    height: Annotated[float, Number(0.001, 1000, "units", "Height of the tongues in still air.")] = 2.0
    width: Annotated[float, Number(0.001, 1000, "units", "Width at the base. A wide fire has more tongues.")] = 1.0
    speed: Annotated[float, Number(0, 10, "factor", "How quickly the fire rises and flickers.")] = 1.0
    frequency: Annotated[float, Number(0.1, 4, "factor", "Fineness of the tongues.")] = 1.0
    distortion: Annotated[float, Number(0, 2, "factor", "How far the flame is bent from side to side.")] = 1.0
    turbulence: Annotated[float, Number(0, 2, "factor", "How much it tears; 0 is a smooth teardrop.")] = 1.0
    roundness: Annotated[float, Number(0, 1, "fraction", "0 stands on its position, and 1 wraps a ball around it.")] = (
        0.0
    )
    trail: Annotated[float, Number(0, 5, "s", "The tip lags by the wind and the node's motion in this time.")] = 0.35
    stretch: Annotated[float, Number(0.01, 10, "heights", "The most that the tip can lag.")] = 1.2
    intensity: Annotated[float, Number(0, 10, "factor", "Brightness.")] = 1.0
    opacity: Annotated[float, Number(0, 1, "fraction", "How much it hides what is behind it.")] = 0.95
    blue_base: Annotated[float, Number(0, 1, "fraction", "How much of the base burns a clear blue.")] = 0.0
    gradient: Annotated[GradientLike, Ramp("Colour, from the core to the tips.")] = FLAME
    light: Annotated[float, Number(0, 10, "factor", "Brightness of the flickering light that it casts.")] = 1.0
    light_radius: Annotated[float, Number(0.1, 20, "factor", "Reach of that light, relative to the flame.")] = 4.0
    sparks: Annotated[float, Number(0, 1000, "1/s", "Sparks that it sheds.")] = 0.0
    smoke: Annotated[float, Number(0, 1, "fraction", "Thickness of its smoke.")] = 0.0
    shimmer: Annotated[float, Number(0, 4, "factor", "How much the hot air above it bends the picture.")] = 1.0

    def profile(self) -> Profile:
        # The sphere is around the base, since a moving flame can point any way.
        radius = _REACH[0] * self.height + 2 * _REACH[1] * self.width
        return Profile(
            ENDLESS,
            radius,
            linger=_DYING,
            drift=_REACH[0] * self.trail,
            trail=_REACH[0] * self.trail,
            fill=0.12,
            body=math.sqrt(0.5 * self.height * self.width),
            vertices=8,
            variant=self.shimmer > 0,
        )

    def companions(self) -> Sequence[Layer]:
        # They are described for a flame of size 1, and scaled to this one.
        size = math.sqrt(self.height * max(self.width, 0.5 * self.height))
        height, width = self.height / size, min(self.width / size, 1000)
        layers: list[Component] = []
        if self.light:
            layers.append(
                Light(
                    color=self._color_at(0.45),
                    intensity=2.2 * self.light,
                    radius=self.light_radius,
                    lift=0.35 * height,
                    duration=ENDLESS,
                    flicker=min(0.08 + 0.25 * self.turbulence, 1) * min(self.speed, 1),
                    flicker_rate=min(max(5 * self.speed, 0.1), 30),
                )
            )
        if self.sparks:
            layers.append(
                Sparks(
                    count=math.ceil(2 * self.sparks),
                    lifetime=2,
                    duration=ENDLESS,
                    radius=0.35 * width,
                    lift=0.3 * height,
                    speed=0.9,
                    cone=180,
                    gravity=-2.2 * height,
                    drag=1.8,
                    turbulence=0.3,
                    size=0.011,
                    streak=0.03,
                    twinkle=0.5,
                    gradient=self.gradient,
                )
            )
        if self.smoke:
            layers.append(
                Smoke(
                    count=12,
                    lifetime=3,
                    duration=ENDLESS,
                    radius=0.2 * width,
                    lift=0.9 * height,
                    speed=0.1,
                    rise=0.8 * height,
                    turbulence=0.2,
                    size=0.4 + 0.35 * width,
                    opacity=self.smoke,
                    color="#5e5955",
                    glow=0.05 * self.intensity,
                    burn=0.45,
                    glow_color=self._color_at(0.75),
                )
            )
        return [Layer(component, scale=size) for component in layers]

    def _color_at(self, position: float) -> Color:
        return min(Gradient(self.gradient).stops, key=lambda stop: abs(stop[0] - position))[1]
