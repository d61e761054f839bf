"""Fire in the world."""

import math

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pyglet.math import Mat4
from skimage.measure import label

import pyrofx_scene as fx

WEEK = 7 * 24 * 3600
PRESETS = ["candle", "torch", "campfire", "blue_flame", "green_flame", "fantasy_fireball"]
BARE = fx.Flame(light=0, shimmer=0)
BASE = (0, -1, 0)


def frames(game, scene, count=6, step=0.37):
    pictures = []
    for _ in range(count):
        scene.update(step)
        pictures.append(game.frame(scene))
    return np.array(pictures)


def burning(game, scene):
    """The share of some moments in which each pixel shows fire."""
    return (frames(game, scene)[..., 0] > 110).mean(axis=0)


def middle(weights):
    return np.array([np.average(axis, weights=weights) for axis in np.indices(weights.shape)])


@pytest.mark.parametrize(("height", "width"), [(2, 1), (3, 1), (1.5, 3)])
def test_it_has_the_size_asked_for_and_narrows_upward(game, scene, height, width):
    scene.spawn(BARE.replace(height=height, width=width), BASE, seed=1)
    fire = burning(game, scene)
    base, unit = game.pixel(BASE)[0], game.pixel((0, 0, 0))[0] - game.pixel((0, 1, 0))[0]
    widths = fire.sum(axis=1) / unit
    assert widths.max() == pytest.approx(width, rel=0.3)
    assert (base - np.flatnonzero(widths > 0.05)[0]) / unit == pytest.approx(height, rel=0.3)
    assert widths[round(base - 0.8 * height * unit)] < 0.5 * widths.max()


def test_the_core_is_brighter_and_yellower_than_the_tips(game, scene):
    scene.spawn(BARE, BASE, seed=1)
    mean = frames(game, scene).mean(axis=0)
    core, tip = mean[game.pixel((0, -0.65, 0))], mean[game.pixel((0, 0.6, 0))]
    assert core[0] > 240
    assert core[1] / core[0] > tip[1] / tip[0] + 0.15


def test_tongues_rise_and_tear_off(game, scene):
    game.look((0, 0.2, 3))
    scene.spawn(BARE, BASE, seed=1).age = 1
    reds = frames(game, scene, 30, 1 / 30)[..., 0]
    assert min(range(-8, 9), key=lambda up: np.abs(np.roll(reds[:-1], -up, 1) - reds[1:])[:, 15:80].mean()) >= 2
    assert sum(label(red > 70).max() > 1 for red in reds) >= 3


@pytest.mark.parametrize("eye", [(6, 0, 0), (0, 0, -6), (4, 4, 2), (0, 6, 0.001), (0, -7, 0.001)])
def test_it_has_body_from_every_side(game, scene, eye):
    scene.spawn(BARE, BASE, seed=1)
    game.look(eye)
    fire = burning(game, scene) > 0.5
    assert min(fire.any(axis=0).sum(), fire.any(axis=1).sum()) >= 14


def test_it_shows_through_an_orthographic_camera_and_from_inside(game, scene):
    scene.spawn(BARE, BASE, seed=1).age = 1
    game.look((0, -0.5, 0.2), (0, 0, -3))
    assert (game.frame(scene)[..., 0] > 110).mean() > 0.3
    game.look((0, 0, 6))
    game.projection = Mat4.orthogonal_projection(-4, 4, -3, 3, 0.1, 100)
    assert burning(game, scene).sum(axis=1).max() == pytest.approx(20, rel=0.3)


def test_turning_the_node_changes_nothing(game, scene):
    game.floor(-2)
    node = scene.spawn(fx.Flame(smoke=0.5), BASE, seed=1)
    scene.update(2)
    upright = game.frame(scene)
    node.rotation = (math.sin(1.3), 0, 0, math.cos(1.3))
    assert np.abs(game.frame(scene) - upright).mean() < 0.3


def test_it_rises_along_the_scenes_up(game):
    scene = fx.Scene(up=(1, 0, 0))
    scene.spawn(BARE, seed=1)
    row, column = middle(burning(game, scene)) - game.pixel((0, 0, 0))
    assert column > 9
    assert abs(row) < 3


@pytest.mark.parametrize("wind", [-4, 4])
def test_it_leans_with_the_wind_and_keeps_its_base(game, scene, wind):
    scene.wind = (wind, 0, 0)
    scene.spawn(BARE, BASE, seed=1)
    fire = burning(game, scene)
    assert (middle(fire[:62])[1] - 80) * np.sign(wind) > 10
    assert abs(middle(fire[78:])[1] - 80) < 5


@pytest.mark.parametrize("velocity", [(8, 0, 0), (-8, 0, 0), (0, 8, 0)])
def test_the_tail_trails_behind_a_moving_node(game, scene, velocity):
    node = scene.spawn("fantasy_fireball", scale=0.5, seed=1)
    for frames_left in range(40, -1, -1):
        node.position = np.multiply(velocity, -frames_left / 60)
        scene.update(1 / 60)
    row, column = middle(game.frame(scene)[..., 0] > 110) - game.pixel((0, 0, 0))
    assert np.dot((column, -row, 0), velocity) / 8 < -8


def test_it_meets_a_surface_softly_and_hides_behind_a_wall(game, scene):
    scene.spawn(BARE.replace(turbulence=0, distortion=0), BASE).age = 1
    shown = []
    for front in np.linspace(-0.7, 0.7, 15):
        game.boxes = [((0, 0, front - 0.5), (9, 9, 1), (0, 0, 0), False)]
        shown.append(game.frame(scene)[game.pixel((0, -0.6, 0))].sum())
    assert shown[0] > 500
    assert shown[-1] == 0
    assert sum(0.05 < value / shown[0] < 0.9 for value in shown) >= 4


def test_it_lights_the_ground_with_a_flicker(game, scene):
    game.floor(-1, (0.1, 0.1, 0.1))
    scene.spawn(fx.Flame(), BASE, seed=1)
    row, column = game.pixel((1.5, -1, 0.5))
    red, _, blue = frames(game, scene, 12, 0.11)[3:, row, column].T
    assert (red > blue + 20).all()
    assert np.ptp(red) >= 4


def test_it_shimmers_what_is_behind_it_and_not_what_is_in_front(game, scene):
    scene.spawn(fx.Flame(light=0, intensity=0, opacity=0, shimmer=4), BASE, scale=1.5, seed=1).age = 1
    for depth, shimmers in ((-3, True), (3, False)):
        game.boxes = [((x, 0, depth), (0.15, 9, 0.01), (1, 1, 1), False) for x in np.arange(-3, 3, 0.3)]
        assert (game.change(scene).max() > 20) == shimmers


def test_it_sheds_sparks_and_smoke_above_itself(game, scene):
    game.sky = (0.5, 0.5, 0.5, 1)
    above = game.pixel((0, 0.3, 0))[0]
    for changes, expected in (({}, False), ({"sparks": 200}, True), ({"smoke": 0.8}, True)):
        scene.clear()
        scene.spawn(BARE.replace(**changes), (0, -2.6, 0), seed=1).age = 5
        assert (game.change(scene)[:above].max() > 8) == expected


def test_it_burns_until_stopped_and_then_dies_down(game, scene):
    node = scene.spawn(BARE, BASE, seed=1)
    scene.update(WEEK)
    node.stop()
    light = frames(game, scene, 20, 0.05).sum(axis=(1, 2, 3))
    assert light[0] > light[8] > light[13] > 0
    assert light[16] < 0.03 * light[0]
    assert scene.active == 0


@pytest.mark.parametrize("moment", [10, 256, WEEK, 256 * round(WEEK / 256)])
def test_it_moves_evenly_where_the_clock_wraps_and_after_a_week(game, scene, moment):
    game.look((0, 0.5, 4))
    game.floor(-1, pattern=True)
    scene.spawn("campfire", BASE, seed=1).age = moment - 4.5 / 240
    changes = np.abs(np.diff(frames(game, scene, 8, 1 / 240), axis=0)).mean(axis=(1, 2, 3))
    assert changes.min() > max(0.65 * changes.max(), 0.05)


@pytest.mark.parametrize("scale", [0.03, 0.08])
def test_a_flame_of_a_few_pixels_does_not_twinkle_as_it_crosses_them(game, scene, scale):
    node = scene.spawn(BARE.replace(speed=0), scale=scale, seed=1)
    node.age = 1
    light = []
    for shift in np.linspace(0, 0.2, 9):
        node.position = (shift, shift / 2, 0)
        light.append(game.frame(scene)[..., 0].sum())
    assert min(light) > max(0.8 * max(light), 200)


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_shows_its_colour_by_day(game, scene, name):
    game.sky = (0.8, 0.8, 0.8, 1)
    scene.spawn(name, BASE, seed=1).age = 2
    picture = game.frame(scene)
    vivid = picture[np.ptp(picture, axis=2) > 90]
    assert len(vivid) > 30
    assert vivid.mean(axis=0).argmax() == {"blue_flame": 2, "green_flame": 1}.get(name, 0)


@pytest.mark.parametrize("wind", [(0, 0, 0), (30, 0, 0), (0, -30, 0)])
@pytest.mark.parametrize("shape", [{}, {"roundness": 1, "width": 3, "height": 1}, {"width": 0.2}])
def test_the_wildest_flame_stays_within_its_bounds(game, scene, shape, wind):
    flame = BARE.replace(turbulence=2, distortion=2, trail=0.02, **shape)
    game.projection = Mat4.orthogonal_projection(-8, 8, -6, 6, 0.1, 100)
    scene.wind = wind
    scene.spawn(flame, seed=1)
    rows, columns = np.nonzero(burning(game, scene))
    profile = flame.profile()
    assert np.hypot(rows - 60, columns - 80).max() / 10 < profile.radius + profile.drift * math.hypot(*wind)


SIZES = st.floats(0.001, 1000)


@given(height=SIZES, width=SIZES, speed=st.floats(0, 10), sparks=st.floats(0, 1000), intensity=st.floats(0, 10))
@example(height=0.001, width=0.001, speed=0, sparks=1e-9, intensity=0)
@example(height=0.001, width=1000, speed=10, sparks=1000, intensity=10)
@example(height=1000, width=1000, speed=10, sparks=1000, intensity=10)
def test_any_valid_flame_has_valid_companions(**values):
    kinds = [type(layer.component) for layer in fx.Flame(**values, smoke=1, light=10).companions()]
    assert kinds == [fx.Light, *[fx.Sparks] * (values["sparks"] > 0), fx.Smoke]
