"""Bounds for the paths of shaders/lib/ballistics.glsl."""

import math

# Below this, drag changes a path by less than the closed forms' rounding does.
_NO_DRAG = 1e-4


def coast(drag: float, time: float) -> float:
    """How far a unit of speed carries against drag."""
    return time if drag < _NO_DRAG else -math.expm1(-drag * time) / drag


def flight_bounds(speed: float, gravity: float, drag: float, time: float) -> tuple[float, float, float]:
    """The `Profile` radius, lift and fall that hold every flight."""
    drop = gravity * (time * time / 2 if drag < _NO_DRAG else (time - coast(drag, time)) / drag)
    lift = max(-drop, 0) / 2
    return speed * coast(drag, time) + lift, lift, max(drop, 0)
