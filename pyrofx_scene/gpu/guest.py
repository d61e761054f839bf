"""Borrows the game's GL context, and gives it back as it was."""

import ctypes
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self
from weakref import WeakKeyDictionary

from pyrofx_scene.gpu.bindings import extension_function, gl, integer, require_context
from pyrofx_scene.gpu.game_state import StateReader
from pyrofx_scene.gpu.recording import Command, Inputs, Recording, run

_MAX_SHADER_COMPILER_THREADS = 0x91B0
_TEXTURE_BINDING = {
    gl.GL_TEXTURE_2D: gl.GL_TEXTURE_BINDING_2D,
    gl.GL_TEXTURE_3D: gl.GL_TEXTURE_BINDING_3D,
    gl.GL_TEXTURE_BUFFER: gl.GL_TEXTURE_BINDING_BUFFER,
}
_PIXEL_STORE = {
    getattr(gl, f"GL_{way}_{name}"): int(name == "ALIGNMENT")
    for way in ("PACK", "UNPACK")
    for name in ("ALIGNMENT", "ROW_LENGTH", "IMAGE_HEIGHT", "SKIP_ROWS", "SKIP_PIXELS", "SKIP_IMAGES", "SWAP_BYTES")
}
_PIXEL_BUFFERS = {
    gl.GL_PIXEL_PACK_BUFFER: gl.GL_PIXEL_PACK_BUFFER_BINDING,
    gl.GL_PIXEL_UNPACK_BUFFER: gl.GL_PIXEL_UNPACK_BUFFER_BINDING,
}

_readers: WeakKeyDictionary[Any, StateReader] = WeakKeyDictionary()


def _new_reader(context: Any) -> StateReader:
    info = context.get_info()
    _readers[context] = reader = StateReader(
        clip_control=info.have_version(4, 5) or info.have_extension("GL_ARB_clip_control"),
        blend_per_buffer=info.have_version(4, 0) or info.have_extension("GL_ARB_draw_buffers_blend"),
    )
    return reader


class Guest:
    """`with Guest() as gpu:` puts the context in a known state. All our GL work happens inside one."""

    def __init__(self) -> None:
        self.context = require_context()
        self._found = (_readers.get(self.context) or _new_reader(self.context)).read()
        self.surface = self._found.surface
        self._undo: list[Command] = []
        self._saved_textures: dict[tuple[int, int], int] = {}

    def __enter__(self) -> Self:
        run(self._found.set_aside)
        return self

    def __exit__(self, *_: object) -> None:
        activate, bind, first_unit = gl.glActiveTexture, gl.glBindTexture, gl.GL_TEXTURE0
        for (unit, kind), texture in self._saved_textures.items():
            activate(first_unit + unit)
            bind(kind, texture)
        run(self._undo)
        run(self._found.put_back)
        # A program that the game deleted while it was current is gone as soon as ours replaces it.
        program = self._found.program
        gl.glUseProgram(program if program and gl.glIsProgram(program) else 0)

    def play(self, recording: Recording, inputs: Inputs = ()) -> None:
        """Draw what a `Pen` recorded."""
        self.bind(recording.textures.items())
        recording.run(inputs)

    def bind(self, textures: Iterable[tuple[tuple[int, int], int]]) -> None:
        """Bind textures, each given with its unit and kind. Later texture calls address the last."""
        activate, bind, first_unit, saved = gl.glActiveTexture, gl.glBindTexture, gl.GL_TEXTURE0, self._saved_textures
        for place, texture in textures:
            unit, kind = place
            activate(first_unit + unit)
            if place not in saved:
                saved[place] = integer(_TEXTURE_BINDING[kind])
                if sampler := integer(gl.GL_SAMPLER_BINDING):
                    self._undo.append((gl.glBindSampler, (unit, sampler)))
                    gl.glBindSampler(unit, 0)
            bind(kind, texture)

    def compile_in_parallel(self) -> None:
        """NVIDIA's driver compiles shaders on one core unless it is asked."""
        if self.context.get_info().have_extension("GL_ARB_parallel_shader_compile"):
            set_threads = extension_function("glMaxShaderCompilerThreadsARB", ctypes.c_uint)
            self._undo.append((set_threads, (integer(_MAX_SHADER_COMPILER_THREADS),)))
            set_threads(os.cpu_count() or 1)

    @contextmanager
    def tight_pixels(self) -> Iterator[None]:
        """Transfer pixels to and from plain arrays, whatever packing the game has chosen."""
        store = {name: integer(name) for name in _PIXEL_STORE}
        buffers = {target: integer(binding) for target, binding in _PIXEL_BUFFERS.items()}

        def apply(values: dict[int, int], bindings: dict[int, int]) -> None:
            for name, value in values.items():
                gl.glPixelStorei(name, value)
            for target, buffer in bindings.items():
                gl.glBindBuffer(target, buffer)

        apply(_PIXEL_STORE, dict.fromkeys(buffers, 0))
        try:
            yield
        finally:
            apply(store, buffers)
