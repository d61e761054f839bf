"""The sizes and constants of one frame."""

import math
from array import array
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from pyrofx_scene.gpu.game_state import Surface
from pyrofx_scene.gpu.host import Host
from pyrofx_scene.gpu.rect import Rect
from pyrofx_scene.render.camera import Lens, dot
from pyrofx_scene.render.draw_list import Bounds
from pyrofx_scene.render.environment import QUALITIES, Environment
from pyrofx_scene.render.registry import Stage

_NO_GROUND = -1e30
# The coarsest level of bloom has about this many rows, so that bloom looks the same at any resolution.
_BLOOM_ROWS = 14
_MOST_BLOOM_LEVELS = 7


class Layout(NamedTuple):
    """All that decides a frame's GL calls, but for its batches and regions."""

    surface: Surface
    host: Host
    divisor: int
    """The soft grid is this much coarser than the viewport, and the cover grid twice that."""
    reversed_depth: bool
    mirrored: bool
    full_room: Rect
    """The size of the full-resolution textures, which only grow."""
    soft_room: Rect
    """The same for the soft grid. Its textures all grow together, so that one scale addresses any of them."""


class Grids(NamedTuple):
    """The whole viewport at each resolution."""

    full: Rect
    soft: Rect
    cover: Rect
    bloom_levels: int


class Regions(NamedTuple):
    """The part of each grid that a frame works on. The first is in the game's framebuffer, within its scissor."""

    host: Sequence[int]
    full: Sequence[int]
    soft: Sequence[int]
    pyramid: Sequence[Sequence[int]]
    """In the cover grid, and in each coarser level of bloom."""


@lru_cache(maxsize=16)
def grids_of(viewport: Rect, divisor: int) -> Grids:
    """The sizes of the grids."""
    full = Rect(0, 0, viewport.width, viewport.height)
    cover = full.reduced(2 * divisor)
    soft = Rect(0, 0, 2 * cover.width, 2 * cover.height)
    return Grids(full, soft, cover, min(max(round(math.log2(soft.height / _BLOOM_ROWS)), 1), _MOST_BLOOM_LEVELS))


@lru_cache(maxsize=16)
def regions_of(surface: Surface, divisor: int, bounds: Bounds, blooms: bool) -> Regions:
    """The regions that hold everything within some bounds."""
    x, y, width, height = surface.viewport
    grids, step = grids_of(surface.viewport, divisor), 2 * divisor
    # Bloom reaches three texels of its coarsest level.
    margin = 2 * step + (3 * step << grids.bloom_levels - 1 if blooms else 0)
    left, bottom, right, top = (
        round((edge + 1) / 2 * side) for edge, side in zip(bounds, (width, height) * 2, strict=True)
    )
    touched = Rect(left - margin, bottom - margin, right - left + 2 * margin, top - bottom + 2 * margin)
    cover = (touched & grids.full).reduced(step)
    full = cover.scaled(step) & grids.full
    pyramid = [cover.reduced(1 << level) for level in range(grids.bloom_levels if blooms else 0)]
    return Regions(full.moved(x, y) & surface.writable, full, cover.scaled(2), pyramid)


def frame_uniforms(
    layout: Layout, regions: Regions, lens: Lens, world: Environment, depths: Sequence[float], stages: Collection[Stage]
) -> bytes:
    """The `Frame` block of shaders/lib/frame.glsl. Every effect lies between the two `depths`."""
    divisor, room, perspective = layout.divisor, layout.soft_room, lens.perspective
    soft = grids_of(layout.surface.viewport, divisor).soft
    far = min(depths[1] * 1.25 if perspective else depths[1] + 1 / lens.focal, lens.far)
    near = min(max(depths[0], lens.near, far * 1e-6), far * 0.999999)
    first, last = (math.log2(near), math.log2(far)) if perspective else (near, far)
    side, up, front = world._upright
    ground = _NO_GROUND if world._ground is None else world._ground - dot(lens.eye, up)
    x, y, width, rows = regions.full
    left, bottom, columns, lines = regions.soft
    across, high = lens.size
    slope_x, slope_y, slope_z, constant = lens.unproject
    corner = slope_x + slope_y
    ray_x, ray_y, ray_z = lens.rays
    # fmt: off
    return array("f", [
        *lens.to_clip,
        *((0, 1, constant, corner - slope_z) if perspective else (1, 0, corner - constant, slope_z)),
        *ray_x, perspective,
        *ray_y, lens.focal,
        *ray_z, far,
        *lens.forward, max(lens.near, far * 1e-7),
        *side, first,
        *up, 1 / (last - first),
        *front, ground,
        *world._sun_direction, divisor,
        *world._sunlight, QUALITIES[world._quality].effort,
        *world._ambient_light, lens.sky,
        *world._wind, layout.host.linear,
        *layout.surface.viewport,
        x, y, x + width, y + rows,
        (left + 0.5) * divisor, (bottom + 0.5) * divisor,
        (left + columns - 0.5) * divisor, (bottom + lines - 0.5) * divisor,
        1 / (room.width * divisor), 1 / (room.height * divisor),
        2 / across, 2 / high,
        2 * slope_x / across, 2 * slope_y / high,
        across / (soft.width * divisor), high / (soft.height * divisor),
        Stage.SOFT in stages, Stage.GLASS in stages, 0, 0,
    ]).tobytes()
    # fmt: on
