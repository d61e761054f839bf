"""Tests render for real, through EGL with no display. Mesa is capped at OpenGL 3.3 core."""

import os

os.environ.setdefault("MESA_GL_VERSION_OVERRIDE", "3.3")
os.environ.setdefault("MESA_GLSL_VERSION_OVERRIDE", "330")

import pyglet
import pytest
from hypothesis import settings

import pyrofx_scene as fx

pyglet.options.headless = True
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def window():
    """The context of all render tests. Its scene keeps the shaders compiled from one test to the next."""
    window = pyglet.window.Window(64, 64, visible=False)
    keeper = fx.Scene(window)
    keeper.pick(0, 0)
    yield window
    keeper.delete()


@pytest.fixture
def gl(window):
    """pyglet.gl, with a check that the test leaves no GL error."""
    window.switch_to()
    yield pyglet.gl
    window.switch_to()
    assert pyglet.gl.glGetError() == pyglet.gl.GL_NO_ERROR


@pytest.fixture
def scene():
    scene = fx.Scene()
    yield scene
    scene.delete()


@pytest.fixture
def game(gl):
    from game import Game

    return Game()
