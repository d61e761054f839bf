"""Buffers, textures, render targets and geometry. Each frees its GL object when the last reference to it goes."""

import ctypes
import threading
import weakref
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.gpu.bindings import current_context, gl
from pyrofx_scene.gpu.guest import Guest
from pyrofx_scene.gpu.pen import Blend, Pen
from pyrofx_scene.gpu.rect import Rect

_CHANNELS = (gl.GL_RED, gl.GL_RG, gl.GL_RGB, gl.GL_RGBA)
_PLURALS = {"texture": "Textures", "buffer": "Buffers", "vao": "VertexArrays", "framebuffer": "Framebuffers"}
_TEXEL_TYPES = {
    "uint8": (gl.GL_UNSIGNED_BYTE, "8"),
    "float16": (gl.GL_HALF_FLOAT, "16F"),
    "float32": (gl.GL_FLOAT, "32F"),
}


def free_with(owner: object, context: Any, kind: str, name: int) -> None:
    """Delete a GL object after its owner. If the right context is not current then, pyglet does it once it is."""
    weakref.finalize(owner, _free, context, kind, name).atexit = False


def _free(context: Any, kind: str, name: int) -> None:
    """This runs at any moment, so it avoids pyglet's own deletes, which would take the game's pending GL error."""
    holder = context if kind in ("vao", "framebuffer") else context.object_space
    current = current_context() if threading.current_thread() is threading.main_thread() else None
    if current is None or holder not in (current, current.object_space):
        getattr(holder, f"doomed_{kind}s").append(name)
    elif kind == "shader_program":
        gl.glDeleteProgram(name)
    else:
        getattr(gl, f"glDelete{_PLURALS[kind]}")(1, ctypes.c_uint(name))


def _generate(owner: object, generate: Any, gpu: Guest, kind: str) -> int:
    name = ctypes.c_uint()
    generate(1, name)
    free_with(owner, gpu.context, kind, name.value)
    return name.value


@lru_cache(maxsize=16)
def _floats(values: tuple[float, ...]) -> Any:
    return (ctypes.c_float * len(values))(*values)


class PerContext[T]:
    """One `T` for each GL context, made on first use. Contexts share neither framebuffers nor vertex arrays."""

    def __init__(self) -> None:
        self._made: dict[Any, T] = {}

    def get(self, gpu: Guest, make: Callable[[Guest], T]) -> T:
        """The one for the current context."""
        if gpu.context not in self._made:
            self._made = {context: made for context, made in self._made.items() if context.canvas is not None}
            self._made[gpu.context] = make(gpu)
        return self._made[gpu.context]


class Buffer:
    """Bytes on the GPU."""

    def __init__(self, gpu: Guest) -> None:
        self.id = _generate(self, gl.glGenBuffers, gpu, "buffer")

    def write(self, data: bytes, usage: int = gl.GL_STREAM_DRAW) -> None:
        """Replace the contents. The driver need not wait for draws that read the old ones."""
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self.id)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, len(data), data, usage)

    def patch(self, offset: int, data: bytes) -> None:
        """Replace some of the contents."""
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self.id)
        gl.glBufferSubData(gl.GL_ARRAY_BUFFER, offset, len(data), data)


class Texture:
    """Anything that a sampler reads."""

    def __init__(self, gpu: Guest, kind: int) -> None:
        self.kind = kind
        self.id = _generate(self, gl.glGenTextures, gpu, "texture")
        gpu.edit(kind, self.id)

    @classmethod
    def blank(cls, gpu: Guest, width: int, height: int, texel_format: str) -> Self:
        """A 2D texture in a GL format such as "RGBA16F", filtered linearly and clamped."""
        texture = cls(gpu, gl.GL_TEXTURE_2D)
        layout = (gl.GL_RGBA, gl.GL_FLOAT)
        if "STENCIL" in texel_format:
            layout = (gl.GL_DEPTH_STENCIL, gl.GL_UNSIGNED_INT_24_8)
        elif "DEPTH" in texel_format:
            layout = (gl.GL_DEPTH_COMPONENT, gl.GL_FLOAT)
        with gpu.tight_pixels():
            gl.glTexImage2D(texture.kind, 0, getattr(gl, f"GL_{texel_format}"), width, height, 0, *layout, None)
        texture._sample(gl.GL_LINEAR, gl.GL_CLAMP_TO_EDGE)
        return texture

    @classmethod
    def from_array(cls, gpu: Guest, texels: NDArray[Any], *, srgb: bool = False) -> Self:
        """A repeating, mipmapped 2D or 3D texture from uint8, float16 or float32 texels with a last axis of 1 to 4."""
        *size, channels = texels.shape
        texture = cls(gpu, gl.GL_TEXTURE_3D if len(size) == 3 else gl.GL_TEXTURE_2D)
        texel_type, bits = _TEXEL_TYPES[texels.dtype.name]
        stored = gl.GL_SRGB8_ALPHA8 if srgb else getattr(gl, f"GL_{'RGBA'[:channels]}{bits}")
        texels = np.ascontiguousarray(texels)
        upload = gl.glTexImage3D if len(size) == 3 else gl.glTexImage2D
        with gpu.tight_pixels():
            upload(texture.kind, 0, stored, *size[::-1], 0, _CHANNELS[channels - 1], texel_type, texels.ctypes.data)
        gl.glGenerateMipmap(texture.kind)
        texture._sample(gl.GL_LINEAR_MIPMAP_LINEAR, gl.GL_REPEAT)
        return texture

    def write_rows(self, gpu: Guest, first: int, rows: NDArray[np.float16]) -> None:
        """Replace whole rows of an RGBA texture."""
        gpu.edit(self.kind, self.id)
        height, width, _ = rows.shape
        with gpu.tight_pixels():
            gl.glTexSubImage2D(self.kind, 0, 0, first, width, height, gl.GL_RGBA, gl.GL_HALF_FLOAT, rows.ctypes.data)

    def _sample(self, shrinking: int, wrap: int) -> None:
        gl.glTexParameteri(self.kind, gl.GL_TEXTURE_MIN_FILTER, shrinking)
        for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T, gl.GL_TEXTURE_WRAP_R):
            gl.glTexParameteri(self.kind, axis, wrap)


class BufferTexture(Texture):
    """A buffer of float32 that shaders read as an array of vec4."""

    def __init__(self, gpu: Guest) -> None:
        super().__init__(gpu, gl.GL_TEXTURE_BUFFER)
        self.buffer = Buffer(gpu)
        self.buffer.write(bytes(256))
        gl.glTexBuffer(self.kind, gl.GL_RGBA32F, self.buffer.id)

    def write(self, *arrays: NDArray[np.float32]) -> None:
        """Replace the contents with contiguous, writable arrays, end to end."""
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self.buffer.id)
        # The size always ends in 0xFF00. Mesa's software renderer compiles shaders anew for each kind of size it meets.
        size = (sum([array.nbytes for array in arrays]) + 255 | 0xFFFF) - 255
        gl.glBufferData(gl.GL_ARRAY_BUFFER, size, None, gl.GL_STREAM_DRAW)
        offset = 0
        for array in filter(len, arrays):
            # numpy's `ctypes.data` takes twice as long.
            address = ctypes.byref(ctypes.c_char.from_buffer(array.data))
            gl.glBufferSubData(gl.GL_ARRAY_BUFFER, offset, array.nbytes, address)
            offset += array.nbytes


class Target:
    """Textures to draw into. It only grows, so that cameras of several sizes can share it without reallocating."""

    def __init__(self, *formats: str) -> None:
        self.formats = formats
        self._colors = range(sum("DEPTH" not in name for name in formats))
        self.textures: list[Texture] = []
        self.width = self.height = self.id = 0

    def reserve(self, gpu: Guest, width: int, height: int) -> Self:
        """Make it at least this large."""
        if width <= self.width and height <= self.height:
            return self
        self.width, self.height = max(width, self.width), max(height, self.height)
        self.textures = [Texture.blank(gpu, self.width, self.height, name) for name in self.formats]
        self.id = self.id or _generate(self, gl.glGenFramebuffers, gpu, "framebuffer")
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.id)
        colors: list[int] = []
        for name, texture in zip(self.formats, self.textures, strict=True):
            if "DEPTH" in name:
                point = gl.GL_DEPTH_STENCIL_ATTACHMENT if "STENCIL" in name else gl.GL_DEPTH_ATTACHMENT
            else:
                colors.append(point := gl.GL_COLOR_ATTACHMENT0 + len(colors))
            gl.glFramebufferTexture2D(gl.GL_FRAMEBUFFER, point, gl.GL_TEXTURE_2D, texture.id, 0)
        gl.glDrawBuffers(len(colors), (ctypes.c_uint * len(colors))(*colors))
        return self

    def begin(
        self, pen: Pen, viewport: Rect, region: Sequence[int], blend: Blend = Blend.REPLACE, clear: Sequence[float] = ()
    ) -> None:
        """Draw into `region` of it from now on, after filling that with the colour `clear` if one is given."""
        pen.into(self.id, viewport, region, blend, len(self._colors))
        if clear:
            color = _floats(tuple(clear))
            for index in self._colors:
                pen.call(gl.glClearBufferfv, gl.GL_COLOR, index, color)

    def clear_depth(self, pen: Pen, value: float) -> None:
        """Fill the depth of the region begun."""
        pen.call(gl.glClearBufferfv, gl.GL_DEPTH, 0, _floats((value,)))

    def read(self, gpu: Guest, region: Rect, *, depth: bool = False) -> NDArray[Any]:
        """The first attachment as 8-bit RGBA, or the depth as float32. The bottom row comes first."""
        pixels = np.empty((region.height, region.width, 1 if depth else 4), np.float32 if depth else np.uint8)
        layout = (gl.GL_DEPTH_COMPONENT, gl.GL_FLOAT) if depth else (gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.id)
        with gpu.tight_pixels():
            gl.glReadPixels(*region, *layout, pixels.ctypes.data)
        return pixels


class Geometry:
    """Triangles or points. Attribute `n` feeds `layout(location = n)`; with none, shaders work from `gl_VertexID`."""

    def __init__(
        self,
        gpu: Guest,
        vertices: int,
        attributes: Sequence[NDArray[Any]] = (),
        indices: NDArray[Any] | None = None,
        *,
        points: bool = False,
    ) -> None:
        self._id = _generate(self, gl.glGenVertexArrays, gpu, "vao")
        self._mode = gl.GL_POINTS if points else gl.GL_TRIANGLES
        self._indexed = indices is not None
        self._count = int(vertices if indices is None else indices.size)
        self._buffers: list[Buffer] = []
        gl.glBindVertexArray(self._id)
        for location, values in enumerate(attributes):
            self._upload(gpu, np.ascontiguousarray(values, np.float32))
            gl.glEnableVertexAttribArray(location)
            gl.glVertexAttribPointer(location, values.size // vertices, gl.GL_FLOAT, False, 0, None)
        if indices is not None:
            gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, self._upload(gpu, np.ascontiguousarray(indices, np.uint32)))

    def draw(self, pen: Pen, instances: int = 1) -> None:
        """Draw with the program in use."""
        pen.set(gl.glBindVertexArray, self._id)
        if self._indexed:
            pen.call(gl.glDrawElementsInstanced, self._mode, self._count, gl.GL_UNSIGNED_INT, None, instances)
        else:
            pen.call(gl.glDrawArraysInstanced, self._mode, 0, self._count, instances)

    def _upload(self, gpu: Guest, values: NDArray[Any]) -> int:
        buffer = Buffer(gpu)
        buffer.write(values.tobytes(), gl.GL_STATIC_DRAW)
        self._buffers.append(buffer)
        return buffer.id
