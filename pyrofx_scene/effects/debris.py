"""The `Debris` component."""

import math
from dataclasses import KW_ONLY
from typing import Annotated, NamedTuple

from pyrofx_scene.effects.ballistics import coast, flight_bounds
from pyrofx_scene.effects.color import ColorLike, GradientLike
from pyrofx_scene.effects.component import Component, Profile
from pyrofx_scene.effects.emitter import slots
from pyrofx_scene.effects.params import Integer, Number, Paint, Ramp

MAX_CHUNKS = 20_000
MAX_TRAILS = 256
TRAIL_PUFFS = 20
EMBERS = ((0, "#fff0c0"), (0.2, "#ffc04a"), (0.45, "#ff7a18"), (0.75, "#b82606"), (1, "#000000"))


class DebrisSlots(NamedTuple):
    """How many chunks and trails a batch's shapes have room for."""

    chunks: int
    trails: int


class Debris(Component):
    """Lit chunks that tumble, bounce on the ground, come to rest and shrink away. Some trail fire and smoke."""

    _: KW_ONLY
    count: Annotated[int, Integer(1, MAX_CHUNKS, "count", "Chunks thrown.")] = 32
    duration: Annotated[float, Number(0.01, 600, "s", "Time until the last chunk and trail are gone.")] = 4.0
    radius: Annotated[float, Number(0, 1000, "units", "Radius of the ball in which they start.")] = 0.15
    speed: Annotated[float, Number(0, 1000, "units/s", "Launch speed of the fastest.")] = 9.0
    cone: Annotated[float, Number(0, 180, "degrees", "Largest angle from the effect's up; 180 is all round.")] = 70.0
    drag: Annotated[float, Number(0, 50, "1/s", "How quickly the air slows them.")] = 0.7
    gravity: Annotated[float, Number(0, 100, "units/s²", "Pull toward the ground.")] = 7.0
    bounce: Annotated[float, Number(0, 0.95, "fraction", "Upward speed kept at each bounce on the ground.")] = 0.35
    spin: Annotated[float, Number(0, 50, "turns/s", "How fast a typical chunk tumbles.")] = 2.0
    size: Annotated[float, Number(0.0001, 100, "units", "Radius of the largest chunk; most are far smaller.")] = 0.11
    color: Annotated[ColorLike, Paint("Colour of the chunks in white light.")] = "#5c534b"
    glow: Annotated[float, Number(0, 10, "factor", "Brightness of the embers and the trails' fire.")] = 1.0
    burn: Annotated[float, Number(0.01, 60, "s", "How long the hottest chunk burns and smokes.")] = 1.5
    trails: Annotated[int, Integer(0, MAX_TRAILS, "count", "How many of the chunks trail fire and smoke.")] = 6
    trail_size: Annotated[float, Number(0.001, 100, "units", "Radius to which a trail swells.")] = 0.26
    trail_lifetime: Annotated[float, Number(0.01, 60, "s", "How long a trail's smoke hangs in the air.")] = 2.0
    smoke_opacity: Annotated[float, Number(0, 1, "fraction", "How much a young trail hides.")] = 0.85
    smoke_color: Annotated[ColorLike, Paint("Colour of the trails in white light.")] = "#6b6661"
    gradient: Annotated[GradientLike, Ramp("Colour of the embers and fire, from hottest to cold.")] = EMBERS

    def profile(self) -> Profile:
        trails = min(self.trails, self.count)
        flight, _, fall = flight_bounds(self.speed, self.gravity, self.drag, self.duration)
        # A trail also climbs, by about its own width.
        radius = flight + self.radius + 2 * self.size + (4 * self.trail_size if trails else 0)
        trail_area = trails * self.trail_size * (self.speed * coast(self.drag, self.burn) + self.trail_size)
        return Profile(
            self.duration,
            radius,
            fall=fall,
            drift=self.trail_lifetime if trails else 0.0,
            fill=0.06,
            body=math.sqrt(trail_area / math.pi + 0.1 * self.count * self.size**2),
            vertices=12 * self.count + 4 * TRAIL_PUFFS * trails,
            variant=DebrisSlots(slots(self.count), slots(trails)),
        )
