"""Rotations as plain xyzw tuples. pyrr's own conversions cost more than a whole spawn may."""

import math
from typing import Any

from pyrofx_scene import checks
from pyrofx_scene.checks import Vector
from pyrofx_scene.errors import ArgumentError, ArgumentTypeError

type Rotation = tuple[float, float, float, float]

IDENTITY: Rotation = (0.0, 0.0, 0.0, 1.0)


def rotation(value: Any) -> Rotation:
    """Return a unit quaternion from pyrr's, pyglet's or PyGLM's, or from four numbers in xyzw order."""
    try:
        # By name, because the libraries disagree on where w goes.
        x, y, z, w = (value.x, value.y, value.z, value.w) if hasattr(value, "w") else value
    except TypeError, ValueError:
        raise ArgumentTypeError(f"rotation must be a quaternion or four numbers xyzw, not {value!r:.100}") from None
    return _normalized(*(checks.number("rotation", part) for part in (x, y, z, w)))


def _normalized(x: float, y: float, z: float, w: float) -> Rotation:
    length = math.hypot(x, y, z, w)
    if length == 0:
        raise ArgumentError("rotation is a zero quaternion (pyrr makes one from an integer axis: pass floats)")
    return x / length, y / length, z / length, w / length


def between(start: Vector, end: Vector) -> Rotation:
    """The shortest rotation from one unit vector to another."""
    (ax, ay, az), (bx, by, bz) = start, end
    w = 1 + ax * bx + ay * by + az * bz
    if w < 1e-12:  # opposite: half a turn about any perpendicular
        return _normalized(-ay, ax, 0, 0) if abs(ax) > abs(az) else _normalized(0, -az, ay, 0)
    return _normalized(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx, w)


def basis(turn: Rotation, scale: Vector) -> tuple[float, ...]:
    """The three axes after scaling and then turning, one after another."""
    (x, y, z, w), (sx, sy, sz) = turn, scale
    if turn is IDENTITY:
        return sx, 0.0, 0.0, 0.0, sy, 0.0, 0.0, 0.0, sz
    return (
        *(sx * (1 - 2 * (y * y + z * z)), sx * 2 * (x * y + z * w), sx * 2 * (x * z - y * w)),
        *(sy * 2 * (x * y - z * w), sy * (1 - 2 * (x * x + z * z)), sy * 2 * (y * z + x * w)),
        *(sz * 2 * (x * z + y * w), sz * 2 * (y * z - x * w), sz * (1 - 2 * (x * x + y * y))),
    )
