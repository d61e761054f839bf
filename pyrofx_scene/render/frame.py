"""The sizes and constants of one frame."""

import math
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.effects.color import linear_color
from pyrofx_scene.gpu.guest import Guest, Rect
from pyrofx_scene.gpu.host import Host
from pyrofx_scene.render.camera import Lens
from pyrofx_scene.render.draw_list import DrawList
from pyrofx_scene.render.environment import QUALITIES, Environment
from pyrofx_scene.render.registry import Stage

_NO_GROUND = -1e30
# The coarsest level of bloom has about this many rows, so that bloom looks the same at any resolution.
_BLOOM_ROWS = 14
MAX_BLOOM_LEVELS = 7


class Frame:
    """Rectangles are relative to the viewport. The soft grid is `divisor` times coarser, the cover grid twice that."""

    def __init__(
        self, gpu: Guest, host: Host, lens: Lens, world: Environment, listed: DrawList, stages: Collection[Stage]
    ) -> None:
        self.host, self.lens, self._world, self._listed, self._stages = host, lens, world, listed, stages
        self._origin = gpu.viewport[:2]
        self.divisor = listed.divisor
        self.full = Rect(0, 0, *lens.size)
        step = 2 * self.divisor
        self.cover = self.full.reduced(step)
        self.soft = Rect(0, 0, 2 * self.cover.width, 2 * self.cover.height)
        self.bloom_levels = min(max(round(math.log2(self.soft.height / _BLOOM_ROWS)), 1), MAX_BLOOM_LEVELS)
        # Bloom reaches three texels of its coarsest level.
        margin = 2 * step + (3 * step << self.bloom_levels - 1 if Stage.SOFT in stages else 0)
        left, bottom, right, top = (
            round((edge + 1) / 2 * side) for edge, side in zip(listed.bounds, lens.size * 2, strict=True)
        )
        touched = Rect(left - margin, bottom - margin, right - left + 2 * margin, top - bottom + 2 * margin)
        self.cover_region = (touched & self.full).reduced(step)
        self.soft_region = Rect(*(2 * number for number in self.cover_region))
        self.region = Rect(*(step * number for number in self.cover_region)) & self.full

    def uniforms(self, grid: Rect) -> NDArray[np.float32]:
        """The `Frame` block of shaders/lib/frame.glsl. `grid` is the size of the soft grid's textures."""
        lens, world, stages, divisor = self.lens, self._world, self._stages, self.divisor
        far = min(
            self._listed.depths[1] * 1.25 if lens.perspective else self._listed.depths[1] + 1 / lens.focal, lens.far
        )
        near = min(max(self._listed.depths[0], lens.near, far * 1e-6), far * 0.999999)
        first, last = (math.log2(near), math.log2(far)) if lens.perspective else (near, far)
        side, up, front = world._upright
        height = sum(a * b for a, b in zip(lens.eye, up, strict=True))
        x, y, width, rows = self.region
        left, bottom, columns, lines = (divisor * number for number in self.soft_region)
        inset = divisor / 2
        slope_x, slope_y, slope_z, constant = lens.unproject
        corner = slope_x + slope_y
        return np.array(
            [
                *lens.to_clip,
                *((0, 1, constant, corner - slope_z) if lens.perspective else (1, 0, corner - constant, slope_z)),
                *(*lens.rays[0], lens.perspective),
                *(*lens.rays[1], lens.focal),
                *(*lens.rays[2], far),
                *(*lens.forward, max(lens.near, far * 1e-7)),
                *(*side, first),
                *(*up, 1 / (last - first)),
                *(*front, _NO_GROUND if world.ground is None else world.ground - height),
                *(*world._sun_direction, divisor),
                *(*linear_color(world.sun_color)[:3], QUALITIES[world.quality].effort),
                *(*linear_color(world.ambient_color)[:3], lens.sky),
                *(*world._wind, self.host.linear),
                *(*self._origin, *lens.size),
                *(x, y, x + width, y + rows),
                *(left + inset, bottom + inset, left + columns - inset, bottom + lines - inset),
                *(1 / (grid.width * divisor), 1 / (grid.height * divisor)),
                *(2 / lens.size[0], 2 / lens.size[1]),
                *(2 * slope_x / lens.size[0], 2 * slope_y / lens.size[1]),
                *(lens.size[0] / (self.soft.width * divisor), lens.size[1] / (self.soft.height * divisor)),
                *(
                    Stage.SOFT in stages,
                    Stage.GLASS in stages,
                ),
            ],
            np.float32,
        )
