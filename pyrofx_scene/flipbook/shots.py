"""What a flipbook photographs: an effect through a camera that frames it, or a full-screen pass."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.canvas import Canvas
from pyrofx_scene.effects.color import Color
from pyrofx_scene.effects.component import Effect
from pyrofx_scene.errors import ArgumentError
from pyrofx_scene.flipbook.alpha import edge_fade
from pyrofx_scene.flipbook.backdrop import Backdrop, Setting, illuminate
from pyrofx_scene.flipbook.framing import MARGIN, Prober, spread
from pyrofx_scene.passes.screen_pass import ScreenPass
from pyrofx_scene.scene import Scene

SHADER_SUFFIXES = (".frag", ".glsl", ".fs", ".fsh")
_SURVEY_PROBES, _FRAMING_PROBES, _STILL_PROBES = 8, 16, 20
# The starts tried for a loop: this many to its length.
_LOOP_STEPS = 12


def is_shader_file(subject: object) -> bool:
    """Whether this is the path of a full-screen shader, and not of a preset."""
    return isinstance(subject, str | Path) and Path(subject).suffix.lower() in SHADER_SUFFIXES


class Look(NamedTuple):
    """Checked choices about the picture."""

    size: tuple[int, int]
    seed: int
    background: Color | Setting
    quality: str
    zoom: float
    ground: bool | None


class PassShot:
    """A full-screen pass."""

    anchor = (0.0, 0.0)

    def __init__(self, screen_pass: ScreenPass, size: tuple[int, int]) -> None:
        self._pass, self._canvas = screen_pass, Canvas(*size)

    def take(self, age: float) -> NDArray[np.float32]:
        """An opaque picture, as a window would show it."""
        with self._canvas:
            self._pass.draw(age)
        picture = self._canvas.read().astype(np.float32)
        picture[..., 3] = 255
        return picture


class EffectShot:
    """An effect. Choose its moments with `best_moment` or `best_loop`, `frame` them, and then `take` each.

    Args:
        effect: What to show.
        look: How.
        ages: Span its life, or the part to be shown.
    """

    def __init__(self, effect: Effect, look: Look, ages: Sequence[float]) -> None:
        self._look, self._canvas, self._scene = look, Canvas(*look.size), Scene(quality=look.quality)
        self._aspect, self._backdrop, self._fade = look.size[0] / look.size[1], Backdrop(), edge_fade(*look.size)
        if isinstance(look.background, Setting):
            illuminate(self._scene, look.background)
        self._prober = prober = Prober(self._scene, effect, look.seed)
        rough = prober.survey(spread(ages, _SURVEY_PROBES), look.ground)
        rough = rough or prober.survey(spread(ages, 8 * _SURVEY_PROBES), look.ground)
        if rough is None:
            raise ArgumentError(
                f"the effect shows nothing from {ages[0]:.3g} to {ages[-1]:.3g} s; "
                "a Light, or a Shockwave on the ground, needs other layers beside it"
            )
        self._framing, self._camera = rough, rough.camera(self._aspect)

    @property
    def anchor(self) -> tuple[float, float]:
        """The pixel of the effect's origin, from the bottom left."""
        x, y, _, w = np.reshape(self._camera.view, (4, 4))[3] @ np.reshape(
            self._camera.projection(self._aspect), (4, 4)
        )
        return float((1 + x / w) / 2 * self._canvas.width), float((1 + y / w) / 2 * self._canvas.height)

    def best_moment(self, start: float, duration: float) -> float:
        """The age with the most bright detail, which is after the flash and before the smoke."""
        ages = start + duration * np.linspace(0.15, 0.95, _STILL_PROBES) ** 2
        brightness = self._prober.pictures(self._framing, ages.tolist())[..., :3].max(axis=3)
        detail = sum(np.abs(np.diff(brightness, axis=axis)).sum(axis=(1, 2)) for axis in (1, 2))
        return float(ages[np.argmax(detail)])

    def best_loop(self, start: float, duration: float) -> float:
        """The start, a little later, from which the effect looks most like itself after `duration`."""
        ages = start + duration * np.arange(2 * _LOOP_STEPS + 2) / _LOOP_STEPS
        pictures = self._prober.pictures(self._framing, ages.tolist())
        misfit = np.square(pictures[_LOOP_STEPS:] - pictures[:-_LOOP_STEPS]).sum(axis=(1, 2, 3))
        # The two overlap for three steps, and show equally in the middle of them.
        return float(ages[np.argmin(misfit[1:-1] + misfit[2:])])

    def frame(self, ages: Sequence[float], *, flickers: bool) -> None:
        """Aim the camera to hold the effect at these ages. One that flickers is looked at twice as often."""
        self._framing = framing = self._prober.refine(self._framing, spread(ages, _FRAMING_PROBES << flickers))
        setting = self._look.background
        on_floor = isinstance(setting, Setting)
        self._scene.ground = framing.floor if framing.grounded or on_floor else None
        # A floor needs some room to show the light on it.
        self._camera = framing.camera(self._aspect, (1.2 if on_floor else MARGIN) / self._look.zoom)
        if isinstance(setting, Setting):
            self._backdrop.aim(setting, self._camera, self._aspect, framing.floor, framing.size)

    def take(self, age: float) -> NDArray[np.float32]:
        """A premultiplied picture."""
        canvas, camera, background = self._canvas, self._camera, self._look.background
        on_floor = isinstance(background, Setting)
        self._prober.node.age = age
        canvas.clear("black" if isinstance(background, Setting) else background)
        with canvas:
            if on_floor:
                self._backdrop.draw(0)
            self._scene.draw(camera.view, camera.projection(self._aspect))
        picture = canvas.read().astype(np.float32)
        if isinstance(background, Setting):
            return picture
        *channels, alpha = background
        blank = np.rint(np.array([*channels, 1], np.float32) * alpha * 255)
        return np.asarray(blank + (picture - blank) * self._fade, np.float32)
