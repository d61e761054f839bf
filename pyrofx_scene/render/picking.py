"""The surface under a pixel, from the depths around it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.checks import Vector
from pyrofx_scene.gpu.rect import Rect
from pyrofx_scene.render.camera import Lens


def surface_at(lens: Lens, column: int, row: int, around: Rect, depths: NDArray[Any]) -> tuple[Vector, Vector] | None:
    """The world position and normal at a pixel, or None for the sky. `depths` are those stored in `around`."""
    points = {
        (i + around.x - column, j + around.y - row): point
        for (j, i, _), depth in np.ndenumerate(depths)
        if (point := lens.position((i + around.x + 0.5, j + around.y + 0.5), float(depth))) is not None
    }
    if (0, 0) not in points:
        return None
    return tuple((points[0, 0] + lens.eye).tolist()), _normal(lens, points)


def _normal(lens: Lens, points: dict[tuple[int, int], Any]) -> Vector:
    """From the closer neighbour on each axis, which is the one on the same surface."""
    center = points[0, 0]
    toward_eye = -(center if lens.perspective else np.array(lens.rays[2]))
    tangents = [
        min((points[step] - center for step in steps if step in points), key=np.linalg.norm, default=np.zeros(3))
        for steps in (((1, 0), (-1, 0)), ((0, 1), (0, -1)))
    ]
    normal = np.cross(tangents[0], tangents[1])
    normal = normal * np.sign(normal @ toward_eye) if normal @ toward_eye else toward_eye
    return tuple((normal / np.linalg.norm(normal)).tolist())
