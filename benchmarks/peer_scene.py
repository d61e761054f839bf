"""The spark scene that both pyrofx_scene and Panda3D draw."""

from random import Random
from typing import Any

from numpy.typing import NDArray

SIZE = (1280, 720)
FIELD_OF_VIEW = 50
DISTANCE = 8
STEP = 1 / 60
LIFETIME, SPEED, GRAVITY, DRAG = 3.0, 9.0, 1.0, 1.0


def places(emitters: int, random: Random) -> list[tuple[tuple[float, float, float], float]]:
    """Each emitter's position, with y up, and scale. One is in the middle; many are small and fill the view."""
    if emitters == 1:
        return [((0, 0, 0), 1)]
    return [((random.uniform(-6, 6), random.uniform(-3, 3), 0), 0.1) for _ in range(emitters)]


def coverage(pixels: NDArray[Any]) -> float:
    """The share of a black picture's pixels that sparks have lit."""
    return float((pixels[..., :3].max(axis=-1) > 16).mean())
