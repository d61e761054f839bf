"""What every full-screen pass shares."""

# Some annotations name what is imported late, and `inspect.signature` would evaluate them.
from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING

from pyrofx_scene import checks

if TYPE_CHECKING:
    from pyrofx_scene.gpu.guest import Guest
    from pyrofx_scene.gpu.pen import Pen
    from pyrofx_scene.gpu.resources import PerContext

Paint = Callable[["Pen", float], None]


class ScreenPass(ABC):
    """Fills the bound viewport. Making one needs no GL context."""

    _painters: PerContext[Paint] | None = None

    def draw(self, time: float) -> None:
        """Draw the picture at `time` seconds, and leave the GL state as it was."""
        time = checks.number("time", time)
        from pyrofx_scene.gpu.guest import Guest
        from pyrofx_scene.gpu.pen import Pen
        from pyrofx_scene.gpu.resources import PerContext

        self._painters = self._painters or PerContext()
        gpu = Guest()
        if not gpu.surface.writable.empty:
            with gpu:
                pen = Pen(gpu)
                self._painters.get(gpu, self._prepare)(pen, time)
                pen.finish().run()

    def delete(self) -> None:
        """Free its GL objects."""
        self._painters = None

    @abstractmethod
    def _prepare(self, gpu: Guest) -> Paint:
        """Build the GL objects for the current context, and return what draws with them."""
