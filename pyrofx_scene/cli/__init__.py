"""The `pyrofx` command.

Each subcommand is a module with `add_arguments(parser)` and `run(args)`, whose docstring's first line is its help.
They are all imported for `--help`, so none may import GL before `run`.
"""

import argparse
import inspect
import sys
from collections.abc import Sequence
from importlib import import_module

from pyrofx_scene.errors import PyrofxError

_MODULES = {"demo": "demo", "list": "listing", "render": "render", "view": "view", "info": "info"}
# What a shell reports for a program that Ctrl+C ended.
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, by default the process's own, and return its exit status."""
    args = _parser().parse_args(argv)
    try:
        args.run(args)
    except PyrofxError as error:
        print(f"pyrofx: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pyrofx", description="Fire and explosions for pyglet games. Start with: pyrofx demo"
    )
    parser.set_defaults(run=lambda _: parser.print_help())
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, module_name in _MODULES.items():
        module = import_module(f"{__name__}.{module_name}")
        description = inspect.getdoc(module) or ""
        command = commands.add_parser(name, help=description.partition("\n")[0], description=description)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
