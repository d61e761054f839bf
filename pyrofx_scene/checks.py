"""Argument checks. They sit on the spawn path, so they stay in plain Python: numpy is slower on three numbers."""

import math
from collections.abc import Collection, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.errors import ArgumentError, ArgumentTypeError, unknown_name

type Vector = tuple[float, float, float]
type VectorLike = Sequence[float] | NDArray[Any]

# Far above any real world, and far enough below the float32 limit that shaders can square a distance.
LARGEST = 1e15
TINY = 1e-30
"""Stands in for zero where something is divided by it."""
PLAIN_NUMBERS = frozenset((float, int))


def number(name: str, value: Any, low: float = -LARGEST, high: float = LARGEST) -> float:
    """Return `value` as a float within `low..high`. NaN is within no range."""
    if type(value) not in PLAIN_NUMBERS:
        value = _plain(value)
        if isinstance(value, bool) or not isinstance(value, Real):
            raise ArgumentTypeError(f"{name} must be a number, not {value!r:.100}")
    # Comparing first keeps an integer too large for a float from overflowing.
    if not low <= value <= high:
        raise ArgumentError(f"{name} must be from {low:g} to {high:g}, not {value!r:.100}")
    return float(value)


def _plain(value: Any) -> Any:
    """numpy's numbers and arrays as Python's own."""
    return value.tolist() if isinstance(value, (np.ndarray, np.generic)) else value


def integer(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> int:
    """Return `value` as an int within `low..high`; 2.0 counts as 2."""
    value = _plain(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise ArgumentTypeError(f"{name} must be a whole number, not {value!r:.100}")
    if not low <= value <= high:
        raise ArgumentError(f"{name} must be from {low} to {high}, not {value!r:.100}")
    return int(value)


def vector(name: str, value: Any, low: float = -LARGEST, high: float = LARGEST) -> Vector:
    """Return `value` as three floats within `low..high`."""
    try:
        if not isinstance(value, tuple):
            value = _plain(value)
            if isinstance(value, (str, bytes, set, dict)):  # these unpack too
                raise TypeError
        x, y, z = value
    except TypeError:
        raise ArgumentTypeError(f"{name} must be three numbers, not {value!r:.100}") from None
    except ValueError:
        raise ArgumentError(f"{name} must be three numbers, not {value!r:.100}") from None
    plain = type(x) in PLAIN_NUMBERS and type(y) in PLAIN_NUMBERS and type(z) in PLAIN_NUMBERS
    if plain and low <= x <= high and low <= y <= high and low <= z <= high:
        return x + 0.0, y + 0.0, z + 0.0
    return number(name, x, low, high), number(name, y, low, high), number(name, z, low, high)


def direction(name: str, value: Any) -> Vector:
    """Return `value` as a unit vector."""
    x, y, z = vector(name, value)
    length = math.hypot(x, y, z)
    if length == 0:
        raise ArgumentError(f"{name} is a direction, so it cannot be (0, 0, 0)")
    return x / length, y / length, z / length


def flag(name: str, value: Any) -> bool:
    """Return `value` as a bool. Text is refused, because "false" would count as true."""
    value = _plain(value)
    if value not in (True, False):
        raise ArgumentTypeError(f"{name} must be true or false, not {value!r:.100}")
    return bool(value)


def choice(name: str, value: Any, choices: Collection[str]) -> str:
    """Return the one of `choices` that `value` spells, in any letter case."""
    if not isinstance(value, str):
        raise ArgumentTypeError(f"{name} must be one of {', '.join(choices)}, not {value!r:.100}")
    spelled = value.strip().lower()
    if spelled not in choices:
        raise ArgumentError(unknown_name(name, value, choices))
    return spelled
