"""A framebuffer that stands in for a window."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.errors import OpenGLError
from pyrofx_scene.gpu.bindings import current_context, gl, integer, integers
from pyrofx_scene.gpu.guest import Guest
from pyrofx_scene.gpu.pen import Pen
from pyrofx_scene.gpu.rect import Rect
from pyrofx_scene.gpu.resources import Target


class Offscreen:
    """8-bit RGBA with 24-bit depth."""

    def __init__(self, width: int, height: int) -> None:
        self._area = Rect(0, 0, width, height)
        self._outer: list[tuple[int, int, list[int], bool]] = []
        with Guest() as gpu:
            self._context = gpu.context
            self._target = Target("RGBA8", "DEPTH_COMPONENT24").reserve(gpu, width, height)

    def bind(self) -> None:
        """Send all drawing here, until `unbind`."""
        self._check_context()
        drawing, reading = integer(gl.GL_DRAW_FRAMEBUFFER_BINDING), integer(gl.GL_READ_FRAMEBUFFER_BINDING)
        self._outer.append((drawing, reading, integers(gl.GL_VIEWPORT), gl.glIsEnabled(gl.GL_SCISSOR_TEST)))
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._target.id)
        gl.glViewport(*self._area)
        gl.glDisable(gl.GL_SCISSOR_TEST)

    def unbind(self) -> None:
        """Send drawing back to where it went before."""
        drawing, reading, viewport, scissored = self._outer.pop()
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, drawing)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, reading)
        gl.glViewport(*viewport)
        (gl.glEnable if scissored else gl.glDisable)(gl.GL_SCISSOR_TEST)

    def clear(self, color: Sequence[float]) -> None:
        """Fill the colour, and put the depth at the far plane."""
        self._check_context()
        with Guest() as gpu:
            pen = Pen(gpu)
            self._target.begin(pen, self._area, self._area, clear=color)
            self._target.clear_depth(pen, 1.0)
            pen.finish().run()

    def read(self) -> NDArray[np.uint8]:
        """Rows of RGBA, top row first."""
        self._check_context()
        with Guest() as gpu:
            return self._target.read(gpu, self._area)[::-1].copy()

    def _check_context(self) -> None:
        # Contexts do not share framebuffers, so in another one our name for it would be someone else's.
        if current_context() is not self._context:
            raise OpenGLError("a Canvas works only with the window that was current when it was made: call switch_to()")
