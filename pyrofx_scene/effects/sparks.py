"""The `Sparks` component."""

from dataclasses import KW_ONLY
from typing import Annotated

from pyrofx_scene.effects.ballistics import coast, flight_bounds
from pyrofx_scene.effects.color import GradientLike
from pyrofx_scene.effects.component import Component, Profile, Streak
from pyrofx_scene.effects.emitter import emitter_profile
from pyrofx_scene.effects.params import Integer, Number, Ramp

MAX_SPARKS = 4_000_000
# A burst that is passing the camera is denser. That lasts a moment, so it counts against piles but thins no one burst.
_YOUNG_CROWDING, _MOST_YOUNG_OVERLAP = 0.015, 13
COOLING = ((0, "#ffe6bd"), (0.16, "#ffb85a"), (0.45, "#ff8428"), (0.75, "#f04c10"), (1, "#8a1604"))


class Sparks(Component):
    """Thin streaks that slow, arc, bounce and cool: a burst, or with a `duration` a steady stream."""

    _: KW_ONLY
    count: Annotated[int, Integer(1, MAX_SPARKS, "count", "Sparks in a burst, or in each lifetime of a stream.")] = 250
    lifetime: Annotated[float, Number(0.01, 60, "s", "Life of the longest-lived spark.")] = 1.6
    duration: Annotated[float, Number(0, 3600, "s", "How long it emits; 0 for one burst.", endless=True)] = 0.0
    radius: Annotated[float, Number(0, 1000, "units", "Radius of the ball in which they start.")] = 0.05
    lift: Annotated[float, Number(-1000, 1000, "units", "Shift along the scene's up, however it is turned.")] = 0.0
    speed: Annotated[float, Number(0, 1000, "units/s", "Launch speed of the fastest.")] = 11.0
    variation: Annotated[float, Number(0, 1, "fraction", "How much speeds and lives differ; little gives a shell.")] = (
        0.8
    )
    cone: Annotated[float, Number(0, 180, "degrees", "Largest angle from the effect's up; 180 is all round.")] = 100.0
    flatten: Annotated[float, Number(0, 1, "fraction", "Squashes the launch into the effect's level plane.")] = 0.0
    drag: Annotated[float, Number(0, 50, "1/s", "How quickly the air slows them, and the wind takes them.")] = 1.9
    gravity: Annotated[float, Number(-100, 100, "units/s²", "Pull toward the ground; negative lifts embers.")] = 6.0
    bounce: Annotated[float, Number(0, 0.95, "fraction", "Upward speed kept at each bounce on the ground.")] = 0.4
    turbulence: Annotated[float, Number(0, 100, "units", "How far eddies push them off their path.")] = 0.0
    size: Annotated[float, Number(0.0001, 10, "units", "Width of a spark.")] = 0.011
    streak: Annotated[float, Number(0, 0.5, "s", "A streak is as long as the path flown in this time.")] = 0.06
    intensity: Annotated[float, Number(0, 100, "factor", "Brightness.")] = 1.0
    twinkle: Annotated[float, Number(0, 1, "fraction", "How much they glitter.")] = 0.15
    gradient: Annotated[GradientLike, Ramp("Colour of a spark, from birth to death.")] = COOLING

    def profile(self) -> Profile:
        flight, lift, fall = flight_bounds(self.speed, self.gravity, self.drag, self.lifetime)
        spread = flight + self.radius + self.turbulence
        radius = spread + 4 * self.size
        spark = (self.size * (self.size + 0.2 * self.speed * self.streak)) ** 0.5
        # Once they have spread out, only this share lies on any one pixel, however near the camera comes.
        crowding = spark**2 / (spark**2 + spread**2 / 3)
        overlap = max(self.count * crowding, min(self.count * _YOUNG_CROWDING, _MOST_YOUNG_OVERLAP))
        return emitter_profile(self.count, self.lifetime, self.duration, radius)._replace(
            fill=0.07,
            body=spark * (self.count / overlap) ** 0.5,
            overlap=overlap,
            lift=lift + self.lift,
            fall=fall,
            drift=self.lifetime - coast(self.drag, self.lifetime),
            vertices=3 * self.count,
            streak=self._usual_streak(),
        )

    def _usual_streak(self) -> Streak:
        launch, decay = self.speed * (1 - self.variation / 2), self.drag
        if self.duration:  # a stream has sparks of all ages
            launch, decay = launch * coast(self.drag, self.lifetime) / self.lifetime, 0.0
        lasting = abs(self.gravity) * coast(self.drag, self.lifetime / 2) + 2 * self.turbulence / self.lifetime
        least = max(lasting * self.streak, 2 * self.size)
        return Streak(launch * self.streak, decay, least, self.streak)
