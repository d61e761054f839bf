"""Order between kinds, bloom, tone mapping, quality levels and warm-up."""

import numpy as np
import pytest
import trimesh
from game import Game

import pyrofx_scene as fx
from pyrofx_scene.gpu.bindings import gl as unchecked
from pyrofx_scene.gpu.program import Program
from pyrofx_scene.gpu.resources import Geometry, Texture

SOOT = fx.Fireball(rise=0, burn=0, smoke_color="black")
PANE = trimesh.Trimesh([(-1, -1, 0), (1, -1, 0), (0, 1, 0)], [(0, 1, 2)])
GREEN = [(0, "#00ff00"), (1, "#00ff00")]
KINDS = {
    "fire": fx.Fireball(rise=0, gradient=GREEN, burn=1),
    "volume": fx.VolumeBlast(rise=0, stem=0, skirt=0, gradient=GREEN),
    "facets": fx.ExplodingSphere(mesh=PANE, expansion=0, gradient=GREEN),
    "sparks": fx.Sparks(count=400, speed=0.4, gravity=0, size=0.1, gradient=GREEN),
    "model": fx.Model(PANE, color="#00ff00"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_soot_hides_what_is_behind_it_and_not_what_is_in_front(game, scene, kind):
    scene.spawn(SOOT, scale=1.5, seed=1).age = 0.5
    node = scene.spawn(KINDS[kind], scale=0.5, seed=1)
    node.age = 0.3
    greens = []
    for node.position in ((0, 0, 3), (0, 0, -3)):
        greens.append(game.frame(scene)[57:63, 77:83, 1].mean())
    assert greens[0] > 120
    assert greens[1] < 12


def test_crossing_outlines_leave_no_gap(gl, scene):
    game = Game(320, 240)
    game.sky = (1, 1, 1, 1)
    scene.spawn(SOOT, (0, 0, -6), scale=5.5, seed=1).age = 0.5
    behind = np.s_[80:160, 110:210]
    before = game.frame(scene)[behind].max()
    for index in range(12):
        scene.spawn(SOOT, (index % 4 * 0.5 - 0.75, index // 4 * 0.5 - 0.5, 2), scale=0.17, seed=index).age = 0.5
    assert before < 8
    assert game.frame(scene)[behind].max() < 8


def test_fire_blooms_and_smoke_does_not(gl, scene):
    game = Game(320, 240)
    halos = []
    for effect in (fx.Fireball(rise=0, turbulence=0), fx.Fireball(rise=0, turbulence=0, burn=0)):
        scene.clear()
        scene.spawn(effect, seed=1).age = 0.08
        halos.append(game.frame(scene)[game.pixel((0.85, 0, 0))].max())
    assert halos[0] > 5
    assert halos[1] == 0


def test_bright_fire_keeps_its_detail_and_the_game_is_not_tone_mapped(gl, scene):
    game = Game(320, 240)
    game.sky = (0.9, 0.5, 0.1, 1)
    scene.spawn(fx.Fireball(rise=0, intensity=3), seed=1).age = 0.3
    frame = game.frame(scene)
    assert len(np.unique(frame[100:140, 140:180, 1])) > 40
    assert (frame[:, :20] == game.frame()[:, :20]).all()


def test_each_quality_comes_closer_to_ultra(gl, scene):
    game = Game(320, 240)
    scene.spawn(fx.Fireball(), scale=1.6, seed=1).age = 0.5
    frames = []
    for scene.quality in ("low", "medium", "high", "ultra"):
        frames.append(game.frame(scene))
    body = frames[-1].max(axis=2) > 20
    errors = [np.abs(frame - frames[-1])[body].mean() for frame in frames[:-1]]
    assert 20 > errors[0] > errors[1] > errors[2] > 0


def test_warm_up_tests_depth_as_a_usual_game_does(game, scene, monkeypatch):
    """Some drivers compile a shader again for each comparison."""
    used = set()
    monkeypatch.setattr(unchecked, "glDepthFunc", used.add)
    with game.canvas:
        scene.warm_up()
    assert unchecked.GL_LEQUAL in used
    assert unchecked.GL_GEQUAL not in used


def test_nothing_is_compiled_or_allocated_after_warm_up(game, scene, monkeypatch):
    crate = fx.Shatter(trimesh.creation.box())
    with game.canvas:
        scene.warm_up(crate)
    made = []
    for kind in (Program, Texture, Geometry):
        monkeypatch.setattr(kind, "__init__", lambda self, *_, kind=kind: made.append(kind) or pytest.fail(str(kind)))
    game.floor(-1)
    for effect in (*fx.preset_names(), crate, fx.Fireball(), fx.ExplodingSphere(), fx.VolumeBlast(), fx.Flame()):
        scene.clear()
        node = scene.spawn(effect, (0, -1, 0))
        for node.age in (0.1, 1.1):
            game.frame(scene)
    assert not made
