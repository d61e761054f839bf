"""What the host and picture tests share: every effect, a small level, and framebuffers of any format."""

import ctypes
from contextlib import contextmanager

import numpy as np
import pyglet
import pytest
import trimesh
from game import Game
from pyglet import gl

import pyrofx_scene as fx
from pyrofx_scene.render.registry import registered


def _default(kind):
    needs_mesh = "mesh" in kind.params().keys() - kind.defaults().keys()
    if kind is fx.ExplodingSphere:
        return kind(expansion=0.5)  # as large as the others
    return kind(trimesh.creation.box()) if needs_mesh else kind()


COMPONENTS = {kind.__name__: _default(kind) for kind in registered() if kind.__module__.startswith("pyrofx_scene.")}
EFFECTS = {**COMPONENTS, **{name: name for name in fx.preset_names()}}
every_effect = pytest.mark.parametrize("effect", EFFECTS.values(), ids=EFFECTS)
every_component = pytest.mark.parametrize("effect", COMPONENTS.values(), ids=COMPONENTS)
CENTER = (0, 1, 0)
AGE = 0.2


def level(width=96, height=72):
    """A floor, a wall behind `CENTER`, and a crate that hides some of what is there."""
    game = Game(width, height)
    game.sky = (0.1, 0.15, 0.25, 1)
    game.floor(0, (0.35, 0.3, 0.3), pattern=True)
    game.box((-1.3, 1.5, -2.2), (5, 3, 0.3), (0.3, 0.4, 0.3), pattern=True)
    game.box((0.9, 0.6, 2.1), (1, 1.2, 0.5))
    game.look((0.4, 2.1, 6), CENTER)
    return game


def playing(effect, position=CENTER, age=AGE, up=(0, 1, 0), **spawn):
    scene = fx.Scene(up=up)
    scene.spawn(effect, position, seed=3, **spawn)
    scene.update(age)
    return scene


def medley(window=None):
    """Every component at once, so that every stage of the frame runs."""
    scene = fx.Scene(window)
    for index, component in enumerate(COMPONENTS.values()):
        scene.spawn(component, (1.5 * np.sin(2.4 * index), 1, np.cos(2.4 * index)), scale=0.5, seed=index)
    scene.update(AGE)
    return scene


def frame(game, scene, view=None, projection=None):
    """As `Game.frame`, but the scene may have matrices of its own."""
    game.canvas.clear(game.sky)
    with game.canvas:
        game.draw_world()
        scene.draw(game.view if view is None else view, game.projection if projection is None else projection)
    return game.canvas.read()[..., :3].astype(int)


def assert_alike(picture, expected, plain, share=0.05):
    """The pictures differ by at most this share of what the effect changed in the `plain` one."""
    effect = np.abs(expected - plain).sum()
    assert effect > 200, "the effect is not in the picture"
    error = np.abs(picture - expected).sum() / effect
    assert error <= share, f"the pictures differ by {error:.1%} of the effect"


@contextmanager
def own_window(width=64, height=64):
    """A window whose context has compiled and allocated nothing yet."""
    previous = gl.current_context
    config = gl.Config(red_size=8, green_size=8, blue_size=8, depth_size=24, major_version=3, minor_version=3)
    window = pyglet.window.Window(width, height, config=config, visible=False)
    try:
        yield window
    finally:
        window.close()
        previous.set_current()


def new(generate):
    name = ctypes.c_uint()
    generate(1, name)
    return name.value


class Framebuffer:
    """A game's own framebuffer, with the methods of a Canvas. It is read as floats, with 255 for white."""

    def __init__(self, width, height, color="RGBA8", depth="DEPTH_COMPONENT24", samples=0, second_color=None):
        self.size, self.far = (width, height), 1.0
        self._resolved = Framebuffer(width, height, color, depth) if samples else None
        self.id, self._storage = new(gl.glGenFramebuffers), []
        depth_point = gl.GL_DEPTH_STENCIL_ATTACHMENT if "STENCIL" in str(depth) else gl.GL_DEPTH_ATTACHMENT
        colors = (gl.GL_COLOR_ATTACHMENT0, gl.GL_COLOR_ATTACHMENT1)
        with self:
            for point, name in zip((*colors, depth_point), (color, second_color, depth), strict=True):
                if name:
                    self._storage.append(storage := new(gl.glGenRenderbuffers))
                    gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, storage)
                    stored = getattr(gl, f"GL_{name}")
                    gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, samples, stored, width, height)
                    gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, point, gl.GL_RENDERBUFFER, storage)
            gl.glDrawBuffers(bool(color) + bool(second_color), (ctypes.c_uint * 2)(*colors))
            gl.glReadBuffer(colors[0] if color else gl.GL_NONE)
            assert gl.glCheckFramebufferStatus(gl.GL_FRAMEBUFFER) == gl.GL_FRAMEBUFFER_COMPLETE

    def __enter__(self):
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.id)
        gl.glViewport(0, 0, *self.size)

    def __exit__(self, *_):
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)

    def clear(self, color):
        with self:
            gl.glClearBufferfv(gl.GL_COLOR, 0, (ctypes.c_float * 4)(*color))
            gl.glClearBufferfi(gl.GL_DEPTH_STENCIL, 0, self.far, 0x5A)

    def read(self, what=gl.GL_RGBA):
        """Rows from the top, of colour, GL_DEPTH_COMPONENT or GL_STENCIL_INDEX."""
        if self._resolved:
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.id)
            gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, self._resolved.id)
            everything = gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT | gl.GL_STENCIL_BUFFER_BIT
            gl.glBlitFramebuffer(0, 0, *self.size, 0, 0, *self.size, everything, gl.GL_NEAREST)
            return self._resolved.read(what)
        with self:
            return read_pixels(*self.size, what)


def read_pixels(width, height, what=gl.GL_RGBA):
    pixels = np.empty((height, width, 4 if what == gl.GL_RGBA else 1), np.float32)
    gl.glReadPixels(0, 0, width, height, what, gl.GL_FLOAT, pixels.ctypes.data)
    return (pixels[::-1] * 255.0).round(2) if what == gl.GL_RGBA else pixels[::-1]
