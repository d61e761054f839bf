"""`Light` on the game's geometry, its flash, and the limit on flashes."""

import numpy as np
import pytest
from game import Game
from hypothesis import given
from hypothesis import strategies as st

import pyrofx_scene as fx
from pyrofx_scene.effects.color import to_linear
from pyrofx_scene.effects.plan import Plan
from pyrofx_scene.graph.flashes import FlashLimiter

STEADY = fx.Light(duration=float("inf"), radius=4, color="white")
FLASH = fx.Light(flash=1, intensity=0)
FPS = 30
# A quarter of a 10 degree field, which WCAG takes to be a third of the screen on each side.
LARGE = 1 / 36


@pytest.fixture
def room(game):
    game.floor(0)
    game.look((0, 4, 8), (0, 0, 0))
    return game


def added(game, scene, position):
    return int(game.change(scene)[game.pixel(position)])


def test_it_falls_off_to_nothing_at_its_radius(room, scene):
    scene.spawn(STEADY, (0, 1, 0)).age = 1
    light = [added(room, scene, (x, 0, 0)) for x in (0, 1, 2, 3, 4.3)]
    assert light == sorted(set(light), reverse=True)
    assert light[0] > 60
    assert light[-1] == 0


def test_it_lights_only_faces_that_are_turned_to_it(room, scene):
    room.box((0, 0.5, 0), (1, 1, 1), (0.3, 0.3, 0.3))
    node = scene.spawn(STEADY, (0, 0.6, 2))
    node.age = 1
    assert added(room, scene, (0, 0.5, 0.5)) > 40
    node.position = 0, 0.6, -2
    assert added(room, scene, (0, 0.5, 0.5)) == 0


def test_many_lights_add_their_colours(room, scene):
    for color in ("red", "blue"):
        for _ in range(50):
            scene.spawn(STEADY.replace(color=color, intensity=0.04), (0, 1, 0)).age = 1
    red, green, blue = (room.frame(scene) - room.frame())[room.pixel((0, 0, 0))]
    assert red == pytest.approx(blue, abs=2)
    assert (red > 50, green) == (True, 0)


@pytest.mark.parametrize(
    ("light", "changes"), [(fx.Light(), {-1}), (STEADY, {0}), (STEADY.replace(flicker=1), {-1, 1})]
)
def test_it_decays_or_flickers(room, scene, light, changes):
    node, seen = scene.spawn(light, (0, 1, 0), seed=1), []
    for node.age in np.linspace(0.3, 0.8, 8):
        seen.append(added(room, scene, (0, 0, 0)))
    assert set(np.sign(np.diff(seen))) == changes


def test_the_flash_falls_off_with_distance(game, scene):
    node, glare = scene.spawn(FLASH, seed=1), []
    for node.position in ((0, 0, 0), (0, 0, -8), (0, 0, -40)):
        glare.append(game.change(scene).mean())
    assert glare[0] > 3 * glare[1] > 9 * glare[2] > 0


def test_a_wall_hides_the_flash(game, scene):
    scene.spawn(FLASH, seed=1)
    assert game.change(scene).max() > 200
    game.box((0, 0, 1), (20, 20, 0.2))
    assert not game.change(scene).any()


def flashes_a_second(frames):
    """The most in any second, as WCAG 2.3.1 counts them.

    A flash is a rise and a fall of 0.1 in relative luminance, with the darker state under 0.8. It counts where a
    large area changes together.
    """
    luminance = (to_linear(np.array(frames) / 255) @ (0.2126, 0.7152, 0.0722)).reshape(len(frames), -1)
    extreme, rising = luminance[0].copy(), np.ones(luminance.shape[1], bool)
    low, turns = extreme.copy(), []
    for now in luminance:
        rose, fell = rising & (now - low >= 0.1) & (low < 0.8), ~rising & (extreme - now >= 0.1) & (now < 0.8)
        rising = (rising & ~rose) | fell
        low = np.where(fell, now, np.minimum(low, now))
        extreme = np.where(rose, now, np.maximum(extreme, now))
        turns.append(rose & (rose.mean() > LARGE) | fell & (fell.mean() > LARGE))
    counts = np.cumsum([np.zeros_like(turns[0]), *turns], axis=0)
    per_second = (counts[FPS:] - counts[:-FPS]) / 2
    return np.quantile(per_second, 1 - LARGE, axis=1).max()


def barrage(effect, every):
    game, scene, frames = Game(240, 180), fx.Scene(), []
    game.floor(0, (0.2, 0.2, 0.2))
    game.box((0, 3, -4), (30, 6, 1), (0.2, 0.2, 0.2))
    game.look((0, 3, 8), (0, 1, 0))
    for index in range(2 * FPS):
        if index % every == 0:
            scene.spawn(effect, (2.5 * np.sin(2.4 * index / every), 0.3, np.cos(index)), seed=index)
        frames.append(game.frame(scene))
        scene.update(1 / FPS)
    return flashes_a_second(frames)


@pytest.mark.parametrize("every", [3, 7])
@pytest.mark.parametrize(
    "effect", ["explosion", "grenade", "magic_burst", "space_blast", "mushroom_cloud", FLASH.replace(flash=3)], ids=str
)
def test_a_barrage_flashes_at_most_three_times_a_second(gl, effect, every):
    assert barrage(effect, every) <= 3


def test_without_the_limit_it_would_flash_more(gl, monkeypatch):
    monkeypatch.setattr(FlashLimiter, "admit", lambda self, plan, scale: False)
    assert barrage(FLASH.replace(flash=3), 6) > 3


@pytest.mark.parametrize("blast", ["explosion", "grenade"])
@pytest.mark.parametrize("every", [34, 47])
def test_gunfire_does_not_take_a_blast_s_flash(blast, every):
    limiter, bullet, blast = FlashLimiter(), Plan(fx.preset("impact")), Plan(fx.preset(blast))
    for frame in range(1200):
        if frame % 5 == 0:
            limiter.admit(bullet, 1)
        if frame % every == every - 1:
            assert not limiter.admit(blast, 1), frame
        limiter.advance(1 / 60)


@pytest.mark.parametrize(("scale", "parent_scale", "flashes"), [(1, 1, False), (0.1, 1, True), (1, 0.1, True)])
def test_only_a_flash_of_like_size_calms_the_next(game, scene, scale, parent_scale, flashes):
    scene.spawn(FLASH, scale=scale, parent=scene.add_node(scale=parent_scale))
    scene.update(0.3)
    scene.spawn(FLASH)
    assert (game.change(scene).max() > 200) == flashes


@given(st.lists(st.tuples(st.integers(1, 8), st.sampled_from([0, 1, 2.5, 7, 20, 60]), st.integers(0, 1)), min_size=20))
def test_flashes_of_any_sizes_and_delays_are_at_most_three_a_second(spawns):
    limiter, now, flashed = FlashLimiter(), 0, set()
    plans = [Plan(fx.Effect([fx.Layer(FLASH, delay=delay)])) for delay in (0, 1)]
    for wait, scale, delay in spawns:
        limiter.advance(wait / 16)
        now += wait / 16
        if not limiter.admit(plans[delay], scale):
            flashed.add(now + delay)
    assert max(sum(start <= time <= start + 1 for time in flashed) for start in flashed) <= 3
