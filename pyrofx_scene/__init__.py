"""Fire and explosions for pyglet games. Importing this opens no window and makes no GL call."""

from pyrofx_scene.canvas import Canvas
from pyrofx_scene.effects.color import Gradient
from pyrofx_scene.effects.component import Component, Effect, Layer, Profile
from pyrofx_scene.effects.exploding_sphere import ExplodingSphere
from pyrofx_scene.effects.fireball import Fireball
from pyrofx_scene.effects.model import Model
from pyrofx_scene.errors import PyrofxError
from pyrofx_scene.graph.node import Node
from pyrofx_scene.orbit_camera import OrbitCamera
from pyrofx_scene.render.registry import Draw, Shape, Stage, register
from pyrofx_scene.scene import Hit, Scene

__all__ = [
    "Canvas",
    "Component",
    "Draw",
    "Effect",
    "ExplodingSphere",
    "Fireball",
    "Gradient",
    "Hit",
    "Layer",
    "Model",
    "Node",
    "OrbitCamera",
    "Profile",
    "PyrofxError",
    "Scene",
    "Shape",
    "Stage",
    "register",
]
