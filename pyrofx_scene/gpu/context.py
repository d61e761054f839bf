"""Gets a GL context for drawing with no window on screen."""

import os
import sys
import warnings
from functools import cache
from typing import Any

import pyglet

from pyrofx_scene.errors import no_opengl


def has_display() -> bool:
    """Whether a window could be shown."""
    return not pyglet.options.headless and (not sys.platform.startswith("linux") or bool(os.environ.get("DISPLAY")))


def ensure_context() -> Any:
    """Return the current context. If there is none, make one, through EGL when there is no display."""
    if "pyglet.gl" not in sys.modules and not has_display():
        pyglet.options.headless = True
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "No device available for EGL")  # if that matters, an error follows
        from pyrofx_scene.gpu.bindings import current_context, require_context

    if current_context() is None:
        _hidden_window().switch_to()
    return require_context()


@cache
def _hidden_window() -> Any:
    try:
        window = pyglet.window.Window(1, 1, visible=False)
    except Exception as error:  # pyglet raises a different type for each missing piece
        raise no_opengl(error) from error
    pyglet.app.windows.discard(window)  # or the program would go on after its last real window has closed
    return window
