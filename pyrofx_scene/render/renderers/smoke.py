"""Draws `Smoke`."""

from pyrofx_scene.effects.smoke import Smoke
from pyrofx_scene.render.registry import Draw, Shape, Stage, quads, register


def _puffs(slots: int, level: int) -> list[Shape]:
    return [quads(slots)]


register(Smoke, Draw(Stage.SOFT, "smoke/smoke.vert", "lib/puff.frag", _puffs))
