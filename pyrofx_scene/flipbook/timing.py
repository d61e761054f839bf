"""Which stretch of an effect's life to show."""

from typing import NamedTuple

from pyrofx_scene.effects.component import Effect
from pyrofx_scene.effects.params import ENDLESS
from pyrofx_scene.effects.plan import Plan

LOOP_SECONDS = 2.0
_IGNITION_SECONDS = 1.0


class Life(NamedTuple):
    """How an effect unfolds."""

    endless: bool
    settled: float
    """The age at which it ends or, if it is endless, burns steadily."""

    @property
    def shown(self) -> float:
        """The age by which it has shown all that it does."""
        return self.settled + (LOOP_SECONDS if self.endless else 0.0)

    def samples(self, count: int) -> list[float]:
        """Ages across all that, closer together at the start, where more happens."""
        return [self.shown * (0.1 + 0.85 * index / (count - 1)) ** 1.5 for index in range(count)]


def life(effect: Effect) -> Life:
    """A stream is steady once its first particles have died, which takes as long as it lingers."""
    plan = Plan(effect)
    settled = max(
        part.start + (part.linger + _IGNITION_SECONDS / part.rate if part.duration == ENDLESS else part.duration)
        for part in plan.parts
    )
    return Life(plan.lifetime == ENDLESS, settled)
