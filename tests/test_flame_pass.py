"""Full-screen fire."""

import numpy as np
import pytest
from skimage.measure import label

import pyrofx_scene as fx

WEEK = 7 * 24 * 3600


@pytest.fixture(scope="module")
def passes():
    """One pass serves every test, so that its shaders are compiled once."""
    return fx.FlamePass(), vars(fx.FlamePass())


@pytest.fixture
def picture(gl, passes):
    fire, defaults = passes

    def draw(time=3.0, size=(160, 90), background=(0, 0, 0, 0), **settings):
        for name, value in (defaults | settings).items():
            setattr(fire, name, value)
        with fx.Canvas(*size) as canvas:
            canvas.clear(background)
            fire.draw(time)
        return canvas.read().astype(int)

    return draw


def burning(picture, **settings):
    """The share of some moments in which each pixel shows fire."""
    return np.mean([picture(time, sparks=0, **settings)[..., 0] > 150 for time in range(6)], axis=0)


def test_a_wall_spans_the_width_and_thins_toward_the_top(picture):
    fire = burning(picture)
    assert fire[-5:].mean(axis=0).min() > 0.8
    assert 0.1 < fire[40:50].mean() < 0.8
    assert fire[:5].mean() < 0.03
    red, green, blue, alpha = picture()[50:].mean(axis=(0, 1))
    assert red > green > blue
    assert alpha == 255


def test_a_single_flame_stands_in_the_middle_and_narrows(picture):
    fire = burning(picture, shape="flame")
    assert not fire[:, :40].any()
    assert not fire[:, -40:].any()
    assert fire[70].sum() == pytest.approx(0.4 * 90, rel=0.35)
    assert 0 < fire[25].sum() < 0.5 * fire[70].sum()


@pytest.mark.parametrize("shape", ["wall", "flame"])
def test_resolution_and_aspect_do_not_change_the_look(picture, shape):
    plain = picture(shape=shape, size=(240, 180))
    fine = picture(shape=shape, size=(480, 360)).reshape(180, 2, 240, 2, 4).mean(axis=(1, 3))
    assert np.abs(fine - plain).mean() < 2
    assert np.abs(picture(shape=shape, size=(400, 180))[:, 80:-80] - plain).max() <= 6


def test_bend_carries_the_top_sideways_and_leaves_the_base(picture):
    def middle(bend, rows):
        return np.average(np.arange(160), weights=burning(picture, shape="flame", bend=bend)[rows].sum(axis=0))

    assert middle(0.6, slice(0, 40)) - middle(-0.6, slice(0, 40)) > 35
    assert abs(middle(0.6, slice(80, 90)) - middle(-0.6, slice(80, 90))) < 6


def test_the_fire_rises(picture):
    before, after = (picture(time, sparks=0, smoke=0)[..., 0] for time in (3, 3.05))
    shifts = range(-10, 11)
    assert min(shifts, key=lambda up: np.abs(np.roll(before, -up, axis=0) - after)[15:75].mean()) >= 2


def test_over_a_picture_it_leaves_the_rest_alone(picture):
    blue = (0, 0, 1, 1)
    drawn = picture(shape="flame", opaque=False, background=blue)
    assert (drawn[:, :10] == (0, 0, 255, 255)).all()
    assert drawn[70, 80, 0] > 200
    assert (picture(height=0, opaque=False, background=blue) == (0, 0, 255, 255)).all()
    clear = picture(opaque=False)
    assert (clear[..., :3].max(axis=2) <= clear[..., 3]).all()


def test_smoke_hides_the_picture_above_the_fire(picture):
    def sky(smoke):
        return picture(height=0.4, smoke=smoke, opaque=False, background=(1, 1, 1, 1))[20:40, :, 2].mean()

    assert sky(1) < sky(0) - 40


def test_the_gradient_colours_it(picture):
    red, _, blue, _ = picture(gradient=["#80c0ff", "#0020ff"])[60:].mean(axis=(0, 1))
    assert blue > red + 40


@pytest.mark.parametrize("size", [(640, 360), (1280, 720)])
def test_sparks_keep_within_the_cells_that_the_grid_shows(picture, size):
    bare = picture(size=size, sparks=0)
    lines = np.abs(picture(size=size, sparks=0, grid=True) - bare).max(axis=2)
    glints = np.abs(picture(size=size, sparks=1) - bare).max(axis=2)
    assert label(lines < 20, connectivity=1).max() > 150
    assert label(glints > 30).max() > 150
    assert np.abs(picture(size=size, sparks=0.2) - bare).max(axis=2).sum() < 0.4 * glints.sum()


def test_no_spark_is_clipped_by_its_cell(gl):
    one_to_a_cell = fx.ShaderPass("""#include "flame/sparks.glsl"
        void mainImage(out vec4 color, vec2 pixel) {
            color = vec4(spark(pixel / 32.0, iMouse.x, 0.0, iTime, 1.0, 0u).x > 0.002);
        }""")
    for pixel in (0.005, 0.05, 0.2):
        one_to_a_cell.mouse = (pixel, 0)
        with fx.Canvas(512, 512) as canvas:
            one_to_a_cell.draw(0.3)
        cells = canvas.read()[..., 0].reshape(16, 32, 16, 32) > 0
        assert cells.any(axis=(1, 3)).all()
        # A round spark may touch a side of its cell. A clipped one would leave a long chord there.
        assert cells[:, (0, -1)].sum(axis=3).max() <= 6
        assert cells[..., (0, -1)].sum(axis=1).max() <= 6


@pytest.mark.parametrize("moment", [256 / 2.9, 256 / 3.7, 1 / 0.11, 256, WEEK, 52 * WEEK])
def test_it_moves_evenly_where_things_wrap_and_after_a_week(picture, moment):
    frames = [picture(moment + step / 240, size=(320, 180), sparks=1)[..., :3] for step in range(-3, 4)]
    changes = np.abs(np.diff(frames, axis=0)).max(axis=3)
    assert changes.mean(axis=(1, 2)).min() > max(0.8 * changes.mean(axis=(1, 2)).max(), 0.3)
    sparks = (changes[:, :60] > 25).sum(axis=(1, 2))
    assert sparks.max() < 2 * np.median(sparks) + 10


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [("shape", "wal", "did you mean 'wall'"), ("bend", float("nan"), "bend"), ("bnd", 1, "did you mean 'bend'")],
)
def test_a_bad_setting_is_refused_and_changes_nothing(name, value, message):
    fire = fx.FlamePass()
    with pytest.raises(fx.PyrofxError, match=message):
        setattr(fire, name, value)
    assert vars(fire) == vars(fx.FlamePass())
    with pytest.raises(fx.PyrofxError, match=message):
        fx.FlamePass(**{name: value})
