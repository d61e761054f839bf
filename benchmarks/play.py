"""The `range` demo, played by its autopilot."""

import pyglet

from benchmarks.measure import time_frames
from benchmarks.report import Report
from pyrofx_scene.demos.range.autopilot import Autopilot
from pyrofx_scene.demos.range.game import Game

STEP = 1 / 30
FRAMES = 600


def range_demo(report: Report) -> None:
    """Whole frames: the game's rules, world and HUD as well as the effects."""
    window = pyglet.window.Window(640, 360, visible=False)
    game = Game(window, "low")
    game.scene.warm_up(*game.effects)
    autopilot = Autopilot(game)

    def frame(index: int) -> None:
        autopilot.update(STEP)
        game.update(STEP)
        game.draw()

    wall = time_frames(int, frame, FRAMES).wall
    report.figure("The range demo at low, 640x360", 1e3 / wall.mean, "fps", 30, frame_ms=str(wall))
