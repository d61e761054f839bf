"""The rules of the `range` demo."""

import pytest
from pyglet.math import Vec3

import pyrofx_scene as fx


@pytest.fixture(scope="module")
def built(window):
    from pyrofx_scene.demos.range.game import Game

    window.switch_to()
    game = Game(window, "low")
    yield game
    game.scene.delete()


@pytest.fixture
def game(built, gl):
    built.restart()
    return built


def play(game, seconds, pilot=None):
    for _ in range(round(30 * seconds)):
        if pilot:
            pilot.update(1 / 30)
        game.update(1 / 30)


def playing(game, kind):
    return [node for node in game.scene.children if [type(part) for part in node.components] == [kind]]


def test_one_rocket_sets_off_a_chain_shatters_crates_and_leaves_fires(game):
    far_barrel = next(target for target in game.level.targets if target.position == Vec3(5.7, 0, -4.4))
    game.player.turn(-2.5, -7)
    game.fire()
    play(game, 0.6)
    assert playing(game, fx.Shatter)
    assert far_barrel in game.level.targets
    play(game, 3)
    assert far_barrel not in game.level.targets
    assert game.chain >= 10
    assert game.level.targets, "the chain must not reach the other groups"
    play(game, 8)
    assert len(playing(game, fx.Flame)) == game.scene.active > 0
    play(game, 10)
    assert game.scene.active == 0


def test_a_rocket_into_the_sky_harms_nothing_and_ends(game):
    game.player.turn(0, 60)
    game.fire()
    game.fire()
    assert game.scene.active == 1, "the launcher must reload between shots"
    play(game, 5)
    assert (game.score, game.scene.active) == (0, 0)


def test_a_cast_gives_the_nearest_face(game):
    assert game.level.cast(Vec3(0, 2, 10), Vec3(0, -4, 0)) == (Vec3(0, 0, 10), Vec3(0, 1, 0))
    assert game.level.cast(Vec3(2, 0.5, 3), Vec3(0, 0, -30)) == (pytest.approx(Vec3(2, 0.5, 1.3)), Vec3(0, 0, 1))
    assert game.level.cast(Vec3(0, 2, 10), Vec3(0, -1, 0)) is None


@pytest.mark.parametrize("yaw", range(0, 360, 45))
def test_the_walls_hold_the_player(game, yaw):
    start = game.player.eye
    game.player.turn(yaw, 0)
    for _ in range(150):
        game.player.walk(1, 0, 0.1)
    assert game.player.eye.distance(start) > 3
    assert max(abs(game.player.eye.x), abs(game.player.eye.z)) < 17.5


def test_the_autopilot_clears_the_range_the_same_way_each_time(game):
    from pyrofx_scene.demos.range.autopilot import Autopilot

    def fight():
        game.restart()
        pilot, history = Autopilot(game), []
        for _ in range(25):
            play(game, 1, pilot)
            history.append((len(game.level.targets), game.score, [node.seed for node in game.scene.children]))
        return history

    history = fight()
    assert history == fight()
    standing = [count for count, *_ in history]
    assert max(standing[standing.index(0) :]) > 0, "a cleared range must be restocked"
