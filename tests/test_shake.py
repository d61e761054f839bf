"""`Scene.shake`."""

import numpy as np
import pytest
from test_graph import lasting

import pyrofx_scene as fx


def shakes(effect=None, count=1, at=(0, 0, 0), stop_at=None, **spawn):
    """The size of the shake over a second, in steps of 5 ms."""
    scene, sizes = fx.Scene(), []
    nodes = [scene.spawn(effect or lasting(2, shake=0.5), seed=seed, **spawn) for seed in range(count)]
    for step in range(200):
        if step == stop_at:
            nodes[0].stop()
        sizes.append(np.abs(scene.shake(at)).max())
        scene.update(0.005)
    return np.array(sizes)


def test_shake_starts_from_rest_and_dies_away():
    sizes = shakes()
    assert sizes[0] == 0
    assert 0.3 < sizes.max() <= 0.5
    assert sizes[170:].max() < 0.001
    assert not sizes[181:].any()
    assert not shakes(lasting(2)).any()


def test_shake_falls_with_distance_and_grows_with_scale():
    assert shakes(at=(6, 0, 0)) == pytest.approx(shakes() / 2)
    assert shakes(at=(60, 0, 0), scale=10) == pytest.approx(5 * shakes())


def test_a_barrage_shakes_at_most_twice_as_hard():
    assert 0.5 < shakes(count=100).max() <= 1


def test_shake_is_not_cut_short_by_a_stop_or_a_brief_effect():
    assert shakes(stop_at=5)[:100] == pytest.approx(shakes()[:100])
    brief = shakes(lasting(0.25, shake=0.5))
    assert brief[47:].max() < 0.001 < brief[:20].max()
