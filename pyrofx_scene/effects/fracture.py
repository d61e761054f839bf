"""Breaks a mesh into chunks: the connected parts of Voronoi cells, whose borders are bent so that they look torn."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.effects.mesh import Mesh, face_normals, unit_vectors

# Subdividing stops when it has added about this many triangles for each chunk.
_ADDED_PER_CHUNK = 200
# Keeps the table of distances from vertices to seeds within the processor's cache.
_DISTANCES_AT_ONCE = 1 << 18
# The columns of a corner. `_CRACK` is the distance to the nearest crack, in cells.
_POSITION, _NORMAL, _COLOR, _UV, _CRACK = slice(0, 3), slice(3, 6), slice(6, 9), slice(9, 11), 11

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]


class Shards(NamedTuple):
    """The chunks' triangles for one surface of the mesh. Every array but `faces` has a row for each vertex."""

    positions: Floats
    normals: Floats
    colors: Floats
    uvs: Floats
    chunks: Floats
    """The centre of the vertex's chunk, and the chunk's radius."""
    inward: Floats
    """The direction in which the chunk is thick, and its number."""
    layers: Floats
    """1 on the chunk's underside and 0 on its top; 1 on a broken face and 0 on the skin; the distance to a crack."""
    faces: Indices


class Fracture:
    """A mesh in about `count` chunks: more where the mesh has many separate parts."""

    def __init__(self, mesh: Mesh, count: int) -> None:
        self.textures = [surface.texture for surface in mesh.surfaces]
        self.center, self.radius = _bounding_sphere(mesh)
        corners = np.concatenate(
            [np.dstack([*surface[:4], np.zeros((len(surface.uvs), 3), np.float32)]) for surface in mesh.surfaces]
        )
        surface = np.arange(len(mesh.surfaces)).repeat([len(surface.uvs) for surface in mesh.surfaces])
        area = float(_areas(corners).sum())
        self.cell = (area / count) ** 0.5 or self.radius
        """The width of a typical chunk."""

        seeds = _seeds(corners, count)
        corners, source = _subdivided(corners, self.cell / 2.5, _ADDED_PER_CHUNK * count)
        corners, cell, parent = _cut(corners, seeds, self.cell)
        self.shards = _solidified(corners, cell, surface[source[parent]], len(mesh.surfaces), self.center)
        self.vertices = sum(len(shards.positions) for shards in self.shards)
        self.widest = max(float(shards.chunks[:, 3].max(initial=0)) for shards in self.shards)
        """The radius of the largest chunk."""


def _bounding_sphere(mesh: Mesh) -> tuple[Floats, float]:
    points = np.concatenate([surface.positions.reshape(-1, 3) for surface in mesh.surfaces])
    center = np.array([axis.min() / 2 + axis.max() / 2 for axis in points.T])
    return center, float(np.linalg.norm(points - center, axis=1).max())


def _areas(corners: Floats) -> NDArray[np.float64]:
    return np.asarray(np.linalg.norm(face_normals(corners[..., _POSITION].astype(np.float64)), axis=1) / 2)


def _seeds(corners: Floats, count: int) -> NDArray[np.float64]:
    """Random points of the surface. They are the same on every run, so that a replay breaks the same way."""
    random, reached = np.random.default_rng(1), _areas(corners).cumsum()
    picks = reached.searchsorted(random.random(count) * reached[-1])
    return np.asarray(np.einsum("ij,ijk->ik", random.dirichlet((1, 1, 1), count), corners[picks, :, _POSITION]))


def _subdivided(corners: Floats, longest: float, budget: int) -> tuple[Floats, Indices]:
    """Halve edges until none is over `longest` or the budget is spent, and say which triangle each new one is from.

    Whether an edge is halved depends on its length alone, so neighbours agree and no gaps open.
    """
    lengths = _edge_lengths(corners)
    coarse = lengths.max(axis=1) > longest
    fine, work, lengths, source = np.flatnonzero(~coarse), corners[coarse], lengths[coarse], np.flatnonzero(coarse)
    limit, most, kept = float(lengths.max(initial=0)), len(work) + budget, (work, source)
    while len(work) <= most:
        split = lengths.max(axis=1) > limit
        if not split.any():
            kept = work, source
            if limit <= longest:
                break
            limit = max(limit / 1.4, longest)
            continue
        turn = (lengths[split].argmax(axis=1)[:, None] + [0, 1, 2]) % 3
        first, second, apex = work[np.flatnonzero(split)[:, None], turn].transpose(1, 0, 2)
        middle = (first + second) / 2
        halves = np.concatenate([np.stack([first, middle, apex], axis=1), np.stack([middle, second, apex], axis=1)])
        work, lengths = np.concatenate([work[~split], halves]), np.concatenate([lengths[~split], _edge_lengths(halves)])
        source = np.concatenate([source[~split], source[split], source[split]])
    return np.concatenate([corners[fine], kept[0]]), np.concatenate([fine, kept[1]])


def _edge_lengths(corners: Floats) -> Floats:
    positions = corners[..., _POSITION]
    return np.asarray(np.linalg.norm(positions[:, [1, 2, 0]] - positions, axis=2))


def _distinct(rows: NDArray[Any]) -> tuple[Indices, Indices]:
    """The index of one of each distinct row, and for every row the place of its like among those."""
    words = (rows.astype(np.float32) + np.float32(0)).view(np.uint32)  # the sum turns -0 into 0
    # Sorting hashes is many times quicker than sorting rows.
    hashes = np.zeros(len(rows), np.uint64)
    for column in words.T:
        hashes = (hashes ^ (hashes >> np.uint64(29)) ^ column) * np.uint64(0x9E3779B97F4A7C15)
    found, inverse = np.unique(hashes, return_inverse=True)
    chosen = np.empty(len(found), np.intp)
    chosen[inverse] = np.arange(len(rows))
    return chosen, inverse


def _bent(points: NDArray[Any]) -> Floats:
    """Points in cells, moved about by a few waves."""
    waves = np.random.default_rng(2).normal(size=(3, 3, 3))
    moved = points + sum(
        np.sin(points @ wave * pitch) * 0.2 / pitch for wave, pitch in zip(waves, (2, 4, 9), strict=True)
    )
    return np.asarray(moved, np.float32)


def _nearest_seeds(points: Floats, seeds: Floats) -> tuple[Indices, Floats]:
    """Each point's nearest seed, and its distance from the crack between that and the second nearest."""
    nearest, clearance = np.empty(len(points), np.intp), np.empty(len(points), np.float32)
    step = _DISTANCES_AT_ONCE // len(seeds)
    for start in range(0, len(points), step):
        scores = (seeds * seeds).sum(axis=1) / 2 - np.einsum("ik,kj->ij", points[start : start + step], seeds.T.copy())
        rows, first = np.arange(len(scores)), scores.argmin(axis=1)
        best, scores[rows, first] = scores[rows, first], np.inf
        second = scores.argmin(axis=1)
        apart = np.linalg.norm(seeds[first] - seeds[second], axis=1)
        nearest[start : start + step] = first
        clearance[start : start + step] = np.minimum((scores[rows, second] - best) / (apart + 1e-9), 1)
    return nearest, clearance


def _cut(corners: Floats, seeds: NDArray[Any], width: float) -> tuple[Floats, Indices, Indices]:
    """Cut the triangles that cross a crack. Returns all triangles, the cell of each, and the one it is from."""
    flat = corners[..., _POSITION].reshape(-1, 3)
    chosen, vertex = _distinct(flat)
    points, seeds = _bent((flat[chosen] - seeds[0]) / width), _bent((seeds - seeds[0]) / width)
    nearest, clearance = _nearest_seeds(points, seeds)
    vertex = vertex.reshape(-1, 3)
    corners[..., _CRACK], cells = clearance[vertex], nearest[vertex]
    crossed = cells != cells[:, [1, 2, 0]]
    whole, broken = np.flatnonzero(~crossed.any(axis=1)), np.flatnonzero(crossed.any(axis=1))

    # Each edge's crossing is written so that the triangles on both its sides get exactly the same point.
    start, crossed, cell, at = corners[broken], crossed[broken, :, None], cells[broken], points[vertex[broken]]
    end, own, other = start[:, [1, 2, 0]], seeds[cell], seeds[cell[:, [1, 2, 0]]]
    before, after = (
        np.abs(((point - (own + other) / 2) * (own - other)).sum(axis=2, keepdims=True)) + np.float32(1e-6)
        for point in (at, at[:, [1, 2, 0]])
    )
    crossings = (start * after + end * before) / (before + after)
    crossings[..., _CRACK] = 0
    hub = np.broadcast_to((crossings * crossed).sum(axis=1, keepdims=True), start.shape)
    hub = hub / crossed.sum(axis=1, keepdims=True, dtype=np.float32)

    # A fan round the hub: one triangle on an edge that no crack crosses, and two on the others.
    leading = np.stack([start, np.where(crossed, crossings, end), hub], axis=2).reshape(-1, *corners.shape[1:])
    crossed = crossed[..., 0]
    trailing = np.stack([crossings[crossed], end[crossed], hub[crossed]], axis=1)
    return (
        np.concatenate([corners[whole], leading, trailing]),
        np.concatenate([cells[whole, 0], cell.ravel(), cell[:, [1, 2, 0]][crossed]]),
        np.concatenate([whole, broken.repeat(3), broken.repeat(3)[crossed.ravel()]]),
    )


def _connected(faces: Indices) -> Indices:
    """Number the groups of triangles that share vertices, and return each triangle's group."""
    root = np.arange(faces.max() + 1)
    one, other = faces[:, :2].ravel(), faces[:, 1:].ravel()
    while (apart := one != other).any():
        one, other = one[apart], other[apart]
        root[np.maximum(one, other)] = np.minimum(one, other)
        while ((jumped := root[root]) != root).any():
            root = jumped
        one, other = root[one], root[other]
    return np.unique(root[faces[:, 0]], return_inverse=True)[1]


def _rim(faces: Indices) -> tuple[Indices, Indices]:
    """The triangle and first corner of each edge that no other triangle has."""
    ends = faces[:, [1, 2, 0]]
    edges = np.minimum(faces, ends) * (faces.max() + 1) + np.maximum(faces, ends)
    _, edge, uses = np.unique(edges.ravel(), return_inverse=True, return_counts=True)
    return np.divmod(np.flatnonzero(uses[edge] == 1), 3)


def _chunk_table(positions: Floats, chunk: Indices, middle: Floats) -> Floats:
    """A row for each chunk: its centre, radius, inward direction and number."""

    def summed(values: NDArray[Any]) -> NDArray[np.float64]:
        return np.stack([np.bincount(chunk, column) for column in values.T], axis=1)

    offsets = (positions - middle).astype(np.float64)
    normals, centroids = face_normals(offsets), (offsets[:, 0] + offsets[:, 1] + offsets[:, 2]) / 3
    weights = np.linalg.norm(normals, axis=1, keepdims=True) + 1e-60
    area = summed(weights)
    centers = summed(centroids * weights) / area
    radii = np.zeros(len(centers))
    np.maximum.at(radii, chunk.repeat(3), np.linalg.norm(offsets - centers[chunk, None], axis=2).ravel())
    # An inside-out mesh has a negative volume. Where the normals cancel, the mesh's middle shows the way.
    outward = summed(normals) / area * (-1 if (normals * centroids).sum() < 0 else 1)
    inward = -unit_vectors(outward + 0.05 * unit_vectors(centers))
    return np.column_stack([centers + middle, radii, inward, np.arange(len(centers))]).astype(np.float32)


def _solidified(corners: Floats, cell: Indices, surface: Indices, surfaces: int, middle: Floats) -> list[Shards]:
    """Give each chunk an underside, and walls round its rim."""
    flat = corners.reshape(-1, corners.shape[2])
    _, welded = _distinct(np.column_stack([flat[:, _POSITION], cell.repeat(3)]))
    welded = welded.reshape(-1, 3)
    chunk = _connected(welded)
    table = _chunk_table(corners[..., _POSITION], chunk, middle)
    rim_face, rim_corner = _rim(welded)

    result = []
    for number in range(surfaces):
        own = np.flatnonzero(surface == number)
        rows = np.column_stack([corners[own].reshape(-1, flat.shape[1]), chunk[own].repeat(3).astype(np.float32)])
        chosen, faces = _distinct(rows)
        top, faces = rows[chosen], faces.reshape(-1, 3)
        under = top.copy()
        under[:, _NORMAL] *= -1

        on_rim = surface[rim_face] == number
        ends = faces[own.searchsorted(rim_face[on_rim])[:, None], (rim_corner[on_rim, None] + [1, 0, 1, 0]) % 3]
        walls = top[ends]
        edges = walls[:, 1, _POSITION] - walls[:, 0, _POSITION]
        walls[..., _NORMAL] = unit_vectors(np.cross(edges, table[chunk[rim_face[on_rim]], 4:7]))[:, None]
        wall_faces = 4 * np.arange(len(walls))[:, None] + [0, 1, 2, 2, 1, 3]

        rows = np.concatenate([top, under, walls.reshape(-1, top.shape[1])])
        below = np.concatenate([np.repeat([0, 1], len(top)), np.tile([0, 0, 1, 1], len(walls))])
        layers = np.column_stack([below, np.arange(len(rows)) >= len(top), rows[:, _CRACK]]).astype(np.float32)
        chunks = table[rows[:, -1].astype(np.intp)]
        faces = np.concatenate([faces, len(top) + faces[:, ::-1], 2 * len(top) + wall_faces.reshape(-1, 3)])
        columns = (rows[:, part] for part in (_POSITION, _NORMAL, _COLOR, _UV))
        result.append(Shards(*columns, chunks[:, :4], chunks[:, 4:], layers, faces))
    return result
