"""The library's exceptions."""

import os
from collections.abc import Iterable

NO_OPENGL = (
    "pyrofx_scene needs OpenGL 3.3 and cannot get it ({cause}). Install or update your graphics driver. On Debian "
    "or Ubuntu, with or without a GPU: sudo apt install libegl1 libgl1 libglu1-mesa libgl1-mesa-dri libfontconfig1"
)


class PyrofxError(Exception):
    """Base of every error this library raises."""


class ArgumentError(PyrofxError, ValueError):
    """An argument, or a file it names, has an unusable value."""


class ArgumentTypeError(PyrofxError, TypeError):
    """An argument has the wrong type or an unknown keyword."""


class OpenGLError(PyrofxError):
    """OpenGL is missing or falls short of 3.3 core."""


class ShaderError(PyrofxError):
    """A shader does not compile or link."""


def no_opengl(cause: Exception) -> OpenGLError:
    """Word pyglet's failure to load OpenGL or to open a window."""
    if type(cause).__name__ == "NoSuchDisplayException":  # importing it could fail for the same reason
        return OpenGLError(
            f"cannot open the display (DISPLAY={os.environ.get('DISPLAY', '')}). Start it, or draw with no window: "
            "set PYGLET_HEADLESS=1"
        )
    return OpenGLError(NO_OPENGL.format(cause=cause))


def unknown_name(what: str, name: object, choices: Iterable[str]) -> str:
    """Word the refusal of a name, offering the nearest of the valid ones."""
    from difflib import get_close_matches

    valid = sorted(choices)
    nearest = get_close_matches(str(name)[:100].lower(), valid, n=1, cutoff=0)
    suggestion = f"; did you mean {nearest[0]!r}?" if nearest else "."
    return f"unknown {what} {name!r:.100}{suggestion} Choose from: {', '.join(valid)}"
