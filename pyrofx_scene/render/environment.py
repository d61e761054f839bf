"""The settings that every effect in a scene shares."""

from typing import NamedTuple

from pyglet.math import Vec3

from pyrofx_scene import checks
from pyrofx_scene.checks import VectorLike
from pyrofx_scene.effects.color import Color, ColorLike, color, linear_color
from pyrofx_scene.graph import rotation as rotations


class Quality(NamedTuple):
    """What a quality level changes."""

    divisors: tuple[int, ...]
    """Soft effects and light are drawn at the viewport's size divided by the first. Close-ups use the others."""
    coarsest: int
    """The divisor under overload."""
    effort: float
    """Scales the steps of a raymarch."""
    mesh_detail: float
    """Scales the screen size from which levels of detail are chosen."""


QUALITIES = {
    "low": Quality((4, 8), 8, 0.6, 0.5),
    "medium": Quality((3, 6), 6, 0.8, 0.7),
    "high": Quality((2, 3, 4), 4, 1.0, 1.0),
    "ultra": Quality((1,), 4, 1.5, 1.0),
}


class Environment:
    """Quality, sun, wind and ground. Set them to match the game's own."""

    def __init__(self, quality: str, up: VectorLike) -> None:
        self.quality = quality
        self._up = checks.direction("up", up)
        axes = rotations.basis(rotations.between((0, 1, 0), self._up), (1, 1, 1))
        self._upright = side, top, front = axes[:3], axes[3:6], axes[6:]
        self.sun_direction = [0.55 * x + 0.72 * y + 0.42 * z for x, y, z in zip(side, top, front, strict=True)]
        self.sun_color = "#fff3e2"
        self.ambient_color = "#7f8ca3"
        self.wind = (0, 0, 0)
        self.ground = 0

    @property
    def quality(self) -> str:
        """One of low, medium, high and ultra."""
        return self._quality

    @quality.setter
    def quality(self, value: str) -> None:
        self._quality = checks.choice("quality", value, QUALITIES)

    @property
    def up(self) -> Vec3:
        """The direction in which fire rises."""
        return Vec3(*self._up)

    @property
    def sun_direction(self) -> Vec3:
        """The direction toward the sun."""
        return Vec3(*self._sun_direction)

    @sun_direction.setter
    def sun_direction(self, value: VectorLike) -> None:
        self._sun_direction = checks.direction("sun_direction", value)

    @property
    def sun_color(self) -> Color:
        """How a white surface that faces the sun looks in its light alone. Make it dark for night."""
        return self._sun_color

    @sun_color.setter
    def sun_color(self, value: ColorLike) -> None:
        self._sun_color = color("sun_color", value)
        self._sunlight = linear_color(self._sun_color)[:3]

    @property
    def ambient_color(self) -> Color:
        """How a white surface looks in the shade."""
        return self._ambient_color

    @ambient_color.setter
    def ambient_color(self, value: ColorLike) -> None:
        self._ambient_color = color("ambient_color", value)
        self._ambient_light = linear_color(self._ambient_color)[:3]

    @property
    def wind(self) -> Vec3:
        """World units per second. It leans flames and carries smoke."""
        return Vec3(*self._wind)

    @wind.setter
    def wind(self, value: VectorLike) -> None:
        self._wind = checks.vector("wind", value)

    @property
    def ground(self) -> float | None:
        """The height, along `up`, of the plane that sparks and debris bounce on; None lets them fall for ever.

        An effect that is spawned lower bounces at its own height.
        """
        return self._ground

    @ground.setter
    def ground(self, value: float | None) -> None:
        self._ground = None if value is None else checks.number("ground", value)
