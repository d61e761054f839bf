"""A full-screen raymarched explosion that loops, as a mushroom cloud or a glowing shell."""

import pyglet

import pyrofx_scene as fx
from pyrofx_scene.demos._launch import Caption, open_window

HINT = "Space: switch shape"

window = open_window("raymarch")
shows = [fx.RaymarchPass(shape="mushroom"), fx.RaymarchPass(shape="shell")]
caption = Caption(window, shows[0].shape.title(), HINT)
time = 0.0


def update(dt: float) -> None:
    """Advance the show."""
    global time
    time += dt


@window.event
def on_key_press(symbol: int, modifiers: int) -> None:
    """Switch shape."""
    if symbol == pyglet.window.key.SPACE:
        shows.reverse()
        caption.set(shows[0].shape.title(), HINT)


@window.event
def on_draw() -> None:
    """The pass covers every pixel, so there is nothing to clear."""
    shows[0].draw(time)
    caption.draw()


pyglet.clock.schedule(update)
pyglet.app.run()
