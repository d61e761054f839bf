"""Prints the seconds that a new process takes to warm up, and then for its first and its second explosion."""

import pyglet

import pyrofx_scene as fx

fx.Canvas(1, 1)

from benchmarks.level import Level  # noqa: E402  (it needs a GL context)
from benchmarks.measure import seconds  # noqa: E402


def warm_up() -> None:
    level.scene.warm_up()
    pyglet.gl.glFinish()


def explode() -> None:
    level.scene.spawn("explosion", seed=1).age = 0.4
    level.draw_effects()
    pyglet.gl.glFinish()


level = Level()
level.close_in(2.6, 0.5)
with level.canvas:
    for call in (warm_up, explode, explode):
        level.scene.clear()
        level.draw_world()
        pyglet.gl.glFinish()
        print(seconds(call))
