"""How triangles join, in plain numpy: trimesh needs scipy for these."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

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
    found, inverse = np.unique(np.einsum("ij,j->i", words, factors), return_inverse=True)
    first = np.full(len(found), len(rows))
    np.minimum.at(first, inverse, np.arange(len(rows)))
    # In their first order, which keeps neighbours close in memory.
    order = first.argsort()
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    return first[order], places[inverse]


def connected_groups(count: int, one: Indices, other: Indices) -> Indices:
    """Number the groups among `count` things of which each `one` is linked to its `other`, and give each its group."""
    root, one, other = np.arange(count), one.ravel(), other.ravel()
    while (apart := one != other).any():
        one, other = one[apart], other[apart]
        np.minimum.at(root, np.maximum(one, other), np.minimum(one, other))
        while ((jumped := root[root]) != root).any():
            root = jumped
        one, other = root[one], root[other]
    return np.asarray(np.cumsum(root == np.arange(count)) - 1).take(root)
