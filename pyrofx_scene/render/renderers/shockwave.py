"""Draws `Shockwave`. Its variant says whether it lies on the ground."""

from pyrofx_scene.effects.shockwave import DUST_PUFFS, Shockwave
from pyrofx_scene.render.registry import Draw, Shape, Stage, quads, register


def _puffs(on_ground: bool, level: int) -> list[Shape]:
    return [quads(DUST_PUFFS)]


register(
    Shockwave,
    Draw(
        Stage.SOFT, "shockwave/dust.vert", "lib/puff.frag", _puffs, variants=(True,), defines=(f"PUFFS {DUST_PUFFS}",)
    ),
    Draw(Stage.SOFT, "shockwave/ring.vert", "shockwave/ground.frag", variants=(True,), hides=False),
    Draw(Stage.HAZE, "shockwave/ring.vert", "shockwave/haze.frag", variants=(True,), defines=("ON_GROUND",)),
    Draw(Stage.SOFT, "shockwave/ring.vert", "shockwave/air.frag", variants=(False,), hides=False),
    Draw(Stage.HAZE, "shockwave/ring.vert", "shockwave/haze.frag", variants=(False,)),
)
