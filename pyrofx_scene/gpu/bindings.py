"""OpenGL through pyglet. Importing this module needs a display or EGL, so nothing imports it until it draws."""

import ctypes
from importlib import import_module
from typing import Any

from pyrofx_scene.errors import NO_OPENGL, OpenGLError, no_opengl

try:
    # `from pyglet import gl` would give a proxy, which puts off the import and its failure.
    _pyglet_gl = import_module("pyglet.gl")
except Exception as error:  # pyglet raises a different type for each missing library
    raise no_opengl(error) from error


_PLAIN_INTEGERS = {ctypes.c_int, ctypes.c_uint, ctypes.c_ubyte}
# Their pointers are only ever given as ctypes arrays or None.
_ARRAY_TAKERS = (
    *("glGetIntegerv", "glGetIntegeri_v", "glGetBooleani_v", "glGetFramebufferAttachmentParameteriv"),
    *("glClearBufferfv", "glDrawElementsInstanced", "glUniform"),
)
# These only ask about or set state. Letting go of the GIL around them would add half to their cost.
_QUICK = (
    *("glGetInteger", "glGetBoolean", "glGetDouble", "glGetFramebufferAttachment", "glIs", "glEnable", "glDisable"),
    *("glActiveTexture", "glBindTexture", "glBindBuffer", "glBindVertexArray", "glUseProgram", "glUniform"),
    *("glViewport", "glScissor", "glBlend", "glDepth", "glFrontFace"),
)
_ONE_CALLING_CONVENTION = ctypes.sizeof(ctypes.c_void_p) == 8


class _Unchecked:
    """pyglet's GL names without its `glGetError` after each call.

    That check doubles the cost of a call, and would swallow or raise errors that belong to the game. Converting the
    arguments triples it, so where C's own rules give the same call that is off too: pass Python's ints, not numpy's.
    """

    def __getattr__(self, name: str) -> Any:
        value = getattr(_pyglet_gl, name)
        if hasattr(value, "argtypes"):
            keeps_gil = name.startswith(_QUICK) and _ONE_CALLING_CONVENTION
            checked, value = value, ctypes.cast(value, ctypes.PYFUNCTYPE(None) if keeps_gil else type(value))
            others = set(checked.argtypes or ()) - _PLAIN_INTEGERS
            plain = not others or (name.startswith(_ARRAY_TAKERS) and not others & {ctypes.c_float, ctypes.c_double})
            value.restype, value.argtypes = checked.restype, None if plain else checked.argtypes
        setattr(self, name, value)
        return value


gl: Any = _Unchecked()


def extension_function(name: str, *argument_types: Any) -> Any:
    """A function that pyglet does not declare, and that returns nothing."""
    linked = _pyglet_gl.lib.link_GL(name, None, list(argument_types))
    return ctypes.cast(linked, type(linked)) if hasattr(linked, "argtypes") else linked


def current_context() -> Any:
    """pyglet's current context, or None."""
    context = _pyglet_gl.current_context
    return context if context is not None and context.canvas is not None else None


def require_context() -> Any:
    """pyglet's current context, which must offer OpenGL 3.3."""
    context = current_context()
    if context is None:
        raise OpenGLError("there is no OpenGL context: open a pyglet window or a pyrofx_scene.Canvas before drawing")
    if not context.get_info().have_version(3, 3):
        raise OpenGLError(NO_OPENGL.format(cause=f"the driver offers {context.get_info().get_version_string()}"))
    return context


_integers = (ctypes.c_int * 4)()


def integer(name: int) -> int:
    """One integer of GL state."""
    gl.glGetIntegerv(name, _integers)
    return _integers[0]


def integers(name: int) -> list[int]:
    """Up to four integers of GL state."""
    gl.glGetIntegerv(name, _integers)
    return _integers[:]


def queried(function: Any, *arguments: int) -> int:
    """The integer that a GL function writes through its last argument."""
    function(*arguments, _integers)
    return _integers[0]
