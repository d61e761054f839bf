"""What a moving node gives off stays where it was left."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyglet.math import Mat4

import pyrofx_scene as fx
from pyrofx_scene.graph.paths import AT_REST

STILL = {"duration": math.inf, "lifetime": 2, "speed": 0, "radius": 0}
SMOKE = fx.Smoke(count=80, rise=0, turbulence=0, size=0.15, color="white", **STILL)
SPARKS = fx.Sparks(count=200, gravity=0, variation=0, size=0.05, **STILL)
streams = pytest.mark.parametrize("stream", [SMOKE, SPARKS], ids=["smoke", "sparks"])
UNIT = 20  # pixels


@pytest.fixture
def game(game, scene):
    game.projection, scene.ground = Mat4.orthogonal_projection(-4, 4, -3, 3, 0.1, 50), None
    return game


def places(game, scene):
    """The x and y of each pixel that shows something."""
    rows, columns = np.nonzero(game.change(scene) > 15)
    return (columns + 0.5 - 80) / UNIT, (60 - 0.5 - rows) / UNIT


def circle(scene, node, rate=60):
    """Half a turn, anticlockwise from the right, in one second."""
    for angle in np.linspace(0, math.pi, rate + 1):
        node.position = 2 * math.cos(angle), 2 * math.sin(angle), 0
        scene.update(1 / rate)


def is_on_the_arc(x, y):
    sectors = np.histogram(np.arctan2(y, x), 6, (0, math.pi))[0]
    return sectors.all() and np.abs(np.hypot(x, y) - 2).max() < 0.25


@streams
@pytest.mark.parametrize("rate", [12, 240])
def test_a_trail_curves_with_its_node_at_any_frame_rate(game, scene, stream, rate):
    circle(scene, scene.spawn(stream, seed=1), rate)
    assert is_on_the_arc(*places(game, scene))


@streams
@pytest.mark.parametrize("halt", [lambda node: None, fx.Node.stop], ids=["rests", "stops"])
def test_a_trail_stays_when_its_node_halts(game, scene, stream, halt):
    node = scene.spawn(stream, seed=1)
    circle(scene, node)
    halt(node)
    for _ in range(15):
        scene.update(1 / 60)
    assert is_on_the_arc(*places(game, scene))


def test_a_trail_follows_a_parent_at_any_speed_of_play(game, scene):
    parent = scene.add_node()
    scene.spawn(fx.Effect([SPARKS], speed=0.25), parent=parent, seed=1).speed = 4
    circle(scene, parent)
    assert is_on_the_arc(*places(game, scene))


@streams
@pytest.mark.parametrize("step", [0, 1 / 60], ids=["after the update", "before it"])
def test_a_jump_leaves_the_old_particles_behind_even_out_of_view(game, scene, stream, step):
    node = scene.spawn(stream, (-2, 0, 0), seed=1)
    scene.update(3)
    node.position = 500, 0, 0
    scene.update(step)
    x, y = places(game, scene)
    assert (np.median(x), np.median(y)) == pytest.approx((-2, 0), abs=0.1)


@pytest.mark.parametrize("moves_first", [True, False])
def test_a_fast_trail_is_joined_to_its_node(game, scene, moves_first):
    node = scene.spawn(SPARKS.replace(count=2000), seed=1)
    for x in range(-20, 4):
        scene.update(0 if moves_first else 1 / 60)
        node.position = x, 0, 0
        scene.update(1 / 60 if moves_first else 0)
    assert places(game, scene)[0].max() == pytest.approx(3, abs=0.2)


def test_a_paused_node_takes_its_trail_along(game, scene):
    node = scene.spawn(SPARKS, seed=1)
    circle(scene, node)
    node.paused, node.position = True, (-1, -1, 0)
    for step in (0, 0.5):
        scene.update(step)
        x, y = places(game, scene)
        assert is_on_the_arc(x - 1, y + 1)


def test_each_node_keeps_its_own_trail_as_others_come_and_go(game, scene):
    crowd = [scene.spawn(SPARKS, (0, 100, 0)) for _ in range(200)]
    node = scene.spawn(SPARKS, seed=1)
    for frame, angle in enumerate(np.linspace(0, math.pi, 50)):
        node.position = 2 * math.cos(angle), 2 * math.sin(angle), 0
        for other in crowd[frame % 3 :: 3]:
            other.position = frame, 100, 0
        for other in crowd[4 * frame : 4 * frame + 4]:
            other.dispose()
        scene.update(1 / 50)
    assert is_on_the_arc(*places(game, scene))


def test_a_node_that_has_rested_forgets_its_path(game, scene):
    node, other = scene.spawn(SPARKS, seed=1), scene.spawn(SPARKS, (0, 100, 0))
    circle(scene, node)
    for _ in range(30):
        scene.update(0.1)
    assert not scene._graph.nodes.any_moving
    other.position = 0, 101, 0
    scene.update(0.1)
    node.position = -2, 0.01, 0
    x, y = places(game, scene)
    assert np.hypot(x + 2, y).max() < 0.25


def test_adding_a_longer_stream_leaves_the_trail_alone(game, scene):
    node = scene.spawn(SPARKS, seed=1)
    circle(scene, node)
    node.add(SMOKE.replace(lifetime=8, opacity=0))
    scene.update(1 / 60)
    assert is_on_the_arc(*places(game, scene))


def worst_error(route, seconds, span):
    """How far a path is from its route at any moment that it covers, in any frame."""
    paths, worst = AT_REST.take(np.array([0])), 0
    times, route = np.cumsum([0, *seconds]), np.array(route, float)
    for frame, lasting in enumerate(seconds, 1):
        paths.walk(route[None, frame] - route[frame - 1], np.array([lasting]), np.array([span]), np.ones(1))
        *held, ages = np.vstack([np.zeros(4), paths.corners[0, 1:] + paths.lead]).T
        covered = times[frame] - times[: frame + 1] <= span
        true = (route[: frame + 1] - route[frame])[covered]
        found = np.transpose([np.interp(times[frame] - times[: frame + 1][covered], ages, axis) for axis in held])
        assert np.linalg.norm(found, axis=1).max() <= paths.reach()[0] + 1e-3
        worst = max(worst, np.linalg.norm(found - true, axis=1).max())
    return worst


FRAMES = np.arange(601) / 60


@pytest.mark.parametrize(
    ("route", "span", "most"),
    [
        (lambda t: (100 * min(t, 3.05), 0, 0), 6, 1e-3),
        (lambda t: (500 * (t > 1), 0, 0), 6, 1e-3),
        (lambda t: (10 * t + 3 * math.sin(turn := math.tau * np.clip(t - 2, 0, 1)), 3 * math.cos(turn), 0), 8, 0.15),
        (lambda t: (20 * t, 30 * t - 3 * t * t, 0), 4, 0.05),
        (lambda t: (30 * math.cos(t / 3), 0, 30 * math.sin(t / 3)), 4, 0.05),
        (lambda t: (math.floor(30 * min(t, 8)), 0, 0), 4, 1.5),
    ],
    ids=["a hit", "a jump", "a loop", "a shell", "a circle", "uneven steps"],
)
def test_a_path_keeps_close_to_the_route(route, span, most):
    assert worst_error([route(time) for time in FRAMES], np.diff(FRAMES), span) < most


@given(st.lists(st.tuples(st.integers(-9, 9), st.sampled_from([0.004, 0.1, 0.37, 45])), min_size=1, max_size=10))
def test_a_few_turns_are_kept_at_any_times(walk):
    steps, seconds = np.array(walk, float).T
    assert worst_error(np.cumsum([0, *steps])[:, None] * (1, 0, -1), seconds, 2) < 0.25


def test_a_wild_route_does_not_use_up_the_corners():
    paths, luck = AT_REST.take(np.array([0])), np.random.default_rng(1)
    for _ in range(900):
        paths.walk(luck.normal(0, 1e4, (1, 3)), np.array([1 / 60]), np.array([4.0]), np.ones(1))
        assert paths.corners[0, -1, 3] + paths.lead[0, 3] >= 4
