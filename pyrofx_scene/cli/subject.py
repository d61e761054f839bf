"""The arguments that `render` and `view` share."""

import argparse
import sys
from collections.abc import Iterable
from importlib import import_module

from pyrofx_scene.errors import ArgumentError
from pyrofx_scene.render.environment import QUALITIES


def add_subject(parser: argparse.ArgumentParser) -> None:
    """Declare what to show. A seed or quality that is left out is absent from the parsed arguments."""
    parser.add_argument("subject", metavar="PRESET_OR_FILE", help="a preset's name or file, or a .frag shader")
    parser.add_argument("--seed", type=int, default=argparse.SUPPRESS, metavar="N", help="which variation (default 0)")
    parser.add_argument("--quality", type=str.lower, choices=QUALITIES, default=argparse.SUPPRESS)
    parser.add_argument(
        "--import",
        action="append",
        default=[],
        dest="modules",
        metavar="MODULE",
        help="first import a module, such as one in this folder, that defines components of your own",
    )


def import_modules(names: Iterable[str]) -> None:
    """Import the user's modules, looking in the working folder too, as `python -m` does."""
    for name in names:
        module = name.removesuffix(".py")
        if not all(part.isidentifier() for part in module.split(".")):
            raise ArgumentError(f"--import takes a module's name, such as my_game.effects, not {name!r:.100}")
        sys.path.append("")
        try:
            import_module(module)
        except ImportError as error:
            raise ArgumentError(f"cannot import {name}: {error}") from error
