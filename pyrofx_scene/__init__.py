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


def __getattr__(name):  # TEMPORARY until every module exists
    from importlib import import_module

    where = {
        "effects.volume_blast": "VolumeBlast", "effects.light": "Light", "effects.shockwave": "Shockwave",
        "effects.sparks": "Sparks", "effects.smoke": "Smoke", "effects.flame": "Flame", "effects.debris": "Debris",
        "effects.shatter": "Shatter", "passes.raymarch_pass": "RaymarchPass", "passes.flame_pass": "FlamePass",
        "passes.shader_pass": "ShaderPass", "effects.presets": "preset preset_names",
        "effects.preset_file": "load_preset save_preset", "flipbook": "render_frames export",
        "effects.params": "Number Integer Triple Flag Choice Paint Ramp", "render.registry": "quads",
    }
    for module, names in where.items():
        if name in names.split():
            return getattr(import_module(f"pyrofx_scene.{module}"), name)
    raise AttributeError(name)
