"""Run a demo in a window, or record it to a picture or an animation.

With no display it records by itself. `pyrofx list` names the demos.
"""

import argparse
import ast
import pkgutil
import runpy
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pyglet
from numpy.typing import NDArray

from pyrofx_scene import checks, demos
from pyrofx_scene.canvas import MAX_SIDE, Canvas
from pyrofx_scene.errors import ArgumentError, unknown_name
from pyrofx_scene.gpu.context import ensure_context, has_display
from pyrofx_scene.picture_files import pair, write_pictures
from pyrofx_scene.render.environment import QUALITIES

DEFAULT = "yard"
STILL_AT = 1.5
ANIMATION_FRAMES = 100
LATEST_START = 600
_STEP = 1 / 60
# What a demo calls, from demos/_launch.py, to honour each option.
_READERS = {"--size": "open_window(", "--quality": "options().quality"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    parser.add_argument("name", nargs="?", default=DEFAULT, metavar="NAME", help=f"which demo (default: {DEFAULT})")
    parser.add_argument("--size", metavar="WxH", help="of the window or the picture")
    parser.add_argument("--quality", type=str.lower, choices=QUALITIES, help="of the effects (default: high)")
    recording = parser.add_argument_group("recording", "Any of these records in place of opening a window.")
    recording.add_argument("--headless", action="store_true", help="record with the defaults below")
    recording.add_argument("--out", metavar="FILE", help="a .png, .gif or .webp (default: a new pyrofx-NAME.png)")
    recording.add_argument(
        "--frames", type=int, metavar="N", help=f"how many (default: 1 for a .png, else {ANIMATION_FRAMES})"
    )
    recording.add_argument("--fps", type=float, help="frames a second (default: 25)")
    recording.add_argument(
        "--start",
        type=float,
        metavar="SECONDS",
        help=f"time of the first frame (default: {STILL_AT} for a still, else 0)",
    )


def run(args: argparse.Namespace) -> None:
    """Run or record the demo."""
    sources = _sources()
    name = args.name.lower().replace("_", "-")
    if name not in sources:
        raise ArgumentError(unknown_name("demo", args.name, sources))
    options = [] if args.size is None else ["--size", *map(str, pair("size", args.size, MAX_SIDE))]
    options += [] if args.quality is None else ["--quality", args.quality]
    for option, reader in _READERS.items():
        if option in options and reader not in sources[name]:
            raise ArgumentError(f"the {name} demo has no {option} option")
    asked = args.headless or any(value is not None for value in (args.out, args.frames, args.fps, args.start))
    if not asked and has_display():
        _play(name, options)
        return
    out = _new_file(name) if args.out is None else args.out
    if sys.platform == "linux" and "pyglet.gl" not in sys.modules:  # elsewhere there is no EGL, and a window shows
        pyglet.options.headless = True
    recorder = _Recorder(out, args.frames, args.fps, args.start)
    with patch.object(pyglet.clock, "_default", recorder.clock):
        _play(name, options, recorder.run)
    if not asked:
        print(f"There is no display, so the {name} demo was recorded.", file=sys.stderr)


def descriptions() -> dict[str, str]:
    """Each demo's name, and the first line of its docstring."""
    return {name: (ast.get_docstring(ast.parse(text)) or "").partition("\n")[0] for name, text in _sources().items()}


def _sources() -> dict[str, str]:
    """Read and not imported, because importing a demo runs it."""
    folder = Path(demos.__file__).parent
    return {
        name.replace("_", "-"): (folder / (f"{name}/__main__.py" if is_package else f"{name}.py")).read_text("utf-8")
        for _, name, is_package in pkgutil.iter_modules(demos.__path__)
        if not name.startswith("_")
    }


def _new_file(name: str) -> Path:
    """The user chose no name, so no file of theirs may be replaced."""
    file, number = Path(f"pyrofx-{name}.png"), 1
    while file.exists():
        number += 1
        file = Path(f"pyrofx-{name}-{number}.png")
    return file


def _play(name: str, options: list[str], event_loop: Any = None) -> None:
    ensure_context()  # so that missing OpenGL is one message, and not pyglet's traceback
    with (
        patch.object(sys, "argv", [name, *options]),
        patch.object(pyglet.app, "run", event_loop or pyglet.app.run),
        patch.object(pyglet.app, "windows", type(pyglet.app.windows)()),
    ):
        runpy.run_module(f"{demos.__name__}.{name.replace('-', '_')}", run_name="__main__")


class _Recorder:
    """Stands in for pyglet's clock and event loop, so that time passes evenly however slowly frames are drawn."""

    def __init__(self, out: str | Path, count: int | None, fps: float | None, start: float | None) -> None:
        self._out = out
        self._count = (1 if Path(out).suffix.lower() == ".png" else ANIMATION_FRAMES) if count is None else count
        self._fps = 25 if fps is None else fps
        usual_start = STILL_AT if self._count == 1 else 0
        self._start = usual_start if start is None else checks.number("start", start, 0, LATEST_START)
        self._now = 0.0
        self.clock = pyglet.clock.Clock(lambda: self._now)

    def run(self, interval: float | None = None) -> None:
        (window,) = pyglet.app.windows
        size = window.get_framebuffer_size()
        frames = self._frames(window, size)
        files = write_pictures(frames, self._out, count=self._count, size=size, fps=self._fps, progress=self._count > 1)
        window.close()
        print(*files, sep="\n")

    def _frames(self, window: Any, size: tuple[int, int]) -> Iterator[NDArray[np.uint8]]:
        window.switch_to()
        canvas = Canvas(*size)  # a headless window may have only 16 bits of colour
        self.clock.tick()
        for index in range(self._count):
            due = self._start + index / self._fps
            with canvas:
                while self._now < due:
                    self._now = min(self._now + _STEP, due)
                    self.clock.tick()
                pyglet.event.EventDispatcher.dispatch_event(window, "on_draw")  # the window's own would queue it
            yield canvas.read()[..., :3]
