"""Finds the camera that frames an effect. Bounds are loose and lights are never seen, so it looks at small renders."""

import math
from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.canvas import Canvas
from pyrofx_scene.effects.component import Effect, Layer
from pyrofx_scene.effects.plan import Plan
from pyrofx_scene.orbit_camera import OrbitCamera
from pyrofx_scene.scene import Scene

FOV = 30.0
PITCH = 10.0
MARGIN = 1.08
"""How much larger than what it holds a frame is."""

# Powers of two, like most sprites: llvmpipe compiles every shader again for textures that are not.
_COARSE, _FINE = 64, 128
_MOST_ROUNDS = 10
# A probe sees this much more than the frame it tests, so that it can tell how far to widen.
_OVERSCAN = 1.35
# Opacity out of 255 below which a halo or the last of the smoke is not worth the room.
_FAINT = 14
# The share of an effect's opacity that may lie beyond each edge: of its body, and of it all, stray sparks included.
_STRAY_BODY, _STRAY = 0.001, 0.012
# A pixel is part of the body if this many of the 5x5 around it show something.
_CROWD = 12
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
    z: float = 0.0
    half_depth: float = 0.0
    """How far its layers lie before and behind `z`."""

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
        # A deep effect needs a longer lens, or its nearest layers would be behind the camera.
        distance = max(half_height / math.tan(math.radians(FOV / 2)), 4 * self.half_depth)
        camera = OrbitCamera((self.x, self.y, self.z), distance, 0, PITCH)
        camera.fov = _fov(half_height, distance)
        return camera


class Prober:
    """Takes small pictures of one effect.

    Args:
        scene: An empty scene, which keeps the shaders compiled. The effect is left in it, as `node`.
        effect: What to look at.
        seed: Its seed.
    """

    def __init__(self, scene: Scene, effect: Effect, seed: int) -> None:
        self._scene, self.node = scene, scene.spawn(effect, seed=seed)
        self.loose = _loose_frame(effect)
        """A frame that is sure to hold it."""
        self._canvases = {side: Canvas(side, side) for side in (_COARSE, _FINE)}

    def survey(self, ages: Sequence[float], grounded: bool | None = None) -> Framing | None:
        """A rough frame for these ages, and unless told, whether the effect stands on the ground. None if unseen."""
        framing = self._fit(self.loose._replace(grounded=bool(grounded)), ages, _COARSE)
        if framing is None or grounded is not None:
            return framing
        # Only its youth counts, because with no ground whatever is thrown up falls below the origin in the end.
        rows = self.pictures(framing, ages)[..., 3].sum(axis=2)
        rows = rows[rows.any(axis=1)]
        rows = rows[: (len(rows) + 1) // 2].sum(axis=0)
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
        camera.fov = _fov(framing.size * _OVERSCAN, camera.distance)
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
            (left, right), (top, bottom) = _extent(opacity)
            unit = framing.size * _OVERSCAN
            rise = -unit * (top + bottom) / 2 / math.cos(math.radians(PITCH))
            found = framing._replace(
                x=framing.x + unit * (left + right) / 2,
                y=framing.y + rise,
                half_width=unit * (right - left) / 2,
                half_height=unit * (bottom - top) / 2,
            )
            if max(-left, right, -top, bottom) < 1 and found.size > 0.7 * framing.size:
                break
            framing = found
        return found


def _fov(half_height: float, distance: float) -> float:
    return 2 * math.degrees(math.atan(half_height / distance))


def _loose_frame(effect: Effect) -> Framing:
    """What the effect's bounds and its layers' paths promise."""
    reach, depths = max(Plan(effect).bounds[0], 1e-3), []
    for layer in cast(Sequence[Layer], effect.layers):
        seconds = min(layer.stop_after, layer.component.profile().lifetime) if layer.velocity[2] else 0.0
        depths += [layer.offset[2], layer.offset[2] + layer.velocity[2] * seconds]
    return Framing(0, 0, reach, reach, z=(max(depths) + min(depths)) / 2, half_depth=(max(depths) - min(depths)) / 2)


def _extent(opacity: NDArray[np.float32]) -> list[tuple[float, float]]:
    """Where some square pictures' content starts and ends, across and then down, from -1 to 1."""
    side, shown = opacity.shape[1], np.pad(opacity > 0, ((0, 0), (2, 2), (2, 2))).astype(np.uint8)
    crowd = sum(shown[:, y : y + side, x : x + side] for y in range(5) for x in range(5))
    # Strays are weighed against the fullest picture, so that the last embers do not count as a whole effect.
    fullest = opacity.sum(axis=(1, 2)).max()
    budgets = ((opacity * (crowd >= _CROWD), _STRAY_BODY * fullest), (opacity, _STRAY * fullest))

    def blank(axis: int, step: int) -> float:
        """The share of the side that can be cut off one end."""
        beyond = [(weights.sum(axis)[:, ::step].cumsum(axis=1).max(axis=0), allowed) for weights, allowed in budgets]
        return min(int((cut <= allowed).sum()) for cut, allowed in beyond) / int(side)

    return [(2 * blank(axis, 1) - 1, 1 - 2 * blank(axis, -1)) for axis in (1, 2)]


def spread(ages: Sequence[float], most: int) -> list[float]:
    """At most so many of some ages, evenly chosen."""
    return [ages[round(index)] for index in np.linspace(0, len(ages) - 1, min(most, len(ages)))]
