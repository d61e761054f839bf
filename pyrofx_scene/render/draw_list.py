"""Turns the graph into instanced batches for one camera, with no Python work per effect.

A frame's time goes to numpy's overhead more than to its loops. So arrays here keep to one axis and one type, which
numpy runs without building an iterator.
"""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.checks import TINY
from pyrofx_scene.effects.component import MAX_DETAIL_LEVEL
from pyrofx_scene.effects.plan import Kind
from pyrofx_scene.graph.graph import Graph
from pyrofx_scene.graph.parts import PartTable
from pyrofx_scene.graph.paths import NO_PATHS, PATH_TEXELS
from pyrofx_scene.graph.tables import DETAIL, LOD, NODE_TEXELS, OFFSET, RECORD_FLOATS, SINCE_STOP, NodeTable
from pyrofx_scene.render import load
from pyrofx_scene.render.camera import Lens, dot
from pyrofx_scene.render.environment import QUALITIES, Environment
from pyrofx_scene.render.extent import screen_boxes
from pyrofx_scene.render.load import Sighting

CLOCK_PERIOD = 256.0
"""Seconds. Shaders get ages wrapped at this too, which stay exact in float32 however long a flame burns."""
# With more layers than this, finding the area they touch costs more than it is likely to save.
_MOST_TO_BOUND = 128
_LEVELS = MAX_DETAIL_LEVEL + 1
LONGEST_POINT = 6.0
"""Pixels. A point has a third of a triangle's vertices, but its area grows with the square of a streak's length."""
# A point has a largest size. This many of its radii away, a node magnifies no streak more than three times.
_POINT_CLEARANCE = 1.5
# Beyond this an exponential underflows, which is slow.
_DECAYED = 30.0

Bounds = tuple[float, float, float, float]
"""Left, bottom, right and top, in normalised device coordinates."""
_WHOLE_VIEW = (-1, -1, 1, 1)


class Batch(NamedTuple):
    """What a run of instances shares."""

    kind: Kind
    level: int


class DrawList(NamedTuple):
    """What to draw. shaders/lib/instance.glsl reads `nodes`, `paths` and `instances` from one buffer."""

    batches: tuple[int, ...]
    """See `batch_of`."""
    firsts: Sequence[int]
    """The texel at which each batch starts."""
    sizes: Sequence[int]
    instances: NDArray[np.float32]
    nodes: NDArray[np.float32]
    """The graph's own records, which the next camera overwrites."""
    paths: NDArray[np.float32]
    depths: tuple[float, float]
    """Everything lies between these."""
    divisor: int
    """Soft effects and light are drawn at the viewport's size divided by this."""
    bounds: Bounds


_DEAD_INSTANCE = np.array([[0, 0, -1, 0]], np.float32)
_ANY_NODE = np.ones((1, RECORD_FLOATS), np.float32)
NOTHING = DrawList((), (), (), _DEAD_INSTANCE, _ANY_NODE, NO_PATHS, (1.0, 2.0), 1, (-1, -1, -1, -1))


def batch_of(parts: PartTable, key: int) -> Batch:
    """What a batch's number stands for, in this edition of the parts."""
    return Batch(parts.kinds[key // _LEVELS], key % _LEVELS)


def every_batch(parts: PartTable) -> DrawList:
    """Each kind at each of its levels of detail, on one dead instance."""
    finest = np.maximum(parts.detail_levels, parts.has_streak)
    levels = dict(zip(parts.kind[: parts.count].tolist(), finest.tolist(), strict=False))
    keys = tuple(kind * _LEVELS + level for kind, last in levels.items() for level in range(int(last) + 1))
    return NOTHING._replace(batches=keys, firsts=[NODE_TEXELS] * len(keys), sizes=[1] * len(keys))


def collect(graph: Graph, lens: Lens, world: Environment) -> DrawList | None:
    """Cull, choose levels of detail, and batch. None if nothing is in view."""
    nodes, layers, parts, quality = graph.nodes, graph.layers, graph.parts, QUALITIES[world._quality]
    nodes.propagate()
    count, wind_speed = nodes.count, math.hypot(*world._wind)
    size = nodes.size[:count]
    reach = nodes.radius[:count] * size
    paths, lag = NO_PATHS, None
    if nodes.any_moving:
        paths, lag = nodes.trails()
        reach += lag
    if wind_speed:
        reach += wind_speed * nodes.drift[:count]
    offset, depth, shown = _in_view(nodes, lens, reach)

    node = layers.node[: layers.count]
    age = nodes.age.take(node) - layers.start[: layers.count]
    rows = ((age >= 0.0) & (age < layers.duration[: layers.count]) & shown.take(node)).nonzero()[0]
    if not len(rows):
        return None

    size = np.maximum(size, TINY)
    pixels = lens.focal * size / np.maximum(depth, 0.5 * size) if lens.perspective else lens.focal * size
    seen = Sighting(rows, node.take(rows), layers.part.take(rows), age.take(rows), offset, size, depth, reach, pixels)
    in_view = shown.nonzero()[0]
    nearest, farthest = (depth - reach).take(in_view), (depth + reach).take(in_view)
    depths = nearest.item(nearest.argmin()), farthest.item(farthest.argmax())
    seen, detail, divisor = load.within_budget(graph, lens, world._up, quality, seen, in_view)
    lod = np.log2(pixels * (detail * quality.mesh_detail * quality.divisors[0] / divisor))

    record = nodes.record[:count]
    record[:, OFFSET], record[:, OFFSET + 1], record[:, OFFSET + 2] = offset
    record[:, DETAIL], record[:, LOD] = detail, lod
    record[:, SINCE_STOP] = nodes.age[:count] - nodes.stopped_at[:count]

    bounds: Bounds = _WHOLE_VIEW
    if len(seen.node) <= _MOST_TO_BOUND:
        strayed = wind_speed * parts.drift.take(seen.part)
        if lag is not None:
            strayed += lag.take(seen.node) * (parts.trail.take(seen.part) > 0)
        bounds = _bounds(graph, lens, world, seen, strayed)
    levels = _levels(parts, seen, lod, wind_speed, perspective=lens.perspective)
    batched = _batched(graph, seen, levels, NODE_TEXELS * count + PATH_TEXELS * len(paths))
    return DrawList(*batched, record, paths, depths, divisor, bounds)


def _in_view(nodes: NodeTable, lens: Lens, reach: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any], NDArray[np.bool_]]:
    """Each node's offset from the eye, as three rows; its depth; and whether its bounding sphere can be seen."""
    count = nodes.count
    offset = np.empty((3, count))
    for axis, eye in enumerate(lens.eye):
        np.subtract(nodes.position[:count, axis], eye, offset[axis])
    normals, distances = lens.planes()
    depth, *sides = np.array(normals).dot(offset)
    inside = depth - lens.near
    if lens.far < math.inf:
        np.minimum(inside, lens.far - depth, out=inside)
    for side, distance in zip(sides, distances, strict=True):
        np.minimum(inside, side + distance if distance else side, out=inside)
    return offset, depth, (inside + reach > 0.0) & nodes.drawn[:count]


def _levels(
    parts: PartTable, seen: Sighting, lod: NDArray[Any], wind_speed: float, *, perspective: bool
) -> NDArray[Any]:
    part = seen.part
    level = np.maximum(np.ceil(lod.take(seen.node) + parts.detail_bias.take(part)), 0.0)
    level = np.minimum(level, parts.detail_levels.take(part))
    if len(streaked := parts.has_streak.take(part).nonzero()[0]):
        level[streaked] = _too_long_for_points(parts, seen, streaked, wind_speed, perspective=perspective)
    return np.asarray(level, np.intp)


def _too_long_for_points(
    parts: PartTable, seen: Sighting, which: NDArray[np.intp], wind_speed: float, *, perspective: bool
) -> NDArray[np.bool_]:
    node, part, age = seen.node.take(which), seen.part.take(which), seen.age.take(which)
    streak = parts.streak.take(part) * np.exp(-np.minimum(parts.streak_decay.take(part) * age, _DECAYED))
    streak = np.maximum(streak, parts.least_streak.take(part))
    if wind_speed:
        streak += wind_speed * parts.exposure.take(part) / seen.size.take(node)
    too_long: NDArray[np.bool_] = streak * seen.pixels.take(node) > LONGEST_POINT
    if perspective:
        too_long |= seen.depth.take(node) < _POINT_CLEARANCE * seen.reach.take(node)
    return too_long


def _batched(
    graph: Graph, seen: Sighting, levels: NDArray[np.intp], first_texel: int
) -> tuple[tuple[int, ...], list[int], list[int], NDArray[np.float32]]:
    parts, part = graph.parts, seen.part
    key = parts.kind.take(part) * _LEVELS + levels
    counts = np.bincount(key)
    keys = counts.nonzero()[0]
    sizes = counts.take(keys).tolist()
    # numpy sorts 16-bit keys in linear time.
    order = (key.astype(np.uint16) if len(counts) <= 1 << 16 else key).argsort(kind="stable")

    age = seen.age * parts.rate.take(part)
    instances = np.empty((len(part), 4), np.float32)
    instances[:, 0], instances[:, 1], instances[:, 2] = seen.node, 2 * part + graph.layers.calm.take(seen.row), age
    instances[:, 3] = age - CLOCK_PERIOD * np.floor(age / CLOCK_PERIOD)
    firsts = [*accumulate(sizes, initial=first_texel)]
    return tuple(keys.tolist()), firsts, sizes, instances.take(order, axis=0)


def _bounds(graph: Graph, lens: Lens, world: Environment, seen: Sighting, strayed: NDArray[Any]) -> Bounds:
    parts, part, up = graph.parts, seen.part, world._up
    origins, size = seen.offset.take(seen.node, axis=1), seen.size.take(seen.node)
    top = parts.lift.take(part) * size
    bottom = top - parts.fall.take(part) * size
    if world._ground is not None:
        floor = np.minimum(world._ground - dot(lens.eye, up) - np.dot(up, origins), 0.0)
        bottom = np.minimum(np.maximum(bottom, floor), top)
    boxes = screen_boxes(lens, up, origins, parts.radius.take(part) * size + strayed, top, bottom)
    (left, low), (right, high) = boxes[:2].min(axis=1).tolist(), boxes[2:].max(axis=1).tolist()
    return left, low, right, high
