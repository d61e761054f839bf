"""What drawing costs."""

import statistics
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from pyrofx_scene.gpu.timer import GpuTimer

_FRAMES = 21


class Meter:
    """Medians over the last frames, which ignore the stall of compiling a shader."""

    def __init__(self) -> None:
        self._timer = GpuTimer()
        self._cpu: deque[float] = deque(maxlen=_FRAMES)
        self._gpu: deque[float] = deque(maxlen=_FRAMES)

    @property
    def milliseconds(self) -> tuple[float, float]:
        """On the CPU, and on the GPU."""
        return statistics.median_low(self._cpu or [0.0]), statistics.median_low(self._gpu or [0.0])

    @contextmanager
    def measuring(self) -> Iterator[None]:
        """Time one frame's drawing."""
        self._gpu += self._timer.collect()
        with self._timer:
            started = time.perf_counter()
            yield
            self._cpu.append(1000 * (time.perf_counter() - started))
