"""The `ExplodingSphere` component."""

import math
from dataclasses import KW_ONLY
from typing import Annotated, cast

from pyrofx_scene.effects.color import GradientLike
from pyrofx_scene.effects.component import Component, Profile
from pyrofx_scene.effects.mesh import Mesh, MeshLike, MeshSource
from pyrofx_scene.effects.params import Integer, Number, Ramp

END_TIME = 8.0


class ExplodingSphere(Component):
    """Flat-shaded facets that fly out along their normals, fast and then slowly, changing colour as they fade."""

    _: KW_ONLY
    radius: Annotated[float, Number(0.001, 1000, "units", "Radius at the start; it multiplies a mesh's size.")] = 1.0
    expansion: Annotated[float, Number(0, 1000, "units", "A facet travels `expansion * log2(1 + t)`.")] = 5.0
    speed: Annotated[float, Number(0.01, 1000, "1/s", "Time units `t` per second. It ends at `t` = 8.")] = 6.0
    subdivisions: Annotated[int, Integer(0, 5, "count", "The sphere has `20 * 4 ** subdivisions` facets.")] = 2
    mesh: Annotated[MeshLike | None, MeshSource("A mesh to burst in place of the sphere.", optional=True)] = None
    gradient: Annotated[
        GradientLike | None, Ramp("Colour and alpha over its life; by default red to yellow, fading.", optional=True)
    ] = None

    def profile(self) -> Profile:
        mesh = cast(Mesh | None, self.mesh)
        radius = self.radius * (mesh.radius if mesh else 1)
        return Profile(
            END_TIME / self.speed,
            radius + self.expansion * math.log2(1 + END_TIME),
            fill=0.02,
            body=radius,
            detonates=True,
            vertices=9 * (mesh.triangles if mesh else 20 * 4**self.subdivisions),
            variant=mesh or self.subdivisions,
        )
