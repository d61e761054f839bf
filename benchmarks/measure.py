"""Times frames, and weighs what the library holds on the GPU."""

import gc
import math
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

from pyglet import gl

import pyrofx_scene as fx
from pyrofx_scene.gpu.bindings import gl as unchecked
from pyrofx_scene.gpu.bindings import queried
from pyrofx_scene.gpu.resources import Buffer, Texture
from pyrofx_scene.gpu.timer import GpuTimer

WARM_FRAMES = 2
LEAST_FRAMES = 3
_CHANNELS = ("RED", "GREEN", "BLUE", "ALPHA", "DEPTH", "STENCIL")
_RASTERISING = ("glDrawArraysInstanced", "glDrawElementsInstanced", "glBlitFramebuffer", "glClearBufferfv")
# One pixel that takes a GPU some milliseconds.
_BUSYWORK = (
    "void main() { float x = uTime; for (int i = 0; i < 150000; i++) x = sin(x + 1.0); gl_FragColor = vec4(x); }"
)


class Spread(NamedTuple):
    """Milliseconds."""

    median: float
    worst: float
    mean: float

    @classmethod
    def of(cls, samples: Sequence[float]) -> Spread:
        return cls(statistics.median(samples), max(samples), statistics.fmean(samples))

    def __str__(self) -> str:
        return f"{self.median:.2f} / {self.worst:.2f}"


class Timing(NamedTuple):
    """`cpu` is the time in the calls, and `wall` lasts until they have taken effect. In software, `gpu` is `wall`."""

    cpu: Spread
    gpu: Spread
    wall: Spread


def time_frames(
    prepare: Callable[[int], object], frame: Callable[[int], object], count: int, patience: float = math.inf
) -> Timing:
    """Time `frame(index)` for each index, after an untimed `prepare(index)`, but for little over `patience` seconds.

    Each frame runs a second time for the timer query, queued behind other work, so that the GPU never waits for Python.
    """
    timer, cpu, wall = GpuTimer(), [], []
    for index in [0] * WARM_FRAMES + list(range(count)):
        gl.glFinish()
        prepare(index)
        if not on_gpu():
            gl.glFinish()  # or the game's own drawing would take the processor from ours
        start = time.perf_counter()
        frame(index)
        cpu.append(1e3 * (time.perf_counter() - start))
        gl.glFinish()
        wall.append(1e3 * (time.perf_counter() - start))
        if on_gpu():
            prepare(index)
            _occupy_gpu()
            with timer:
                frame(index)
        if len(wall) >= WARM_FRAMES + LEAST_FRAMES and sum(wall[WARM_FRAMES:]) > 1e3 * patience:
            break
    return Timing(*(Spread.of(samples[WARM_FRAMES:]) for samples in (cpu, timer.collect(wait=True) or wall, wall)))


def on_gpu() -> bool:
    """False on a software renderer, whose timer queries miss the work that it does in the caller's thread."""
    return "llvmpipe" not in gl.gl_info.get_renderer()


@contextmanager
def python_only() -> Iterator[None]:
    """On a software renderer, skip the GL calls in which it does the GPU's work, in scenes not yet drawn."""
    with ExitStack() as stack:
        for name in () if on_gpu() else _RASTERISING:
            stack.enter_context(patch.object(unchecked, name, lambda *_: None))
        yield


@cache
def _busywork() -> tuple[fx.Canvas, fx.ShaderPass]:
    return fx.Canvas(1, 1), fx.ShaderPass(_BUSYWORK)


def wake_gpu() -> None:
    """An idle GPU lowers its clocks."""
    for _ in range(60 * on_gpu()):
        _occupy_gpu()
    gl.glFinish()


def _occupy_gpu() -> None:
    canvas, shader = _busywork()
    with canvas:
        shader.draw(0)


def seconds(call: Callable[[], object]) -> float:
    """How long a call takes."""
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def gpu_megabytes() -> float:
    """The size of every texture and buffer that the library holds, as the driver reports it."""
    gc.collect()
    total = 0
    for held in gc.get_objects():
        if isinstance(held, Buffer):
            gl.glBindBuffer(gl.GL_COPY_READ_BUFFER, held.id)
            total += queried(gl.glGetBufferParameteriv, gl.GL_COPY_READ_BUFFER, gl.GL_BUFFER_SIZE)
        elif isinstance(held, Texture) and held.kind != gl.GL_TEXTURE_BUFFER:
            gl.glBindTexture(held.kind, held.id)
            total += _texture_bytes(held.kind)
    return total / 1e6


def _texture_bytes(kind: int) -> int:
    def ask(level: int, name: str) -> int:
        return queried(gl.glGetTexLevelParameteriv, kind, level, getattr(gl, f"GL_TEXTURE_{name}"))

    # Drivers pad a texel to a power of two.
    texel = 1 << (sum(ask(0, f"{channel}_SIZE") for channel in _CHANNELS) // 8 - 1).bit_length()
    return texel * sum(ask(level, "WIDTH") * ask(level, "HEIGHT") * ask(level, "DEPTH") for level in range(10))
