"""`Debris`, on rendered pixels."""

import numpy as np
import pytest
from skimage.measure import label, regionprops

import pyrofx_scene as fx

COLD = fx.Debris(trails=0, glow=0, color="#909090", size=0.3, speed=4, duration=10)
ONE_TRAIL = fx.Debris(count=1, trails=1, cone=0, speed=5, gravity=0, drag=0.3, smoke_color="white")


@pytest.fixture
def seen(game, scene):
    def seen(effect, age, **options):
        scene.clear()
        scene.spawn(effect, **{"seed": 1, **options}).age = age
        return game.frame(scene)

    return seen


def pieces(frame):
    return regionprops(label(frame.max(axis=2) > 10))


@pytest.mark.parametrize("count", [1, 5, 17])
def test_it_throws_as_many_chunks_as_asked(scene, seen, count):
    scene.ground = None
    chunks = COLD.replace(count=count, cone=180, gravity=0, size=0.25, speed=3)
    assert max(len(pieces(seen(chunks, 1.5, seed=seed))) for seed in range(12)) == count


def test_chunks_differ_in_size_and_every_seed_differs(seen):
    first, again, other = (seen(COLD, 0.5, seed=seed) for seed in (1, 1, 2))
    areas = [piece.area for piece in pieces(first)]
    assert max(areas) > 5 * min(areas)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_chunk_is_lit_from_the_sun_s_side(scene, seen):
    scene.ambient_color, scene.ground = "black", None
    chunk = COLD.replace(count=1, size=4, speed=0, gravity=0)
    lit = []
    for direction in [(0, 0, 1), (0, 0, -1), (-1, 0, 0), (1, 0, 0)]:
        scene.sun_direction = direction
        lit.append(seen(chunk, 0.5).sum(axis=(0, 2)))
    assert lit[0].sum() > 5 * lit[1].sum()
    left, right = (np.average(np.arange(len(columns)), weights=columns) for columns in lit[2:])
    assert right > left + 5


def test_a_chunk_tumbles_in_the_air(scene, seen):
    scene.ground = None
    chunk = COLD.replace(count=1, size=4, speed=0, gravity=0)
    assert (seen(chunk, 0.5).any(axis=2) != seen(chunk, 0.6).any(axis=2)).sum() > 100
    assert np.array_equal(seen(chunk.replace(spin=0), 0.5), seen(chunk.replace(spin=0), 0.6))


def test_a_dropped_chunk_bounces_to_the_height_that_its_speed_gives(game, seen):
    game.look((0, 1, 6), (0, 1, 0))
    chunk = COLD.replace(count=1, size=0.2, radius=0, speed=0, drag=0, gravity=4, bounce=0.5)
    # It lands after 1 s at 4 units/s, and half a second later is at the top of a hop of 0.5 units.
    for age, height in [(0.5, 1.5), (1, 0), (1.5, 0.5), (2, 0)]:
        (piece,) = pieces(seen(chunk, age, position=(0, 2.03, 0)))
        assert piece.centroid[0] == pytest.approx(game.pixel((0, height + 0.03, 0))[0], abs=2)


def test_chunks_come_to_rest_on_the_ground_and_then_go(game, seen):
    resting = seen(COLD, 4)
    rows = np.nonzero(resting.any(axis=2))[0]
    assert len(rows) > 50
    assert game.height / 2 - 8 < rows.min() <= rows.max() <= game.height / 2 + 2
    assert np.array_equal(resting, seen(COLD, 5.5))
    assert 0 < seen(COLD, 8.5).any(axis=2).sum() < 0.8 * len(rows)
    assert not seen(COLD, 9.999).any()


@pytest.mark.parametrize("age", [0.2, 0.45, 0.7])
def test_a_trail_is_unbroken_from_the_blast_to_its_chunk(game, scene, seen, age):
    scene.ground = None
    frame = seen(ONE_TRAIL, age, position=(0, -2, 0))
    rows = np.flatnonzero((frame.max(axis=2) > 25).any(axis=1))
    assert rows[-1] >= game.pixel((0, -1.6, 0))[0]
    assert rows[0] <= game.pixel((0, -2 + 3 * age, 0))[0]
    assert len(rows) == rows[-1] - rows[0] + 1


def test_a_trail_burns_at_its_head_and_smokes_behind_in_the_effect_s_tint(scene, seen):
    scene.ground = None
    for effect, sign in [(ONE_TRAIL, 1), (fx.Effect([ONE_TRAIL], tint="blue"), -1)]:
        frame = seen(effect, 0.7, position=(0, -2, 0))
        rows = np.flatnonzero((frame.max(axis=2) > 25).any(axis=1))
        head, _, _, tail = np.array_split(sign * (frame[rows, :, 0] - frame[rows, :, 2]), 4)
        assert head.max() > 55
        assert tail.max() < 40


def test_the_wind_carries_the_smoke(game, scene, seen):
    scene.ground, scene.wind = None, (2, 0, 0)
    columns = np.nonzero(seen(ONE_TRAIL, 0.9, position=(0, -2, 0)).max(axis=2) > 25)[1]
    assert columns.mean() > game.width / 2 + 8


def test_a_wall_hides_chunks_and_trails(game, scene, seen):
    game.box((0, 0, 4), (20, 20, 0.1))
    assert np.array_equal(seen(fx.Debris(), 0.3), game.frame())
