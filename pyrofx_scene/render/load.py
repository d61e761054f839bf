"""Keeps the cost of a frame bounded."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.checks import Vector
from pyrofx_scene.graph.graph import Graph
from pyrofx_scene.render.camera import Lens
from pyrofx_scene.render.environment import Quality
from pyrofx_scene.render.extent import screen_boxes

# A frame draws this much in full detail. docs/limits.md says what happens beyond it.
SCREENFULS = 12
VERTICES = 24_000_000
_LEAST_DETAIL = 0.3
# Blasts that cover this share of the screen leave little else to see.
_FILLED = 0.75
# A grid with this many texels across a blast's radius shows its finest noise.
_TEXELS_PER_RADIUS = 100


class Sighting(NamedTuple):
    """The layers in view. The first four arrays have an entry for each of those, and the others one for each node."""

    row: NDArray[np.intp]
    node: NDArray[np.intp]
    part: NDArray[np.intp]
    age: NDArray[np.float64]
    offset: NDArray[np.float64]
    """From the eye, with a row for each axis."""
    size: NDArray[np.float64]
    depth: NDArray[np.float64]
    reach: NDArray[np.float64]
    """The radius of a sphere that holds all it draws."""
    pixels: NDArray[np.float64]
    """Across one of the node's units."""


def within_budget(
    graph: Graph, lens: Lens, up: Vector, quality: Quality, seen: Sighting, in_view: NDArray[np.intp]
) -> tuple[Sighting, Any, int]:
    """The layers to keep, each node's detail, and the divisor of the soft grid."""
    nodes, parts = graph.nodes, graph.parts
    unit_area = seen.pixels * seen.pixels / (lens.size[0] * lens.size[1])
    # Not dot products, for which numpy's BLAS would set all cores spinning.
    screenfuls = float(np.add.reduce((nodes.area[: nodes.count] * unit_area).take(in_view)))
    vertices = float(np.add.reduce(nodes.vertices.take(in_view)))
    # A finer grid has fewer screenfuls, though not in proportion: whoever chose it has a faster GPU.
    allowed = SCREENFULS / max(_grid_size(lens, quality.divisors[0]), 1) ** 0.5
    divisor = _close_up(graph, lens, up, quality, seen) if screenfuls > _FILLED / 2 else quality.divisors[0]
    if screenfuls / allowed + vertices / VERTICES <= 1:
        return seen, 1.0, divisor
    filled = np.minimum(parts.area.take(seen.part) * unit_area.take(seen.node), parts.most_fill.take(seen.part))
    if filled.sum() > allowed:
        divisor, allowed = quality.coarsest, SCREENFULS / max(_grid_size(lens, quality.coarsest), 0.5)
    essential = parts.essential.take(seen.part)
    fill_cost = np.bincount(seen.node, filled / allowed * ~essential, nodes.count)
    vertex_cost = np.bincount(seen.node, parts.vertices.take(seen.part) / VERTICES * ~essential, nodes.count)
    if fill_cost.sum() + vertex_cost.sum() <= 1:
        return seen, 1.0, divisor
    # A node that is over the budget by itself is thinned until it fits.
    affordable = 1 / np.maximum(fill_cost, 1)
    spent = _spent_before(seen.depth, fill_cost * affordable + vertex_cost)
    kept = (spent < 2).take(seen.node) | essential
    seen = Sighting(seen.row[kept], seen.node[kept], seen.part[kept], seen.age[kept], *seen[4:])
    return seen, np.clip(2 - spent, _LEAST_DETAIL, 1) * affordable, divisor


def _grid_size(lens: Lens, divisor: int) -> float:
    """Its texels, as a share of those at 1920x1080 and the default quality."""
    return lens.size[0] * lens.size[1] / divisor**2 / (960 * 540)


def _spent_before(depth: NDArray[Any], cost: NDArray[Any]) -> NDArray[Any]:
    """The cost of the nodes nearer than each. The farthest, which the others hide most, lose detail first."""
    nearest_first, spent = np.abs(depth).argsort(kind="stable"), np.empty(len(depth))
    spent[nearest_first] = cost[nearest_first].cumsum() - cost[nearest_first]
    return spent


def _close_up(graph: Graph, lens: Lens, up: Vector, quality: Quality, seen: Sighting) -> int:
    """A coarser grid, if the screen is filled by raymarched blasts so near that it shows all their detail."""
    parts, finest = graph.parts, quality.divisors[0]
    pixels = parts.body.take(seen.part) * seen.pixels.take(seen.node) * (parts.fill.take(seen.part) >= 1)
    large = (pixels > _TEXELS_PER_RADIUS * finest).nonzero()[0]
    if not len(large):
        return finest
    node, part = seen.node.take(large), seen.part.take(large)
    size = seen.size.take(node)
    radius = size * parts.body.take(part)
    life_left = 1 - seen.age.take(large) / graph.layers.duration.take(seen.row.take(large))
    height = size * parts.climb.take(part) * (1 - life_left**2)
    left, bottom, right, top = screen_boxes(lens, up, seen.offset[:, node], radius, height, height)
    covered = (right - left) * (top - bottom) / 4 * (seen.depth.take(node) > -radius)
    enough = [each for each in quality.divisors if covered @ (pixels[large] >= _TEXELS_PER_RADIUS * each) >= _FILLED]
    return max(enough, default=finest)
