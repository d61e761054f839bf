"""Fire and explosions for pyglet games. Importing this opens no window and makes no GL call."""

from pyrofx_scene.canvas import Canvas
from pyrofx_scene.effects.color import Gradient
from pyrofx_scene.effects.component import Component, Effect, Layer, Profile, Streak
from pyrofx_scene.effects.debris import Debris
from pyrofx_scene.effects.exploding_sphere import ExplodingSphere
from pyrofx_scene.effects.fireball import Fireball
from pyrofx_scene.effects.flame import Flame
from pyrofx_scene.effects.light import Light
from pyrofx_scene.effects.model import Model
from pyrofx_scene.effects.params import Choice, Flag, Integer, Number, Paint, Ramp, Triple
from pyrofx_scene.effects.preset_file import load_preset, save_preset
from pyrofx_scene.effects.presets import preset, preset_names
from pyrofx_scene.effects.shatter import Shatter
from pyrofx_scene.effects.shockwave import Shockwave
from pyrofx_scene.effects.smoke import Smoke
from pyrofx_scene.effects.sparks import Sparks
from pyrofx_scene.effects.volume_blast import VolumeBlast
from pyrofx_scene.errors import PyrofxError
from pyrofx_scene.flipbook import export, render_frames
from pyrofx_scene.graph.node import Node
from pyrofx_scene.orbit_camera import OrbitCamera
from pyrofx_scene.passes.flame_pass import FlamePass
from pyrofx_scene.passes.raymarch_pass import RaymarchPass
from pyrofx_scene.passes.shader_pass import ShaderPass
from pyrofx_scene.render.registry import Draw, Shape, Stage, quads, register
from pyrofx_scene.scene import Hit, Scene

__all__ = [
    "Canvas",
    "Choice",
    "Component",
    "Debris",
    "Draw",
    "Effect",
    "ExplodingSphere",
    "Fireball",
    "Flag",
    "Flame",
    "FlamePass",
    "Gradient",
    "Hit",
    "Integer",
    "Layer",
    "Light",
    "Model",
    "Node",
    "Number",
    "OrbitCamera",
    "Paint",
    "Profile",
    "PyrofxError",
    "Ramp",
    "RaymarchPass",
    "Scene",
    "ShaderPass",
    "Shape",
    "Shatter",
    "Shockwave",
    "Smoke",
    "Sparks",
    "Stage",
    "Streak",
    "Triple",
    "VolumeBlast",
    "export",
    "load_preset",
    "preset",
    "preset_names",
    "quads",
    "register",
    "render_frames",
    "save_preset",
]
