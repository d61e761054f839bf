"""Writes reference.md and gallery.md from the parameters' and the presets' own descriptions."""

import inspect
from pathlib import Path
from typing import Any

import pyrofx_scene as fx
from pyrofx_scene.effects.color import written_color
from pyrofx_scene.effects.params import Parameters
from pyrofx_scene.effects.preset_file import built_in_components


def pages() -> dict[str, str]:
    """The text of each page, by its file's name."""
    components = sorted(built_in_components(), key=lambda kind: kind.__name__)
    reference = [
        "# Parameter reference",
        "Lengths in units are multiplied by the node's scale. [Presets](presets.md) says how to write colours and "
        "gradients,\nand [Full-screen passes](passes.md) has the parameters of the passes.",
        *map(_section, [fx.Effect, fx.Layer, *components]),
    ]
    gallery = [
        "# Gallery",
        "Each preset across its life, by night and by day. `pyrofx demo gallery` plays them.",
        *map(_entry, fx.preset_names()),
    ]
    return {"reference.md": "\n\n".join(reference) + "\n", "gallery.md": "\n\n".join(gallery) + "\n"}


def _section(kind: type[Parameters]) -> str:
    defaults = kind.defaults()
    rows = [
        f"| `{name}` | {_shown(defaults[name]) if name in defaults else 'required'} | {param.range} | {param.unit} "
        f"| {param.doc} |"
        for name, param in kind.params().items()
    ]
    head = ["| Parameter | Default | Range | Unit | Meaning |", "|---|---|---|---|---|"]
    return "\n".join([f"## {kind.__name__}", "", inspect.getdoc(kind) or "", "", *head, *rows])


def _shown(value: Any) -> str:
    if isinstance(value, fx.Gradient):
        return ", ".join(f"{at:g} {_shown(color)}" for at, color in value.stops)
    if isinstance(value, tuple):
        return f"`{written_color(value)}`" if len(value) == 4 else f"({', '.join(map(_shown, value))})"
    return f"{value:g}" if isinstance(value, float) else f"`{value!r}`"


def _entry(name: str) -> str:
    effect = fx.preset(name)
    kinds = ", ".join(dict.fromkeys(type(layer.component).__name__ for layer in effect.layers))
    return (
        f"## {name}\n\n{effect.description} Made of: {kinds}.\n\n"
        f'`scene.spawn("{name}", position)`\n\n![{name}](pictures/{name}.webp)'
    )


if __name__ == "__main__":
    for file, text in pages().items():
        Path(__file__).with_name(file).write_text(text, "utf-8")
