"""Draws `Model`."""

from pyrofx_scene.effects.mesh import Mesh
from pyrofx_scene.effects.model import Model
from pyrofx_scene.render.registry import Draw, Shape, Stage, register


def _surfaces(mesh: Mesh, level: int) -> list[Shape]:
    return [
        Shape(3 * len(positions), [positions, normals, colors, uvs], image=texture)
        for positions, normals, colors, uvs, texture in mesh.surfaces
    ]


register(Model, Draw(Stage.SOLID, "model/model.vert", "model/model.frag", _surfaces))
