"""Nothing grows over a long game, everything is freed at its end, and overload has a ceiling."""

import ctypes
import gc
import os
import random
import tracemalloc

import trimesh
from hosts import CENTER, level, medley, new, own_window, playing
from pyglet import gl

import pyrofx_scene as fx
from pyrofx_scene.gpu.bindings import gl as unchecked
from pyrofx_scene.gpu.resources import Geometry


def census():
    """How many GL objects of each kind exist, and how many texels the 2D textures hold."""
    probe, size = new(gl.glGenTextures), (ctypes.c_int * 2)()
    gl.glDeleteTextures(1, ctypes.c_uint(probe))
    names = range(1, probe + 20_000)
    kinds = ("Texture", "Buffer", "Framebuffer", "VertexArray", "Program", "Shader")
    counts = {kind: sum(map(getattr(unchecked, f"glIs{kind}"), names)) for kind in kinds} | {"texels": 0}
    for name in filter(unchecked.glIsTexture, names):
        unchecked.glBindTexture(gl.GL_TEXTURE_2D, name)
        if not unchecked.glGetError():
            gl.glGetTexLevelParameteriv(gl.GL_TEXTURE_2D, 0, gl.GL_TEXTURE_WIDTH, size)
            width = size[0]
            gl.glGetTexLevelParameteriv(gl.GL_TEXTURE_2D, 0, gl.GL_TEXTURE_HEIGHT, size)
            counts["texels"] += width * size[0]
    gl.glBindTexture(gl.GL_TEXTURE_2D, 0)
    return counts


def soak(spawns, resizes):
    """Python's memory and the GL census after each quarter of a long game. No two spawns have the same parameters."""
    game, scene, luck, levels = level(64, 48), fx.Scene(), random.Random(1), []
    makers = [
        lambda size: fx.Fireball(radius=size, duration=0.5, gradient=[(size, 0.5, 0), (0, 0, 0)]),
        lambda size: fx.ExplodingSphere(radius=size, speed=16, subdivisions=0),
        lambda size: fx.Light(color=(1, size, 0), duration=0.5),
    ]
    tracemalloc.start()
    for resize in range(resizes):
        scene.spawn(fx.Model(trimesh.creation.box((1, 1, luck.random()))), CENTER).stop()
        for _ in range(spawns // resizes):
            scene.spawn(luck.choice(makers)(luck.uniform(0.01, 1)), (luck.uniform(-200, 200), 1, 0))
        with game.canvas:
            gl.glViewport(0, 0, *((luck.randint(1, 64), luck.randint(1, 48)) if resize else (64, 48)))
            scene.draw(game.view, game.projection)
        scene.update(0.3)
        if (resize + 1) % (resizes // 4) == 0:
            gc.collect()
            levels.append((tracemalloc.get_traced_memory()[0], census()))
    tracemalloc.stop()
    return levels


def assert_level(levels):
    """Finished effects are swept in batches, so the figures swing within a band."""
    (memory, objects), *later = levels
    for later_memory, later_objects in later:
        assert later_memory < memory + 5e6
        assert all(
            later_objects[kind] <= count + 64 * 5 * (kind in ("Buffer", "VertexArray"))
            for kind, count in objects.items()
        )


def test_a_long_game_stays_level(gl):
    """With PYROFX_SOAK set, it runs to a million spawns."""
    spawns = 1_000_000 if os.environ.get("PYROFX_SOAK") else 20_000
    assert_level(soak(spawns, 1000))


def test_delete_frees_everything(gl):
    with own_window():
        game = level()
        game.frame()
        gc.collect()
        gl.current_context.set_current()  # pyglet deletes what is doomed here
        before, scene = census(), medley()
        game.frame(scene)
        assert census()["Program"] > before["Program"] + 20
        scene.delete()
        gc.collect()
        assert census() == before


def test_closing_the_window_first_is_harmless(game):
    with own_window() as window:
        scene, flames = medley(window), fx.FlamePass()
        level().frame(scene)
        flames.draw(0)
    scene.update(0.1)
    scene.delete()
    flames.delete()
    gc.collect()
    assert game.change(playing(fx.Fireball(), (0, 0, 0))).any()


def test_a_mesh_leaves_the_gpu_with_its_last_user(game, scene):
    def held():
        gc.collect()
        return sum(isinstance(each, Geometry) for each in gc.get_objects())

    before = held()
    for side in range(1, 300):
        node = scene.spawn(fx.Model(trimesh.creation.box((1, 1, 1 / side))))
        game.frame(scene)
        node.dispose()
    assert held() < before + 150
