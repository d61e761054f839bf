"""Reduces any view and projection to one form, so that shaders need no cases beyond perspective or not.

Positions are relative to `eye`. Depth is the distance along `forward`. The point at a depth behind normalised device
coordinates (x, y) is `(x, y, 1) @ rays * depth` in perspective, and `(x, y, depth) @ rays` otherwise.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyglet.math import Mat4

from pyrofx_scene.checks import PLAIN_NUMBERS, Vector
from pyrofx_scene.errors import ArgumentError, ArgumentTypeError

Numbers = Sequence[float]

# What rounding in a float32 matrix can leave of a zero.
_ROUNDING = 1e-7


def matrix(name: str, value: Any) -> Numbers:
    """Return the 16 numbers of a 4x4 in GL order."""
    numbers: Numbers = value
    if type(value) is not Mat4 or not PLAIN_NUMBERS.issuperset(map(type, value)):
        numbers = _flattened(name, value)
    if not math.isfinite(sum(numbers)):
        raise ArgumentError(f"{name} holds NaN or infinity")
    # No camera has these shapes, and a matrix written for column vectors does.
    last, slope = numbers[12:], math.hypot(*numbers[3:12:4])
    if (last == (0, 0, 0, 1) and slope > _ROUNDING) or (last == (0, 0, -1, 0) and abs(slope - 1) > 1e-4):
        raise ArgumentError(f"{name} is transposed: in GL order, its translation is the 13th to 15th number")
    return numbers


def _flattened(name: str, value: Any) -> Numbers:
    try:
        # PyGLM's buffer is transposed; its lists are in GL order.
        array = np.asarray(value.to_list() if hasattr(value, "to_list") else value).astype(np.float64, casting="safe")
    except TypeError, ValueError:
        raise ArgumentTypeError(f"{name} must be a 4x4 matrix, not {value!r:.100}") from None
    if array.shape not in ((16,), (4, 4)):
        raise ArgumentError(f"{name} must be a 4x4 matrix or 16 numbers, not of shape {array.shape}")
    return tuple(array.ravel().tolist())


class Camera:
    """A checked view and projection. It is made in every frame, so its algebra is spelled out: numpy is slower."""

    def __init__(self, view: Any, projection: Any) -> None:
        view, projection = matrix("view", view), matrix("projection", projection)
        right, up, back, shift = view[0:3], view[4:7], view[8:11], view[12:15]
        if math.hypot(*view[3:12:4]) > _ROUNDING:
            raise ArgumentError("view holds a perspective: are view and projection swapped?")
        inverse, _ = _inverse("view", right, up, back)
        if not view[15]:
            raise ArgumentError("view is singular")
        # Taking the translation out first keeps a camera far from the origin as exact as one near it.
        origin = _times(inverse, shift)
        turn = right, up, back
        x, y = _times(turn, projection[0:12:4]), _times(turn, projection[1:12:4])
        z, w = _times(turn, projection[2:12:4]), _times(turn, projection[3:12:4])
        self.perspective = any(w)
        third = w if self.perspective else _cross(x, y)
        length = math.hypot(*third)
        x_offset, y_offset, z_offset, w_offset = projection[12:]
        scale = length if self.perspective else w_offset * view[15]
        if not (scale and length):
            raise ArgumentError("projection is singular")
        # An orthographic projection alone does not say which way it looks; the view's -z does.
        backward = not self.perspective and dot(third, view[2:12:4]) > 0
        self.forward = _over(third, -length if backward else length)
        self.axes = x, y = _over(x, scale), _over(y, scale)
        """Clip x and y are the dot products of these with a position."""
        self.rays, self.mirrored = _inverse("projection", x, y, self.forward)
        offsets = _over((x_offset, y_offset, w_offset * self.perspective), scale / view[15])
        apex = _times(tuple(zip(*self.rays, strict=True)), offsets)
        self.eye = -origin[0] - apex[0], -origin[1] - apex[1], -origin[2] - apex[2]
        z = _over(z, scale)
        self.z = *z, z_offset * view[15] / scale - dot(z, apex)
        """Clip z, as a plane."""
        if not (self.z[3] if self.perspective else abs(dot(z, self.rays[2])) > _ROUNDING * math.hypot(*z)):
            raise ArgumentError("projection is singular")


class Lens:
    """A camera as it maps to one viewport and depth buffer.

    Args:
        camera: The view and projection.
        size: The viewport's width and height.
        window_depth: Scale and offset from normalised z to the depth buffer's values.
        flipped: Clip space has y pointing down.
    """

    def __init__(
        self, camera: Camera, size: tuple[int, int], window_depth: tuple[float, float], *, flipped: bool
    ) -> None:
        self.size, self.perspective, self.forward, self.eye = size, camera.perspective, camera.forward, camera.eye
        self.mirrored = camera.mirrored != flipped
        (across, upward), (ray_x, ray_y, ray_z) = camera.axes, camera.rays
        if flipped:
            upward, ray_y = _over(upward, -1), _over(ray_y, -1)
        self.axes, self.rays = (across, upward), (ray_x, ray_y, ray_z)
        self.focal = max(size[0] / math.hypot(*ray_x), size[1] / math.hypot(*ray_y)) / 2
        """Pixels per world unit; in perspective, at depth 1."""
        scale, offset = window_depth[0] or 1.0, window_depth[1]
        self._w = w = (*self.forward, 0.0) if self.perspective else (0.0, 0.0, 0.0, 1.0)
        z = camera.z
        stored = scale * z[0] + offset * w[0], scale * z[1] + offset * w[1], scale * z[2] + offset * w[2]
        constant = scale * z[3] + offset * w[3]
        slope_x, slope_y, slope_z = _times(self.rays, stored)
        self.reversed = constant > 0 if self.perspective else slope_z < 0
        nearest, self.sky = (1.0, 0.0) if self.reversed else (0.0, 1.0)
        if self.perspective:
            self.far = constant / (self.sky - slope_z) if constant * (self.sky - slope_z) > 0 else math.inf
            near = constant / (nearest - slope_z) if constant * (nearest - slope_z) > 0 else math.inf
            self.near = near if near < self.far else 0.0
        else:
            # Moving the eye to the near plane keeps every depth positive.
            shift, (x, y, depth) = (nearest - constant) / slope_z, self.eye
            self.eye = x + shift * ray_z[0], y + shift * ray_z[1], depth + shift * ray_z[2]
            self.near, self.far, constant = 0.0, abs(1 / slope_z), nearest
        if abs(slope_x) + abs(slope_y) > 1e-3 * abs(slope_z):  # a tilted near plane, as in a mirror, tilts the far one
            self.near, self.far = 0.0, math.inf
        self.unproject = (slope_x, slope_y, slope_z, constant)
        """The stored depth is `dot((x, y, 1, 1 / depth), unproject)`, or `dot((x, y, depth, 1), unproject)`."""
        # fmt: off
        self.to_clip = (
            across[0], upward[0], 2 * stored[0] - w[0], w[0],
            across[1], upward[1], 2 * stored[1] - w[1], w[1],
            across[2], upward[2], 2 * stored[2] - w[2], w[2],
            0, 0, 2 * constant - w[3], w[3],
        )
        # fmt: on

    def planes(self) -> tuple[list[Any], list[float]]:
        """`forward` and the inward unit normals of the frustum's four sides; and how far inside each the eye is."""
        forward_x, forward_y, forward_z, one = self._w
        normals: list[Any] = [self.forward]
        distances = []
        for x, y, z in self.axes:
            for a, b, c in (forward_x + x, forward_y + y, forward_z + z), (forward_x - x, forward_y - y, forward_z - z):
                length = math.hypot(a, b, c)
                normals.append((a / length, b / length, c / length))
                distances.append(one / length)
        return normals, distances

    def position(self, pixel: tuple[float, float], stored_depth: float) -> NDArray[np.float64] | None:
        """The eye-relative point behind a pixel, or None for the sky."""
        x, y = (2 * at / side - 1 for at, side in zip(pixel, self.size, strict=True))
        slope_x, slope_y, slope_z, constant = self.unproject
        level = stored_depth - x * slope_x - y * slope_y
        if abs(stored_depth - self.sky) < (1e-30 if self.reversed else 1e-7) or (self.perspective and level == slope_z):
            return None
        if self.perspective:
            depth = constant / (level - slope_z)
            return np.array(np.dot((x * depth, y * depth, depth), self.rays))
        return np.array(np.dot((x, y, (level - constant) / slope_z), self.rays))


def dot(a: Numbers, b: Numbers) -> float:
    """Of two triples."""
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _times(rows: Sequence[Numbers], vector: Numbers) -> Vector:
    ((a, b, c), (d, e, f), (g, h, i)), (x, y, z) = rows, vector
    return a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z


def _over(vector: Numbers, divisor: float) -> Vector:
    return vector[0] / divisor, vector[1] / divisor, vector[2] / divisor


def _cross(a: Numbers, b: Numbers) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _inverse(name: str, a: Numbers, b: Numbers, c: Numbers) -> tuple[tuple[Vector, Vector, Vector], bool]:
    """The columns of the inverse of the 3x3 with these rows, and whether its determinant is positive."""
    first = _cross(b, c)
    volume = dot(a, first)
    if abs(volume) <= _ROUNDING * math.hypot(*a) * math.hypot(*b) * math.hypot(*c):
        raise ArgumentError(f"{name} is singular")
    return (_over(first, volume), _over(_cross(c, a), volume), _over(_cross(a, b), volume)), volume > 0
