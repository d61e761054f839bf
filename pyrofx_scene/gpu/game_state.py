"""Reads the GL state that a game has left, and works out how to set it aside and put it back."""

import ctypes
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, product, repeat, starmap
from struct import unpack_from
from typing import Any, NamedTuple

from pyrofx_scene.gpu.bindings import gl
from pyrofx_scene.gpu.commands import Command, run
from pyrofx_scene.gpu.rect import Rect

# The last binding that OpenGL 3.3 guarantees, so the least likely to be the game's.
UNIFORM_BINDING = 35
_OUR_DRAW_BUFFERS = range(3)
_ALL_DRAW_BUFFERS = range(8)

_SWITCHES = {
    gl.GL_SCISSOR_TEST: True,
    gl.GL_DEPTH_CLAMP: True,
    gl.GL_MULTISAMPLE: True,
    gl.GL_PROGRAM_POINT_SIZE: True,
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
# What a `Pen` changes as it draws.
_VARIED = (gl.GL_DEPTH_TEST, gl.GL_DEPTH_CLAMP, gl.GL_CULL_FACE, gl.GL_DEPTH_WRITEMASK)
# What to query, the call that sets it with its leading arguments, and the value we need; None if any will do.
_SETTINGS: tuple[tuple[int, Any, tuple[int, ...], int | None], ...] = (
    (gl.GL_DRAW_FRAMEBUFFER_BINDING, gl.glBindFramebuffer, (gl.GL_DRAW_FRAMEBUFFER,), None),
    (gl.GL_READ_FRAMEBUFFER_BINDING, gl.glBindFramebuffer, (gl.GL_READ_FRAMEBUFFER,), None),
    (gl.GL_VERTEX_ARRAY_BINDING, gl.glBindVertexArray, (), None),
    (gl.GL_ARRAY_BUFFER_BINDING, gl.glBindBuffer, (gl.GL_ARRAY_BUFFER,), None),
    (gl.GL_UNIFORM_BUFFER_BINDING, gl.glBindBuffer, (gl.GL_UNIFORM_BUFFER,), None),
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
_UNIFORM_RANGE = (gl.GL_UNIFORM_BUFFER_BINDING, gl.GL_UNIFORM_BUFFER_START, gl.GL_UNIFORM_BUFFER_SIZE)
_CLIP_CONTROL = (gl.GL_CLIP_ORIGIN, gl.GL_CLIP_DEPTH_MODE)
_USUAL_CLIPPING = (gl.GL_LOWER_LEFT, gl.GL_NEGATIVE_ONE_TO_ONE)
# Bytes in each answer that is not of four.
_SIZES = {gl.GL_DEPTH_RANGE: 16, gl.GL_VIEWPORT: 16, gl.GL_SCISSOR_BOX: 16, gl.GL_POLYGON_MODE: 8}

# Keyed by a name of GL state, or by a name and an index.
_Answers = dict[Any, int]


class Surface(NamedTuple):
    """Where the game is drawing. Rectangles are in the framebuffer's pixels."""

    framebuffer: int
    draw_buffer: int
    extra_buffers: tuple[int, ...]
    """The indices of its other colour buffers, such as normals, which must not be written."""
    viewport: Rect
    writable: Rect
    """The part of the viewport that the game's scissor leaves."""
    flipped: bool
    """The game's clip space has y pointing down."""
    window_depth: tuple[float, float]
    """Scale and offset from the game's normalised z to the values in its depth buffer."""


class GameState(NamedTuple):
    """What was found, and the calls that lead from it to our own state and back."""

    surface: Surface
    program: int
    set_aside: list[Command]
    put_back: list[Command]


class StateReader:
    """Asks a fixed list of questions. A game gives much the same answers in each frame, so their meaning is kept."""

    def __init__(self, *, clip_control: bool, blend_per_buffer: bool) -> None:
        """The flags name the state beyond OpenGL 3.3 that a game may have set."""
        names = [gl.GL_VIEWPORT, gl.GL_SCISSOR_BOX, gl.GL_CURRENT_PROGRAM, *(name for name, *_ in _SETTINGS)]
        names += [*_BLENDING, *_CLIP_CONTROL * clip_control, *(gl.GL_DRAW_BUFFER0 + at for at in _ALL_DRAW_BUFFERS)]
        indexed = [
            *product(_UNIFORM_RANGE, [UNIFORM_BINDING]),
            *product(_BLENDING * blend_per_buffer, _ALL_DRAW_BUFFERS),
        ]
        questions: list[tuple[Any, Any, tuple[int, ...]]] = [
            (gl.glGetDoublev, ctypes.c_double, (gl.GL_DEPTH_RANGE,)),
            *((gl.glGetIntegerv, ctypes.c_int, (name,)) for name in names),
            *((gl.glGetIntegeri_v, ctypes.c_int, asked) for asked in indexed),
            *((gl.glGetBooleani_v, ctypes.c_ubyte, (gl.GL_COLOR_WRITEMASK, index)) for index in _ALL_DRAW_BUFFERS),
        ]
        *starts, size = accumulate((_SIZES.get(asked[0], 4) for *_, asked in questions), initial=0)
        self._written = (ctypes.c_int * (size // 4))()
        self._queries: list[Command] = []
        self._starts: dict[Any, int] = {}
        for (function, number_type, asked), start in zip(questions, starts, strict=True):
            self._queries.append((function, (*asked, ctypes.byref(number_type.from_buffer(self._written, start)))))
            self._starts[asked if len(asked) > 1 else asked[0]] = start
        self._meaning = lru_cache(maxsize=64)(self._interpret)

    def read(self) -> GameState:
        """The state of the current context."""
        run(self._queries)
        blended = map(gl.glIsEnabledi, repeat(gl.GL_BLEND), _OUR_DRAW_BUFFERS)
        return self._meaning(bytes(self._written), bytes(map(gl.glIsEnabled, _SWITCHES)), bytes(blended))

    def _interpret(self, written: bytes, switched: bytes, blended: bytes) -> GameState:
        def several(layout: str, question: Any) -> tuple[Any, ...]:
            return unpack_from(layout, written, self._starts[question])

        numbers = memoryview(written).cast("i")
        found = dict(zip(_CLIP_CONTROL, _USUAL_CLIPPING, strict=True))
        found |= {question: numbers[start // 4] for question, start in self._starts.items()}
        found |= dict(zip(_SWITCHES, switched, strict=True))
        viewport, scissor = Rect(*several("4i", gl.GL_VIEWPORT)), Rect(*several("4i", gl.GL_SCISSOR_BOX))
        depth_range = several("2d", gl.GL_DEPTH_RANGE)
        surface = _surface(found, viewport, scissor, *depth_range)

        set_aside: list[Command] = []
        put_back = [
            (gl.glViewport, viewport),
            (gl.glScissor, scissor),
            _uniform_range(found),
            *_blending(found, blended),
        ]

        def borrow(theirs: Command, ours: Command | None, *, varied: bool = False) -> None:
            if theirs != ours or varied:
                put_back.append(theirs)
            if theirs != ours and ours:
                set_aside.append(ours)

        for name, on in _SWITCHES.items():
            borrow(switch(name, found[name]), switch(name, on), varied=name in _VARIED)
        for name, function, leading, wanted in _SETTINGS:
            ours = None if wanted is None else (function, (*leading, wanted))
            borrow((function, (*leading, found[name])), ours, varied=name in _VARIED)
        for index in {*_OUR_DRAW_BUFFERS, *surface.extra_buffers}:
            mask = (index, *several("4B", (gl.GL_COLOR_WRITEMASK, index)))
            borrow(
                (gl.glColorMaski, mask), (gl.glColorMaski, (index, 1, 1, 1, 1)), varied=index in surface.extra_buffers
            )
        clipping = tuple(found[name] for name in _CLIP_CONTROL)
        borrow((gl.glClipControl, clipping), (gl.glClipControl, _USUAL_CLIPPING))
        borrow((gl.glDepthRange, depth_range), (gl.glDepthRange, (0, 1)))
        return GameState(surface, found[gl.GL_CURRENT_PROGRAM], set_aside, put_back)


def switch(name: int, on: int) -> Command:
    """The call that enables or disables something."""
    return gl.glEnable if on else gl.glDisable, (name,)


def switch_blending(index: int, on: int) -> Command:
    """The call that enables or disables blending into one colour buffer."""
    return gl.glEnablei if on else gl.glDisablei, (gl.GL_BLEND, index)


def _surface(found: _Answers, viewport: Rect, scissor: Rect, low: float, high: float) -> Surface:
    framebuffer = found[gl.GL_DRAW_FRAMEBUFFER_BINDING]
    from_zero = found[gl.GL_CLIP_DEPTH_MODE] == gl.GL_ZERO_TO_ONE
    return Surface(
        framebuffer,
        found[gl.GL_DRAW_BUFFER0],
        tuple(index for index in _ALL_DRAW_BUFFERS[1:] if framebuffer and found[gl.GL_DRAW_BUFFER0 + index]),
        viewport,
        viewport & scissor if found[gl.GL_SCISSOR_TEST] else viewport,
        found[gl.GL_CLIP_ORIGIN] == gl.GL_UPPER_LEFT,
        (high - low, low) if from_zero else ((high - low) / 2, (high + low) / 2),
    )


def _uniform_range(found: _Answers) -> Command:
    buffer, start, size = (found[name, UNIFORM_BINDING] for name in _UNIFORM_RANGE)
    place = (gl.GL_UNIFORM_BUFFER, UNIFORM_BINDING, buffer)
    return (gl.glBindBufferRange, (*place, start, size)) if buffer and size > 0 else (gl.glBindBufferBase, place)


def _blending(found: _Answers, blended: bytes) -> Iterator[Command]:
    shared = [found[name] for name in _BLENDING]
    yield from ((gl.glBlendFuncSeparate, shared[:4]), (gl.glBlendEquationSeparate, shared[4:]))
    yield from starmap(switch_blending, enumerate(blended))
    for index in _ALL_DRAW_BUFFERS:
        own = [found.get((name, index), found[name]) for name in _BLENDING]
        if own != shared:
            yield from ((gl.glBlendFuncSeparatei, (index, *own[:4])), (gl.glBlendEquationSeparatei, (index, *own[4:])))
