"""Colours and gradients. Users give sRGB, as in any colour picker; shaders get linear light."""

import math
import os
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyrofx_scene import checks
from pyrofx_scene.effects.images import MAX_IMAGE_BYTES, load_image
from pyrofx_scene.errors import ArgumentError, ArgumentTypeError, unknown_name
from pyrofx_scene.files import Stamp, checked_stamp

if TYPE_CHECKING:
    from PIL.Image import Image

type Color = tuple[float, float, float, float]
type ColorLike = str | Sequence[float]
type GradientLike = Gradient | Sequence[ColorLike | tuple[float, ColorLike]] | str | os.PathLike[str] | Image

GRADIENT_SAMPLES = 128
MAX_STOPS = 256
# How far each channel that a tint lacks follows fire's second channel, which is what turns it from red to yellow.
_PALING = (0.35, 0.65, 0.3)
_LUMA = (0.299, 0.587, 0.114)


def color(name: str, value: Any) -> Color:
    """Return sRGB and alpha in 0..1 from hex, a CSS name, numbers in 0..1, or whole numbers in 0..255."""
    if isinstance(value, str):
        channels = [channel / 255 for channel in _named_color(name, value)]
    elif _is_list(value) and len(value) in (3, 4):
        channels = [checks.number(name, channel, 0, 255) for channel in value]
        if max(channels) > 1:
            if not all(channel.is_integer() for channel in channels):
                raise ArgumentError(f"{name} must be all in 0..1 or all whole numbers in 0..255, not {value!r}")
            if channels[3:] == [1]:
                raise ArgumentError(f"{name} is in 0..255, where an alpha of 1 is all but clear; write 255 for opaque")
            channels = [channel / 255 for channel in channels]
    else:
        raise ArgumentTypeError(f"{name} must be a colour such as '#ff8800' or (1, 0.5, 0), not {value!r:.100}")
    red, green, blue, alpha, *_ = *channels, 1.0
    return red, green, blue, alpha


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | Sequence) or getattr(value, "ndim", 0) > 0


def written_color(value: Color) -> str | list[float]:
    """The shortest form that `color` reads back exactly: hex if it can be, or else numbers."""
    channels = value[:3] if value[3] == 1 else value
    levels = [round(channel * 255) for channel in channels]
    exact = all(level / 255 == channel for level, channel in zip(levels, channels, strict=True))
    return "#" + bytes(levels).hex() if exact else list(channels)


@lru_cache(maxsize=256)
def _named_color(name: str, text: str) -> tuple[int, ...]:
    from PIL import ImageColor

    try:
        if "(" in text:  # Pillow also reads rgba(), but with an alpha in 0..255 where CSS has 0..1
            raise ValueError(text)
        return ImageColor.getrgb(re.sub(r"(?i)^(?=[0-9a-f]{6,8}$)", "#", text.strip()))
    except ValueError:
        reason = unknown_name("colour", text, ImageColor.colormap).partition(" Choose from")[0]
        raise ArgumentError(f"{name}: {reason} Hex colours look like '#ff8800'") from None


def to_linear(srgb: ArrayLike) -> NDArray[np.float64]:
    """Decode sRGB channels to linear light."""
    encoded = np.asarray(srgb, np.float64)
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


@lru_cache(maxsize=256)
def linear_color(value: Color) -> tuple[float, ...]:
    """The colour in linear light, with its alpha."""
    return (*to_linear(value[:3]).tolist(), value[3])


def tinted(value: Color, tint: Color) -> Color:
    """Give a colour the tint's hue, keeping how hot it looks: white stays white and soot stays dark."""
    least, second, most = sorted(value[:3])
    hue = [channel / strongest for channel in tint[:3]] if (strongest := max(tint[:3])) else [1.0, 1.0, 1.0]
    mixed = [
        most - (1 - own) * (most - least - paling * (second - least)) for own, paling in zip(hue, _PALING, strict=True)
    ]
    # Yellow, green and cyan are so light that their cooler shades must darken, or the fire would be flat.
    was, now = math.sumprod((most, second, least), _LUMA), math.sumprod(mixed, _LUMA)
    red, green, blue = (channel * (was / now) ** 0.6 if now > was else channel for channel in mixed)
    return red, green, blue, value[3]


class Gradient:
    """Colours from hottest or youngest (position 0) to coldest or oldest (position 1).

    Args:
        source: Evenly spaced colours, `(position, colour)` stops, or an image (a path or a Pillow image), which is
            read along its longer side from the left or the top.
    """

    __slots__ = ("_hash", "_stops")
    _stops: tuple[tuple[float, Color], ...]

    def __init__(self, source: GradientLike) -> None:
        if isinstance(source, Gradient):
            self._stops = source.stops
        elif isinstance(source, str | os.PathLike):
            if not (path := Path(source)).suffix and not os.path.lexists(path):
                raise ArgumentError(f"there is no image {str(path)!r:.100}; colours go in a list, even if there is one")
            self._stops = _file_stops(os.fspath(source), checked_stamp("image", source, MAX_IMAGE_BYTES))
        elif hasattr(source, "getbands"):
            self._stops = _image_stops(load_image(source))  # type: ignore[arg-type]
        else:
            self._stops = _listed_stops(source)
        self._hash = hash(self._stops)

    @property
    def stops(self) -> tuple[tuple[float, Color], ...]:
        """The `(position, colour)` pairs, in order."""
        return self._stops

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Gradient) and self._stops == other._stops

    def __repr__(self) -> str:
        return f"Gradient({[(position, written_color(value)) for position, value in self._stops]})"

    def tinted(self, tint: Color) -> Gradient:
        """The same ramp of brightness in another hue."""
        return Gradient([(position, tinted(value, tint)) for position, value in self._stops])


@lru_cache(maxsize=256)
def gradient_texels(gradient: Gradient) -> NDArray[np.float16]:
    """Sample a gradient as linear RGBA. Stops blend in sRGB, as they do in a paint program."""
    positions, colors = zip(*gradient.stops, strict=True)
    at = np.linspace(0, 1, GRADIENT_SAMPLES)
    texels = np.stack([np.interp(at, positions, channel) for channel in zip(*colors, strict=True)], axis=1)
    texels[:, :3] = to_linear(texels[:, :3])
    return texels.astype(np.float16)


@lru_cache(maxsize=64)
def _file_stops(path: str, _stamp: Stamp) -> tuple[tuple[float, Color], ...]:
    return _image_stops(load_image(path))


def _image_stops(pixels: NDArray[np.uint8]) -> tuple[tuple[float, Color], ...]:
    height, width, _ = pixels.shape
    line = pixels[height // 2] if width >= height else pixels[:, width // 2]
    picks = np.linspace(0, len(line) - 1, min(len(line), GRADIENT_SAMPLES)).round().astype(int)
    return _listed_stops((line[picks] / 255).tolist())


def _listed_stops(entries: Any) -> tuple[tuple[float, Color], ...]:
    if not _is_list(entries):
        raise ArgumentTypeError(f"a gradient is a list of colours or stops, or an image, not {entries!r:.100}")
    if not 1 <= len(entries) <= MAX_STOPS:
        raise ArgumentError(f"a gradient takes 1 to {MAX_STOPS} stops, not {len(entries)}")
    stops = []
    for index, entry in enumerate(entries):
        placed = isinstance(entry, list | tuple) and len(entry) == 2
        position, value = entry if placed else (index / max(len(entries) - 1, 1), entry)
        name = f"gradient stop {index + 1}"
        stops.append((checks.number(f"the position of {name}", position, 0, 1), color(name, value)))
    if any(later[0] < earlier[0] for earlier, later in pairwise(stops)):
        raise ArgumentError(f"gradient positions must not decrease: {[position for position, _ in stops]}")
    return tuple(stops)
