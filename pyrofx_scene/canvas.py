"""`Canvas`: draw with no window."""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene import checks
from pyrofx_scene.effects.color import ColorLike, color
from pyrofx_scene.gpu.context import ensure_context

MAX_SIDE = 8192


class Canvas:
    """An offscreen picture with a depth buffer. Inside `with canvas:`, drawing goes to it.

    It uses the current GL context, or makes one, which needs no display.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width = checks.integer("width", width, 1, MAX_SIDE)
        self.height = checks.integer("height", height, 1, MAX_SIDE)
        ensure_context()
        from pyrofx_scene.gpu.offscreen import Offscreen

        self._offscreen = Offscreen(self.width, self.height)
        self.clear()

    def __enter__(self) -> Self:
        self._offscreen.bind()
        return self

    def __exit__(self, *_: object) -> None:
        self._offscreen.unbind()

    def clear(self, background: ColorLike = (0, 0, 0, 0)) -> None:
        """Fill it with a colour, transparent by default, and reset its depth."""
        *channels, alpha = color("background", background)
        self._offscreen.clear([*(channel * alpha for channel in channels), alpha])

    def read(self) -> NDArray[np.uint8]:
        """The picture as rows of RGBA, top row first. Colour is premultiplied by alpha."""
        return self._offscreen.read()
