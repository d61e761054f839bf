"""Components, and the effects that layer them."""

from collections.abc import Hashable, Sequence
from dataclasses import KW_ONLY
from typing import Annotated, Any, NamedTuple, Self

from pyrofx_scene.checks import VectorLike
from pyrofx_scene.effects.color import Color, ColorLike
from pyrofx_scene.effects.params import ENDLESS, Integer, Number, Paint, Param, Parameters, Text, Triple
from pyrofx_scene.errors import ArgumentError, ArgumentTypeError

MAX_LAYERS = 256
MAX_DETAIL_LEVEL = 7


class Streak(NamedTuple):
    """How long a usual particle is: `max(length * exp(-decay * age), least)`, plus `wind * exposure` world units."""

    length: float = 0.0
    decay: float = 0.0
    least: float = 0.0
    exposure: float = 0.0


class Profile(NamedTuple):
    """What the scene must know to schedule, cull and batch a component. Lengths are in the effect's own units."""

    lifetime: float
    """Seconds until nothing is left to draw; infinite if it runs until stopped."""
    radius: float
    """Of a sphere that holds everything it ever draws, in still air."""
    lift: float = 0.0
    """How far along the scene's up that sphere's centre lies."""
    fall: float = 0.0
    """How far gravity pulls that sphere down, unless the ground stops it."""
    linger: float = 0.5
    """Seconds it takes to die down after `stop()`."""
    drift: float = 0.0
    """The wind carries it at most `wind * drift` world units."""
    trail: float = 0.0
    """Seconds by which it can lag a moving node: see `left_behind` in shaders/lib/instance.glsl."""
    fill: float = 0.0
    """Cost of each pixel of its body, where raymarching costs 1."""
    body: float | None = None
    """Radius of that costly part, if it is smaller than the sphere."""
    climb: float = 0.0
    """How far the body rises in its life, slowing as it goes."""
    vertices: int = 0
    """Vertices it draws, counting a costly one as several."""
    variant: Hashable = None
    """Components of one type and variant are drawn in one instanced call."""
    detail_levels: int = 0
    """The finest level of detail, up to 7. Each level is for twice the screen size of the one before."""
    detail_scale: float = 1.0
    """The level wanted is `log2(detail_scale * pixels per unit)`, rounded up."""
    flashes: bool = False
    """It starts with a flash, which a barrage softens (see `Instance.calm` in shaders/lib/instance.glsl)."""
    detonates: bool = False
    """It is a blast, so spawning it by itself fires `on_detonate`."""
    essential: bool = False
    """It is part of the level, so overload never drops it."""
    streak: Streak | None = None
    """For particles, in place of `detail_levels`: the level is 0 while points draw them faster, and otherwise 1."""
    overlap: float = 1.0
    """How many times its body may cover each pixel, as particles do."""


class Component(Parameters):
    """One kind of thing that can be drawn. A subclass declares its parameters and its `profile`."""

    def profile(self) -> Profile:
        """Its lifetime, bounds and cost."""
        raise NotImplementedError(f"{type(self).__name__} must define profile()")

    def companions(self) -> Sequence[Layer]:
        """Other components that play with this one and share its seed, such as a flame's light."""
        return ()

    def tinted(self, tint: Color) -> Self:
        """A copy whose fire has another hue."""
        params = self.params()
        return type(self)(**{name: params[name].tinted(value, tint) for name, value in self.values().items()})


class OneComponent(Param):
    """The component that a layer plays."""

    range = "a component"

    def check(self, name: str, value: Any) -> Component:
        if not isinstance(value, Component):
            raise ArgumentTypeError(f"{name} must be a component such as Fireball(), not {value!r:.100}")
        return value


class Layer(Parameters):
    """A component's place and time within an effect."""

    component: Annotated[Component, OneComponent("What the layer plays.")]
    _: KW_ONLY
    delay: Annotated[float, Number(0, 3600, "s", "Time from the effect's start to the layer's.")] = 0.0
    offset: Annotated[VectorLike, Triple(-1000, 1000, "units", "Position, with y as the effect's up.")] = (0, 0, 0)
    scale: Annotated[float, Number(0.001, 1000, "factor", "Size relative to the effect.")] = 1.0
    velocity: Annotated[VectorLike, Triple(-1000, 1000, "units/s", "Steady motion from the offset.")] = (0, 0, 0)
    stop_after: Annotated[
        float, Number(0, 3600, "s", "Time from the layer's start until it dies down.", endless=True)
    ] = ENDLESS
    copies: Annotated[int, Integer(1, MAX_LAYERS, "count", "How many to play, each with its own seed.")] = 1
    scatter: Annotated[float, Number(0, 1000, "units", "Largest random shift of each copy.")] = 0.0
    delay_jitter: Annotated[float, Number(0, 3600, "s", "Largest random extra delay of each copy.")] = 0.0
    scale_jitter: Annotated[float, Number(0, 0.9, "fraction", "Largest random change in each copy's size.")] = 0.0

    def validate(self) -> None:
        if any(self.velocity) and min(self.stop_after, self.component.profile().lifetime) == ENDLESS:
            raise ArgumentError("a Layer with a velocity and an endless component needs stop_after")


class Layers(Param):
    """The layers of an effect. A bare component stands for a layer with no delay or offset."""

    range = f"1 to {MAX_LAYERS} layers, copies included"

    def check(self, name: str, value: Any) -> tuple[Layer, ...]:
        if not isinstance(value, list | tuple):
            raise ArgumentTypeError(f"{name} must be a list of layers or components, not {value!r:.100}")
        count = sum(entry.copies if isinstance(entry, Layer) else 1 for entry in value)
        if not 1 <= count <= MAX_LAYERS:
            raise ArgumentError(f"{name} takes {self.range}, not {count}")
        return tuple(entry if isinstance(entry, Layer) else Layer(entry) for entry in value)


class Effect(Parameters):
    """Components layered with delays, offsets and seeded variation."""

    layers: Annotated[Sequence[Layer | Component], Layers("What the effect is made of.")]
    _: KW_ONLY
    description: Annotated[str, Text(500, "What it is, in one line.")] = ""
    speed: Annotated[float, Number(0.01, 100, "factor", "Playback rate of every layer and delay.")] = 1.0
    tint: Annotated[ColorLike | None, Paint("Hue for the fire, sparks and light.", optional=True)] = None
    detonates_at: Annotated[
        float, Number(0, 3600, "s", "When `on_detonate` fires and the shake starts; inf for never.", endless=True)
    ] = 0.0
    shake: Annotated[float, Number(0, 10, "units", "Size of the camera shake close to the detonation.")] = 0.0


def as_effect(effect: Effect | Component) -> Effect:
    """The effect itself, or an effect whose one layer is the component."""
    if isinstance(effect, Effect):
        return effect
    if not isinstance(effect, Component):
        raise ArgumentTypeError(f"expected an Effect or a component, not {effect!r:.100}")
    return Effect([effect])
