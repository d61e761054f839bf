"""The game that the effects are timed in: the demos' yard, in a framebuffer of its own."""

import math
import random
from collections.abc import Callable, Sequence
from functools import cache

from pyglet.math import Mat4, Vec3

import pyrofx_scene as fx
from benchmarks.measure import Timing, time_frames
from pyrofx_scene.demos._scenery import Scenery
from pyrofx_scene.effects.plan import Plan
from pyrofx_scene.effects.presets import EffectLike, resolve

Size = tuple[int, int]
FULL_HD = (1920, 1080)
FIELD_OF_VIEW = 50
STEP = 1 / 60
# An endless effect is timed over this much of its life.
_LONGEST_LIFE = 8.0


@cache
def _scenery() -> Scenery:
    return Scenery(fx.Scene(), "day")


def lifetime(effect: EffectLike) -> float:
    """Seconds."""
    return min(Plan(resolve(effect)).lifetime, _LONGEST_LIFE)


class Level:
    """A scene, a camera and a picture."""

    def __init__(self, size: Size = FULL_HD, quality: str = "high") -> None:
        self.canvas = fx.Canvas(*size)
        self.scene = fx.Scene(quality=quality)
        self.projection = Mat4.perspective_projection(size[0] / size[1], 0.1, 400, FIELD_OF_VIEW)
        self.random = random.Random(1)
        self.look((0, 14, 40), (0, 2, 0))

    def look(self, eye: Sequence[float], target: Sequence[float]) -> None:
        self.view = Mat4.look_at(Vec3(*eye), Vec3(*target), Vec3(0, 1, 0))

    def close_in(self, height: float, share: float) -> None:
        """Look at something this high at the origin, from where it takes this share of the screen's height."""
        distance = height / share / 2 / math.tan(math.radians(FIELD_OF_VIEW / 2))
        self.look((0, height / 2 + 0.1 * distance, distance), (0, height / 2, 0))

    def scatter(
        self, effects: Sequence[EffectLike], count: int, reach: Sequence[float] = (24, 0, 18), scale: float = 1
    ) -> list[fx.Node]:
        """Spawn these effects in turn, at mixed ages, in a box that stands on the origin. None ends within 0.1 s."""
        nodes, uniform, lives = [], self.random.uniform, [lifetime(effect) for effect in effects]
        for index in range(count):
            place = uniform(-reach[0], reach[0]), uniform(0, reach[1]), uniform(-reach[2], reach[2])
            nodes.append(self.scene.spawn(effects[index % len(effects)], place, scale=scale, seed=index))
            nodes[-1].age = uniform(0, lives[index % len(effects)] - 0.1)
        return nodes

    def warm_up(self, *effects: EffectLike) -> None:
        with self.canvas:
            self.scene.warm_up(*effects)

    def draw_world(self) -> None:
        self.canvas.clear("black")
        _scenery().draw(self.view, self.projection)

    def draw_effects(self) -> None:
        self.scene.draw(self.view, self.projection)

    def time_life(self, effect: EffectLike, frames: int = 24) -> Timing:
        """Time one effect at ages across its life, more closely spaced at the start."""
        life = lifetime(effect)
        return self._time_ages(effect, (0, 0, 0), [life * ((index + 0.5) / frames) ** 2 for index in range(frames)])

    def time_every_frame(self, effect: EffectLike, at: Sequence[float]) -> Timing:
        """Time one effect at each age that a game would draw."""
        return self._time_ages(effect, at, [STEP * index for index in range(1, round(lifetime(effect) / STEP))])

    def _time_ages(self, effect: EffectLike, at: Sequence[float], ages: Sequence[float]) -> Timing:
        self.warm_up(effect)
        node = self.scene.spawn(effect, at, seed=1)

        def seek(index: int) -> None:
            node.age = ages[index]

        return self.time(len(ages), seek, dt=0)

    def time(
        self,
        frames: int = 20,
        before: Callable[[int], object] = int,
        dt: float = 1e-4,
        patience: float = math.inf,
        during: Callable[[int], object] = int,
    ) -> Timing:
        """Time `during`, `update` and `draw`. The world's own drawing and `before` are not counted."""

        def prepare(index: int) -> None:
            before(index)
            self.draw_world()

        def frame(index: int) -> None:
            during(index)
            self.scene.update(dt)
            self.draw_effects()

        with self.canvas:
            return time_frames(prepare, frame, frames, patience)

    def time_pass(self, draw: Callable[[float], object], times: Sequence[float]) -> Timing:
        """Time a full-screen pass at these moments."""
        with self.canvas:
            return time_frames(int, lambda index: draw(times[index]), len(times))
