"""Compiled shader programs."""

import ctypes
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pyrofx_scene.errors import ShaderError
from pyrofx_scene.gpu.bindings import gl, queried
from pyrofx_scene.gpu.game_state import UNIFORM_BINDING
from pyrofx_scene.gpu.guest import Guest
from pyrofx_scene.gpu.pen import Pen
from pyrofx_scene.gpu.recording import Variable
from pyrofx_scene.gpu.resources import Texture, free_with
from pyrofx_scene.gpu.source import Source

_SAMPLERS = (gl.GL_SAMPLER_2D, gl.GL_SAMPLER_3D, gl.GL_SAMPLER_BUFFER)
_UNITS = 32
# A sampler keeps its unit from program to program where it can, so that a frame binds most textures once.
_preferred_units: dict[str, int] = {}


class Uniform(NamedTuple):
    """An active uniform: `length` elements of `width` numbers each."""

    location: int
    length: int
    width: int
    number_type: Any
    upload: Callable[..., None]


def _uniform_types() -> dict[int, tuple[int, Any, Callable[..., None]]]:
    types = {}
    for scalar, number_type, suffix in (
        ("FLOAT", ctypes.c_float, "f"),
        ("INT", ctypes.c_int, "i"),
        ("BOOL", ctypes.c_int, "i"),
        ("UNSIGNED_INT", ctypes.c_uint, "ui"),
    ):
        for width in (1, 2, 3, 4):
            name = f"GL_{scalar}" if width == 1 else f"GL_{scalar}_VEC{width}"
            types[getattr(gl, name)] = width, number_type, getattr(gl, f"glUniform{width}{suffix}v")
    for side in (2, 3, 4):

        def upload(location: int, length: int, values: Any, side: int = side) -> None:
            getattr(gl, f"glUniformMatrix{side}fv")(location, length, False, values)

        types[getattr(gl, f"GL_FLOAT_MAT{side}")] = side * side, ctypes.c_float, upload
    return types


_UNIFORM_TYPES = _uniform_types()


def _log(read: Any, name: int) -> str:
    text = ctypes.create_string_buffer(16384)
    read(name, len(text), None, text)
    return text.value.decode(errors="replace")


class Program:
    """A vertex and a fragment shader. Making one starts to compile them, and `finish` waits for that."""

    def __init__(self, gpu: Guest, vertex: Source, fragment: Source) -> None:
        self.id = gl.glCreateProgram()
        free_with(self, gpu.context, "shader_program", self.id)
        self._shaders = [self._compile(gl.GL_VERTEX_SHADER, vertex), self._compile(gl.GL_FRAGMENT_SHADER, fragment)]
        gl.glLinkProgram(self.id)
        self.uniforms: dict[str, Uniform] = {}
        self.samplers: dict[str, int] = {}
        """The texture unit of each sampler."""

    def finish(self) -> None:
        """Raise if it did not compile, or else make it ready for use."""
        if not queried(gl.glGetProgramiv, self.id, gl.GL_LINK_STATUS):
            for shader, source in self._shaders:
                if not queried(gl.glGetShaderiv, shader, gl.GL_COMPILE_STATUS):
                    raise ShaderError(source.explain(_log(gl.glGetShaderInfoLog, shader)))
            raise ShaderError(source.explain(_log(gl.glGetProgramInfoLog, self.id)))
        self._shaders.clear()
        gl.glUseProgram(self.id)
        for index in range(queried(gl.glGetProgramiv, self.id, gl.GL_ACTIVE_UNIFORM_BLOCKS)):
            gl.glUniformBlockBinding(self.id, index, UNIFORM_BINDING)
        for index in range(queried(gl.glGetProgramiv, self.id, gl.GL_ACTIVE_UNIFORMS)):
            self._inspect(index)

    def use(self, pen: Pen, textures: Mapping[str, Texture], **values: Any) -> None:
        """Draw with this program from now on. Each sampler reads the texture of its name, if there is one."""
        pen.set(gl.glUseProgram, self.id)
        for name, unit in self.samplers.items():
            if texture := textures.get(name):
                pen.bind(unit, texture.kind, texture.id)
        for name, value in values.items():
            self.set(pen, name, value)

    def set(self, pen: Pen, name: str, value: Any) -> None:
        """Give a uniform of the program in use a number or a flat sequence. One the compiler dropped is ignored."""
        numbers = value if isinstance(value, (tuple, list)) else (value,)
        if uniform := self.uniforms.get(name):
            location, length, width, number_type, upload = uniform
            if Variable in map(type, numbers):  # an array would freeze them
                pen.call(getattr(gl, f"glUniform{width}i"), location, *numbers)
            else:
                pen.call(upload, location, length, (number_type * (length * width))(*numbers))

    def _compile(self, stage: int, source: Source) -> tuple[int, Source]:
        shader = gl.glCreateShader(stage)
        text = ctypes.create_string_buffer(source.text.encode("ascii", "replace"))
        gl.glShaderSource(shader, 1, ctypes.cast(text, ctypes.POINTER(ctypes.c_char)), None)
        gl.glCompileShader(shader)
        gl.glAttachShader(self.id, shader)
        gl.glDeleteShader(shader)  # it lasts as long as the program
        return shader, source

    def _inspect(self, index: int) -> None:
        text, length, kind = ctypes.create_string_buffer(1024), ctypes.c_int(), ctypes.c_uint()
        gl.glGetActiveUniform(self.id, index, len(text), None, length, kind, text)
        location, name = gl.glGetUniformLocation(self.id, text), text.value.decode().removesuffix("[0]")
        if kind.value in _SAMPLERS:
            unit = _preferred_units.setdefault(name, len(_preferred_units) % _UNITS)
            while unit in self.samplers.values():
                unit += 1
            self.samplers[name] = unit
            gl.glUniform1i(location, unit)
        elif location >= 0 and kind.value in _UNIFORM_TYPES:
            self.uniforms[name] = Uniform(location, length.value, *_UNIFORM_TYPES[kind.value])
