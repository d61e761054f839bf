"""Keeps a barrage within WCAG 2.3.1: no more than three flashes in any second."""

from bisect import bisect, insort

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.effects.plan import Plan

type Calm = bool | NDArray[np.bool_]
"""Whether an effect's parts must swell gently: for all of them, or for each."""

# Under two a second leaves room for the ring that follows a flash, and for frames that arrive late.
_SPACING = 0.55
# Flashes this close together are seen as one.
_SIMULTANEOUS = 0.02


class FlashLimiter:
    """Decides which detonations may flash. The others swell gently instead."""

    def __init__(self) -> None:
        self._now = 0.0
        self._granted: list[float] = []

    def advance(self, dt: float) -> None:
        """Move the clock on and forget flashes that no longer matter."""
        self._now += dt
        del self._granted[: bisect(self._granted, self._now - _SPACING)]

    def admit(self, plan: Plan) -> Calm:
        """Ask for each flash of an effect that starts now. A refusal holds for the parts up to its next flash."""
        if len(plan.flashes_at) < 2:
            return bool(plan.flashes_at) and not self._grant(plan.flashes_at[0])
        refused = np.array([not self._grant(delay) for delay in plan.flashes_at])
        return refused[np.searchsorted(plan.flashes_at[1:], plan.starts, "right")]

    def _grant(self, delay: float) -> bool:
        when = self._now + delay
        index = bisect(self._granted, when)
        gap = when - self._granted[index - 1] if index else _SPACING
        if index < len(self._granted):
            gap = min(gap, self._granted[index] - when)
        if gap >= _SPACING:
            insort(self._granted, when)
        return not _SIMULTANEOUS < gap < _SPACING
