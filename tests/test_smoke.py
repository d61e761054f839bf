"""What `Smoke` draws."""

import numpy as np
import pytest

import pyrofx_scene as fx

CLOUD = fx.Smoke(count=20, cone=180, rise=0, turbulence=0)


def center(game, scene):
    """In pixels, right and up from the middle."""
    change = game.change(scene)
    rows, columns = np.indices(change.shape)
    return np.average(columns, weights=change) - 80, 60 - np.average(rows, weights=change)


@pytest.fixture
def game(game, scene):
    game.sky, scene.ground = (1, 1, 1, 1), None
    return game


def test_it_rises_and_goes_with_the_wind(game, scene):
    scene.spawn(CLOUD.replace(rise=0.8), seed=1).age = 1.5
    x, y = center(game, scene)
    assert abs(x) < 8 < y
    scene.wind = (1, 0, 0)
    assert center(game, scene)[0] > x + 12


def test_the_side_toward_the_sun_is_brighter(game, scene):
    game.sky = (0, 0, 0, 1)
    scene.spawn(CLOUD, scale=1.5, seed=1).age = 1
    halves = []
    for scene.sun_direction in ((-1, 0, 0), (1, 0, 0)):
        frame = game.frame(scene)
        halves.append(frame[:, :80].sum() / frame[:, 80:].sum())
    assert halves[0] > 1.1 * halves[1]


def test_it_thins_to_nothing(game, scene):
    node, cover = scene.spawn(CLOUD, seed=1), []
    for node.age in (1, 3.3, 3.98):
        cover.append(game.change(scene).max())
    assert cover[0] > 1.5 * cover[1] > 3 >= cover[2]


def test_a_stream_trails_behind_a_moving_node(game, scene):
    node = scene.spawn(CLOUD.replace(duration=9, lifetime=1, speed=0, size=0.4), (-3, 0, 0), seed=1)
    for node.position in np.linspace((-3, 0, 0), (0, 0, 0), 60):
        scene.update(1 / 60)
    assert center(game, scene)[0] < -15
