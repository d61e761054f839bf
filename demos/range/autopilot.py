"""Plays the game the same way every time: before anyone takes over, and in benchmarks.

game = Game(window, "low")
autopilot = Autopilot(game)
for _ in range(600):
    autopilot.update(1 / 30)
    game.update(1 / 30)
    game.draw()
"""

import math

from pyrofx_scene.demos.range.game import Game

FIRST_SHOT = 0.5
SHOT_INTERVAL = 3.0
TURN_RATE = 4
FIRING_DISTANCE = 11


class Autopilot:
    """Closes in on the next target, fires, and watches while it strafes."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._time = 0.0
        self._next_shot = FIRST_SHOT

    def update(self, dt: float) -> None:
        """Make the moves of `dt` seconds."""
        game, player = self._game, self._game.player
        self._time += dt
        player.walk(0, 0.12 * math.cos(0.6 * self._time), dt)
        if not game.level.targets:
            self._next_shot = self._time + 1
        elif self._time > self._next_shot - 1:
            x, y, z = game.level.targets[0].center - player.eye
            yaw, pitch = math.degrees(math.atan2(x, -z)), math.degrees(math.atan2(y + 0.3, math.hypot(x, z)))
            player.walk(math.hypot(x, z) > FIRING_DISTANCE, 0, dt)
            share = 1 - math.exp(-TURN_RATE * dt)
            player.turn(share * math.remainder(yaw - player.yaw, 360), share * (pitch - player.pitch))
            if self._time >= self._next_shot:
                game.fire()
                self._next_shot = self._time + SHOT_INTERVAL
        else:
            player.turn(0, (6 - player.pitch) * min(dt, 1))
