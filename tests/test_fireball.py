"""`Fireball`, on rendered pixels, and the spheres that it is made of."""

import numpy as np
import pytest
from game import Game
from PIL import Image

import pyrofx_scene as fx
from pyrofx_scene.gpu.resources import Geometry
from pyrofx_scene.render.icosphere import icosphere

STILL = fx.Fireball(rise=0)


@pytest.fixture
def counts(monkeypatch):
    """The triangles of each draw call."""
    counts, draw = [], Geometry.draw
    monkeypatch.setattr(Geometry, "draw", lambda self, *rest: counts.append(self._count // 3) or draw(self, *rest))
    return counts


def cover(game, scene):
    """How much each pixel hides, from 0 to 1."""
    frames = []
    for sky in (1, 0):
        game.sky = (sky, sky, sky, 1)
        frames.append(game.frame(scene))
    return 1 - (frames[0] - frames[1]).max(axis=2) / 255


@pytest.mark.parametrize("level", range(4))
def test_an_icosphere_is_closed_even_and_faces_outward(level):
    points, faces, _ = icosphere(level)
    corners = points[faces]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    areas = np.linalg.norm(normals, axis=1)
    assert (len(faces), len(points)) == (20 * 4**level, 10 * 4**level + 2)
    assert np.linalg.norm(points, axis=1) == pytest.approx(1)
    assert (np.einsum("ij,ij->i", normals, corners[:, 0]) > 0).all()
    assert areas.max() < 1.35 * areas.min()


def test_an_icosphere_collapses_onto_the_coarser_one():
    def triangles(points, faces):
        corners = [frozenset(map(tuple, corners)) for corners in points[faces].tolist()]
        return sorted(sorted(triangle) for triangle in corners if len(triangle) == 3)

    fine, coarse = icosphere(2), icosphere(1)
    assert triangles(fine.parents, fine.faces) == triangles(coarse.points, coarse.faces)


def test_it_grows_violently_to_about_one_unit(game, scene):
    node, radii = scene.spawn(STILL, seed=3), []
    pixels_per_unit = game.pixel((1, 0, 0))[1] - game.pixel((0, 0, 0))[1]
    for node.age in (0.1, 0.9):
        radii.append(np.sqrt((cover(game, scene) > 0.5).sum() / np.pi) / pixels_per_unit)
    assert 0.7 < radii[1] < 1.1
    assert radii[0] > 0.6 * radii[1]


def test_it_cools_from_white_through_orange_to_soot(game, scene):
    node, colors = scene.spawn(STILL, seed=3), []
    for node.age in (0.02, 0.35, 1.05):
        solid = cover(game, scene) > 0.95
        colors.append(np.median(game.frame(scene)[solid], axis=0))
    white, orange, soot = colors
    assert white.min() > 200
    assert orange[0] > 180 > orange[1] > orange[2]
    assert soot.max() < 110


def test_it_erodes_through_holes_to_nothing(game, scene):
    node, covers = scene.spawn(STILL, seed=3), []
    for node.age in np.linspace(1, 1.79, 9):
        covers.append(cover(game, scene))
    totals = [picture.sum() for picture in covers]
    assert totals == sorted(totals, reverse=True)
    assert covers[-1].max() < 0.02
    assert max(picture[50:70, 70:90].std() for picture in covers) > 0.1


def test_seeds_repeat_and_differ(game, scene):
    frames = []
    for seed in (1, 1, 2):
        scene.clear()
        scene.spawn(STILL, seed=seed).age = 0.4
        frames.append(game.frame(scene))
    assert (frames[0] == frames[1]).all()
    assert (np.abs(frames[0] - frames[2]).max(axis=2) > 30).sum() > 400


@pytest.mark.parametrize("as_image", [False, True])
def test_a_gradient_of_the_users(game, scene, tmp_path, as_image):
    gradient = [(0, "#00ff00"), (1, "#004000")]
    if as_image:
        Image.new("RGB", (16, 1), "#00c000").save(gradient := tmp_path / "green.png")
    scene.spawn(fx.Fireball(gradient=gradient), seed=1).age = 0.25
    red, green, blue = game.frame(scene)[55:65, 75:85].mean(axis=(0, 1))
    assert green > max(red, blue) + 80


def test_far_balls_have_few_triangles(gl, scene, counts):
    large = Game(1280, 720)
    scene.spawn(STILL).age = 0.4
    most = []
    for distance in (100, 3):
        counts.clear()
        large.look((0, 0, distance))
        large.frame(scene)
        most.append(max(counts))
    assert most[0] <= 80
    assert most[1] >= 20_000


@pytest.mark.parametrize("pixels_per_unit", [28, 56, 112])
def test_a_change_of_level_cannot_be_seen(gl, scene, counts, pixels_per_unit):
    game = Game(300, 300)
    distance = 150 / np.tan(np.radians(25)) / pixels_per_unit
    scene.spawn(STILL, (0.013, 0.021, 0), seed=2).age = 0.4  # so that no edge runs exactly through texel centres
    frames, most = [], []
    for factor in (1.00002, 0.99998):
        game.look((0, 0, distance * factor))
        frames.append(game.frame(scene))
        most.append(max(counts))
    assert most[1] == 4 * most[0]
    body = frames[0].max(axis=2) > 30
    assert np.abs(frames[0] - frames[1])[body].mean() < 0.2


def test_it_meets_a_wall_softly(gl, scene):
    game = Game(240, 180)
    game.floor(0, (0, 0, 0))
    game.look((0, 1.5, 3))
    scene.spawn(fx.Fireball(rise=0, burn=0, smoke_color="white", turbulence=0), seed=1).age = 0.5
    column = game.frame(scene)[100:, 120, 1]
    assert column.max() > 100
    assert column[-1] == 0
    assert np.abs(np.diff(column)).max() < 0.35 * column.max()


def test_blur_softens_the_smoke_and_spares_nearer_geometry(gl, scene):
    game = Game(480, 480)
    game.look((0, 0, 3))
    game.sky = (1, 1, 1, 1)
    game.box((0.2, 0, 1.8), (0.1, 3, 0.01), (0, 0, 1))
    post = game.frame()[..., 0] == 0
    roughness = []
    for blur in (0, 3):
        scene.clear()
        scene.spawn(fx.Fireball(rise=0, blur=blur), seed=1).age = 1.2
        frame = game.frame(scene)
        assert (frame[post] == (0, 0, 255)).all()
        roughness.append(np.square(np.diff(frame[60:420, 60:240:6, 1], axis=1)).mean())
    assert roughness[1] < 0.9 * roughness[0]


def test_it_fills_the_view_from_inside(game, scene):
    scene.spawn(STILL, (0, 0, 6), seed=1).age = 0.3
    assert cover(game, scene).min() > 0.8
