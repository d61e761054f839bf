"""Export an effect as a still, a PNG sequence, an animated GIF or WebP, or a sprite sheet.

It needs no display. The camera frames the effect by itself, and an endless effect becomes a seamless loop.
"""

import argparse
from typing import Any

from pyrofx_scene.cli.subject import add_subject, import_modules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the options. Those left out keep the defaults of `export`."""
    add_subject(parser)
    parser.add_argument("--out", "-o", required=True, metavar="FILE", help="a .png, .gif or .webp")
    options: dict[str, dict[str, Any]] = {
        "--size": {"metavar": "WxH", "help": "of each frame, in pixels (default 256x256)"},
        "--frames": {"type": int, "metavar": "N", "help": "how many; several for a .png make a numbered sequence"},
        "--sheet": {"metavar": "COLSxROWS", "help": "put the frames in one picture, from the bottom left"},
        "--top-down": {"action": "store_true", "help": "fill the sheet from the top left, for other engines"},
        "--fps": {"type": float, "metavar": "RATE", "help": "frames a second (default: the effect's own speed)"},
        "--start": {"type": float, "metavar": "SECONDS", "help": "the age to begin at, or that a still shows"},
        "--duration": {"type": float, "metavar": "SECONDS", "help": "how much of the effect to cover"},
        "--background": {"metavar": "COLOUR", "help": "a colour, or night or day for a floor (default: transparent)"},
        "--zoom": {"type": float, "metavar": "FACTOR", "help": "above 1, move in and cut off the outskirts"},
        "--ground": {"action": argparse.BooleanOptionalAction, "help": "whether sparks bounce at the origin's height"},
        "--no-loop": {"action": "store_false", "dest": "loop", "help": "show an endless effect from its ignition"},
    }
    for flag, settings in options.items():
        parser.add_argument(flag, default=argparse.SUPPRESS, **settings)


def run(args: argparse.Namespace) -> None:
    """Write the files, and say how to play them."""
    from pyrofx_scene.flipbook import export

    import_modules(args.modules)
    options = {name: value for name, value in vars(args).items() if name not in ("run", "subject", "out", "modules")}
    frames = export(args.subject, args.out, progress=True, **options)
    (width, height), (x, y) = frames.size, frames.anchor
    if len(frames) == 1:
        what = f"a still of {width}x{height} at {frames.ages[0]:.3g} s"
    else:
        what = f"{'a loop of ' * frames.loops}{len(frames)} frames of {width}x{height}, {frames.fps:.4g} a second"
    print(f"{args.out}: {what}; origin at ({x:.0f}, {y:.0f}) from the bottom left")
