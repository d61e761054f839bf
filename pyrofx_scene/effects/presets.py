"""Finds the effect that a name or a path stands for."""

import os
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from pyrofx_scene.effects.component import Component, Effect, as_effect
from pyrofx_scene.effects.preset_file import MAX_FILE_BYTES, folded, load_preset
from pyrofx_scene.errors import ArgumentError, ArgumentTypeError, unknown_name
from pyrofx_scene.files import Stamp, checked_stamp

type EffectLike = Component | Effect | str | os.PathLike[str]

_built_in: dict[str, Effect] = {}


def resolve(effect: EffectLike) -> Component | Effect:
    """Return the component or effect itself, or the preset that it names. An edited file is read again."""
    if isinstance(effect, str):
        return _built_in.get(effect) or _named(effect)
    if isinstance(effect, (Component, Effect)):
        return effect
    if isinstance(effect, os.PathLike):
        return _from_file(os.fsdecode(effect))
    raise ArgumentTypeError(f"effect must be a component, an Effect, a preset name or a path, not {effect!r:.100}")


def preset(name_or_path: EffectLike, /, **changes: Any) -> Effect:
    """A preset as an `Effect`, with any of the effect's parameters changed: `preset("explosion", tint="blue")`."""
    effect = as_effect(resolve(name_or_path))
    return effect.replace(**changes) if changes else effect


def preset_names() -> list[str]:
    """The names of the built-in presets."""
    return [path.stem for path in _built_in_files().values()]


@cache
def _built_in_files() -> dict[str, Path]:
    folder = Path(str(files("pyrofx_scene.assets"))) / "presets"
    return {folded(path.stem): path for path in sorted(folder.glob("*.toml"))}


def _named(text: str) -> Effect:
    """A built-in name wins over a file of that name, so that a game does not depend on its working folder."""
    if "." not in text and "/" not in text and os.sep not in text:
        path = _built_in_files().get(folded(text))
        if path is not None:
            _built_in[text] = effect = _from_file(str(path))
            return effect
        if not os.path.isfile(text):  # noqa: PTH113  (Path.is_file raises on an overlong name)
            raise ArgumentError(unknown_name("preset", text, preset_names()))
    return _from_file(text)


def _from_file(path: str) -> Effect:
    return _load(path, checked_stamp("preset", path, MAX_FILE_BYTES))


@lru_cache(maxsize=256)
def _load(path: str, _stamp: Stamp) -> Effect:
    return load_preset(path)
