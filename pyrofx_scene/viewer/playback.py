"""The viewer's clock."""

import math

STEP = 1 / 60
# An endless effect's timeline grows by this much whenever play reaches its end.
_ENDLESS_SPAN = 10.0


class Playback:
    """A finite effect repeats; an endless one runs on."""

    def __init__(self) -> None:
        self.age = 0.0
        self.playing = True
        self.speed = 1.0
        self.span = _ENDLESS_SPAN
        """The length of the timeline."""
        self._endless = True

    def set_lifetime(self, lifetime: float) -> None:
        """Fit the timeline to an effect, keeping the age if it can."""
        self._endless = lifetime == math.inf
        self.span = _ENDLESS_SPAN if self._endless else max(lifetime, STEP)
        self.seek(self.age)

    def advance(self, dt: float) -> None:
        """Let some real time pass."""
        if self.playing:
            age = self.age + dt * self.speed
            self.seek(age if self._endless else age % self.span)

    def seek(self, age: float) -> None:
        """Go to an age within the effect's life."""
        if self._endless:
            self.span = max(self.span, math.ceil(age / _ENDLESS_SPAN) * _ENDLESS_SPAN)
        self.age = min(max(age, 0.0), self.span)

    def step(self, frames: int) -> None:
        """Pause, and move by whole frames."""
        self.playing = False
        self.seek((round(self.age / STEP) + frames) * STEP)

    def restart(self) -> None:
        """Play from the beginning."""
        self.age, self.playing = 0.0, True
        if self._endless:
            self.span = _ENDLESS_SPAN
