"""The window, the options and the caption that the demos share.

window = open_window("yard")
scene = fx.Scene(window, quality=options().quality)
caption = Caption(window, "Yard", "Click: explode")   # caption.draw() last in on_draw
"""

import argparse
from functools import cache

import pyglet


@cache
def options() -> argparse.Namespace:
    """The command line's `size` and `quality`."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--size", type=int, nargs=2, default=(960, 540), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--quality", default="high")
    return parser.parse_args()


def open_window(title: str) -> pyglet.window.BaseWindow:
    """A resizable window of the size asked for, multisampled at the higher qualities where the driver can."""
    smooth = pyglet.gl.Config(double_buffer=True, depth_size=24, sample_buffers=1, samples=4)
    wanted = options().quality in ("high", "ultra") and not pyglet.options.headless
    matches = pyglet.display.get_display().get_default_screen().get_matching_configs(smooth) if wanted else []
    width, height = options().size
    return pyglet.window.Window(width, height, f"pyrofx: {title}", resizable=True, config=next(iter(matches), None))


class Caption:
    """A title, and a line of help under it, in the window's bottom left corner."""

    def __init__(self, window: pyglet.window.BaseWindow, title: str, hint: str = "") -> None:
        self._window = window
        self._batch = batch = pyglet.graphics.Batch()
        behind, front = pyglet.graphics.Group(0), pyglet.graphics.Group(1)
        self._plate = pyglet.shapes.RoundedRectangle(
            12, 12, 20, 20, 6, color=(8, 10, 16, 150), batch=batch, group=behind
        )
        self._title = pyglet.text.Label(x=24, font_size=14, weight="bold", batch=batch, group=front)
        self._hint = pyglet.text.Label(x=24, y=24, font_size=10, color=(205, 210, 220), batch=batch, group=front)
        self.set(title, hint)

    def set(self, title: str, hint: str = "") -> None:
        """Change the words."""
        self._title.text, self._hint.text = title, hint
        self._title.y = 44 if hint else 24
        self._plate.width = max(self._title.content_width, self._hint.content_width) + 24
        self._plate.height = self._title.y + 13

    def draw(self) -> None:
        """Draw it over everything, and leave the window's matrices as they were."""
        draw_flat(self._window, self._batch)


def draw_flat(window: pyglet.window.BaseWindow, batch: pyglet.graphics.Batch) -> None:
    """Draw a batch in window coordinates, over everything."""
    view, projection = window.view, window.projection
    window.view = pyglet.math.Mat4()
    window.projection = pyglet.math.Mat4.orthogonal_projection(0, window.width, 0, window.height, -1, 1)
    pyglet.gl.glDisable(pyglet.gl.GL_DEPTH_TEST)
    batch.draw()
    window.view, window.projection = view, projection
