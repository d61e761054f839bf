"""Draws `VolumeBlast`."""

from pyrofx_scene.effects.volume_blast import VolumeBlast
from pyrofx_scene.render.registry import Draw, Stage, register

register(VolumeBlast, Draw(Stage.SOFT, "volume_blast/blast.vert", "volume_blast/blast.frag"))
