"""Borrows texture units from the game."""

import ctypes
from collections.abc import Mapping

from pyrofx_scene.gpu.bindings import gl
from pyrofx_scene.gpu.commands import Command, run

_BINDING = {
    gl.GL_TEXTURE_2D: gl.GL_TEXTURE_BINDING_2D,
    gl.GL_TEXTURE_3D: gl.GL_TEXTURE_BINDING_3D,
    gl.GL_TEXTURE_BUFFER: gl.GL_TEXTURE_BINDING_BUFFER,
}


class TextureUnits:
    """Some textures, keyed by their unit and kind. The calls that swap them with the game's are worked out once."""

    def __init__(self, textures: Mapping[tuple[int, int], int]) -> None:
        self._units = [unit for unit, _ in textures]
        self._samplers = (ctypes.c_int * len(textures))()
        self._take: list[Command] = []
        self._give_back: list[Command] = []
        for index, ((unit, kind), texture) in enumerate(textures.items()):
            activate, theirs = (gl.glActiveTexture, (gl.GL_TEXTURE0 + unit,)), ctypes.c_int()
            self._take += [
                activate,
                (gl.glGetIntegerv, (_BINDING[kind], ctypes.byref(theirs))),
                (gl.glGetIntegerv, (gl.GL_SAMPLER_BINDING, ctypes.byref(self._samplers, 4 * index))),
                (gl.glBindTexture, (kind, texture)),
            ]
            self._give_back += [activate, (gl.glBindTexture, (kind, theirs))]

    def take(self) -> list[Command]:
        """Bind them, leaving the last one's unit active. Returns the calls that undo it."""
        run(self._take)
        if not any(self._samplers):
            return self._give_back
        theirs = [place for place in zip(self._units, self._samplers, strict=True) if place[1]]
        run((gl.glBindSampler, (unit, 0)) for unit, _ in theirs)
        return self._give_back + [(gl.glBindSampler, place) for place in theirs]
