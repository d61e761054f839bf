"""Finds the camera that frames an effect. Bounds are loose and lights are never seen, so it looks at small renders."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.canvas import Canvas
from pyrofx_scene.effects.component import Effect
from pyrofx_scene.effects.plan import Plan
from pyrofx_scene.orbit_camera import OrbitCamera
from pyrofx_scene.scene import Scene

FOV = 30.0
PITCH = 10.0
MARGIN = 1.08
"""How much larger than what it holds a frame is."""

_COARSE, _FINE = 48, 96
_MOST_ROUNDS = 10
# A probe sees this much more than the frame it tests, so that it can tell how far to widen.
_OVERSCAN = 1.35
# Opacity out of 255 below which a halo or the last of the smoke is not worth the room.
_FAINT = 14
# The share of an effect's opacity that may lie beyond each edge: a few stray sparks.
_STRAY = 0.0015
# With more of it than this below its origin, an effect is in mid-air.
_AIRBORNE = 0.25


class Framing(NamedTuple):
    """A box that faces the camera and holds the effect."""

    x: float
    y: float
    half_width: float
    half_height: float
    grounded: bool = False
    """Its origin is on the ground, where its sparks bounce."""

    @property
    def size(self) -> float:
        """Half its longer side."""
        return max(self.half_width, self.half_height)

    @property
    def floor(self) -> float:
        """The height at which a floor belongs."""
        return 0.0 if self.grounded else min(self.y - self.half_height * MARGIN, 0.0)

    def camera(self, aspect: float, margin: float = MARGIN) -> OrbitCamera:
        """A camera that just sees the box in a picture of this width over height."""
        half_height = max(self.half_height, self.half_width / aspect) * margin
        return OrbitCamera((self.x, self.y, 0), half_height / math.tan(math.radians(FOV / 2)), 0, PITCH, FOV)


class Prober:
    """Takes small pictures of one effect.

    Args:
        scene: An empty scene, which keeps the shaders compiled. The effect is left in it, as `node`.
        effect: What to look at.
        seed: Its seed.
    """

    def __init__(self, scene: Scene, effect: Effect, seed: int) -> None:
        self._scene, self.node = scene, scene.spawn(effect, seed=seed)
        self._reach = max(Plan(effect).bounds[0], 1e-3)
        self._canvases = {side: Canvas(side, side) for side in (_COARSE, _FINE)}

    def survey(self, ages: Sequence[float], grounded: bool | None = None) -> Framing | None:
        """A rough frame for these ages, and unless told, whether the effect stands on the ground. None if unseen."""
        framing = self._fit(Framing(0, 0, self._reach, self._reach, bool(grounded)), ages, _COARSE)
        if framing is None or grounded is not None:
            return framing
        rows = self.pictures(framing, ages)[..., 3].sum(axis=(0, 2))
        heights = framing.y + np.linspace(1, -1, len(rows)) * framing.size * _OVERSCAN
        return framing._replace(grounded=bool(rows[heights < 0].sum() < _AIRBORNE * rows.sum()))

    def refine(self, rough: Framing, ages: Sequence[float]) -> Framing:
        """A tight frame for these ages. It is centred on the origin's x where that costs little."""
        framing = self._fit(rough, ages, _FINE) or rough
        if abs(framing.x) < 0.2 * framing.size:
            return framing._replace(x=0.0, half_width=framing.half_width + abs(framing.x))
        return framing

    def pictures(self, framing: Framing, ages: Sequence[float], side: int = _COARSE) -> NDArray[np.float32]:
        """One premultiplied picture for each age, of the frame and its surroundings."""
        scene, canvas, taken = self._scene, self._canvases[side], []
        camera = framing.camera(1)
        camera.fov = 2 * math.degrees(math.atan(framing.size * _OVERSCAN / camera.distance))
        view, projection = camera.view, camera.projection(1)
        quality, scene.quality, scene.ground = scene.quality, "ultra", 0 if framing.grounded else None
        try:
            for age in ages:
                self.node.age = age
                canvas.clear()
                with canvas:
                    scene.draw(view, projection)
                taken.append(canvas.read())
        finally:
            scene.quality = quality
        return np.array(taken, np.float32)

    def _fit(self, framing: Framing, ages: Sequence[float], side: int) -> Framing | None:
        """Move the camera to what it sees until that stops changing, since perspective and bloom move with it."""
        found = None
        for _ in range(_MOST_ROUNDS):
            opacity = self.pictures(framing, ages, side).max(axis=3)
            opacity[opacity < _FAINT] = 0
            if not opacity.any():
                if found:
                    break
                framing = framing._replace(half_width=framing.size / 4, half_height=framing.size / 4)
                continue
            (left, right), (top, bottom) = _span(opacity.sum(axis=1)), _span(opacity.sum(axis=2))
            unit = framing.size * _OVERSCAN
            rise = -unit * (top + bottom) / 2 / math.cos(math.radians(PITCH))
            found = Framing(
                framing.x + unit * (left + right) / 2,
                framing.y + rise,
                unit * (right - left) / 2,
                unit * (bottom - top) / 2,
                framing.grounded,
            )
            if max(-left, right, -top, bottom) < 1 and found.size > 0.7 * framing.size:
                break
            framing = found
        return found


def _span(profiles: NDArray[np.float32]) -> tuple[float, float]:
    """Where the opacity of some pictures starts and ends along one axis, from -1 to 1."""
    # A picture's strays are weighed against the fullest picture, so the last embers do not count as a whole effect.
    allowed, side = _STRAY * profiles.sum(axis=1).max(), profiles.shape[1]
    first = int((profiles.cumsum(axis=1).max(axis=0) > allowed).argmax())
    last = side - int((profiles[:, ::-1].cumsum(axis=1).max(axis=0) > allowed).argmax())
    return 2 * first / side - 1, 2 * last / side - 1


def spread(ages: Sequence[float], most: int) -> list[float]:
    """At most so many of some ages, evenly chosen."""
    return [ages[round(index)] for index in np.linspace(0, len(ages) - 1, min(most, len(ages)))]
