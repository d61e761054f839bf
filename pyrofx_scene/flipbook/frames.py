"""`render_frames` and `export`: an effect as numpy arrays, and as files."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene import checks
from pyrofx_scene.effects.color import Color, ColorLike, color
from pyrofx_scene.effects.component import Effect
from pyrofx_scene.effects.presets import EffectLike, preset
from pyrofx_scene.errors import ArgumentError
from pyrofx_scene.files import PathLike, as_path
from pyrofx_scene.flipbook.alpha import straight
from pyrofx_scene.flipbook.backdrop import SETTINGS, Setting
from pyrofx_scene.flipbook.shots import EffectShot, Look, PassShot, is_shader_file
from pyrofx_scene.flipbook.timing import LOOP_SECONDS, Life, life
from pyrofx_scene.passes.screen_pass import ScreenPass
from pyrofx_scene.passes.shader_pass import ShaderPass
from pyrofx_scene.picture_files import MAX_FPS, MAX_FRAMES, MAX_GIF_FPS, MIN_FPS, is_still, pair, write_pictures
from pyrofx_scene.render.environment import QUALITIES

type Size = int | Sequence[int] | str
type Picture = NDArray[np.uint8]

DEFAULT_SIZE = 256
MAX_SIDE = 4096
DEFAULT_FPS = 30.0
_LONGEST = 86_400
# The share of a loop over which its own continuation dissolves into its beginning.
_OVERLAP = 0.25


class Frames(Sequence[Picture]):
    """An effect's frames, each rendered when it is asked for: rows of straight-alpha RGBA, top row first.

    Making one checks the arguments and draws nothing. It uses the current GL context, or makes one with no display.

    Args:
        effect: A component, an `Effect`, a preset's name or path, a full-screen pass, or a shader file.
        size: Width and height in pixels, or one number for both.
        frames: How many; by default enough to play at `fps`. A single frame shows `start`, or else the best moment.
        seed: The same seed gives the same frames.
        fps: The rate to play them at; by default the one that keeps the effect's own speed.
        start: The age to begin at; by default 0, or for a loop once the effect burns steadily.
        duration: Seconds of the effect to cover; by default the rest of its life, or 2 for a loop.
        background: None for transparent, a colour, or "night" or "day" for a floor and a sky.
        quality: As for `Scene`.
        zoom: Above 1, moves in on the effect and cuts off its outskirts.
        ground: Whether its origin is on the ground, where sparks bounce; by default that is judged from its shape.
        loop: Make an endless effect's last frame lead into its first.
    """

    def __init__(
        self,
        effect: EffectLike | ScreenPass,
        size: Size = DEFAULT_SIZE,
        frames: int | None = None,
        *,
        seed: int = 0,
        fps: float | None = None,
        start: float | None = None,
        duration: float | None = None,
        background: ColorLike | None = None,
        quality: str = "ultra",
        zoom: float = 1,
        ground: bool | None = None,
        loop: bool = True,
    ) -> None:
        self.size = pair("size", size, MAX_SIDE)
        self._look = Look(
            self.size,
            checks.integer("seed", seed),
            _background(background),
            checks.choice("quality", quality, QUALITIES),
            checks.number("zoom", zoom, 0.1, 10),
            None if ground is None else checks.flag("ground", ground),
        )
        self._subject = _subject(effect)
        self._life = span = life(self._subject) if isinstance(self._subject, Effect) else Life(True, 0.0)
        self.loops = checks.flag("loop", loop) and span.endless
        """Whether the last frame leads into the first."""
        self._start_is_given = start is not None
        self._start = checks.number("start", start, 0, _LONGEST) if start is not None else span.settled * self.loops
        if not span.endless and self._start >= span.settled:
            raise ArgumentError(f"start is {self._start:g} s, but the effect ends at {span.settled:g} s")
        rest = LOOP_SECONDS if self.loops else max(span.shown - self._start, LOOP_SECONDS * span.endless)
        self.duration = rest if duration is None else checks.number("duration", duration, 0.001, _LONGEST)
        """Seconds of the effect that the frames cover."""
        rate = DEFAULT_FPS if fps is None else checks.number("fps", fps, MIN_FPS, MAX_FPS)
        if frames is None:
            what, wanted = f"frames (a duration of {self.duration:g} s at {rate:g} fps)", round(self.duration * rate)
            self._count = checks.integer(what, max(wanted, 2), 1, MAX_FRAMES)
        else:
            self._count = checks.integer("frames", frames, 1, MAX_FRAMES)
        self._fps_is_given = fps is not None
        self.loops &= self._count > 1
        self.fps = self._count / self.duration if fps is None and frames is not None else rate
        """Frames a second to play them at."""

    @property
    def ages(self) -> list[float]:
        """The effect's age in each frame."""
        return self._staged[1].copy()

    @property
    def anchor(self) -> tuple[float, float]:
        """The pixel of the effect's origin, from the bottom left, as a pyglet image's `anchor_x` and `anchor_y`."""
        return self._staged[0].anchor

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Picture]:
        return map(self._render, range(self._count))

    @overload
    def __getitem__(self, index: int) -> Picture: ...
    @overload
    def __getitem__(self, index: slice) -> list[Picture]: ...
    def __getitem__(self, index: int | slice) -> Picture | list[Picture]:
        chosen = range(self._count)[index]
        return list(map(self._render, chosen)) if isinstance(chosen, range) else self._render(chosen)

    def save(
        self, path: PathLike, sheet: Size | None = None, *, top_down: bool = False, progress: bool = False
    ) -> list[Path]:
        """Write them as `export` does, and return the files."""
        fastest = MAX_GIF_FPS if as_path(path).suffix.lower() == ".gif" else MAX_FPS
        return write_pictures(
            self,
            path,
            count=self._count,
            size=self.size,
            fps=self.fps if self._fps_is_given else min(max(self.fps, MIN_FPS), fastest),
            sheet=None if sheet is None else pair("sheet", sheet, MAX_FRAMES),
            top_down=top_down,
            progress=progress,
        )

    @cached_property
    def _staged(self) -> tuple[EffectShot | PassShot, list[float]]:
        """The camera set up, and the ages to show."""
        start, duration, count = self._start, self.duration, self._count
        # Each frame shows the middle of its time, since at age 0 there is nothing to see.
        offsets = (np.arange(count) + (0.0 if self._start_is_given else 0.5)) * duration / count
        if not isinstance(self._subject, Effect):
            return PassShot(self._subject, self.size), (start + offsets).tolist()
        # The whole life says whether the effect stands on the ground, whichever part of it is shown.
        shot = EffectShot(self._subject, self._look, self._life.samples(64))
        if count == 1 and not self._start_is_given:
            start, offsets = shot.best_moment(start, duration), np.zeros(1)
        elif self.loops and not self._start_is_given:
            start = shot.best_loop(start, duration)
        ages = (start + offsets).tolist()
        continued = [age + duration for index, age in enumerate(ages) if self._continuation(index)]
        shot.frame(ages + continued, flickers=self._life.endless)
        return shot, ages

    def _continuation(self, index: int) -> float:
        """How much of a loop's frame is what would follow its last frame."""
        progress = (index + 0.5) / (self._count * _OVERLAP)
        return (1 + math.cos(math.pi * progress)) / 2 if self.loops and progress < 1 else 0.0

    def _render(self, index: int) -> Picture:
        shot, ages = self._staged
        picture = shot.take(ages[index])
        if share := self._continuation(index):
            picture += share * (shot.take(ages[index] + self.duration) - picture)
        return straight(picture)


def render_frames(
    effect: EffectLike | ScreenPass, size: Size = DEFAULT_SIZE, frames: int | None = None, **options: Any
) -> Frames:
    """An effect as a sequence of numpy arrays, rendered as they are read. `Frames` lists the options."""
    return Frames(effect, size, frames, **options)


def export(
    effect: EffectLike | ScreenPass,
    path: PathLike,
    size: Size = DEFAULT_SIZE,
    frames: int | None = None,
    *,
    sheet: Size | None = None,
    top_down: bool = False,
    progress: bool = False,
    **options: Any,
) -> Frames:
    """Write an effect as a still, a PNG sequence, an animated GIF or WebP, or a sprite sheet.

    Bad arguments and unwritable paths are refused before anything is drawn. `Frames` lists the other options.

    Args:
        effect: What to show.
        path: A .png, .gif or .webp. A sequence is numbered in place of `####`, or else at the end of the name.
        size: Of each frame.
        frames: How many. By default a sheet is filled, a .png is a still, and an animation plays at `fps`.
        sheet: Columns and rows. Cells are filled from the bottom left, as `pyglet.image.ImageGrid` numbers them.
        top_down: Fill them from the top left, as most other engines do.
        progress: Show a progress bar on standard error.

    Returns:
        The frames, whose `fps`, `loops` and `anchor` say how to play them.
    """
    if frames is None and sheet is not None:
        frames = math.prod(pair("sheet", sheet, MAX_FRAMES))
    elif frames is None and is_still(path) and options.get("fps") is None:
        frames = 1
    if top_down and sheet is None:
        raise ArgumentError("top_down is the order of a sheet's cells, so it needs a sheet")
    rendered = Frames(effect, size, frames, **options)
    rendered.save(path, sheet, top_down=top_down, progress=progress)
    return rendered


def _subject(effect: EffectLike | ScreenPass) -> Effect | ScreenPass:
    if isinstance(effect, ScreenPass):
        return effect
    return ShaderPass(as_path(effect)) if is_shader_file(effect) else preset(effect)


def _background(value: ColorLike | None) -> Color | Setting:
    named = value.strip().lower() if isinstance(value, str) else ""
    if value is None or named in ("none", "transparent"):
        return (0.0, 0.0, 0.0, 0.0)
    return SETTINGS.get(named) or color("background", value)
