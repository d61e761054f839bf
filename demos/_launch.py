"""The window, the options and the caption that the demos share.

window = open_window("yard")
scene = fx.Scene(window, quality=options().quality)
caption = Caption(window, "Yard", "Click: explode")   # caption.draw() last in on_draw
"""

import argparse
from functools import partial

import pyglet

import pyrofx_scene as fx


def options() -> argparse.Namespace:
    """The command line's `size` and `quality`."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--size", type=int, nargs=2, default=(960, 540), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--quality", default="high")
    return parser.parse_args()


def open_window(title: str) -> pyglet.window.BaseWindow:
    """A resizable window of the size asked for, multisampled at the higher qualities where the driver can."""
    smooth = pyglet.gl.Config(double_buffer=True, depth_size=24, sample_buffers=1, samples=4)  # type: ignore[abstract]
    wanted = options().quality in ("high", "ultra") and not pyglet.options.headless
    matches = pyglet.display.get_display().get_default_screen().get_matching_configs(smooth) if wanted else []
    width, height = options().size
    config = next(iter(matches), None)
    window: pyglet.window.BaseWindow = pyglet.window.Window(
        width, height, f"pyrofx: {title}", resizable=True, config=config
    )
    return window


def run(scene: fx.Scene, *effects: fx.Effect | fx.Component) -> None:
    """Warm the scene up for these effects and the presets, and run pyglet's event loop."""
    if not pyglet.options.headless:  # a recording cannot stutter, and compiles only the shaders that it needs
        scene.warm_up(*effects)
        pyglet.clock.tick()  # or the first frame would skip the time that this took
    pyglet.app.run()


class Caption:
    """A title, and lines of help under it, in the window's bottom left corner."""

    def __init__(self, window: pyglet.window.BaseWindow, title: str, *hints: str) -> None:
        self._window = window
        self.set(title, *hints)

    def set(self, title: str, *hints: str) -> None:
        """Change the words."""
        self._title, self._hints = title, [hint for hint in hints if hint]
        self._laid_out_for = 0

    def draw(self) -> None:
        """Draw it over everything, and leave the window's matrices as they were."""
        if self._laid_out_for != self._window.width:
            self._laid_out_for = self._window.width
            self._lay_out(em=min(max(self._window.width / 90, 6), 12))
        draw_flat(self._window, self._batch)

    def _lay_out(self, em: float) -> None:
        self._batch = batch = pyglet.graphics.Batch()
        label = partial(pyglet.text.Label, x=round(2 * em), batch=batch, group=pyglet.graphics.Group(1))
        lines = [label(hint, font_size=0.95 * em, color=(205, 210, 220)) for hint in reversed(self._hints)]
        lines.append(label(self._title, font_size=1.2 * em, weight="bold"))
        for row, line in enumerate(lines):
            line.y = round((2 + 1.8 * row) * em)
        size = max(line.content_width for line in lines) + 2 * em, lines[-1].y + em
        plate = pyglet.shapes.RoundedRectangle(em, em, *size, em / 2, color=(8, 10, 16, 150), batch=batch)
        self._parts = plate, lines  # a batch does not keep them alive


def draw_flat(window: pyglet.window.BaseWindow, batch: pyglet.graphics.Batch) -> None:
    """Draw a batch in window coordinates, over everything."""
    view, projection = window.view, window.projection
    window.view = pyglet.math.Mat4()
    window.projection = pyglet.math.Mat4.orthogonal_projection(0, window.width, 0, window.height, -1, 1)
    pyglet.gl.glDisable(pyglet.gl.GL_DEPTH_TEST)
    batch.draw()
    window.view, window.projection = view, projection
