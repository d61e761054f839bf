"""Breaks a mesh into chunks: the connected parts of Voronoi cells, whose borders are bent so that they look torn."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.effects.mesh import Mesh, Surface, face_normals, lengths, unit_vectors
from pyrofx_scene.effects.topology import Indices, connected_groups, distinct_rows, edge_keys, following

# Edges longer than this many cells are halved, until that has added so many triangles for each chunk.
_LONGEST_EDGE = 0.6
_ADDED_PER_CHUNK = 40
# Keeps the table of distances from vertices to seeds within the processor's cache.
_DISTANCES_AT_ONCE = 1 << 17
# A vertex is a row that starts with its position, and ends with its distance to the nearest crack, in cells.
_POSITION, _NORMAL, _COLOR, _UV, _CRACK = slice(0, 3), slice(3, 6), slice(6, 9), slice(9, 11), 11

Floats = NDArray[np.float32]


class Shards(NamedTuple):
    """The chunks' triangles for one surface of the mesh. Every array but `faces` has a row for each vertex."""

    positions: Floats
    normals: Floats
    colors: Floats
    uvs: Floats
    chunks: Floats
    """The centre of the vertex's chunk, and the chunk's radius."""
    inward: Floats
    """The direction in which the chunk is thick, and the chunk's number."""
    layers: Floats
    """0 on the chunk's skin and 1 on its underside; the distance to the nearest crack, in cells."""
    faces: Indices


class _Skin(NamedTuple):
    """One surface, cut along the cracks. No vertex is shared between cells."""

    vertices: Floats
    faces: Indices
    cells: Indices
    on_crack: NDArray[np.bool_]


class Fracture:
    """A mesh in about `count` chunks: more where the mesh has many separate parts."""

    def __init__(self, mesh: Mesh, count: int) -> None:
        triangles = np.concatenate([surface.positions for surface in mesh.surfaces])
        low, high = np.array([(axis.min(), axis.max()) for axis in triangles.T]).T
        self.middle = middle = low / 2 + high / 2
        self.half_size = high - middle
        """Of the box around the mesh."""
        self.radius = float(lengths(triangles - middle).max())
        """Of the mesh, about its middle."""
        areas = lengths(face_normals((triangles - middle) / self.radius)).astype(np.float64) / 2
        self.cell = self.radius * float(areas.sum() / count) ** 0.5
        """The width of a typical chunk."""

        seeds, skins, first = _seeds(triangles, areas, count), [], 0
        for surface in mesh.surfaces:
            share = areas[first : (first := first + len(surface.positions))].sum() / areas.sum()
            vertices, faces = _indexed(surface, _LONGEST_EDGE * self.cell, round(_ADDED_PER_CHUNK * count * share))
            skins.append(_cut(vertices, faces, seeds, self.cell))
        self.shards = _solidified(skins, middle)
        self.textures = [surface.texture for surface in mesh.surfaces]
        self.vertices = sum(len(shards.positions) for shards in self.shards)
        self.widest = max(float(shards.chunks[:, 3].max()) for shards in self.shards)
        """The radius of the largest chunk."""


def _seeds(triangles: Floats, areas: NDArray[np.float64], count: int) -> NDArray[np.float64]:
    """Scattered points of the surface. They are the same on every run, so that a replay breaks the same way."""
    random, reached = np.random.default_rng(1), areas.cumsum()
    picks = reached.searchsorted(random.random(count) * reached[-1])
    return np.asarray(np.einsum("ij,ijk->ik", random.dirichlet((1, 1, 1), count), triangles[picks]))


def _indexed(surface: Surface, longest: float, budget: int) -> tuple[Floats, Indices]:
    """A surface as shared vertices and faces that are small enough to follow the cracks."""
    cracks = np.zeros_like(surface.uvs[..., :1])
    corners = np.concatenate([surface.positions, surface.normals, surface.colors, surface.uvs, cracks], axis=2)
    rows = _subdivided(corners, longest, budget).reshape(-1, corners.shape[2])
    chosen, faces = distinct_rows(rows)
    return rows[chosen], faces.reshape(-1, 3)


def _subdivided(corners: Floats, longest: float, budget: int) -> Floats:
    """Halve edges, longest first, until none is over `longest` or there would be `budget` more triangles.

    Each corner is a row that starts with its position. Whether an edge is halved depends on its length alone, so
    neighbours agree and no gaps open.
    """
    edges = _edge_lengths(corners)
    coarse = edges.max(axis=1) > longest
    if not coarse.any():
        return corners
    work = kept = corners[coarse]
    edges, limit, most = edges[coarse], float(edges.max()), len(work) + budget
    while True:
        split = edges.max(axis=1) > limit
        if not split.any():
            kept = work
            if limit <= longest:
                break
            limit = max(limit / 1.2, longest)
            continue
        if len(work) + split.sum() > most:
            break
        turn = (edges[split].argmax(axis=1)[:, None] + [0, 1, 2]) % 3
        first, second, apex = work[np.flatnonzero(split)[:, None], turn].transpose(1, 0, 2)
        middle = (first + second) / 2
        halves = np.concatenate([np.stack([first, middle, apex], axis=1), np.stack([middle, second, apex], axis=1)])
        work, edges = np.concatenate([work[~split], halves]), np.concatenate([edges[~split], _edge_lengths(halves)])
    return np.concatenate([corners[~coarse], kept])


def _edge_lengths(corners: Floats) -> Floats:
    return lengths(following(corners[..., :3]) - corners[..., :3])


def _bent(points: NDArray[Any]) -> Floats:
    """Points in cells, moved about by a few waves."""
    moved = points = points.astype(np.float32)
    for pitch, wave in zip((2, 5), np.random.default_rng(2).standard_normal((2, 3, 3), np.float32), strict=True):
        # Not by `@`: BLAS rounds a row by its place in the array, and copies of a vertex must agree exactly.
        moved = moved + np.sin(pitch * sum(points[:, [axis]] * wave[axis] for axis in range(3))) * (0.3 / pitch)
    return moved


def _nearest_seeds(points: Floats, seeds: Floats) -> tuple[Indices, Floats]:
    """Each point's nearest seed, and its distance from the crack between that and the second nearest."""
    nearest, clearance = np.empty(len(points), np.intp), np.empty(len(points), np.float32)
    step, columns = _DISTANCES_AT_ONCE // len(seeds), seeds.T.copy()
    for start in range(0, len(points), step):
        scores = (seeds * seeds).sum(axis=1) / 2 - np.einsum("ik,kj->ij", points[start : start + step], columns)
        rows, first = np.arange(len(scores)), scores.argmin(axis=1)
        best, scores[rows, first] = scores[rows, first], np.inf
        second = scores.argmin(axis=1)
        apart = lengths(seeds[first] - seeds[second]) + 1e-9
        nearest[start : start + step] = first
        clearance[start : start + step] = np.minimum((scores[rows, second] - best) / apart, 1)
    return nearest, clearance


def _cut(vertices: Floats, faces: Indices, seeds: NDArray[Any], width: float) -> _Skin:
    """Give each vertex to its nearest seed, and cut the triangles whose vertices disagree."""
    points, seeds = _bent((vertices[:, _POSITION] - seeds[0]) / width), _bent((seeds - seeds[0]) / width)
    cells, vertices[:, _CRACK] = _nearest_seeds(points, seeds)
    crossed = cells[faces] != following(cells[faces])
    is_broken = crossed.any(axis=1)
    broken, crossed = faces[is_broken], crossed[is_broken]

    # The sum is symmetric, so that the triangles on both sides of an edge, even across a seam, get the same point.
    edges, edge = np.unique(edge_keys(broken, len(vertices))[crossed], return_inverse=True)
    ends = np.array(np.divmod(edges, len(vertices)))
    one, other = seeds[cells[ends]]
    gaps = np.abs(((points[ends] - (one + other) / 2) * (one - other)).sum(axis=2, keepdims=True)) + np.float32(1e-6)
    crossings = (vertices[ends] * gaps[::-1]).sum(axis=0) / gaps.sum(axis=0)
    crossings[:, _CRACK] = 0
    stops = following(broken)
    stops[crossed] = len(vertices) + edge

    # Each broken triangle becomes a fan round a point of the crack: a crossing, or where three cracks meet.
    hubs, forked = stops.max(axis=1), crossed.all(axis=1)
    forks = crossings[stops[forked] - len(vertices)].mean(axis=1)
    hubs[forked] = len(vertices) + len(crossings) + np.arange(len(forks))
    hubs = hubs[:, None].repeat(3, axis=1)
    leading = np.stack([broken, stops, hubs], axis=2)[stops != hubs]
    trailing = np.stack([following(broken), hubs, stops], axis=2)[crossed & (stops != hubs)]
    fans = np.concatenate([leading, trailing])

    # Every cell gets its own copy of a point on a crack.
    on_crack = fans >= len(vertices)
    copies, copy = np.unique((fans * len(seeds) + cells[fans[:, :1]])[on_crack], return_inverse=True)
    fans[on_crack] = len(vertices) + copy
    added = np.concatenate([crossings, forks])[copies // len(seeds) - len(vertices)]
    return _Skin(
        np.concatenate([vertices, added]),
        np.concatenate([faces[~is_broken], fans]),
        np.concatenate([cells, copies % len(seeds)]),
        np.arange(len(vertices) + len(added)) >= len(vertices),
    )


def _solidified(skins: list[_Skin], middle: Floats) -> list[Shards]:
    """Join the surfaces' parts into chunks, and give each chunk an underside and walls."""
    firsts = np.cumsum([0, *(len(skin.vertices) for skin in skins)])
    positions = np.concatenate([skin.vertices[:, _POSITION] for skin in skins])
    faces = np.concatenate([skin.faces + first for skin, first in zip(skins, firsts, strict=False)])
    chosen, welded = distinct_rows(np.column_stack([positions, np.concatenate([skin.cells for skin in skins])]))
    chunk = connected_groups(len(chosen), welded[faces[:, :2]], welded[faces[:, 1:]])[welded]
    table = _chunk_table(positions, faces, chunk, middle)
    _, edge, uses = np.unique(edge_keys(welded[faces], len(welded)).ravel(), return_inverse=True, return_counts=True)
    open_edges = np.split((uses[edge] == 1).reshape(-1, 3), np.cumsum([len(skin.faces) for skin in skins])[:-1])
    return [
        _shards(skin, table[chunk[first : first + len(skin.vertices)]], is_open)
        for skin, first, is_open in zip(skins, firsts, open_edges, strict=False)
    ]


def _chunk_table(positions: Floats, faces: Indices, chunk: Indices, middle: Floats) -> Floats:
    """A row for each chunk: its centre, radius, inward direction and number."""
    offsets = (positions - middle).astype(np.float64)
    triangles, face_chunk = offsets[faces], chunk[faces[:, 0]]

    def summed(values: NDArray[Any]) -> NDArray[Any]:
        return np.stack([np.bincount(face_chunk, column) for column in values.T], axis=1)

    normals, centroids = face_normals(triangles), np.einsum("ijk->ik", triangles) / 3
    weights = lengths(normals)[:, None] + 1e-60
    area = summed(weights)
    centers = summed(centroids * weights) / area
    radii = np.zeros(len(centers))
    np.maximum.at(radii, chunk, lengths(offsets - centers[chunk]))
    # An inside-out mesh has a negative volume. Where the normals cancel, the mesh's middle shows the way.
    outward = summed(normals) / area * (-1 if np.einsum("ij,ij", normals, centroids) < 0 else 1)
    inward = -unit_vectors(outward + 0.05 * unit_vectors(centers))
    return np.column_stack([centers + middle, radii, inward, np.arange(len(centers))]).astype(np.float32)


def _shards(skin: _Skin, chunks: Floats, open_edges: NDArray[np.bool_]) -> Shards:
    """The underside is a second copy of the vertices, which the shader moves inward."""
    count, ends = len(skin.vertices), following(skin.faces)
    rim = open_edges | (skin.on_crack[skin.faces] & skin.on_crack[ends])
    start, end = skin.faces[rim], ends[rim]
    walls = np.column_stack([end, start, end + count, end + count, start, start + count]).reshape(-1, 3)
    vertices, chunks = np.concatenate([skin.vertices] * 2), np.concatenate([chunks] * 2)
    return Shards(
        vertices[:, _POSITION],
        vertices[:, _NORMAL],
        vertices[:, _COLOR],
        vertices[:, _UV],
        chunks[:, :4],
        chunks[:, 4:],
        np.column_stack([np.arange(2 * count) >= count, vertices[:, _CRACK]]),
        np.concatenate([skin.faces, walls, count + skin.faces[:, ::-1]]),
    )
