"""Where on the screen layers are."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.checks import Vector
from pyrofx_scene.render.camera import Lens


def screen_boxes(
    lens: Lens, up: Vector, origins: NDArray[Any], radii: NDArray[Any], top: NDArray[Any], bottom: NDArray[Any]
) -> NDArray[Any]:
    """Rows of left, bottom, right and top in normalised device coordinates, with a column for each sphere.

    `origins` has a row for each axis. Each sphere may be anywhere from `bottom` to `top` above its origin.
    """
    axes = np.array([*lens.axes, lens.forward])
    lengths = np.array([[math.hypot(*axis)] for axis in axes.tolist()])
    upward = (axes @ up)[:, None] / 2
    middle = axes @ origins + upward * (top + bottom)
    spread = lengths * radii + abs(upward) * (top - bottom)
    low, high = middle - spread, middle + spread
    if not lens.perspective:
        return np.concatenate([low[:2], high[:2]]).clip(-1, 1)
    near, far, low, high = np.maximum(low[2], 1e-30), np.maximum(high[2], 1e-30), low[:2], high[:2]
    return np.concatenate([np.minimum(low / near, low / far), np.maximum(high / near, high / far)]).clip(-1, 1)
