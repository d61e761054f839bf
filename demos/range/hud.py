"""The crosshair, the score and the help."""

import pyglet

from pyrofx_scene.demos._launch import draw_flat

HELP = "WASD: walk   Mouse, arrows: look   Click, Space: fire   R: restart   1-4: quality"


class Hud:
    """Lays itself out again only when something on it changes, which is what costs time in pyglet."""

    def __init__(self, window: pyglet.window.BaseWindow) -> None:
        self._window = window
        self._batch = batch = pyglet.graphics.Batch()
        self._score = pyglet.text.Label(font_size=20, weight="bold", anchor_y="top", batch=batch)
        self._status = pyglet.text.Label(font_size=11, color=(255, 214, 140), anchor_y="top", batch=batch)
        self._help = pyglet.text.Label(x=14, y=12, font_size=9, color=(225, 228, 235), batch=batch)
        self._crosshair = pyglet.text.Label("+", font_size=16, anchor_x="center", anchor_y="center", batch=batch)
        self._size = (0, 0)

    def draw(self, score: int, chain: int, standing: int, quality: str) -> None:
        """Draw it over everything."""
        status = (f"{standing} left" if standing else "Range cleared") + (f"   chain of {chain}" if chain > 1 else "")
        for label, text in (self._score, str(score)), (self._status, status), (self._help, f"{HELP} ({quality})"):
            if label.text != text:
                label.text = text
        if self._size != self._window.size:
            self._size = width, height = self._window.size
            self._score.position, self._status.position = (14, height - 8, 0), (14, height - 42, 0)
            self._crosshair.position = (width // 2, height // 2, 0)
        draw_flat(self._window, self._batch)
