"""Draws `VolumeBlast`."""

from functools import partial

from pyrofx_scene.effects.volume_blast import VolumeBlast
from pyrofx_scene.render.registry import Draw, Stage, register
from pyrofx_scene.render.textures import load_noise

TEXTURES = {f"noise_{name}": partial(load_noise, name) for name in ("puffs", "turbulence")}


def _draw(stage: Stage, fragment: str, *variants: str) -> Draw:
    shaders = "volume_blast/blast.vert", f"volume_blast/{fragment}.frag"
    return Draw(stage, *shaders, variants=variants, defines=(fragment.upper(),), textures=TEXTURES)


register(
    VolumeBlast,
    _draw(Stage.SOFT, "mushroom", "mushroom", "mushroom with shadow"),
    _draw(Stage.LIGHT, "shadow", "mushroom with shadow"),
    _draw(Stage.SOFT, "shell", "shell"),
)
