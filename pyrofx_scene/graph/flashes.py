"""Keeps a barrage within WCAG 2.3.1: no more than three flashes in any second."""

from bisect import bisect_left, insort

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.effects.plan import Plan

type Calm = bool | NDArray[np.bool_]
"""Whether an effect's parts must swell gently: for all of them, or for each."""

# Under two a second leaves room for the ring that follows a flash, and for frames that arrive late.
_SPACING = 0.55
# Flashes this close together are seen as one.
_SIMULTANEOUS = 0.02
# A flash this many times the size of another need not wait for it, or gunfire would leave explosions none.
_DWARFS = 2.0
_MOST_A_SECOND = 3


class FlashLimiter:
    """Decides which detonations may flash. The others swell gently instead."""

    def __init__(self) -> None:
        self._now = 0.0
        self._granted: list[tuple[float, float]] = []
        """The time and the size of each."""

    def advance(self, dt: float) -> None:
        """Move the clock on and forget flashes that no longer matter."""
        self._now += dt
        del self._granted[: bisect_left(self._granted, (self._now - 2 * _SPACING,))]

    def admit(self, plan: Plan, scale: float) -> Calm:
        """Ask for each flash of an effect that starts now. A refusal holds for the parts up to its next flash."""
        size = plan.flash_radius * scale
        if len(plan.flashes_at) == 1:
            return not self._grant(self._now + plan.flashes_at[0], size)
        refused = np.array([not self._grant(self._now + delay, size) for delay in plan.flashes_at])
        return refused[np.searchsorted(plan.flashes_at[1:], plan.starts, "right")]

    def _grant(self, when: float, size: float) -> bool:
        granted = self._granted
        first = bisect_left(granted, (when - 2 * _SPACING,))
        near = granted[first : bisect_left(granted, (when + 2 * _SPACING,), first)]
        joined = None
        for index, (other_time, other_size) in enumerate(near, first):
            gap = abs(when - other_time)
            if gap <= _SIMULTANEOUS:
                if size <= other_size:
                    return True
                joined = index
            # A small flash waits twice as long for a large one, which leaves room for the next of those.
            elif size <= _DWARFS * other_size and (gap < _SPACING or other_size > _DWARFS * size):
                return False
        if joined is not None:
            granted[joined] = granted[joined][0], size
            return True
        times = sorted([when, *(time for time, _ in near)])
        if any(late - early <= 1 for early, late in zip(times, times[_MOST_A_SECOND:], strict=False)):
            return False
        insort(granted, (when, size))
        return True
