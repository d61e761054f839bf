"""A scene's parts on the GPU."""

import numpy as np

from pyrofx_scene.effects.color import GRADIENT_SAMPLES
from pyrofx_scene.gpu.guest import Guest
from pyrofx_scene.gpu.resources import BufferTexture, Texture
from pyrofx_scene.graph.parts import PartTable

_GRADIENTS_PER_ROW = 32
_LEAST_CAPACITY = 4096


class PartStore:
    """Mirrors a `PartTable`, uploading only what is new."""

    def __init__(self, gpu: Guest) -> None:
        self.textures: dict[str, Texture] = {}
        self._records = self.textures["part_records"] = BufferTexture(gpu)
        self._capacity = self._uploaded = self._edition = 0

    def sync(self, gpu: Guest, parts: PartTable) -> bool:
        """Catch up with the table. True if rows have moved or a texture has been replaced."""
        if parts.count == self._uploaded < self._capacity and parts.edition == self._edition:
            return False
        record_bytes = parts.record.strides[0]
        changed = parts.count >= self._capacity or parts.edition != self._edition
        if parts.count >= self._capacity:
            self._capacity, self._uploaded = max(1 << parts.count.bit_length(), _LEAST_CAPACITY), 0
            self._records.buffer.write(bytes(self._capacity * record_bytes))
            size = _GRADIENTS_PER_ROW * GRADIENT_SAMPLES, self._capacity // _GRADIENTS_PER_ROW
            self.textures["gradients"] = Texture.blank(gpu, *size, "RGBA16F")
        first = self._uploaded if parts.edition == self._edition else 0
        self._uploaded, self._edition = parts.count, parts.edition
        if first < parts.count:
            self._records.buffer.patch(first * record_bytes, parts.record[first : parts.count].tobytes())
            top, end = first // _GRADIENTS_PER_ROW, -(-parts.count // _GRADIENTS_PER_ROW)
            gradients = np.arange(top * _GRADIENTS_PER_ROW, end * _GRADIENTS_PER_ROW)
            rows = parts.gradient.take(gradients, axis=0, mode="clip").reshape(end - top, -1, 4)
            self.textures["gradients"].write_rows(gpu, top, rows)
        return changed
