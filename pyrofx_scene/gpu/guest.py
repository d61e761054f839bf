"""Borrows the game's GL context, and gives it back as it was."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from itertools import product
from typing import Any, NamedTuple, Self
from weakref import WeakKeyDictionary

from pyrofx_scene.gpu.bindings import extension_function, gl, integer, integers, queried, require_context

# The last binding that OpenGL 3.3 guarantees, so the least likely to be the game's.
UNIFORM_BINDING = 35
_OUR_DRAW_BUFFERS = 3
_ALL_DRAW_BUFFERS = 8
_MAX_SHADER_COMPILER_THREADS = 0x91B0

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
# What to query, the call that sets it with its leading arguments, and the value we need; None for one that we vary.
_SETTINGS: tuple[tuple[int, Any, tuple[int, ...], int | None], ...] = (
    (gl.GL_READ_FRAMEBUFFER_BINDING, gl.glBindFramebuffer, (gl.GL_READ_FRAMEBUFFER,), None),
    (gl.GL_VERTEX_ARRAY_BINDING, gl.glBindVertexArray, (), None),
    (gl.GL_ARRAY_BUFFER_BINDING, gl.glBindBuffer, (gl.GL_ARRAY_BUFFER,), None),
    (gl.GL_ACTIVE_TEXTURE, gl.glActiveTexture, (), None),
    (gl.GL_DEPTH_FUNC, gl.glDepthFunc, (), None),
    (gl.GL_FRONT_FACE, gl.glFrontFace, (), None),
    (gl.GL_DEPTH_WRITEMASK, gl.glDepthMask, (), gl.GL_TRUE),
    (gl.GL_CULL_FACE_MODE, gl.glCullFace, (), gl.GL_BACK),
    (gl.GL_POLYGON_MODE, gl.glPolygonMode, (gl.GL_FRONT_AND_BACK,), gl.GL_FILL),
    (gl.GL_PROVOKING_VERTEX, gl.glProvokingVertex, (), gl.GL_LAST_VERTEX_CONVENTION),
)
_BLENDING = (
    *(gl.GL_BLEND_SRC_RGB, gl.GL_BLEND_DST_RGB, gl.GL_BLEND_SRC_ALPHA, gl.GL_BLEND_DST_ALPHA),
    *(gl.GL_BLEND_EQUATION_RGB, gl.GL_BLEND_EQUATION_ALPHA),
)
_USUAL_CLIPPING = (gl.GL_LOWER_LEFT, gl.GL_NEGATIVE_ONE_TO_ONE)
_depth_range, _mask = (ctypes.c_double * 2)(), (ctypes.c_ubyte * 4)()
_blending = (ctypes.c_int * (_ALL_DRAW_BUFFERS * len(_BLENDING)))()
_BLENDING_QUERIES = [
    (name, index, ctypes.byref(_blending, 4 * slot))
    for slot, (index, name) in enumerate(product(range(_ALL_DRAW_BUFFERS), _BLENDING))
]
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
        left, bottom, width, height = self
        x, y = left // divisor, bottom // divisor
        return Rect(x, y, -(-(left + width) // divisor) - x, -(-(bottom + height) // divisor) - y)


class Blend(Enum):
    """How a fragment meets its target: the destination factor, and the equations for colour and alpha."""

    REPLACE = None
    OVER = (gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_FUNC_ADD, gl.GL_FUNC_ADD)
    ADD = (gl.GL_ONE, gl.GL_FUNC_ADD, gl.GL_FUNC_ADD)
    MAX = (gl.GL_ONE, gl.GL_MAX, gl.GL_MAX)
    ADD_COLOR_MIN_ALPHA = (gl.GL_ONE, gl.GL_FUNC_ADD, gl.GL_MIN)


def _change_switches(old: dict[int, bool], new: dict[int, bool]) -> None:
    for name, on in new.items():
        if old[name] != on:
            (gl.glEnable if on else gl.glDisable)(name)


class _Features(NamedTuple):
    """State beyond OpenGL 3.3 that a game may have set."""

    clip_control: bool
    blend_per_buffer: bool


_features: WeakKeyDictionary[Any, _Features] = WeakKeyDictionary()


def _features_of(context: Any) -> _Features:
    if context not in _features:
        info = context.get_info()
        _features[context] = _Features(
            info.have_version(4, 5) or info.have_extension("GL_ARB_clip_control"),
            info.have_version(4, 0) or info.have_extension("GL_ARB_draw_buffers_blend"),
        )
    return _features[context]


class Guest:
    """`with Guest() as gpu:` puts the context in a known state. All our GL work happens inside one."""

    def __init__(self) -> None:
        self.context = require_context()
        self._features = _features_of(self.context)
        self.framebuffer = integer(gl.GL_DRAW_FRAMEBUFFER_BINDING)
        self.viewport = Rect(*integers(gl.GL_VIEWPORT))
        self._scissor_box = Rect(*integers(gl.GL_SCISSOR_BOX))
        writable = self.viewport & self._scissor_box if gl.glIsEnabled(gl.GL_SCISSOR_TEST) else self.viewport
        self.writable = writable.moved(-self.viewport.x, -self.viewport.y)
        """The part of the viewport that the game's scissor leaves, relative to the viewport."""
        gl.glGetDoublev(gl.GL_DEPTH_RANGE, _depth_range)
        self._depth_range = low, high = _depth_range[:]
        self._clip_control = _USUAL_CLIPPING
        if self._features.clip_control:
            self._clip_control = (integer(gl.GL_CLIP_ORIGIN), integer(gl.GL_CLIP_DEPTH_MODE))
        self.flipped = self._clip_control[0] == gl.GL_UPPER_LEFT
        """The game's clip space has y pointing down."""
        self.window_depth = (
            (high - low, low) if self._clip_control[1] == gl.GL_ZERO_TO_ONE else ((high - low) / 2, (high + low) / 2)
        )
        """Scale and offset from the game's normalised z to the values in its depth buffer."""
        self.bound: dict[int, Any] = {}
        """Our texture on each unit."""
        self._undo: list[tuple[Any, tuple[Any, ...]]] = []
        self._saved_textures: dict[tuple[int, int], tuple[int, int]] = {}
        self._viewport_now, self._scissor_now = self.viewport, self._scissor_box
        self._blend: Blend | None = None
        self._masked = self._has_uniforms = False

    def __enter__(self) -> Self:
        undo = self._undo
        self._switches = dict(zip(_SWITCHES, map(gl.glIsEnabled, _SWITCHES), strict=True))
        self._now = _SWITCHES.copy()
        self._program = integer(gl.GL_CURRENT_PROGRAM)
        undo += [
            (gl.glBindFramebuffer, (gl.GL_DRAW_FRAMEBUFFER, self.framebuffer)),
            (gl.glViewport, self.viewport),
            (gl.glScissor, self._scissor_box),
        ]
        for name, function, leading, wanted in _SETTINGS:
            value = integer(name)
            if value != wanted:
                undo.append((function, (*leading, value)))
                if wanted is not None:
                    function(*leading, wanted)
        self._save_blending()
        # A game's framebuffer may have more attachments, such as normals, which must not be written.
        self._host_extras = [
            index for index in range(1, _ALL_DRAW_BUFFERS) if self.framebuffer and integer(gl.GL_DRAW_BUFFER0 + index)
        ]
        for index in {*range(_OUR_DRAW_BUFFERS), *self._host_extras}:
            gl.glGetBooleani_v(gl.GL_COLOR_WRITEMASK, index, _mask)
            if not all(mask := _mask[:]) or index in self._host_extras:
                undo.append((gl.glColorMaski, (index, *mask)))
                gl.glColorMaski(index, 1, 1, 1, 1)
        if self._clip_control != _USUAL_CLIPPING:
            undo.append((gl.glClipControl, self._clip_control))
            gl.glClipControl(*_USUAL_CLIPPING)
        if self._depth_range != [0, 1]:
            undo.append((gl.glDepthRange, tuple(self._depth_range)))
            gl.glDepthRange(0, 1)
        _change_switches(self._switches, self._now)
        return self

    def __exit__(self, *_: object) -> None:
        activate, bind, first_unit = gl.glActiveTexture, gl.glBindTexture, gl.GL_TEXTURE0
        for (unit, kind), (texture, sampler) in self._saved_textures.items():
            activate(first_unit + unit)
            bind(kind, texture)
            if sampler:
                gl.glBindSampler(unit, sampler)
        _change_switches(self._now, self._switches)
        for function, arguments in self._undo:
            function(*arguments)
        # A program that the game deleted while it was current is gone as soon as ours replaces it.
        gl.glUseProgram(self._program if gl.glIsProgram(self._program) else 0)
        self.bound.clear()

    def bind(self, unit: int, texture: Any, *, activate: bool = False) -> None:
        """Put a texture on a unit. With `activate`, later texture calls address it."""
        if self.bound.get(unit) is texture and not activate:
            return
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        if (unit, texture.kind) not in self._saved_textures:
            sampler = integer(gl.GL_SAMPLER_BINDING)
            self._saved_textures[unit, texture.kind] = integer(_TEXTURE_BINDING[texture.kind]), sampler
            if sampler:
                gl.glBindSampler(unit, 0)
        gl.glBindTexture(texture.kind, texture.id)
        self.bound[unit] = texture

    def bind_uniforms(self, buffer: Any) -> None:
        """Feed the one uniform block of our shaders. Give the same buffer throughout a visit."""
        if self._has_uniforms:
            return
        self._has_uniforms = True
        previous, start, size = (
            queried(gl.glGetIntegeri_v, name, UNIFORM_BINDING)
            for name in (gl.GL_UNIFORM_BUFFER_BINDING, gl.GL_UNIFORM_BUFFER_START, gl.GL_UNIFORM_BUFFER_SIZE)
        )
        place = (gl.GL_UNIFORM_BUFFER, UNIFORM_BINDING, previous)
        self._undo += [
            (gl.glBindBufferRange, (*place, start, size)) if previous and size > 0 else (gl.glBindBufferBase, place),
            (gl.glBindBuffer, (gl.GL_UNIFORM_BUFFER, integer(gl.GL_UNIFORM_BUFFER_BINDING))),
        ]
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, UNIFORM_BINDING, buffer.id)

    def into(self, framebuffer: int, viewport: Rect, region: Rect, blend: Blend = Blend.REPLACE) -> None:
        """Draw into one of our framebuffers, within `region`."""
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, framebuffer)
        if viewport != self._viewport_now:
            self._viewport_now = viewport
            gl.glViewport(*viewport)
        if region != self._scissor_now:
            self._scissor_now = region
            gl.glScissor(*region)
        masked = framebuffer == self.framebuffer
        if masked != self._masked:
            self._masked = masked
            for index in self._host_extras:
                gl.glColorMaski(index, *[not masked] * 4)
        if blend is not self._blend:
            recipe = blend._value_  # `value` is a slow descriptor
            if not (recipe and self._blend and self._blend._value_):
                switch = gl.glEnablei if recipe else gl.glDisablei
                for index in range(_OUR_DRAW_BUFFERS):
                    switch(gl.GL_BLEND, index)
            if recipe:
                gl.glBlendFunc(gl.GL_ONE, recipe[0])
                gl.glBlendEquationSeparate(*recipe[1:])
            self._blend = blend

    def into_host(self, blend: Blend = Blend.REPLACE, region: Rect | None = None) -> None:
        """Draw into the game's framebuffer and viewport, within its scissor and the viewport-relative `region`."""
        region = self.writable if region is None else region & self.writable
        self.into(self.framebuffer, self.viewport, region.moved(self.viewport.x, self.viewport.y), blend)

    def compile_in_parallel(self) -> None:
        """NVIDIA's driver compiles shaders on one core unless it is asked."""
        if self.context.get_info().have_extension("GL_ARB_parallel_shader_compile"):
            set_threads = extension_function("glMaxShaderCompilerThreadsARB", ctypes.c_uint)
            self._undo.append((set_threads, (integer(_MAX_SHADER_COMPILER_THREADS),)))
            set_threads(os.cpu_count() or 1)

    def cull_back_faces(self, on: bool) -> None:
        """Skip triangles that face away."""
        if self._now[gl.GL_CULL_FACE] != on:
            self._set(gl.GL_CULL_FACE, on)

    def set_winding(self, *, mirrored: bool) -> None:
        """Say which triangles face the camera."""
        gl.glFrontFace(gl.GL_CW if mirrored else gl.GL_CCW)

    @contextmanager
    def depth_tested(self, *, reversed_depth: bool, write: bool = True) -> Iterator[None]:
        """Test depth, and clip at the near and far planes, as the game's geometry does."""
        self._set(gl.GL_DEPTH_TEST, True)
        self._set(gl.GL_DEPTH_CLAMP, False)
        gl.glDepthFunc(gl.GL_GEQUAL if reversed_depth else gl.GL_LEQUAL)
        gl.glDepthMask(write)
        try:
            yield
        finally:
            gl.glDepthMask(True)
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
        (gl.glEnable if on else gl.glDisable)(name)

    def _save_blending(self) -> None:
        undo, shared = self._undo, tuple(map(integer, _BLENDING))
        undo += [(gl.glBlendFuncSeparate, shared[:4]), (gl.glBlendEquationSeparate, shared[4:])]
        for index in range(_OUR_DRAW_BUFFERS):
            undo.append((gl.glEnablei if gl.glIsEnabledi(gl.GL_BLEND, index) else gl.glDisablei, (gl.GL_BLEND, index)))
        if self._features.blend_per_buffer:
            query = gl.glGetIntegeri_v
            for name, index, slot in _BLENDING_QUERIES:
                query(name, index, slot)
            for index, own in enumerate(zip(*[iter(_blending[:])] * len(_BLENDING), strict=True)):
                if own != shared:
                    undo += [(gl.glBlendFuncSeparatei, (index, *own[:4]))]
                    undo += [(gl.glBlendEquationSeparatei, (index, *own[4:]))]
