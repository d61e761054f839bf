"""List the presets and the demos."""

import argparse

from pyrofx_scene.cli.demo import descriptions
from pyrofx_scene.effects.presets import preset, preset_names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has no options."""


def run(args: argparse.Namespace) -> None:
    """Print each name with its description."""
    sections = {
        'Presets, for scene.spawn("NAME"), pyrofx view NAME and pyrofx render NAME:': {
            name: preset(name).description for name in preset_names()
        },
        "Demos, for pyrofx demo NAME:": descriptions(),
    }
    width = max(len(name) for entries in sections.values() for name in entries)
    blocks = (
        "\n".join([heading, *(f"  {name:{width}}  {text}" for name, text in entries.items())])
        for heading, entries in sections.items()
    )
    print(*blocks, sep="\n\n")
