"""How triangles join, in plain numpy: trimesh needs scipy for these."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.effects.mesh import lengths

Indices = NDArray[np.intp]


def following(corners: NDArray[Any]) -> NDArray[Any]:
    """For each corner of each triangle, the next corner round."""
    return corners[:, [1, 2, 0]]


def edge_keys(faces: Indices, vertices: int) -> Indices:
    """A number for each edge that is the same from both its sides. Its `divmod` by `vertices` gives the ends."""
    ends = following(faces)
    return np.asarray(np.minimum(faces, ends) * vertices + np.maximum(faces, ends))


def distinct_rows(rows: NDArray[Any]) -> tuple[Indices, Indices]:
    """The index of one of each distinct row, and for every row the place of its like among those."""
    words = np.add(rows, 0, dtype=np.float32).view(np.uint32)  # the sum turns -0 into 0
    # Sorting 64-bit hashes is many times quicker than sorting rows.
    factors = np.random.default_rng(3).integers(1 << 64, size=words.shape[1], dtype=np.uint64) | np.uint64(1)
    words ^= words >> 16  # round numbers differ only in their top bits, most of which a product would lose
    _, first, inverse = np.unique(np.einsum("ij,j->i", words, factors), return_index=True, return_inverse=True)
    # In their first order, which keeps neighbours close in memory.
    order = first.argsort()
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    return first[order], places[inverse]


def connected_groups(faces: Indices) -> Indices:
    """Number the groups of vertices that triangles join, and return each vertex's group."""
    root = np.arange(faces.max() + 1)
    one, other = faces[:, :2].ravel(), faces[:, 1:].ravel()
    while (apart := one != other).any():
        one, other = one[apart], other[apart]
        np.minimum.at(root, np.maximum(one, other), np.minimum(one, other))
        while ((jumped := root[root]) != root).any():
            root = jumped
        one, other = root[one], root[other]
    return np.unique(root, return_inverse=True)[1]


def subdivided(corners: NDArray[np.float32], longest: float, budget: int) -> NDArray[np.float32]:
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


def _edge_lengths(corners: NDArray[np.float32]) -> NDArray[np.float32]:
    return lengths(following(corners[..., :3]) - corners[..., :3])
