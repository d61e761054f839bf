"""Turns the graph into instanced batches for one camera, with no Python work per effect."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.checks import LARGEST
from pyrofx_scene.effects.component import MAX_DETAIL_LEVEL
from pyrofx_scene.effects.plan import Kind
from pyrofx_scene.graph.graph import Graph
from pyrofx_scene.render import load
from pyrofx_scene.render.camera import Lens
from pyrofx_scene.render.environment import QUALITIES, Environment
from pyrofx_scene.render.extent import screen_boxes
from pyrofx_scene.render.load import Sighting

CLOCK_PERIOD = 256.0
"""Seconds. Shaders get ages wrapped at this too, which stay exact in float32 however long a flame burns."""
NODE_FLOATS = 20
# With more layers than this, finding the area they touch costs more than it is likely to save.
_MOST_TO_BOUND = 128
_LEVELS = MAX_DETAIL_LEVEL + 1


class Batch(NamedTuple):
    """A run of instances that share a kind and a level of detail."""

    kind: Kind
    level: int
    first: int
    size: int


class DrawList(NamedTuple):
    """What to draw. shaders/lib/instance.glsl reads the two arrays."""

    batches: list[Batch]
    instances: NDArray[np.float32]
    nodes: NDArray[np.float32]
    depths: tuple[float, float]
    """Everything lies between these."""
    divisor: int
    """Soft effects and light are drawn at the viewport's size divided by this."""
    bounds: tuple[float, float, float, float] = (-1, -1, 1, 1)
    """Left, bottom, right and top of everything, in normalised device coordinates."""


def collect(graph: Graph, lens: Lens, world: Environment) -> DrawList | None:
    """Cull, choose levels of detail, and batch. None if nothing is in view."""
    nodes, layers, parts, quality = graph.nodes, graph.layers, graph.parts, QUALITIES[world.quality]
    nodes.propagate()
    count, wind_speed = nodes.count, math.hypot(*world._wind)
    offset, size, velocity = nodes.position[:count] - lens.eye, nodes.size[:count], nodes.velocity[:count]
    speed = nodes.speed[:count]
    reach = nodes.radius[:count] * size + wind_speed * nodes.drift[:count] + speed * nodes.trail[:count]
    planes = lens.planes()
    inside = planes[:, :3] @ offset.T + planes[:, 3:]
    shown = (inside.min(axis=0) > -reach) & nodes.alive[:count] & nodes.visible[:count] & (size > 0)

    node = layers.node[: layers.count]
    age = np.where(shown, nodes.age[:count], -1.0).take(node)
    age -= layers.start[: layers.count]
    rows = ((age >= 0) & (age < layers.duration[: layers.count])).nonzero()[0]
    if not len(rows):
        return None

    depth = inside[0] + lens.near
    size = np.maximum(size, 1e-30)
    pixels = lens.focal * size / np.maximum(depth, size / 2) if lens.perspective else lens.focal * size
    seen = Sighting(rows, node.take(rows), layers.part.take(rows), age.take(rows), offset, size, depth, pixels)
    seen, detail, divisor = load.within_budget(graph, lens, world._up, quality, seen, shown)
    lod = np.log2(pixels * (detail * quality.mesh_detail * quality.divisors[0] / divisor)).astype(np.float32)

    packed = np.empty((count, NODE_FLOATS), np.float32)
    packed[:, :9], packed[:, 9:12], packed[:, 12:15] = nodes.basis[:count], offset, velocity
    packed[:, 15], packed[:, 16] = detail, lod
    packed[:, 17], packed[:, 18] = nodes.seed[:count], size
    packed[:, 19] = np.maximum(nodes.age[:count] - nodes.stopped_at[:count], -LARGEST)

    depths = float((depth - reach)[shown].min()), float((depth + reach)[shown].max())
    listed = DrawList(*_batched(graph, seen, lod), packed, depths, divisor)
    if len(seen.node) > _MOST_TO_BOUND:
        return listed
    strayed = wind_speed * parts.drift.take(seen.part) + speed.take(seen.node) * parts.trail.take(seen.part)
    return listed._replace(bounds=_bounds(graph, lens, world, seen, strayed))


def _batched(graph: Graph, seen: Sighting, lod: NDArray[np.float32]) -> tuple[list[Batch], NDArray[np.float32]]:
    parts, part = graph.parts, seen.part
    level = lod.take(seen.node) + parts.detail_bias.take(part)
    np.minimum(np.maximum(np.ceil(level, out=level), 0, out=level), parts.detail_levels.take(part), out=level)
    # numpy sorts 16-bit keys in linear time.
    level += parts.kind.take(part) * _LEVELS
    key = level.astype(np.uint16 if len(parts.kinds) < 8192 else np.uint32)
    order = key.argsort(kind="stable")
    key = key.take(order)
    firsts = [0, *((key[1:] != key[:-1]).nonzero()[0] + 1).tolist()]
    batches = [
        Batch(parts.kinds[value // _LEVELS], value % _LEVELS, first, end - first)
        for value, first, end in zip(key.take(firsts).tolist(), firsts, [*firsts[1:], len(key)], strict=True)
    ]
    age = seen.age * parts.rate.take(part)
    instances = np.empty((len(part), 4), np.float32)
    instances[:, 0], instances[:, 1], instances[:, 2] = seen.node, part + 0.5 * graph.layers.calm.take(seen.row), age
    instances[:, 3] = age - CLOCK_PERIOD * np.floor(age / CLOCK_PERIOD)
    return batches, instances.take(order, axis=0)


def _bounds(
    graph: Graph, lens: Lens, world: Environment, seen: Sighting, strayed: NDArray[Any]
) -> tuple[float, float, float, float]:
    parts, part, up = graph.parts, seen.part, world._up
    origins, size = seen.offset.take(seen.node, axis=0), seen.size.take(seen.node)
    top = parts.lift.take(part) * size
    bottom = top - parts.fall.take(part) * size
    if world.ground is not None:
        floor = np.minimum(world.ground - float(np.dot(lens.eye, up)) - origins @ up, 0)
        bottom = np.minimum(np.maximum(bottom, floor), top)
    boxes = screen_boxes(lens, up, origins, parts.radius.take(part) * size + strayed, top, bottom)
    (left, low), (right, high) = boxes[:2].min(axis=1).tolist(), boxes[2:].max(axis=1).tolist()
    return left, low, right, high
