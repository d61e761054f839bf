"""The `Smoke` component."""

from dataclasses import KW_ONLY
from typing import Annotated

from pyrofx_scene.effects.ballistics import coast
from pyrofx_scene.effects.color import ColorLike
from pyrofx_scene.effects.component import Component, Profile
from pyrofx_scene.effects.emitter import emitter_profile
from pyrofx_scene.effects.params import Integer, Number, Paint

MAX_PUFFS = 1024


class Smoke(Component):
    """Sun-lit billows that rise, grow, roll and tear into wisps: a burst, or with a `duration` a plume or a trail."""

    _: KW_ONLY
    count: Annotated[int, Integer(1, MAX_PUFFS, "count", "Puffs in a burst, or in each lifetime of a stream.")] = 12
    lifetime: Annotated[float, Number(0.01, 60, "s", "Life of the longest-lived puff.")] = 4.0
    duration: Annotated[float, Number(0, 3600, "s", "How long it emits; 0 for one burst.", endless=True)] = 0.0
    radius: Annotated[float, Number(0, 1000, "units", "Radius of the ball in which puffs start.")] = 0.2
    lift: Annotated[float, Number(-1000, 1000, "units", "Shift along the scene's up, however it is turned.")] = 0.0
    speed: Annotated[float, Number(0, 1000, "units/s", "Launch speed of the fastest.")] = 2.5
    cone: Annotated[float, Number(0, 180, "degrees", "Largest angle from the effect's up; 180 is all round.")] = 90.0
    flatten: Annotated[float, Number(0, 1, "fraction", "Squashes the launch into the effect's level plane.")] = 0.0
    drag: Annotated[float, Number(0, 50, "1/s", "How quickly the air slows the launch.")] = 3.0
    rise: Annotated[float, Number(-100, 100, "units/s", "Speed at which it climbs along the scene's up.")] = 0.4
    turbulence: Annotated[float, Number(0, 100, "units", "How far eddies push puffs off their path.")] = 0.25
    size: Annotated[float, Number(0.001, 1000, "units", "Radius of a puff at the end of its life.")] = 0.9
    growth: Annotated[float, Number(1, 100, "factor", "How many times a puff grows in its life.")] = 3.0
    opacity: Annotated[float, Number(0, 1, "fraction", "How much a young puff hides.")] = 0.9
    color: Annotated[ColorLike, Paint("Colour in white light.")] = "#6b6661"
    glow: Annotated[float, Number(0, 10, "factor", "Brightness of the fire in young puffs.")] = 0.0
    burn: Annotated[float, Number(0.01, 1, "fraction", "Share of a puff's life in which it glows.")] = 0.25
    glow_color: Annotated[ColorLike, Paint("Colour of that fire.", fiery=True)] = "#ff7a1e"

    def profile(self) -> Profile:
        lift = self.rise * self.lifetime / 2
        radius = (
            self.radius + self.speed * coast(self.drag, self.lifetime) + abs(lift) + self.turbulence + 1.5 * self.size
        )
        return emitter_profile(self.count, self.lifetime, self.duration, radius)._replace(
            fill=0.015,
            body=self.size,
            overlap=self.count,
            lift=lift + self.lift,
            drift=self.lifetime,
            vertices=4 * self.count,
        )
