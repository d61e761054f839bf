"""Faults of the picture that no effect may have."""

from itertools import pairwise

import numpy as np
import pytest
from hosts import CENTER, COMPONENTS, Framebuffer, assert_alike, every_component, every_effect, level, playing
from pyglet.math import Mat4, Vec3

import pyrofx_scene as fx
from pyrofx_scene.effects.plan import Plan
from pyrofx_scene.effects.presets import resolve

POLES = {68: 1, 73: 1, 79: 2, 86: 2, 93: 3}  # first column and width, in pixels


@pytest.fixture
def game(gl):
    return level()


def life(effect):
    """Its lifetime; for an endless one, long enough to be under way."""
    lifetime = Plan(resolve(effect)).lifetime
    return lifetime if lifetime < np.inf else 3


def check_poles(scene):
    game = level(160, 120)
    game.look((0, 1, 30), CENTER)
    game.projection = Mat4.perspective_projection(4 / 3, 1, 200, 10)
    game.boxes.pop()
    without = game.frame(scene)
    assert np.abs(without - game.frame())[:, 68:96].max() > 8
    pixel, on_pole = 2 * 3 * np.tan(np.radians(5)) / 120, np.zeros(160, bool)
    for column, width in POLES.items():
        game.box(((column + width / 2 - 80) * pixel, 1, 27), (width * pixel, 1, 1e-3), (0.1, 0.3, 0.9))
        on_pole[column : column + width] = True
    picture, plain = game.frame(scene), game.frame()
    assert (plain[:, on_pole] == plain[0, 68]).all()
    assert np.abs(picture - plain)[:, on_pole].max() <= 2
    # Beside the poles, the picture is the one without them: no rim, and no blue dragged out by haze.
    difference = np.abs(picture - without)[:, 64:100][:, ~on_pole[64:100]].max(axis=2)
    assert np.percentile(difference, 99) <= 20
    assert difference.mean() <= 2


@every_effect
def test_thin_poles_keep_their_colour_and_edges(gl, effect):
    check_poles(playing(effect))


@pytest.mark.parametrize("quality", ["low", "medium", "ultra"])
def test_thin_poles_at_the_other_qualities(gl, quality):
    scene = playing("explosion")
    scene.quality = quality
    check_poles(scene)


@every_component
@pytest.mark.parametrize("other", [fx.Fireball(), fx.Smoke(), fx.Flame()], ids=lambda other: type(other).__name__)
def test_no_jump_as_two_effects_swap_order(game, effect, other):
    """The camera orbits through the plane in which both are equally far away."""
    scene, game.boxes = playing(other, (0.3, 1, 0), age=0.4), []
    scene.spawn(effect, (-0.3, 1, 0), seed=5)
    scene.update(0.2)
    pictures = []
    for yaw in np.arange(-2.5, 3):
        game.view = fx.OrbitCamera(CENTER, 5, yaw / 2, 10).view
        pictures.append(game.frame(scene))
    *before, swap, after, last = np.abs(np.diff(pictures, axis=0)).sum(axis=(1, 2, 3))
    assert 0 < swap <= 1.6 * max(*before, after, last)


@every_effect
def test_flying_through_never_makes_it_vanish(game, effect):
    """All the way to its heart, with a near plane that cuts into it."""
    scene = playing(effect, (0, -3, 0), 1.3) if effect == "firework" else playing(effect, age=0.3)
    game.boxes, game.projection = game.boxes[:2], Mat4.perspective_projection(4 / 3, 0.05, 200, 110)
    shown = []
    for z in (2, 1.4, 1, 0.7, 0.5, 0.3, 0.15, 0):
        game.look((0, 1.15, z), (0, 1.15, -9))
        shown.append((game.change(scene) > 2).sum())
    assert all(later > earlier / 8 for earlier, later in pairwise(shown)), shown


@pytest.fixture
def loosen_bounds(monkeypatch):
    """From its call on, new scenes believe that every effect is far larger than it is."""

    def loosen():
        for kind in map(type, COMPONENTS.values()):

            def profile(self, true_profile=kind.profile):
                true = true_profile(self)
                return true._replace(radius=4 * true.radius, drift=4 * true.drift, trail=4 * true.trail, fill=0)

            monkeypatch.setattr(kind, "profile", profile)

    return loosen


@every_effect
@pytest.mark.parametrize(("wind", "velocity"), [(0, 0), (3, 0), (0, -5)], ids=["still", "windy", "moving"])
def test_what_is_culled_would_not_have_been_seen(gl, loosen_bounds, effect, wind, velocity):
    """Each view begins just where the effect's bounds end. With looser bounds it is drawn, and must stay empty."""
    radius, drift, trail = Plan(resolve(effect)).bounds
    reach, ages = radius + wind * drift - velocity * trail, life(effect) * np.array([0.05, 0.25, 0.6, 0.9])
    loosen_bounds()
    game, scene = level(32, 24), fx.Scene()
    scene.wind, game.boxes = (wind, 0, 0), []
    game.projection = Mat4.orthogonal_projection(1.01 * reach, 2 * reach, -reach, reach, -2 * reach, 2 * reach)
    node = scene.spawn(effect, seed=3)
    scene.ground = None
    for step in range(-8, 1):
        node.position, node.age = (velocity * step / 8, 0, 0), 0
        scene.update(1 / 8)
    for node.age in ages:
        for turn in (0, 90, -90) if wind == velocity else (0,):
            game.view = Mat4.from_rotation(np.radians(turn), Vec3(0, 0, 1))
            assert game.change(scene).max() <= 1, (node.age, turn)


@every_effect
def test_working_only_where_effects_are_changes_nothing(gl, loosen_bounds, effect):
    game, size = level(160, 120), 1.5 / Plan(resolve(effect)).bounds[0]
    expected, plain = game.frame(playing(effect, scale=size)), game.frame()
    loosen_bounds()
    difference = np.abs(game.frame(playing(effect, scale=size)) - expected)
    assert difference.sum() <= 0.1 * np.abs(expected - plain).sum() + 30


@every_effect
def test_no_nan_or_infinity(gl, effect):
    game = level(32, 24)
    game.canvas = Framebuffer(32, 24, "RGBA32F")
    scene, end = fx.Scene(), life(effect)

    def check(case):
        game.frame(scene)
        picture = game.canvas.read()
        assert np.isfinite(picture).all(), case
        assert picture.min() >= 0, case

    node = scene.spawn(effect, CENTER, seed=3)
    for eye in [(0.4, 2.1, 6), CENTER]:
        game.look(eye, (0, 1, -1))
        for node.age in (0, 1e-7, 0.05, end / 3, end * (1 - 1e-7)):
            check((eye, node.age))
    game.look((0, 5, 0), CENTER, up=(0, 0, 1))
    node.age = 0.2
    for node.scale in (1, 0, 1e-12, (1, 0, 1), 1e9):
        check(node.scale)
    node.scale = 1
    game.look((0, 1, 4), CENTER)
    for _ in range(99):
        scene.spawn(effect, CENTER, seed=3).age = 0.2
    check("a hundred stacked")


@every_effect
def test_the_picture_depends_on_age_alone(game, effect):
    """One step or many, day 0 or day 7, played or sought."""
    expected, plain = game.frame(playing(effect)), game.frame()
    scene = fx.Scene()
    scene.update(7 * 86400)
    node = scene.spawn(effect, CENTER, seed=3)
    for _ in range(48):
        scene.update(1 / 240)
    assert_alike(game.frame(scene), expected, plain, 0.002)
    scene.update(0.1)
    game.frame(scene)
    node.age, node.paused = 0.2, True
    scene.update(5)
    assert_alike(game.frame(scene), expected, plain, 0.002)


@pytest.mark.parametrize("name", [name for name in fx.preset_names() if Plan(resolve(name)).lifetime == np.inf])
def test_a_fire_on_day_7_moves_as_smoothly_as_on_day_0(game, name):
    def motion(start):
        scene, pictures = playing(name, age=start), []
        for _ in range(8):
            scene.update(1 / 240)
            pictures.append(game.frame(scene))
        return np.abs(np.diff(pictures, axis=0)).sum(axis=(1, 2, 3))

    early, late = motion(20), motion(7 * 86400 - 127.99 - 0.02)  # the shaders' clock wraps among these frames
    assert early.mean() / 4 < late.min() <= late.max() < 4 * early.mean()
