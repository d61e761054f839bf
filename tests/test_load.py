"""The cost of a frame has a ceiling, and close-ups use a coarser grid only where it cannot be seen."""

import numpy as np
import pytest
import trimesh
from game import Game
from hosts import COMPONENTS
from skimage.metrics import structural_similarity

import pyrofx_scene as fx
from pyrofx_scene.graph.tables import DETAIL
from pyrofx_scene.render import load
from pyrofx_scene.render.camera import Camera, Lens
from pyrofx_scene.render.draw_list import collect

SURFACES = {name: each for name, each in COMPONENTS.items() if name != "Model"}


def listed(game, scene):
    lens = Lens(Camera(game.view, game.projection), (1920, 1080), (0.5, 0.5), flipped=False)
    return collect(scene._graph, lens, scene)


def pile(scene, effect, count, scale=4):
    for index in range(count):
        scene.spawn(effect, (0, 0, -index * 1e-3), scale=scale, seed=index).age = 0.5


@pytest.mark.parametrize("effect", SURFACES.values(), ids=SURFACES)
def test_no_kind_that_fills_pixels_escapes_the_ceiling(game, scene, effect):
    pile(scene, effect, 20_000, scale=20)
    assert len(set(listed(game, scene).instances[:, 0])) < 10_000


def test_ultra_has_a_ceiling_too(game, scene):
    scene.quality = "ultra"
    pile(scene, fx.VolumeBlast(), 100)
    assert listed(game, scene).divisor == 4


def test_thousands_of_screen_filling_blasts_draw_only_the_nearest(game, scene):
    pile(scene, fx.VolumeBlast(), 3000)
    crate = scene.spawn(fx.Model(trimesh.creation.box()), (0, 0, -50))
    *rows, last = sorted(listed(game, scene).instances[:, 0])
    assert 0 < len(rows) <= 4 * load.SCREENFULS + 1
    assert rows == list(range(1, len(rows) + 1))
    assert last == crate._row
    assert game.change(scene)[50:70, 70:90].min() > 10


def test_vertices_have_a_ceiling_too(game, scene):
    pile(scene, fx.Sparks(count=1_000_000), 100)
    assert len(listed(game, scene).instances) * 3_000_000 <= 2 * load.VERTICES + 3_000_000


@pytest.mark.parametrize("size", [0.3, 10])
def test_one_component_of_huge_sparks_is_thinned_and_hides_no_other_effect(game, scene, size):
    sparks = scene.spawn(fx.Sparks(count=4_000_000, size=size))
    scene.spawn(fx.Fireball(), (0, 0, -5))
    scene.update(0.3)
    frame = listed(game, scene)
    screens_each = min(np.pi * (size / 6 * 1158) ** 2 / (1920 * 1080), 1)
    assert 100 < 4_000_000 * frame.nodes[sparks._row, DETAIL] * screens_each < 2000
    assert len(frame.instances) == 2


@pytest.mark.parametrize("distance", [0, 2, 8, 40])
def test_a_million_ordinary_sparks_are_no_overload(game, scene, distance):
    sparks = scene.spawn(fx.Sparks(count=1_000_000), (0, 0, 6 - distance))
    sparks.age = 0.5
    assert listed(game, scene).nodes[sparks._row, DETAIL] == 1


def test_a_busy_level_is_drawn_whole(game, scene):
    pile(scene, "explosion", 100, scale=0.2)
    frame = listed(game, scene)
    assert len(set(frame.instances[:, 0])) == 100
    assert frame.divisor == 2
    assert (frame.nodes[1:, DETAIL] == 1).all()


@pytest.mark.parametrize(
    ("eye", "target", "divisor"),
    [((0, 2, 0.4), (0, 2, -5), 4), ((0, 2, 8), (0, 2, 0), 2), ((0, 2, 3), (0, 2, 9), 2), ((3, 2, 0), (3, 2, -9), 2)],
)
def test_only_a_blast_that_fills_the_view_coarsens_the_grid(game, scene, eye, target, divisor):
    scene.spawn(fx.VolumeBlast()).age = 2
    game.look(eye, target)
    assert listed(game, scene).divisor == divisor


def test_the_coarser_grid_looks_like_ultra(gl, scene):
    game = Game(480, 270)
    game.sky = (0.6, 0.7, 0.9, 1)
    game.look((0, 2, 0.4), (0, 2, -5))
    scene.spawn(fx.VolumeBlast(), seed=1).age = 2
    high = game.frame(scene)
    scene.quality = "ultra"
    assert np.abs(high - game.frame()).mean() > 30
    assert structural_similarity(high, game.frame(scene), channel_axis=2, data_range=255) > 0.97
