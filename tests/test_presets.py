"""The built-in blast presets."""

import itertools
import math

import numpy as np
import pytest

import pyrofx_scene as fx

BLASTS = (
    *("explosion", "grenade", "fuel_barrel", "mushroom_cloud", "space_blast"),
    *("magic_burst", "impact", "smoke_plume", "firework"),
)


@pytest.fixture
def yard(game):
    game.floor()
    game.sky = (0.3, 0.4, 0.5, 1)
    game.look((0, 3, 9), (0, 2.2, 0))
    return game


def test_each_has_its_own_look(yard, scene):
    looks = []
    for name in BLASTS:
        scene.clear()
        node = scene.spawn(name, seed=1)
        looks.append(np.array([yard.frame(scene) for node.age in (0.2, 1.3)]))
    for first, second in itertools.combinations([*looks, yard.frame()], 2):
        assert (np.abs(first - second).max(axis=-1) > 25).sum() > 25


@pytest.mark.parametrize("name", BLASTS)
def test_it_thins_out_to_nothing(yard, scene, name):
    node = scene.spawn(name, seed=1)
    scene.update(0.1 if math.isfinite(node.lifetime) else 7)
    if name == "smoke_plume":
        node.stop()
    scene.update(node.lifetime - node.age - 1 / 60)
    assert node.alive
    assert (yard.change(scene) > 12).sum() <= 2
    scene.update(1 / 60)
    assert not node.alive


def test_the_explosion_has_every_layer():
    kinds = {type(layer.component) for layer in fx.preset("explosion").layers}
    assert kinds == {fx.VolumeBlast, fx.Light, fx.Sparks, fx.Debris, fx.Shockwave, fx.Smoke}


def test_a_blue_slower_explosion_is_one_line(yard, scene):
    usual = scene.spawn("explosion").lifetime
    scene.clear()
    node = scene.spawn(fx.preset("explosion", tint="blue", speed=0.5), seed=1)
    node.age = 0.6
    red, _, blue = yard.frame(scene)[yard.change(scene) > 60].mean(axis=0)
    assert blue > red + 40
    assert node.lifetime == pytest.approx(2 * usual)


def test_a_firework_climbs_and_detonates_at_the_top(yard, scene):
    yard.sky = (0, 0, 0, 1)
    heard = []
    scene.push_handlers(on_detonate=lambda node: heard.append(node.age))
    scene.spawn("firework", seed=1)
    tops = []
    for _ in range(3):
        scene.update(0.3)
        tops.append(np.flatnonzero((yard.change(scene) > 60).any(axis=1))[0])
    assert tops[0] > tops[1] > tops[2]
    assert not heard
    scene.update(0.1)
    assert heard == [pytest.approx(1)]


def test_a_space_blast_does_not_fall(game, scene):
    game.look((0, 0, 14))
    scene.ground = None
    scene.spawn("space_blast", seed=1).age = 1.5
    rows, _ = np.nonzero(game.change(scene) > 20)
    assert rows.mean() == pytest.approx(game.height / 2, abs=5)


def test_an_impact_sprays_along_its_normal(game, scene):
    scene.ground = None
    scene.spawn("impact", normal=(1, 0, 0), seed=1).age = 0.2
    change = game.change(scene)
    assert change[:, 82:].sum() > 10 * change[:, :78].sum()
