"""Borrows the game's GL context, and gives it back as it was."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from typing import Any, NamedTuple, Self

from pyrofx_scene.gpu.bindings import gl, integer, integers, queried, require_context

# The last binding that OpenGL 3.3 guarantees, so the least likely to be the game's.
UNIFORM_BINDING = 35
_OUR_DRAW_BUFFERS = 3
_ALL_DRAW_BUFFERS = 8

_SWITCHES = {
    gl.GL_SCISSOR_TEST: True,
    gl.GL_DEPTH_CLAMP: True,
    gl.GL_MULTISAMPLE: True,
    **dict.fromkeys(
        [
            *(gl.GL_DEPTH_TEST, gl.GL_STENCIL_TEST, gl.GL_CULL_FACE, gl.GL_FRAMEBUFFER_SRGB, gl.GL_DITHER),
            *(gl.GL_RASTERIZER_DISCARD, gl.GL_COLOR_LOGIC_OP, gl.GL_POLYGON_OFFSET_FILL, gl.GL_POLYGON_SMOOTH),
            *(gl.GL_SAMPLE_ALPHA_TO_COVERAGE, gl.GL_SAMPLE_ALPHA_TO_ONE, gl.GL_SAMPLE_COVERAGE, gl.GL_SAMPLE_MASK),
            gl.GL_PRIMITIVE_RESTART,
            *range(gl.GL_CLIP_DISTANCE0, gl.GL_CLIP_DISTANCE0 + 8),
        ],
        False,
    ),
}
_BLEND_FUNCTION = (gl.GL_BLEND_SRC_RGB, gl.GL_BLEND_DST_RGB, gl.GL_BLEND_SRC_ALPHA, gl.GL_BLEND_DST_ALPHA)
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


class Rect(NamedTuple):
    """Pixels from the lower left."""

    x: int
    y: int
    width: int
    height: int

    def __and__(self, other: "Rect") -> "Rect":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, top = min(self.x + self.width, other.x + other.width), min(self.y + self.height, other.y + other.height)
        return Rect(x, y, max(right - x, 0), max(top - y, 0))

    def moved(self, x: int, y: int) -> "Rect":
        """The same size, elsewhere."""
        return Rect(self.x + x, self.y + y, self.width, self.height)

    def reduced(self, divisor: int) -> "Rect":
        """The texels that cover it in a target `divisor` times coarser."""
        x, y = self.x // divisor, self.y // divisor
        return Rect(x, y, -(-(self.x + self.width) // divisor) - x, -(-(self.y + self.height) // divisor) - y)


class Blend(Enum):
    """How a fragment meets its target: the destination factor, and the equations for colour and alpha."""

    REPLACE = None
    OVER = (gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_FUNC_ADD, gl.GL_FUNC_ADD)
    ADD = (gl.GL_ONE, gl.GL_FUNC_ADD, gl.GL_FUNC_ADD)
    MAX = (gl.GL_ONE, gl.GL_MAX, gl.GL_MAX)
    ADD_COLOR_MIN_ALPHA = (gl.GL_ONE, gl.GL_FUNC_ADD, gl.GL_MIN)


def _switch(name: int, on: bool) -> None:
    (gl.glEnable if on else gl.glDisable)(name)


class Guest:
    """`with Guest() as gpu:` puts the context in a known state. All our GL work happens inside one."""

    def __init__(self) -> None:
        self.context = require_context()
        self.framebuffer = integer(gl.GL_DRAW_FRAMEBUFFER_BINDING)
        self.viewport = Rect(*integers(gl.GL_VIEWPORT))
        self._scissor_box = Rect(*integers(gl.GL_SCISSOR_BOX))
        writable = self.viewport & self._scissor_box if gl.glIsEnabled(gl.GL_SCISSOR_TEST) else self.viewport
        self.writable = writable.moved(-self.viewport.x, -self.viewport.y)
        """The part of the viewport that the game's scissor leaves, relative to the viewport."""
        depth_range = (ctypes.c_double * 2)()
        gl.glGetDoublev(gl.GL_DEPTH_RANGE, depth_range)
        self._depth_range = low, high = depth_range[:]
        self._clip_control = default = (gl.GL_LOWER_LEFT, gl.GL_NEGATIVE_ONE_TO_ONE)
        info = self.context.get_info()
        if info.have_version(4, 5) or info.have_extension("GL_ARB_clip_control"):
            self._clip_control = (integer(gl.GL_CLIP_ORIGIN), integer(gl.GL_CLIP_DEPTH_MODE))
        self._clips_differently = self._clip_control != default
        self.flipped = self._clip_control[0] == gl.GL_UPPER_LEFT
        """The game's clip space has y pointing down."""
        self.window_depth = (
            (high - low, low) if self._clip_control[1] == gl.GL_ZERO_TO_ONE else ((high - low) / 2, (high + low) / 2)
        )
        """Scale and offset from the game's normalised z to the values in its depth buffer."""
        self._undo: list[tuple[Any, ...]] = []
        self._bound: dict[int, Any] = {}
        self._saved_textures: dict[tuple[int, int], tuple[int, int]] = {}
        self._blend: Blend | None = None
        self._masked = False

    def __enter__(self) -> Self:
        self._switches = {name: bool(gl.glIsEnabled(name)) for name in _SWITCHES}
        self._now = self._switches.copy()
        self._program = integer(gl.GL_CURRENT_PROGRAM)
        self._undo += [
            (gl.glBindFramebuffer, gl.GL_DRAW_FRAMEBUFFER, self.framebuffer),
            (gl.glBindFramebuffer, gl.GL_READ_FRAMEBUFFER, integer(gl.GL_READ_FRAMEBUFFER_BINDING)),
            (gl.glViewport, *self.viewport),
            (gl.glScissor, *self._scissor_box),
            (gl.glBindVertexArray, integer(gl.GL_VERTEX_ARRAY_BINDING)),
            (gl.glBindBuffer, gl.GL_ARRAY_BUFFER, integer(gl.GL_ARRAY_BUFFER_BINDING)),
            (gl.glActiveTexture, integer(gl.GL_ACTIVE_TEXTURE)),
            (gl.glBlendFuncSeparate, *map(integer, _BLEND_FUNCTION)),
            (gl.glBlendEquationSeparate, integer(gl.GL_BLEND_EQUATION_RGB), integer(gl.GL_BLEND_EQUATION_ALPHA)),
            (gl.glDepthMask, integer(gl.GL_DEPTH_WRITEMASK)),
            (gl.glDepthFunc, integer(gl.GL_DEPTH_FUNC)),
            (gl.glDepthRange, *self._depth_range),
            (gl.glCullFace, integer(gl.GL_CULL_FACE_MODE)),
            (gl.glFrontFace, integer(gl.GL_FRONT_FACE)),
            (gl.glPolygonMode, gl.GL_FRONT_AND_BACK, integer(gl.GL_POLYGON_MODE)),
        ]
        for index in range(_OUR_DRAW_BUFFERS):
            blending = gl.glIsEnabledi(gl.GL_BLEND, index)
            self._undo.append((gl.glEnablei if blending else gl.glDisablei, gl.GL_BLEND, index))
        # A game's framebuffer may have more attachments, such as normals, which must not be written.
        self._host_extras = [
            index for index in range(1, _ALL_DRAW_BUFFERS) if self.framebuffer and integer(gl.GL_DRAW_BUFFER0 + index)
        ]
        mask = (ctypes.c_ubyte * 4)()
        for index in {*range(_OUR_DRAW_BUFFERS), *self._host_extras}:
            gl.glGetBooleani_v(gl.GL_COLOR_WRITEMASK, index, mask)
            self._undo.append((gl.glColorMaski, index, *mask))
            gl.glColorMaski(index, 1, 1, 1, 1)
        if self._clips_differently:
            self._undo.append((gl.glClipControl, *self._clip_control))
            gl.glClipControl(gl.GL_LOWER_LEFT, gl.GL_NEGATIVE_ONE_TO_ONE)
        for name, on in _SWITCHES.items():
            if self._now[name] != on:
                self._set(name, on)
        gl.glDepthMask(True)
        gl.glDepthRange(0, 1)
        gl.glCullFace(gl.GL_BACK)
        gl.glPolygonMode(gl.GL_FRONT_AND_BACK, gl.GL_FILL)
        return self

    def __exit__(self, *_: object) -> None:
        for (unit, kind), (texture, sampler) in reversed(self._saved_textures.items()):
            gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
            gl.glBindTexture(kind, texture)
            if sampler:
                gl.glBindSampler(unit, sampler)
        for name, on in self._switches.items():
            if self._now[name] != on:
                _switch(name, on)
        for function, *arguments in self._undo:
            function(*arguments)
        # A program that the game deleted while it was current is gone as soon as ours replaces it.
        gl.glUseProgram(self._program if gl.glIsProgram(self._program) else 0)
        self._bound.clear()

    def bind(self, unit: int, texture: Any, *, activate: bool = False) -> None:
        """Put a texture on a unit. With `activate`, later texture calls address it."""
        if self._bound.get(unit) is texture and not activate:
            return
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        if (unit, texture.kind) not in self._saved_textures:
            sampler = integer(gl.GL_SAMPLER_BINDING)
            self._saved_textures[unit, texture.kind] = integer(_TEXTURE_BINDING[texture.kind]), sampler
            if sampler:
                gl.glBindSampler(unit, 0)
        gl.glBindTexture(texture.kind, texture.id)
        self._bound[unit] = texture

    def bind_uniforms(self, buffer: Any) -> None:
        """Feed the one uniform block of our shaders. Call it once per visit."""
        previous, start, size = (
            queried(gl.glGetIntegeri_v, name, UNIFORM_BINDING)
            for name in (gl.GL_UNIFORM_BUFFER_BINDING, gl.GL_UNIFORM_BUFFER_START, gl.GL_UNIFORM_BUFFER_SIZE)
        )
        place = (gl.GL_UNIFORM_BUFFER, UNIFORM_BINDING, previous)
        self._undo += [
            (gl.glBindBufferRange, *place, start, size) if previous and size > 0 else (gl.glBindBufferBase, *place),
            (gl.glBindBuffer, gl.GL_UNIFORM_BUFFER, integer(gl.GL_UNIFORM_BUFFER_BINDING)),
        ]
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, UNIFORM_BINDING, buffer.id)

    def into(self, framebuffer: int, viewport: Rect, region: Rect, blend: Blend = Blend.REPLACE) -> None:
        """Draw into one of our framebuffers, within `region`."""
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, framebuffer)
        gl.glViewport(*viewport)
        gl.glScissor(*region)
        masked = framebuffer == self.framebuffer
        if masked != self._masked:
            self._masked = masked
            for index in self._host_extras:
                gl.glColorMaski(index, *[not masked] * 4)
        if blend is not self._blend:
            if blend is Blend.REPLACE or self._blend in (None, Blend.REPLACE):
                for index in range(_OUR_DRAW_BUFFERS):
                    (gl.glDisablei if blend is Blend.REPLACE else gl.glEnablei)(gl.GL_BLEND, index)
            if recipe := blend.value:
                gl.glBlendFunc(gl.GL_ONE, recipe[0])
                gl.glBlendEquationSeparate(*recipe[1:])
            self._blend = blend

    def into_host(self, blend: Blend = Blend.REPLACE, region: Rect | None = None) -> None:
        """Draw into the game's framebuffer and viewport, within its scissor and the viewport-relative `region`."""
        region = self.writable if region is None else region & self.writable
        self.into(self.framebuffer, self.viewport, region.moved(self.viewport.x, self.viewport.y), blend)

    def cull_back_faces(self, on: bool) -> None:
        """Skip triangles that face away."""
        if self._now[gl.GL_CULL_FACE] != on:
            self._set(gl.GL_CULL_FACE, on)

    def set_winding(self, *, mirrored: bool) -> None:
        """Say which triangles face the camera."""
        gl.glFrontFace(gl.GL_CW if mirrored else gl.GL_CCW)

    @contextmanager
    def depth_tested(self, *, reversed_depth: bool) -> Iterator[None]:
        """Test and write depth, and clip at the near and far planes, as opaque geometry does."""
        self._set(gl.GL_DEPTH_TEST, True)
        self._set(gl.GL_DEPTH_CLAMP, False)
        gl.glDepthFunc(gl.GL_GEQUAL if reversed_depth else gl.GL_LEQUAL)
        yield
        self._set(gl.GL_DEPTH_TEST, False)
        self._set(gl.GL_DEPTH_CLAMP, True)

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

    def _set(self, name: int, on: bool) -> None:
        self._now[name] = on
        _switch(name, on)
