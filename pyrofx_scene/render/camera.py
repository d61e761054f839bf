"""Reduces any view and projection to one form, so that shaders need no cases beyond perspective or not.

Positions are relative to `eye`. Depth is the distance along `forward`. The point at a depth behind normalised device
coordinates (x, y) is `(x, y, 1) @ rays * depth` in perspective, and `(x, y, depth) @ rays` otherwise.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.errors import ArgumentError, ArgumentTypeError

Matrix = NDArray[np.float64]

# What rounding in a float32 matrix can leave of a zero.
_ROUNDING = 1e-7


def matrix(name: str, value: Any) -> Matrix:
    """Return a new 4x4 that multiplies row vectors."""
    try:
        # PyGLM's buffer is transposed; its lists are in GL order.
        array = np.asarray(value.to_list() if hasattr(value, "to_list") else value).astype(np.float64, casting="safe")
    except (TypeError, ValueError):
        raise ArgumentTypeError(f"{name} must be a 4x4 matrix, not {value!r:.100}") from None
    if array.shape not in ((16,), (4, 4)):
        raise ArgumentError(f"{name} must be a 4x4 matrix or 16 numbers, not of shape {array.shape}")
    numbers = array.ravel().tolist()
    if not math.isfinite(sum(numbers)):
        raise ArgumentError(f"{name} holds NaN or infinity")
    # No camera has these shapes, and a matrix written for column vectors does.
    last, slope = numbers[12:], math.hypot(*numbers[3:12:4])
    if (last == [0, 0, 0, 1] and slope > _ROUNDING) or (last == [0, 0, -1, 0] and abs(slope - 1) > 1e-4):
        raise ArgumentError(f"{name} is transposed: in GL order, its translation is the 13th to 15th number")
    return array.reshape(4, 4)


class Camera:
    """A checked view and projection."""

    def __init__(self, view: Any, projection: Any) -> None:
        view, projection = matrix("view", view), matrix("projection", projection)
        right, up, back, shift = view.tolist()
        if math.hypot(right[3], up[3], back[3]) > _ROUNDING:
            raise ArgumentError("view holds a perspective: are view and projection swapped?")
        inverse, _ = _inverse("view", right, up, back)
        if not shift[3]:
            raise ArgumentError("view is singular")
        # Taking the translation out first keeps a camera far from the origin as exact as one near it.
        origin = [-_dot(shift, row) for row in inverse]
        view[3, :3] = view[:3, 3] = 0
        x, y, z, w = view.dot(projection).T.tolist()
        self.perspective = any(w[:3])
        third = w if self.perspective else [*_cross(x, y), 0.0]
        # An orthographic projection alone does not say which way it looks; the view's -z does.
        if not self.perspective and _dot(third, (right[2], up[2], back[2])) > 0:
            third = [-part for part in third]
        length = math.hypot(*third[:3])
        scale = length if self.perspective else w[3]
        if not (scale and length):
            raise ArgumentError("projection is singular")
        self.forward = [part / length for part in third[:3]]
        x, y, z = ([part / scale for part in column] for column in (x, y, z))
        self.rays, self.mirrored = _inverse("projection", x, y, self.forward)
        eye = [-_dot((x[3], y[3], third[3] / length), axis) for axis in zip(*self.rays, strict=True)]
        self.eye = [start + part for start, part in zip(origin, eye, strict=True)]
        self.axes = [x[:3], y[:3]]
        """Clip x and y are the dot products of these with a position."""
        self.z = [*z[:3], z[3] + _dot(z, eye)]
        """Clip z, as a plane."""
        if not (self.z[3] if self.perspective else abs(_dot(z, self.rays[2])) > _ROUNDING * math.hypot(*z[:3])):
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
        self.size, self.perspective, self.forward = size, camera.perspective, camera.forward
        self.mirrored = camera.mirrored != flipped
        sign = -1 if flipped else 1
        self.axes = [camera.axes[0], [sign * part for part in camera.axes[1]]]
        self.rays = [camera.rays[0], [sign * part for part in camera.rays[1]], camera.rays[2]]
        self.focal = max(side / 2 / math.hypot(*ray) for side, ray in zip(size, self.rays, strict=False))
        """Pixels per world unit; in perspective, at depth 1."""
        scale, offset = window_depth
        w = [*self.forward, 0.0] if self.perspective else [0.0, 0.0, 0.0, 1.0]
        stored = [(scale or 1.0) * z + offset * one for z, one in zip(camera.z, w, strict=True)]
        slope_x, slope_y, slope_z = (_dot(stored, ray) for ray in self.rays)
        self.eye, constant = camera.eye, stored[3]
        self.reversed = constant > 0 if self.perspective else slope_z < 0
        nearest, self.sky = (1.0, 0.0) if self.reversed else (0.0, 1.0)
        if self.perspective:
            self.near, self.far = (
                constant / (value - slope_z) if constant * (value - slope_z) > 0 else math.inf
                for value in (nearest, self.sky)
            )
            self.near = self.near if self.near < self.far else 0.0
        else:
            # Moving the eye to the near plane keeps every depth positive.
            shift = (nearest - constant) / slope_z
            self.eye = [part + shift * ray for part, ray in zip(self.eye, self.rays[2], strict=True)]
            self.near, self.far, constant = 0.0, abs(1 / slope_z), nearest
        if abs(slope_x) + abs(slope_y) > 1e-3 * abs(slope_z):  # a tilted near plane, as in a mirror, tilts the far one
            self.near, self.far = 0.0, math.inf
        self.unproject = (slope_x, slope_y, slope_z, constant)
        """The stored depth is `dot((x, y, 1, 1 / depth), unproject)`, or `dot((x, y, depth, 1), unproject)`."""
        z = [2 * part - one for part, one in zip([*stored[:3], constant], w, strict=True)]
        self.to_clip = [part for row in zip([*self.axes[0], 0], [*self.axes[1], 0], z, w, strict=True) for part in row]

    def planes(self) -> Matrix:
        """The frustum as rows of inward unit normal and offset: near, far, and the four sides."""
        forward = self.forward
        planes = [[*forward, -self.near], [-forward[0], -forward[1], -forward[2], min(self.far, 1e30)]]
        w = [*forward, 0.0] if self.perspective else [0.0, 0.0, 0.0, 1.0]
        for x, y, z in self.axes:
            for sign in (1, -1):
                plane = (w[0] + sign * x, w[1] + sign * y, w[2] + sign * z, w[3])
                length = math.hypot(*plane[:3])
                planes.append([part / length for part in plane])
        return np.array(planes)

    def position(self, pixel: tuple[float, float], stored_depth: float) -> Matrix | None:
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


def _inverse(name: str, a: list[float], b: list[float], c: list[float]) -> tuple[list[list[float]], bool]:
    """The columns of the inverse of the 3x3 with these rows, and whether its determinant is positive."""
    cofactors = _cross(b, c), _cross(c, a), _cross(a, b)
    volume = _dot(a, cofactors[0])
    if abs(volume) <= _ROUNDING * math.hypot(*a[:3]) * math.hypot(*b[:3]) * math.hypot(*c[:3]):
        raise ArgumentError(f"{name} is singular")
    return [[x / volume, y / volume, z / volume] for x, y, z in cofactors], volume > 0


def _dot(a: Any, b: Any) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]  # type: ignore[no-any-return]


def _cross(a: Any, b: Any) -> list[float]:
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
