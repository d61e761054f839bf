"""What a `Shockwave` draws."""

import numpy as np
import pytest

import pyrofx_scene as fx

GLOW = fx.Shockwave(dust=0, distortion=0, intensity=4)
LENS = fx.Shockwave(dust=0, intensity=0, distortion=3)


def test_the_ring_spreads_fast_and_then_slows(game, scene):
    game.floor(0, (0, 0, 0))
    game.look((0, 10, 0), up=(0, 0, -1))
    node, radii = scene.spawn(GLOW, seed=1), []
    for node.age in (0.1, 0.25, 0.4):
        change = game.change(scene)
        rows, columns = np.nonzero(change > change.max() / 2)
        distances = np.hypot(rows - 59.5, columns - 79.5)
        assert distances.std() < 0.15 * distances.mean()
        radii.append(distances.mean())
    assert radii[1] - radii[0] > radii[2] - radii[1] > 0


def test_it_lies_on_whatever_ground_there_is(game, scene):
    game.look((0, 10, 0), up=(0, 0, -1))
    scene.spawn(GLOW, seed=1).age = 0.2
    game.box((-10, -0.5, 0), (20, 1, 20), (0, 0, 0))
    change = game.change(scene)
    assert change[:, :78].max() > 60
    assert change[:, 82:].max() < 15


def test_in_the_air_it_needs_no_ground(game, scene):
    game.look((0, 10, 0), up=(0, 0, -1))
    scene.spawn(GLOW.replace(on_ground=False), seed=1).age = 0.2
    change = game.change(scene)
    assert min(change[:, :78].max(), change[:, 82:].max()) > 100 > change[60, 80]


@pytest.mark.parametrize(("z", "bent"), [(-6, True), (4.5, False)])
def test_it_bends_what_is_behind_it_and_not_what_is_nearer(game, scene, z, bent):
    scene.spawn(LENS, (0, -1, 0), seed=1).age = 0.15
    spacing = 0.06 * (6 - z)
    game.boxes = [((spacing * x, 0, z), (spacing / 2, 20, 0.01), (1, 1, 1), False) for x in range(-12, 13)]
    assert (game.change(scene) > 60).sum() > 100 if bent else game.change(scene).max() < 6
