"""What `Sparks` draws, against the formulas of flight."""

import math

import numpy as np
import pytest
import trimesh
from game import Game
from pyglet.math import Mat4
from skimage.measure import label, regionprops

import pyrofx_scene as fx
from pyrofx_scene.render import draw_list
from pyrofx_scene.render.camera import Camera, Lens

# Every one flies straight up at the same speed.
JET = fx.Sparks(count=1, cone=0, variation=0, radius=0, speed=4, drag=0, gravity=0, streak=0, twinkle=0, lifetime=4)
PIXELS = 20  # to a unit


@pytest.fixture
def game(gl):
    """Orthographic, with the origin in the middle."""
    game = Game(200, 200)
    game.projection = Mat4.orthogonal_projection(-5, 5, -5, 5, 0.1, 20)
    return game


def lit(game, scene, sparks, age, **options):
    scene.clear()
    scene.spawn(sparks, **{"seed": 1, **options}).age = age
    return game.frame(scene)


def points(frame):
    rows, columns = np.nonzero(frame.max(axis=2) > 30)
    return (columns + 0.5 - 100) / PIXELS, (100 - rows - 0.5) / PIXELS


@pytest.mark.parametrize(
    ("changes", "height"),
    [
        ({}, 4),
        ({"gravity": 6}, 1),
        ({"drag": 2}, 2 * (1 - math.exp(-2))),
        ({"gravity": -1}, 4.5),
        ({"gravity": 14}, -3),
    ],
)
def test_flight(game, scene, changes, height):
    scene.ground = None
    assert points(lit(game, scene, JET.replace(**changes), 1))[1].mean() == pytest.approx(height, abs=0.06)


def test_it_bounces_on_the_ground(game, scene):
    scene.ground = -2
    dropped = JET.replace(speed=0, gravity=4, bounce=0.9)
    heights = [points(lit(game, scene, dropped, age))[1].mean() for age in (0.5, 1, 1.45)]
    assert heights[:2] == pytest.approx([-1 / 2, -2], abs=0.06)
    assert heights[2] > -1.7


def test_the_cone_holds_them(game, scene):
    x, y = points(lit(game, scene, JET.replace(count=2000, cone=30), 1))
    assert np.degrees(np.arctan2(abs(x), y).max()) == pytest.approx(30, abs=2)


@pytest.mark.parametrize("count", [5, 17])
def test_there_are_as_many_as_asked(game, scene, count):
    scene.ground = None
    frame = lit(game, scene, JET.replace(count=count, cone=180), 1, seed=4)
    assert label(frame.max(axis=2) > 20).max() == count


def test_a_streak_lies_along_its_velocity(game, scene):
    frame = lit(game, scene, JET.replace(streak=0.4), 0.8, normal=(1, 1, 0))
    (streak,) = regionprops(label(frame.max(axis=2) > 20))
    assert streak.axis_major_length > 6 * streak.axis_minor_length
    assert np.degrees(streak.orientation) == pytest.approx(-45, abs=3)


def test_they_cool_and_die_at_different_times(game, scene):
    scene.ground = None
    sparks = fx.Sparks(count=150, cone=180, speed=20, drag=5, gravity=0, streak=0, twinkle=0, size=0.05)
    young, middling, old = (lit(game, scene, sparks, age) for age in (0.3, 0.8, 1.3))
    assert young[..., 1].sum() / young[..., 0].sum() > old[..., 1].sum() / old[..., 0].sum() + 0.1
    counts = [label(frame.max(axis=2) > 20).max() for frame in (young, middling, old)]
    assert counts[0] > 1.5 * counts[1] > 2.25 * counts[2] > 0


def test_a_stream_is_steady_and_runs_out_when_stopped(game, scene):
    stream = fx.Sparks(count=600, duration=math.inf, lifetime=1, speed=4)
    light = [lit(game, scene, stream, age).sum() for age in (2, 2.37, 1000.1)]
    assert min(light) > 0.85 * max(light)
    scene.children[0].stop()
    scene.update(0.4)
    assert 0 < game.frame(scene).sum() < 0.5 * light[0]
    scene.update(0.61)
    assert scene.active == 0


def test_walls_and_models_hide_them(game, scene):
    burst = JET.replace(count=500, cone=180, speed=2)
    scene.ground = None
    game.box((-2.5, 0, 3), (5, 10, 0.1), (0, 0, 0))
    x, _ = points(lit(game, scene, burst, 1))
    assert (x.min(), x.max()) == pytest.approx((0, 2), abs=0.1)
    scene.spawn(fx.Model(trimesh.creation.box((10, 5, 0.1)), color="black"), (0, 2.5, 3))
    x, y = points(game.frame(scene))
    assert (x.min(), y.max()) == pytest.approx((0, 0), abs=0.15)


def test_one_finer_than_a_pixel_does_not_flicker(game, scene):
    still = JET.replace(speed=0, size=0.004)
    light = [lit(game, scene, still, 1, position=(shift, 0.4 * shift, 0)).sum() for shift in np.linspace(0, 0.05, 7)]
    assert min(light) > 0.7 * max(light) > 0


@pytest.mark.parametrize(
    ("sparks", "age"),
    [
        (fx.Sparks(count=5000), 0.1),
        (fx.Sparks(count=10_000), 0.3),
        (fx.Sparks(count=60_000), 0.8),
        (fx.Sparks(count=60_000, duration=9), 4),
    ],
)
def test_a_far_crowd_is_as_bright_as_a_near_one(gl, scene, sparks, age):
    """Drawn wider than they are, all of them would fill their outline."""
    scene.ground, light = None, []
    for side in (100, 1200):
        game = Game(side, side)
        game.projection = Mat4.orthogonal_projection(-5, 5, -5, 5, 0.1, 20)
        light.append(lit(game, scene, sparks, age).mean())
    assert light[0] == pytest.approx(light[1], rel=0.35)


@pytest.mark.parametrize("drawn_out_by", ["gravity", "wind", "motion"])
def test_a_stream_that_is_drawn_out_is_no_crowd(game, scene, drawn_out_by):
    drips = JET.replace(count=12, duration=9, lifetime=2, speed=0, drag=9, gravity=18 * (drawn_out_by == "gravity"))
    scene.ground, scene.wind = None, (2 * (drawn_out_by == "wind"), 0, 0)
    trail = fx.Effect([fx.Layer(drips, velocity=(1.5 * (drawn_out_by == "motion"), 0, 0))])
    assert label(lit(game, scene, trail, 3).max(axis=2) > 10).max() >= 9


def test_a_crowd_thickens_smoothly_as_the_camera_nears(game, scene):
    scene.ground, burst = None, fx.Sparks(count=3000, twinkle=0)
    light = np.array([lit(game, scene, burst, 0.3, scale=scale).sum() for scale in np.geomspace(0.4, 1.4, 60)])
    assert 0.97 < (light[1:] / light[:-1]).min() < (light[1:] / light[:-1]).max() < 1.12


def as_points(game, scene):
    lens = Lens(Camera(game.view, game.projection), (game.width, game.height), (0.5, 0.5), flipped=False)
    (batch,) = draw_list.collect(scene._graph, lens, scene).batches
    return draw_list.batch_of(scene._graph.parts, batch).level == 0


@pytest.mark.parametrize(
    ("sparks", "age", "scale", "wind", "expected"),
    [
        (fx.Sparks(), 0.5, 1, 0, True),
        (fx.Sparks(), 0.1, 1, 0, False),
        (fx.Sparks(), 0.5, 3, 0, False),
        (fx.Sparks(), 0.5, 0.1, 10, False),
        (fx.Sparks(size=0.5), 0.5, 1, 0, False),
        (fx.Sparks(duration=9, streak=0.2, gravity=0), 5, 1, 0, False),
    ],
)
def test_only_short_streaks_are_points(game, scene, sparks, age, scale, wind, expected):
    scene.wind = (wind, 0, 0)
    scene.spawn(sparks, scale=scale).age = age
    assert as_points(game, scene) == expected


def test_a_trail_that_passes_the_camera_is_not_points(gl, scene):
    game, node = Game(), scene.spawn(fx.Sparks(duration=9, lifetime=1), (0, 0, -60))
    scene.update(1)
    assert as_points(game, scene)
    node.position = (0, 0, -160)
    scene.update(0.5)
    assert not as_points(game, scene)


def test_a_custom_effect_may_have_streaks_and_numpy_numbers(game, scene):
    class Rain(fx.Sparks):
        def profile(self):
            return fx.Profile(np.float32(2), 1, variant=8, streak=fx.Streak(length=5, decay=9))

    node = scene.spawn(Rain())
    assert not as_points(game, scene)
    node.age = 1
    assert as_points(game, scene)


@pytest.mark.parametrize("age", [0.2, 0.5, 1])
def test_the_change_from_triangles_to_points_cannot_be_seen(game, scene, monkeypatch, age):
    game.box((-2, 0, 0), (4, 9, 0.1), (0, 0, 0))
    frames = []
    for longest in (0, math.inf):
        monkeypatch.setattr(draw_list, "LONGEST_POINT", longest)
        frames.append(lit(game, scene, fx.Sparks(), age))
        assert as_points(game, scene) == bool(longest)
    assert frames[1].sum() == pytest.approx(frames[0].sum(), rel=0.03)
    assert np.abs(frames[1] - frames[0]).sum() < 0.08 * frames[0].sum()


def test_a_large_burst_spreads_like_a_smaller_one(game, scene):
    """From 4,096 on, sparks are launched in order."""
    scene.ground, game.projection = None, Mat4.orthogonal_projection(-4, 4, -4, 4, 0.1, 20)
    faint = fx.Sparks(cone=180, gravity=0, twinkle=0, size=0.07, gradient=[(1, 1, 1, 0.3)] * 2)
    small, huge = (
        lit(game, scene, faint.replace(count=count), 0.4)[..., 0].reshape(4, 50, 4, 50).mean(axis=(1, 3))
        for count in (4095, 4096)
    )
    assert 20 < small.mean() < 150
    assert np.abs(huge - small).mean() < 0.04 * small.mean()
