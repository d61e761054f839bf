"""The Pillow side of picture_files.py. Importing it is slow, so that waits until a file is written."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image, ImageChops

from pyrofx_scene.errors import ArgumentError


def as_images(frames: Iterable[NDArray[np.uint8]], count: int, size: tuple[int, int]) -> Iterator[Image.Image]:
    for _, frame in zip(range(count), frames, strict=True):
        image = Image.fromarray(frame)
        if image.size != size:
            raise ArgumentError(f"a frame is {image.width}x{image.height}, not {size[0]}x{size[1]}")
        yield image


def frame_durations(count: int, fps: float, tick: int) -> list[int]:
    """Milliseconds for each frame, in whole ticks, rounded so that the errors do not add up."""
    return (np.diff(np.floor(np.arange(count + 1) * 1000 / (fps * tick) + 0.5)).astype(int) * tick).tolist()  # type: ignore[no-any-return]


def make_sheet(
    images: Iterator[Image.Image], size: tuple[int, int], grid: tuple[int, int], top_down: bool
) -> Image.Image:
    (width, height), (columns, rows) = size, grid
    sheet = Image.new("RGBA", (columns * width, rows * height))
    for index, image in enumerate(images):
        row, column = divmod(index, columns)
        sheet.paste(image, (column * width, (row if top_down else rows - 1 - row) * height))
    return sheet


def write_gif(images: Iterator[Image.Image], file: Path, durations: list[int]) -> None:
    """Frame by frame, because `Image.save` would hold them all. Each stores only the box in which it changed."""
    previous = None
    with file.open("wb") as stream:
        for image, duration in zip(images, durations, strict=True):
            opaque = Image.new("RGB", image.size)
            opaque.paste(image, mask=image if image.has_transparency_data else None)
            box = (0, 0, *image.size) if previous is None else ImageChops.difference(opaque, previous).getbbox()
            box = box or (0, 0, 1, 1)
            patch = opaque.crop(box).quantize()
            if previous is None:
                stream.writelines(GifImagePlugin.getheader(patch, info={"loop": 0, "optimize": False})[0])
            stream.writelines(
                GifImagePlugin.getdata(patch, box[:2], duration=duration, disposal=1, include_color_table=True)
            )
            previous = opaque
        stream.write(b";")


def write_webp(images: Iterator[Image.Image], file: Path, durations: list[int]) -> None:
    first = next(images)
    rest = [_Reel(images, len(durations) - 1)] if len(durations) > 1 else []
    first.save(file, save_all=True, append_images=rest, duration=durations, loop=0, quality=90, method=4)
    next(images, None)  # reaching its end finishes the progress bar and checks the count


class _Reel(Image.Image):
    """Poses as an animation whose frames arrive as they are sought, because Pillow makes a list of any generator."""

    def __init__(self, images: Iterator[Image.Image], count: int) -> None:
        super().__init__()
        self._images, self.n_frames = images, count

    def seek(self, frame: int) -> None:
        self.__dict__.update(vars(next(self._images)))
