"""Spheres of evenly spread triangles."""

from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.effects.mesh import face_normals, unit_vectors


class Icosphere(NamedTuple):
    """A unit sphere."""

    points: NDArray[np.float64]
    faces: NDArray[np.intp]
    parents: NDArray[np.float64]
    """With every point moved onto its parent, this is exactly the sphere one level coarser."""


@cache
def icosphere(level: int) -> Icosphere:
    """The sphere of `20 * 4 ** level` triangles. trimesh's has no parents, and is slow to import."""
    if level == 0:
        corners = product((-1, 1), (-(1 + 5**0.5) / 2, (1 + 5**0.5) / 2), range(3))
        points = unit_vectors(np.array([np.roll((0, a, b), turn) for a, b, turn in corners]))
        neighbours = points @ points.T > 0.4
        faces = np.array([face for face in combinations(range(12), 3) if neighbours[np.ix_(face, face)].all()])
        inward = (face_normals(points[faces]) * points[faces[:, 0]]).sum(axis=1, keepdims=True) < 0
        return Icosphere(points, np.where(inward, faces[:, ::-1], faces), points)
    points, faces, _ = icosphere(level - 1)
    ends = np.roll(faces, -1, axis=1)
    edges, edge_of = np.unique(np.minimum(faces, ends) * len(points) + np.maximum(faces, ends), return_inverse=True)
    low, high = np.divmod(edges, len(points))
    # Columns 3 to 5 are the midpoints of each face's edges.
    six = np.hstack([faces, len(points) + edge_of.reshape(-1, 3)])
    return Icosphere(
        np.vstack([points, unit_vectors(points[low] + points[high])]),
        six[:, [0, 3, 5, 3, 1, 4, 3, 4, 5, 5, 4, 2]].reshape(-1, 3),
        np.vstack([points, points[low]]),
    )
