"""Draws `ExplodingSphere`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.effects.exploding_sphere import ExplodingSphere
from pyrofx_scene.effects.mesh import Mesh, face_normals, unit_vectors
from pyrofx_scene.render.icosphere import icosphere
from pyrofx_scene.render.registry import Draw, Shape, Stage, register


def _facets(variant: Mesh | int, level: int) -> list[Shape]:
    corners: NDArray[Any]
    if isinstance(variant, Mesh):
        corners = np.concatenate([surface.positions for surface in variant.surfaces])
    else:
        sphere = icosphere(variant)
        corners = sphere.points[sphere.faces]
    normals = unit_vectors(face_normals(corners)).repeat(3, axis=0)
    return [Shape(len(normals), [corners, normals, np.full(len(normals), not isinstance(variant, Mesh))])]


register(ExplodingSphere, Draw(Stage.GLASS, "exploding_sphere/facet.vert", "exploding_sphere/facet.frag", _facets))
