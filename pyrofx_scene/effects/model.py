"""The `Model` component."""

from dataclasses import KW_ONLY
from typing import Annotated, cast

from pyrofx_scene.effects.color import ColorLike
from pyrofx_scene.effects.component import Component, Profile
from pyrofx_scene.effects.mesh import Mesh, MeshLike, MeshSource
from pyrofx_scene.effects.params import ENDLESS, Paint


class Model(Component):
    """An opaque mesh, lit by the scene's sun and ambient light. It stays until its node is stopped or disposed."""

    mesh: Annotated[MeshLike, MeshSource("The shape, with its own colours or texture.")]
    _: KW_ONLY
    color: Annotated[ColorLike, Paint("Multiplies the mesh's colours.")] = "#ffffff"

    def profile(self) -> Profile:
        mesh = cast(Mesh, self.mesh)
        return Profile(ENDLESS, mesh.radius, linger=0.0, variant=mesh, essential=True)
