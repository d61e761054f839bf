"""Turns the graph into instanced batches for one camera, with no Python work per effect."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.checks import LARGEST, Vector
from pyrofx_scene.effects.component import MAX_DETAIL_LEVEL
from pyrofx_scene.effects.plan import Kind
from pyrofx_scene.graph.graph import Graph
from pyrofx_scene.render.camera import Lens

CLOCK_PERIOD = 256.0
"""Seconds. Shaders get ages wrapped at this too, which stay exact in float32 however long a flame burns."""
NODE_FLOATS = 20
# A frame draws this much in full detail, and at most twice as much, nearest first.
SCREENFULS = 24
VERTICES = 24_000_000
_LEAST_DETAIL = 0.3
# With more layers than this, finding the area they touch costs more than it could save.
_MOST_TO_BOUND = 256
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
    bounds: tuple[float, float, float, float] = (-1, -1, 1, 1)
    """Left, bottom, right and top of everything, in normalised device coordinates."""


def collect(graph: Graph, lens: Lens, up: Vector, wind: Vector, mesh_detail: float) -> DrawList | None:
    """Cull, choose levels of detail, and batch. None if nothing is in view."""
    nodes, layers, parts = graph.nodes, graph.layers, graph.parts
    nodes.propagate()
    count, wind_speed = nodes.count, math.hypot(*wind)
    offset, size, velocity = nodes.position[:count] - lens.eye, nodes.size[:count], nodes.velocity[:count]
    speed = np.sqrt(np.einsum("ij,ij->i", velocity, velocity))
    reach = nodes.radius[:count] * size + wind_speed * nodes.drift[:count] + speed * nodes.trail[:count]
    planes = lens.planes()
    inside = planes[:, :3] @ offset.T + planes[:, 3:]
    shown = (inside.min(axis=0) > -reach) & nodes.alive[:count] & nodes.visible[:count] & (size > 0)

    node = layers.node[: layers.count]
    age = np.where(shown, nodes.age[:count], -1.0).take(node)
    age -= layers.start[: layers.count]
    rows = np.flatnonzero((age >= 0) & (age < layers.duration[: layers.count]))
    if not len(rows):
        return None
    node, part, age = node.take(rows), layers.part.take(rows), age.take(rows)

    depth = inside[0] + lens.near
    size = np.maximum(size, 1e-30)
    pixels = lens.focal * size / np.maximum(depth, size / 2) if lens.perspective else lens.focal * size
    detail: Any = 1.0
    screen = lens.size[0] * lens.size[1]
    if shown @ (nodes.area[:count] * pixels * pixels / (screen * SCREENFULS) + nodes.vertices[:count] / VERTICES) > 1:
        detail, kept = _shed_load(graph, node, part, depth, pixels * pixels / screen)
        rows, node, part, age = rows[kept], node[kept], part[kept], age[kept]
    lod = np.log2(pixels * (detail * mesh_detail)).astype(np.float32)

    level = lod.take(node) + parts.detail_bias.take(part)
    np.minimum(np.maximum(np.ceil(level, out=level), 0, out=level), parts.detail_levels.take(part), out=level)
    # numpy sorts 16-bit keys in linear time.
    key = (parts.kind.take(part) * _LEVELS + level).astype(np.uint16 if len(parts.kinds) < 8192 else np.uint32)
    age *= parts.rate.take(part)
    instances = np.empty((len(node), 4), np.float32)
    instances[:, 0], instances[:, 1], instances[:, 2] = node, part, age
    instances[layers.calm.take(rows), 1] += 0.5
    instances[:, 3] = age - CLOCK_PERIOD * np.floor(age / CLOCK_PERIOD)
    order = key.argsort(kind="stable")
    key = key.take(order)
    firsts = [0, *(np.flatnonzero(key[1:] != key[:-1]) + 1).tolist()]
    batches = [
        Batch(parts.kinds[value // _LEVELS], value % _LEVELS, first, end - first)
        for value, first, end in zip(key[firsts].tolist(), firsts, [*firsts[1:], len(key)], strict=True)
    ]

    packed = np.empty((count, NODE_FLOATS), np.float32)
    packed[:, :9], packed[:, 9:12], packed[:, 12:15] = nodes.basis[:count], offset, velocity
    packed[:, 15], packed[:, 16] = detail, lod
    packed[:, 17], packed[:, 18] = nodes.seed[:count], size
    packed[:, 19] = np.maximum(nodes.age[:count] - nodes.stopped_at[:count], -LARGEST)

    depths = float((depth - reach)[shown].min()), float((depth + reach)[shown].max())
    listed = DrawList(batches, instances.take(order, axis=0), packed, depths)
    if len(node) > _MOST_TO_BOUND:
        return listed
    size = size.take(node)
    centers = offset.take(node, axis=0) + np.multiply.outer(parts.lift.take(part) * size, up)
    radii = (
        parts.radius.take(part) * size + wind_speed * parts.drift.take(part) + speed.take(node) * parts.trail.take(part)
    )
    return listed._replace(bounds=_screen_bounds(lens, centers, radii))


def _shed_load(
    graph: Graph, node: NDArray[np.intp], part: NDArray[np.intp], depth: NDArray[Any], unit_area: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """Each node's detail, and the layers to keep. The farthest, which the others hide most, go first."""
    parts = graph.parts
    essential = parts.essential.take(part)
    screenfuls = np.minimum(parts.area.take(part) * unit_area.take(node), parts.fill.take(part))
    cost = np.bincount(node, (screenfuls / SCREENFULS + parts.vertices.take(part) / VERTICES) * ~essential, len(depth))
    spent = np.zeros(len(depth))
    if cost.sum() > 1:
        nearest_first = np.abs(depth).argsort(kind="stable")
        spent[nearest_first] = cost[nearest_first].cumsum() - cost[nearest_first]
    return np.clip(2 - spent, _LEAST_DETAIL, 1), (spent < 2).take(node) | essential


def _screen_bounds(lens: Lens, centers: NDArray[Any], radii: NDArray[Any]) -> tuple[float, float, float, float]:
    """A rectangle around the boxes that hold some spheres."""
    projected = np.array([*lens.axes, lens.forward]) @ centers.T
    spread = np.multiply.outer([math.hypot(*axis) for axis in lens.axes], radii)
    low, high = projected[:2] - spread, projected[:2] + spread
    if lens.perspective:
        near, far = np.maximum(projected[2] - radii, 1e-30), np.maximum(projected[2] + radii, 1e-30)
        low, high = np.minimum(low / near, low / far), np.maximum(high / near, high / far)
    (left, bottom), (right, top) = low.min(axis=1).tolist(), high.max(axis=1).tolist()
    return max(min(left, 1), -1), max(min(bottom, 1), -1), min(max(right, -1), 1), min(max(top, -1), 1)
