"""Streams frames into picture files: a still, a PNG sequence, an animated GIF or WebP, or a sprite sheet."""

import re
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene import checks
from pyrofx_scene.errors import ArgumentError, ArgumentTypeError
from pyrofx_scene.files import PathLike, as_path, replacing

MAX_FRAMES = 10_000
# WebP's limit, and one short of the largest texture that most drivers take.
MAX_FILE_SIDE = 16_383
MIN_FPS, MAX_FPS = 0.1, 1000
# GIF counts in hundredths of a second, and browsers slow a frame of one hundredth to ten.
MAX_GIF_FPS = 50

_SUFFIXES = (".png", ".gif", ".webp")
_NUMBER_FIELD = re.compile(r"#+|%0?(\d?)d")


def write_pictures(
    frames: Iterable[NDArray[np.uint8]],
    path: PathLike,
    *,
    count: int,
    size: tuple[int, int],
    fps: float = 30,
    sheet: tuple[int, int] | None = None,
    top_down: bool = False,
    progress: bool = False,
) -> list[Path]:
    """Write frames, and return the files written.

    Everything is checked before the first frame is asked for, so pass a generator. Files that are already there
    change only once the last frame is written.

    Args:
        frames: Rows of RGB, or of RGBA with straight alpha, top row first. A GIF lays RGBA over black.
        path: A .png, .gif or .webp. Several frames for a .png become a sequence, numbered from 0 in place of the
            name's `####` or `%04d`, or else at its end.
        count: How many frames there are.
        size: The width and height of each.
        fps: Frames a second, for an animation.
        sheet: Columns and rows, to put all frames in one picture, from the bottom left as pyglet numbers them.
        top_down: Fill the sheet from the top left, as most other engines number it.
        progress: Show a progress bar on standard error once it has taken a second.
    """
    from tqdm import tqdm

    from pyrofx_scene import picture_encoders as encoders

    file = as_path(path)
    suffix = file.suffix.lower()
    if suffix not in _SUFFIXES:
        raise ArgumentError(f"cannot write {path}: its name must end in {', '.join(_SUFFIXES)}")
    count = checks.integer("frames", count, 1, MAX_FRAMES)
    size = pair("size", size, MAX_FILE_SIDE)
    fps = checks.number("fps", fps, MIN_FPS, MAX_GIF_FPS if suffix == ".gif" else MAX_FPS)
    top_down = checks.flag("top_down", top_down)
    if sheet is not None:
        sheet = _checked_sheet(sheet, count, size, suffix)
    is_sequence = suffix == ".png" and sheet is None and (count > 1 or not is_still(file))
    files = _numbered(file, count) if is_sequence else [file]
    with ExitStack() as stack:
        drafts = [stack.enter_context(replacing(each)) for each in files]
        bar = stack.enter_context(
            tqdm(frames, file.name, count, unit="frame", delay=1, disable=not progress or count == 1)
        )
        images = encoders.as_images(bar, count, size)
        if sheet is not None:
            encoders.make_sheet(images, size, sheet, top_down).save(drafts[0], lossless=True, exact=True)
        elif suffix == ".gif":
            encoders.write_gif(images, drafts[0], encoders.frame_durations(count, fps, tick=10))
        elif suffix == ".webp":
            encoders.write_webp(images, drafts[0], encoders.frame_durations(count, fps, tick=1))
        else:
            for image, draft in zip(images, drafts, strict=True):
                image.save(draft)
    return files


def is_still(path: PathLike) -> bool:
    """Whether a path names a single PNG, and not an animation or a numbered sequence."""
    file = as_path(path)
    return file.suffix.lower() == ".png" and not _NUMBER_FIELD.search(file.stem)


def pair(name: str, value: Any, high: int) -> tuple[int, int]:
    """Return two whole numbers from 1 to `high`, given as a pair, as text such as "8x4", or as one for both."""
    parts = value
    if isinstance(value, str):
        spelled = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX\u00d7*,]\s*(\d{1,9})\s*)?", value)
        if not spelled:
            raise ArgumentError(f"{name} must be two whole numbers such as 8x4, not {value!r:.100}")
        parts = int(spelled[1]), int(spelled[2] or spelled[1])
    elif not hasattr(value, "__len__"):
        parts = value, value
    if len(parts) != 2:
        raise ArgumentTypeError(f"{name} must be two whole numbers, not {value!r:.100}")
    first, second = (checks.integer(name, part, 1, high) for part in parts)
    return first, second


def _checked_sheet(sheet: Any, count: int, size: tuple[int, int], suffix: str) -> tuple[int, int]:
    columns, rows = pair("sheet", sheet, MAX_FRAMES)
    if suffix == ".gif":
        raise ArgumentError("a sheet must be a .png or .webp, because GIF has no partial transparency")
    if count > columns * rows:
        raise ArgumentError(f"{count} frames do not fit a sheet of {columns}x{rows} cells")
    width, height = columns * size[0], rows * size[1]
    if max(width, height) > MAX_FILE_SIDE:
        raise ArgumentError(f"the sheet would be {width}x{height} pixels; the limit is {MAX_FILE_SIDE} a side")
    return columns, rows


def _numbered(file: Path, count: int) -> list[Path]:
    fields = list(_NUMBER_FIELD.finditer(file.stem))
    before, after, digits = file.stem + "_", "", 4
    if fields:
        field = fields[-1]
        before, after = file.stem[: field.start()], file.stem[field.end() :]
        digits = field[0].count("#") or int(field[1] or 1)
    return [file.with_name(f"{before}{index:0{digits}}{after}{file.suffix}") for index in range(count)]
