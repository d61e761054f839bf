"""What a `VolumeBlast` draws."""

import numpy as np
import pytest
from game import Game
from hypothesis import given, settings
from hypothesis import strategies as st
from pyglet.math import Mat4, Vec3
from skimage.metrics import structural_similarity

import pyrofx_scene as fx

MUSHROOM = fx.VolumeBlast(shadow=0)
BURST = fx.VolumeBlast(stem=0, skirt=0, rise=0, roll=0, shadow=0)
SHELL = fx.VolumeBlast(shape="shell")
both_shapes = pytest.mark.parametrize("blast", [BURST, SHELL], ids=["mushroom", "shell"])
WHITE = (1, 1, 1, 1)


def show(scene, blast, age, position=(0, 0, 0), seed=1, **more):
    scene.clear()
    scene.update(2)  # or it would count as part of a barrage
    node = scene.spawn(blast, position, seed=seed, **more)
    node.age = age
    return node


def opacity(game, scene):
    """How much of the sky each pixel hides, from 0 to 1."""
    game.sky = WHITE
    on_white = game.frame(scene)
    game.sky = (0, 0, 0, 1)
    return 1 - (on_white - game.frame(scene)).mean(axis=2) / 255


def fiery(frame):
    return (frame[..., 0] > 150) & (frame[..., 0] > frame[..., 2] + 80)


def centroid(weights):
    return np.array([(axis * weights).sum() for axis in np.indices(weights.shape)]) / weights.sum()


def from_afar(game):
    game.projection = Mat4.orthogonal_projection(-4, 4, -3, 3, 0.1, 50)


def test_it_cools_from_white_through_fire_to_soot(game, scene):
    frames = {}
    for age in (0.04, 0.9, 3.4):
        show(scene, BURST, age)
        frames[age] = game.frame(scene)[opacity(game, scene) > 0.95]
    assert np.median(frames[0.04].min(axis=1)) > 200
    assert fiery(frames[0.9]).mean() > 0.5
    assert not fiery(frames[3.4]).any()
    assert 15 < frames[3.4].mean() < 130


@both_shapes
def test_it_grows_fastest_at_first(game, scene, blast):
    def radius(age):
        show(scene, blast, age)
        return np.sqrt((opacity(game, scene) > 0.3).sum())

    assert radius(0.2) > 0.25 * radius(2.5)
    assert radius(2.5) > 1.2 * radius(0.2)


@both_shapes
def test_it_thins_to_nothing_before_it_ends(game, scene, blast):
    amounts = []
    for age in (3.2, 4.0, 4.5, 4.95):
        show(scene, blast, age)
        amounts.append(opacity(game, scene).sum())
    assert amounts == sorted(amounts, reverse=True)
    assert amounts[-1] < 0.01 * amounts[0]


@both_shapes
def test_stop_thins_it_gradually(game, scene, blast):
    node = show(scene, blast, 1.5)
    whole = opacity(game, scene).sum()
    node.stop()
    scene.update(0.4)
    assert 0.01 * whole < opacity(game, scene).sum() < 0.8 * whole


@both_shapes
def test_a_seed_gives_one_picture_and_another_seed_another(game, scene, blast):
    frames = []
    for seed in (1, 1, 2):
        show(scene, blast, 1.2, seed=seed)
        frames.append(game.frame(scene))
    assert np.array_equal(frames[0], frames[1])
    assert (np.abs(frames[0] - frames[2]).max(axis=2) > 15).sum() > 100


@both_shapes
def test_the_gradient_colours_the_fire_and_burn_0_has_none(game, scene, blast):
    show(scene, blast.replace(gradient=["#80c0ff", "#0030ff"]), 0.8)
    red, _, blue = game.frame(scene).sum(axis=(0, 1))
    assert blue > 1.3 * red
    show(scene, blast.replace(burn=0), 0.3)
    assert not fiery(game.frame(scene)).any()
    assert opacity(game, scene).max() > 0.5


def test_a_mushroom_has_a_cap_a_stem_and_a_skirt(game, scene):
    from_afar(game)
    show(scene, MUSHROOM, 2.8, (0, -2, 0))
    widths = (opacity(game, scene) > 0.4).sum(axis=1)
    cap, stem, skirt = (widths[game.pixel((0, height - 2, 0))[0]] for height in (2.2, 0.85, 0.1))
    assert 0 < 3 * stem < min(cap, skirt)


def test_a_mushroom_aimed_out_of_a_wall_has_no_skirt(game, scene):
    frames = []
    for blast in (MUSHROOM, MUSHROOM.replace(skirt=0)):
        show(scene, blast, 2.8, (0, -2, 0), normal=(0, 0, 1))
        frames.append(game.frame(scene))
    assert frames[0].any()
    assert np.abs(frames[0] - frames[1]).max() <= 2


def test_the_rim_of_the_cap_rolls_downward(scene, gl):
    game = Game(200, 200)
    game.projection = Mat4.orthogonal_projection(-1, 1, -1, 1, 0.1, 50)
    frames = []
    for age in (2.0, 2.3):
        show(scene, BURST.replace(roll=1, burn=1), age)
        frames.append(game.frame(scene)[:, 60:140, 0])
    mismatch = {fall: np.abs(frames[0][70:130] - frames[1][70 + fall : 130 + fall]).mean() for fall in range(-20, 21)}
    assert min(mismatch, key=mismatch.get) >= 3


def test_old_smoke_has_holes_and_a_soft_outline(game, scene):
    game.look((0, 0, 4))
    show(scene, BURST, 4.4)
    hidden = opacity(game, scene)
    assert ((hidden > 0.05) & (hidden < 0.8)).sum() > (hidden >= 0.8).sum()
    assert np.ptp(hidden[35:85, 55:105]) > 0.5


def test_the_side_toward_the_sun_is_brighter_and_has_its_colour(game, scene):
    show(scene, BURST.replace(burn=0), 2.5)
    scene.sun_color, scene.ambient_color = "#00ff00", "#0000ff"
    for sign in (1, -1):
        scene.sun_direction = (sign, 0, 0)
        frame = game.frame(scene)
        shaded, lit = (frame[:, :80], frame[:, 80:])[::sign]
        assert lit[..., 1].sum() > 3 * shaded[..., 1].sum()
        assert shaded[..., 2].sum() > 20 * shaded[..., 0].sum()


def test_the_shadow_falls_away_from_the_sun(game, scene):
    game.floor(color=(0.7, 0.7, 0.7))
    game.look((0, 12, 0), up=(0, 0, -1))
    scene.sun_direction = (1, 0.8, 0)
    behind, before = game.pixel((-2.6, 0, 0)), game.pixel((2.6, 0, 0))
    show(scene, fx.VolumeBlast(burn=0), 2.5)
    frame = game.frame(scene)
    assert 60 < frame[behind].max() < 150
    assert np.array_equal(frame[before], game.frame()[before])
    scene.sun_color = "black"
    assert game.change(scene)[behind] == 0
    scene.sun_color = "white"
    show(scene, fx.VolumeBlast(burn=0, shadow=0), 2.5)
    assert game.change(scene)[behind] == 0


@both_shapes
def test_the_wind_carries_it(game, scene, blast):
    show(scene, blast, 2.5)
    still = centroid(opacity(game, scene))
    scene.wind = (1, 0, 0)
    rise, drift = centroid(opacity(game, scene)) - still
    assert drift > 15
    assert abs(rise) < 3


@both_shapes
def test_a_wall_hides_it_and_a_crate_inside_is_veiled(game, scene, blast):
    show(scene, blast.replace(burn=0), 2.5)
    veils = []
    for depth in (3.5, *np.linspace(1.6, -1.2, 15)):
        game.boxes.clear()
        game.box((0, 0, depth - 0.05), (0.5, 0.5, 0.1), (0, 1, 0))
        _, green, blue = game.frame(scene)[57:63, 77:83].mean(axis=(0, 1))
        veils.append(1 - (green - blue) / 255)
    assert veils[0] == 0
    assert any(0.1 < veil < 0.9 for veil in veils)
    assert veils[-1] > 0.9


@both_shapes
def test_from_inside_it_fills_the_view_without_rings(game, scene, blast):
    show(scene, blast, 1.8)
    game.look((0.1, 0, 0.5))
    assert opacity(game, scene).min() > 0.6
    assert np.abs(np.diff(game.frame(scene)[::2, ::2], 2, axis=1)).mean() < 1.5


@both_shapes
def test_flying_into_it_never_pops(game, scene, blast):
    show(scene, blast.replace(burn=0), 3.0)
    game.sky = WHITE
    means = []
    for distance in np.arange(3, -0.5, -0.1):
        game.look((0, 0, distance), (0, 0, -9))
        means.append(game.frame(scene).mean())
    assert np.abs(np.diff(means, 2)).max() < 12
    assert means[0] > means[-1] + 10


def test_from_above_the_cap_is_round(game, scene):
    show(scene, MUSHROOM, 2.5)
    game.look((0, 9, 0), up=(0, 0, -1))
    hidden = opacity(game, scene) > 0.5
    assert hidden[60, 80]
    assert hidden.any(axis=0).sum() == pytest.approx(hidden.any(axis=1).sum(), rel=0.2)


@pytest.mark.parametrize("blast", [MUSHROOM, SHELL], ids=["mushroom", "shell"])
def test_half_off_screen_it_is_the_same_half(game, scene, blast):
    show(scene, blast, 2.0, (0, -1, 0))
    scene.wind = (0.7, 0, 0.4)
    whole = game.frame(scene)
    game.projection = Mat4.from_translation(Vec3(1, 0, 0)) @ game.projection
    assert np.abs(game.frame(scene)[:, 80:150] - whole[:, :70]).mean() < 0.2
    assert whole[:, :70].sum() > 2000


@both_shapes
def test_an_orthographic_camera_sees_it_the_same_at_any_distance(game, scene, blast):
    from_afar(game)
    frames = []
    for depth in (0, -30):
        show(scene, blast, 1.5, (0, 0, depth))
        frames.append(game.frame(scene))
    assert fiery(frames[0]).sum() > 50
    assert np.abs(frames[0] - frames[1]).mean() < 0.3


def test_overlapping_blasts_swap_places_without_a_pop_or_a_hole(game, scene):
    game.look((0, 0, 5))
    show(scene, BURST.replace(burn=0), 2.0, (-0.4, 0, 0))
    alone = opacity(game, scene)
    fire = scene.spawn(BURST, seed=2)
    fire.age = 0.9
    amounts = []
    for depth in np.linspace(-2, 2, 41):
        fire.position = (0.4, 0, depth)
        amounts.append(game.frame(scene)[45:75, 65:85, 0].mean())
    assert amounts[-1] > amounts[0] + 100
    assert np.abs(np.diff(amounts)).max() < 0.25 * np.ptp(amounts)
    assert (opacity(game, scene) > alone - 0.05).all()


@pytest.mark.parametrize("age", [0.6, 2.0, 4.0])
def test_it_does_not_shimmer(game, scene, age):
    """Smooth motion is nearly linear over three close frames; sampling noise is not."""
    game.sky = WHITE
    frames = []
    for step in range(3):
        game.look((0.002 * step, 1, 4), (0.002 * step, 1, 0))
        show(scene, MUSHROOM, age + 0.002 * step)
        frames.append(game.frame(scene))
    assert np.percentile(np.abs(np.diff(frames, 2, axis=0)), 99.9) < 16


def test_a_barrage_starts_dimmer(game, scene):
    show(scene, BURST, 0)
    scene.update(0.05)
    first = game.frame(scene).sum()
    scene.clear()
    scene.spawn(BURST, seed=1)
    scene.update(0.05)
    assert game.frame(scene).sum() < 0.8 * first


@pytest.mark.parametrize("age", [0.5, 2.0, 4.0])
def test_the_default_quality_is_close_to_ultra(scene, gl, age):
    game = Game(720, 720)
    game.look((0, 0, 3.6))
    game.sky = (0.6, 0.7, 0.9, 1)
    show(scene, BURST, age)
    high = game.frame(scene)
    scene.quality = "ultra"
    ultra = game.frame(scene)
    _, similarity = structural_similarity(high, ultra, channel_axis=2, data_range=255, full=True)
    assert similarity[np.abs(ultra - game.frame()).max(axis=2) > 8].mean() > 0.97


def fractions(high):
    return st.sampled_from([0, high / 2, high])


@settings(max_examples=30)
@given(
    blast=st.builds(
        BURST.replace,
        shape=st.sampled_from(["mushroom", "shell"]),
        rise=fractions(6),
        roll=fractions(1),
        **dict.fromkeys(["stem", "skirt", "jets", "turbulence"], fractions(2)),
        burn=st.just(0),
    ),
    age=st.sampled_from([0.05, 0.5, 2.0, 3.5, 4.4]),
)
def test_it_stays_within_its_profile(window, blast, age):
    game, scene, profile = Game(96, 96), fx.Scene(), blast.profile()
    half = 1.25 * profile.radius
    game.projection = Mat4.orthogonal_projection(-half, half, -half, half, -20, 20)
    game.sky = WHITE
    show(scene, blast, age, (0, -profile.lift, 0))
    rows, columns = np.nonzero(game.change(scene) > 8)
    assert len(rows)
    assert np.hypot(rows - 47.5, columns - 47.5).max() < 48 / 1.25 + 2
    scene.delete()
