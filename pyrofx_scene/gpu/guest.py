"""Borrows the game's GL context, and gives it back as it was."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self
from weakref import WeakKeyDictionary

from pyrofx_scene.gpu.bindings import extension_function, gl, integer, require_context
from pyrofx_scene.gpu.commands import Command, run
from pyrofx_scene.gpu.game_state import StateReader
from pyrofx_scene.gpu.texture_units import TextureUnits

_MAX_SHADER_COMPILER_THREADS = 0x91B0
# The last unit that OpenGL 3.3 guarantees. No shader reads it.
_EDITING_UNIT = 47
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
        self._edited: set[int] = set()

    def __enter__(self) -> Self:
        run(self._found.set_aside)
        return self

    def __exit__(self, *_: object) -> None:
        run(self._undo)
        run(self._found.put_back)
        # A program that the game deleted while it was current is gone as soon as ours replaces it.
        program = self._found.program
        gl.glUseProgram(program if program and gl.glIsProgram(program) else 0)

    def edit(self, kind: int, texture: int) -> None:
        """Have the texture calls that follow address this texture."""
        give_back = TextureUnits({(_EDITING_UNIT, kind): texture}).take()
        if kind not in self._edited:  # after the first, it holds one of ours
            self._edited.add(kind)
            self._undo += give_back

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
