"""A frame that replays a recording looks exactly like one that is worked out afresh."""

import gc
import random
from dataclasses import dataclass

import numpy as np
import pytest
import trimesh
from hosts import CENTER, COMPONENTS, Framebuffer, level, medley, own_window, playing
from pyglet import gl

import pyrofx_scene as fx
from pyrofx_scene.gpu.pen import Pen
from pyrofx_scene.render import easel, registry


@pytest.fixture
def game(gl):
    return level()


@pytest.fixture
def recordings(monkeypatch):
    """An entry for each frame of a scene that has been recorded."""
    made = []
    monkeypatch.setattr(easel, "Pen", lambda gpu: made.append(1) or Pen(gpu))
    return made


@pytest.fixture
def own_kinds(monkeypatch):
    """What a test registers is forgotten afterwards."""
    monkeypatch.setattr(registry, "_draws", dict(registry.registered()))
    monkeypatch.setattr(registry, "registered", lambda: registry._draws)


def afresh(scene):
    """The same nodes and settings, with nothing recorded."""
    twin = fx.Scene(quality=scene.quality)
    twin._graph = scene._graph
    return twin


@pytest.mark.parametrize("effect", COMPONENTS.values(), ids=COMPONENTS)
def test_one_recording_follows_effects_across_the_screen(gl, effect, recordings):
    game, scene, luck = level(256, 96), playing(effect, scale=0.2), random.Random(1)
    for _ in range(6):
        scene.clear()
        x, z = luck.uniform(-3, -0.5), luck.uniform(-1, 1)
        for index in range(luck.randint(1, 3)):
            scene.spawn(effect, (x + 0.2 * index, 0.2, z), scale=0.2, seed=index).age = 0.2
        assert np.array_equal(game.frame(scene), game.frame(afresh(scene)))
        assert game.change(scene).any()
    assert len(recordings) <= 6 + 3


@pytest.mark.parametrize("seed", range(3))
def test_nothing_that_a_game_does_leaves_a_recording_stale(game, seed, recordings):
    luck, scene = random.Random(seed), medley()
    canvases = [game.canvas, Framebuffer(96, 72, "RGBA16F", "DEPTH32F_STENCIL8"), Framebuffer(96, 72, depth=None)]
    changes = [
        lambda: scene.update(0.02),
        lambda: scene.spawn(luck.choice(list(COMPONENTS.values())), (luck.uniform(-2, 2), 1, 0), scale=0.4),
        lambda: scene.children and luck.choice(scene.children).dispose(),
        lambda: game.look((luck.uniform(-1, 1), 2, 6), CENTER),
        lambda: setattr(game, "canvas", luck.choice(canvases)),
        lambda: setattr(scene, "quality", luck.choice(["low", "high"])),
        lambda: scene.pick(0, 0),
    ]
    for _ in range(40):
        assert np.array_equal(game.frame(scene), game.frame(afresh(scene)))
        luck.choice(changes)()
    assert len(recordings) < 40 + 35


def test_another_scene_may_outgrow_the_shared_targets(gl):
    with own_window():
        game, scene = level(), playing(fx.Fireball())
        expected = game.frame(scene)
        level(200, 150).frame(playing(fx.Fireball()))
        assert np.abs(game.frame(scene) - expected).max() <= 2
        assert game.change(scene).max() > 100


def test_a_frame_holds_on_to_no_target_that_a_later_one_replaces(gl):
    with own_window():
        small, large = level(), level(120, 90)
        both, sparks = playing(fx.Fireball()), playing(fx.Sparks())
        both.spawn(fx.Sparks(), CENTER).age = 0.2
        small.frame(both)
        expected = large.frame(sparks)
        large.frame(both)
        assert np.array_equal(large.frame(sparks), expected)
        assert gl.glGetError() == gl.GL_NO_ERROR


def test_a_shape_outlives_the_scene_that_first_drew_it(game, own_kinds):
    @dataclass(frozen=True)
    class Variant:
        count: int

    class Ball(fx.Fireball):
        def profile(self):
            return super().profile()._replace(variant=Variant(1))

    fx.register(Ball, *registry.draws_for(fx.Fireball))
    first, second = playing(Ball()), playing(Ball())
    expected = game.frame(first)
    game.frame(second)
    del first
    gc.collect()
    assert np.array_equal(game.frame(second), expected)


def test_draws_keep_their_order_whatever_else_is_in_view(game, own_kinds, tmp_path):
    class Marker(fx.Sparks):
        def profile(self):
            return fx.Profile(9, 99, variant=self.count)

    (tmp_path / "a.vert").write_text(
        "void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, -1.0, 1.0); }"
    )
    (tmp_path / "a.frag").write_text("out vec4 color; void main() { color = vec4(RED, 1 - RED, 0, 1); }")
    shaders = fx.Stage.GLOW, tmp_path / "a.vert", tmp_path / "a.frag"
    fx.register(Marker, fx.Draw(*shaders, variants=[2], defines=["RED 1"]), fx.Draw(*shaders, defines=["RED 0"]))
    scene = playing(Marker(count=1))
    scene.spawn(Marker(count=2))
    assert game.frame(scene)[5, 5].tolist() == [0, 255, 0]


def test_a_framebuffer_may_change_its_attachments(game):
    scene, game.canvas = playing(fx.Fireball()), Framebuffer(96, 72)
    game.frame(scene)
    gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, game.canvas._storage[1])
    gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, gl.GL_DEPTH_COMPONENT16, 96, 72)
    assert np.array_equal(game.frame(scene), game.frame(afresh(scene)))


def test_kinds_may_be_renumbered(game, scene):
    scene.spawn(fx.Model(trimesh.creation.box()), CENTER)
    game.frame(scene)
    for side in range(1, 100):
        scene.spawn(fx.Model(trimesh.creation.box((1, 1, side))))
    scene.clear()
    scene.spawn(fx.Fireball(), CENTER, seed=3).age = 0.2
    assert scene._graph.parts.kinds == [(fx.Fireball, None)]
    assert np.array_equal(game.frame(scene), game.frame(playing(fx.Fireball())))


def test_the_parts_may_outgrow_their_textures(game):
    scene = playing(fx.Fireball())
    game.frame(scene)
    for index in range(4100):
        scene.spawn(fx.Light(intensity=1 + index / 1e4), (0, 0, 900))
    scene.children[0].dispose()
    scene.spawn(fx.Fireball(gradient=["blue", "black"]), CENTER, seed=3).age = 0.2
    assert np.array_equal(game.frame(scene), game.frame(afresh(scene)))


def test_a_kind_may_be_registered_again(game, own_kinds):
    class Ball(fx.Fireball):
        pass

    scene = playing(Ball())
    assert game.change(scene).any()
    fx.register(Ball)
    assert not game.change(scene).any()
