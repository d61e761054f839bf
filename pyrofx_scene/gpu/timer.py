"""Measures how long the GPU spends on some drawing."""

import ctypes
import weakref
from collections import deque
from typing import Self

from pyrofx_scene.gpu.bindings import current_context, gl, queried, require_context


class GpuTimer:
    """Each `with timer:` block is one measurement. Blocks cannot nest, even those of different timers.

    A measurement runs from the block's first command to its last, so it includes any time the GPU waits for them.
    Drivers get the first one of a context wrong: discard it. A timer belongs to the context it was made in.
    """

    def __init__(self) -> None:
        self._pending: deque[int] = deque()
        weakref.finalize(self, _delete, require_context(), self._pending).atexit = False

    def __enter__(self) -> Self:
        query = ctypes.c_uint()
        gl.glGenQueries(1, query)
        self._pending.append(query.value)
        gl.glBeginQuery(gl.GL_TIME_ELAPSED, query)
        return self

    def __exit__(self, *_: object) -> None:
        gl.glEndQuery(gl.GL_TIME_ELAPSED)

    def collect(self, *, wait: bool = False) -> list[float]:
        """Hand over the measurements that have finished, in milliseconds and oldest first.

        Args:
            wait: Stall until all of them have finished.
        """
        pending, measured = self._pending, []
        while pending and (wait or queried(gl.glGetQueryObjectiv, pending[0], gl.GL_QUERY_RESULT_AVAILABLE)):
            query, nanoseconds = ctypes.c_uint(pending.popleft()), ctypes.c_uint64()
            gl.glGetQueryObjectui64v(query, gl.GL_QUERY_RESULT, nanoseconds)
            gl.glDeleteQueries(1, query)
            measured.append(nanoseconds.value / 1e6)
        return measured


def _delete(context: object, queries: deque[int]) -> None:
    # Contexts do not share queries, so in another one these names would be someone else's.
    if current_context() is context:
        gl.glDeleteQueries(len(queries), (ctypes.c_uint * len(queries))(*queries))
