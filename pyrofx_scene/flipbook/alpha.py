"""Turns the premultiplied pictures that a canvas holds into sprites."""

import numpy as np
from numpy.typing import NDArray

# The share of the shorter side over which whatever strays out of the frame fades, so that no sprite shows its box.
_EDGE = 0.035


def edge_fade(width: int, height: int) -> NDArray[np.float32]:
    """Weights that are 1 inside and fall to 0 on the outermost pixels."""
    band = _EDGE * min(width, height)
    rows, columns = (np.minimum(np.arange(side), np.arange(side)[::-1]) for side in (height, width))
    # A picture of a few pixels has none to spare.
    ramps = [np.clip(steps / band, 0, 1) if band > 0.5 else np.ones(len(steps)) for steps in (rows, columns)]
    return np.outer(*(ramp * ramp * (3 - 2 * ramp) for ramp in ramps))[..., None].astype(np.float32)


def straight(premultiplied: NDArray[np.float32]) -> NDArray[np.uint8]:
    """Straight alpha that gives the same picture over any background. Both are in 0..255.

    Light that is only added gets the least alpha that can carry it. Clear pixels take the colour of their
    neighbours, or filtering a sprite would draw a dark line around it.
    """
    red, green, blue, alpha = np.moveaxis(premultiplied, 2, 0)
    alpha = np.rint(np.maximum(np.maximum(red, green), np.maximum(blue, alpha)))[..., None]
    pixels = np.concatenate([premultiplied[..., :3], alpha], axis=2)
    around = np.pad(pixels, ((1, 1), (1, 1), (0, 0)))
    around = around[:-2] + around[1:-1] + around[2:]
    source = np.where(alpha > 0, pixels, around[:, :-2] + around[:, 1:-1] + around[:, 2:])
    pixels[..., :3] = np.minimum(source[..., :3] * (255 / np.maximum(source[..., 3:], 1)), 255)
    return np.asarray(np.rint(pixels), np.uint8)
