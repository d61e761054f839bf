"""Flattens an effect into parts: the rows of numbers that the scene schedules and the shaders read."""

import math
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.checks import LARGEST
from pyrofx_scene.effects.color import GRADIENT_SAMPLES, Color, Gradient, gradient_texels
from pyrofx_scene.effects.component import MAX_DETAIL_LEVEL, Component, Effect, Layer, Profile, Streak
from pyrofx_scene.effects.params import ENDLESS
from pyrofx_scene.errors import ArgumentError

# A part's record is its placement, which shaders/lib/instance.glsl unpacks, followed by its component's parameters.
PLACEMENT_FLOATS = 16
RECORD_FLOATS = 64
# Layers that start within this many seconds make up one flash.
_ONE_FLASH = 0.06

Kind = tuple[type[Component], Hashable]


class Placement(NamedTuple):
    """A layer's fields, combined with those of the layers that contain it."""

    delay: float = 0.0
    offset: Sequence[float] = (0.0, 0.0, 0.0)
    scale: float = 1.0
    velocity: Sequence[float] = (0.0, 0.0, 0.0)
    stop_after: float = ENDLESS
    scatter: float = 0.0
    delay_jitter: float = 0.0
    scale_jitter: float = 0.0
    salt: int = 0

    def then(self, layer: Layer, salt: int) -> Placement:
        """Where `layer` lies when this placement contains it."""
        return Placement(
            self.delay + layer.delay,
            [outer + inner * self.scale for outer, inner in zip(self.offset, layer.offset, strict=True)],
            self.scale * layer.scale,
            [outer + inner * self.scale for outer, inner in zip(self.velocity, layer.velocity, strict=True)],
            min(self.stop_after - layer.delay, layer.stop_after),
            self.scatter + layer.scatter * self.scale,
            self.delay_jitter + layer.delay_jitter,
            max(self.scale_jitter, layer.scale_jitter),
            salt,
        )


class Part(NamedTuple):
    """One component, placed. Times are seconds of the node's age and lengths are in the node's units."""

    kind: Kind
    start: float
    duration: float
    rate: float
    radius: float
    lift: float
    fall: float
    drift: float
    trail: float
    fill: float
    most_fill: float
    """Its cost when it covers the screen."""
    body: float
    climb: float
    area: float
    """`most_fill` times the area of its body's outline."""
    vertices: float
    detail_bias: float
    detail_levels: int
    has_streak: bool
    streak: float
    streak_decay: float
    least_streak: float
    exposure: float
    essential: bool
    record: list[float]
    gradient: NDArray[np.float16]
    linger: float
    flashes: bool


class Plan:
    """An effect's parts, and the totals that its node needs."""

    def __init__(self, effect: Component | Effect) -> None:
        if isinstance(effect, Effect):
            rate, self.detonates_at, self.shake = effect.speed, effect.detonates_at / effect.speed, effect.shake
            placed = _layered(effect)
        else:
            rate, self.detonates_at, self.shake = 1.0, 0.0 if effect.profile().detonates else ENDLESS, 0.0
            placed = _with_companions(effect, Placement())
        self.parts = parts = [_part(component, placement, rate) for component, placement in placed]
        self.starts = np.array([part.start for part in parts], np.float64)
        self.durations = np.array([part.duration for part in parts], np.float64)
        self.lifetime = max(part.start + part.duration for part in parts)
        self.linger = max(part.linger for part in parts)
        self.flashes_at = _flash_times(parts)
        self.flash_radius = max((part.radius for part in parts if part.flashes), default=0.0)
        self.bounds = (
            max(part.radius + max(abs(part.lift), part.fall - part.lift) for part in parts),
            max(part.drift for part in parts),
            max(part.trail for part in parts),
        )
        self.cost = (sum(part.area for part in parts), sum(part.vertices for part in parts))


def _flash_times(parts: Sequence[Part]) -> list[float]:
    times: list[float] = []
    for start in sorted(part.start for part in parts if part.flashes):
        if not times or start - times[-1] > _ONE_FLASH:
            times.append(start)
    return times


def _layered(effect: Effect) -> Iterator[tuple[Component, Placement]]:
    for index, layer in enumerate(cast(Sequence[Layer], effect.layers)):
        for copy in range(layer.copies):
            # The salt ignores the other layers' copies, so that editing one layer does not reseed the rest.
            for component, placement in _with_companions(layer.component, Placement().then(layer, index << 8 | copy)):
                yield component if effect.tint is None else component.tinted(cast(Color, effect.tint)), placement


def _with_companions(component: Component, placement: Placement) -> Iterator[tuple[Component, Placement]]:
    yield component, placement
    for layer in component.companions():
        yield from _with_companions(layer.component, placement.then(layer, placement.salt))


_NO_GRADIENT = np.ones((GRADIENT_SAMPLES, 4), np.float16)


def _part(component: Component, placed: Placement, rate: float) -> Part:
    profile = component.profile()
    lifetime = max(min(profile.lifetime, placed.stop_after + profile.linger), 0.0)
    size = placed.scale * (1 + placed.scale_jitter)
    speed = math.hypot(*placed.velocity)
    wander = math.hypot(*placed.offset) + placed.scatter + (speed * (lifetime + profile.trail) if speed else 0.0)
    detail_bias = math.log2(profile.detail_scale * size)
    body = placed.scale * (profile.radius if profile.body is None else profile.body)
    streak = profile.streak or Streak()
    values = component.values()
    gradient = next((value for value in values.values() if isinstance(value, Gradient)), None)
    return Part(
        kind=(type(component), profile.variant),
        start=placed.delay / rate,
        duration=(placed.delay_jitter + lifetime) / rate,
        rate=rate,
        radius=profile.radius * size + abs(profile.lift) * (size - placed.scale) + wander,
        lift=profile.lift * placed.scale,
        fall=profile.fall * size,
        drift=profile.drift,
        trail=profile.trail / rate,
        fill=profile.fill,
        most_fill=profile.fill * profile.overlap,
        body=body,
        climb=profile.climb * placed.scale,
        area=profile.fill * profile.overlap * math.pi * body**2,
        vertices=profile.vertices,
        detail_bias=detail_bias,
        detail_levels=min(profile.detail_levels, MAX_DETAIL_LEVEL),
        has_streak=profile.streak is not None,
        streak=streak.length * size,
        streak_decay=streak.decay * rate,
        least_streak=streak.least * size,
        exposure=streak.exposure,
        essential=profile.essential,
        record=_record(component, values, placed, profile, rate, detail_bias),
        gradient=_NO_GRADIENT if gradient is None else gradient_texels(gradient),
        linger=profile.linger / rate,
        flashes=profile.flashes,
    )


def _record(
    component: Component, values: dict[str, Any], placed: Placement, profile: Profile, rate: float, detail_bias: float
) -> list[float]:
    record = [
        *(*placed.offset, placed.scale),
        *(*placed.velocity, min(placed.stop_after, LARGEST)),
        *(placed.scatter, placed.delay_jitter, placed.scale_jitter, placed.salt),
        *(min(profile.lifetime, LARGEST), profile.linger, rate, detail_bias),
    ]
    for name, param in component.params().items():
        if param.glsl_type:
            record += param.floats(values[name])
    if len(record) > RECORD_FLOATS:
        raise ArgumentError(f"{type(component).__name__} has over {RECORD_FLOATS - PLACEMENT_FLOATS} numbers")
    return record + [0.0] * (RECORD_FLOATS - len(record))
