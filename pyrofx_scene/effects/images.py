"""Reads gradient images and textures."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.errors import ArgumentError
from pyrofx_scene.files import PathLike, cause, checked_stamp

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_IMAGE_SIDE = 8192
MAX_IMAGE_BYTES = 256 << 20


@contextmanager
def opened_image(source: PathLike | Image) -> Iterator[Image]:
    """Open an image without decoding it. Damage that shows within the block is reported with the file's name."""
    from PIL import Image, UnidentifiedImageError

    if isinstance(source, Image.Image):
        name = source.info.get("file_path") or getattr(source, "filename", "") or "in memory"
    else:
        checked_stamp("image", name := os.fspath(source), MAX_IMAGE_BYTES)
    # Pillow reads EPS by running it in Ghostscript.
    formats = ("PNG", "JPEG", "BMP", "GIF", "WEBP", "TIFF", "DDS", "PPM", "TGA")
    try:
        with nullcontext(source) if isinstance(source, Image.Image) else Image.open(source, formats=formats) as image:
            if max(image.size) > MAX_IMAGE_SIDE or min(image.size) == 0:
                raise ValueError(f"it is {image.width}x{image.height}; sides must be 1 to {MAX_IMAGE_SIDE} pixels")
            yield image
    except UnidentifiedImageError as error:
        raise ArgumentError(f"cannot read the image {name}: it is damaged, or none of {', '.join(formats)}") from error
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise ArgumentError(f"cannot read the image {name}: {cause(error)}") from error


def load_image(source: PathLike | Image) -> NDArray[np.uint8]:
    """Read an image as rows of 8-bit RGBA, top row first."""
    from PIL import Image

    with opened_image(source) as image:
        if image.mode.startswith("I;16"):  # Pillow would clip these to 255 rather than scale them
            return load_image(Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)))
        return np.asarray(image.convert("RGBA"))
