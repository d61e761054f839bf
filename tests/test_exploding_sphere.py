"""`ExplodingSphere` follows its formulas, on rendered pixels."""

from math import log2

import numpy as np
import pytest
import trimesh
from game import Game
from pyglet.math import Mat4

import pyrofx_scene as fx

SIDE, HALF_VIEW = 400, 20


@pytest.fixture
def flat(gl):
    """An orthographic view, of ten pixels to a unit."""
    game = Game(SIDE, SIDE)
    game.look((0, 0, 50))
    game.projection = Mat4.orthogonal_projection(-HALF_VIEW, HALF_VIEW, -HALF_VIEW, HALF_VIEW, 1, 100)
    return game


def facing_triangle():
    return trimesh.Trimesh([(-5, -5, 0), (5, -5, 0), (0, 5, 0)], [(0, 1, 2)])


def reach(change):
    rows, columns = np.nonzero(change)
    return np.hypot(rows + 0.5 - SIDE / 2, columns + 0.5 - SIDE / 2).max() * 2 * HALF_VIEW / SIDE


@pytest.mark.parametrize("t", [0, 0.5, 2, 6])
def test_radius(flat, scene, t):
    scene.spawn(fx.ExplodingSphere(subdivisions=5))
    scene.update(t / 6)
    assert reach(flat.change(scene)) == pytest.approx(1 + 5 * log2(1 + t), abs=0.2)


def test_scale_multiplies_the_radius(flat, scene):
    scene.spawn(fx.ExplodingSphere(subdivisions=4), scale=5)
    scene.update(0.2 / 6)
    assert reach(flat.change(scene)) == pytest.approx(5 + 25 * log2(1.2), abs=0.2)


@pytest.mark.parametrize("t", [0, 0.3, 1, 3, 6, 7.5])
def test_colour_and_alpha(flat, scene, t):
    color = np.clip([1 - log2(1 + t) / 100, log2(1 + t), 0], 0, 1)
    alpha = np.clip(1 - log2(1 + t / 2) / log2(4.95), 0, 1)
    scene.spawn(fx.ExplodingSphere(mesh=facing_triangle()))
    scene.update(t / 6)
    for sky in (0, 1):
        flat.sky = (sky, sky, sky, 1)
        assert flat.frame(scene)[SIDE // 2, SIDE // 2] == pytest.approx(
            255 * (color * alpha + sky * (1 - alpha)), abs=1.5
        )


def test_a_meshs_facets_keep_their_size_and_fly_along_their_normals(flat, scene):
    scene.spawn(fx.ExplodingSphere(mesh=trimesh.creation.box((2, 4, 2)), expansion=3))
    flat.look((50, 0, 50))
    scene.update(3 / 6)
    columns = np.flatnonzero(flat.change(scene)[SIDE // 2])
    assert (columns.max() + 1 - SIDE / 2) / 10 == pytest.approx((1 + 3 * 2 + 1) / 2**0.5, abs=0.11)
    assert len(columns) / 10 == pytest.approx(2 * 2 / 2**0.5, abs=0.21)


def test_a_gradient_replaces_the_default_colours(flat, scene):
    scene.spawn(fx.ExplodingSphere(mesh=facing_triangle(), gradient=[(0, "#0000ff"), (0.4, "#00ff00"), (1, "#00ff00")]))
    assert flat.frame(scene)[SIDE // 2, SIDE // 2] == pytest.approx([0, 0, 255], abs=1)
    scene.update(1)
    assert flat.frame(scene)[SIDE // 2, SIDE // 2] == pytest.approx([0, 255, 0], abs=1)


@pytest.mark.parametrize("rate", [30, 240])
@pytest.mark.parametrize("speed", [6, 16])
def test_it_is_disposed_at_eight_time_units(scene, rate, speed):
    node, frames = scene.spawn(fx.ExplodingSphere(speed=speed)), 0
    while node.alive:
        scene.update(1 / rate)
        frames += 1
    assert frames == rate * 8 // speed
