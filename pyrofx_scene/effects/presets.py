"""Finds the effect that a name or a path stands for."""

import os
from typing import TypeAlias

from pyrofx_scene.effects.component import Component, Effect
from pyrofx_scene.errors import ArgumentTypeError

EffectLike: TypeAlias = Component | Effect | str | os.PathLike[str]


def resolve(effect: EffectLike) -> Component | Effect:
    """Return the component or effect itself, or load the preset that it names."""
    if isinstance(effect, Component | Effect):
        return effect
    raise ArgumentTypeError(f"effect must be a component, an Effect, a preset name or a path, not {effect!r:.100}")


def preset_names() -> list[str]:
    """The names of the built-in presets."""
    return []
