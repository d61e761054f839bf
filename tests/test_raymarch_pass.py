"""What a `RaymarchPass` draws."""

import math

import numpy as np
import pytest

import pyrofx_scene as fx

WEEK = 7 * 24 * 3600


@pytest.fixture(scope="module", params=["mushroom", "shell"])
def show(window, request):
    show = fx.RaymarchPass(shape=request.param)
    yield show
    show.delete()


def picture(show, time, size=(192, 108)):
    canvas = fx.Canvas(*size)
    canvas.clear((1, 0, 1, 0))
    with canvas:
        show.draw(time)
    pixels = canvas.read().astype(int)
    assert (pixels[..., 3] == 255).all()
    return pixels[..., :3]


def test_an_unknown_shape_is_refused_by_name():
    with pytest.raises(ValueError, match="mushroom"):
        fx.RaymarchPass(shape="mushrom")


def test_it_starts_with_a_flash(gl, show):
    assert picture(show, 0.01).min() > 200
    assert picture(show, 1.5).mean() < 130


def test_fire_burns_in_the_middle_and_lights_the_ground(gl, show):
    frame = picture(show, 1.2)
    red, _, blue = frame.transpose(2, 0, 1)
    assert red[45:75, 80:112].max() > 240
    assert red[:20].mean() < 130
    near, far = (red - blue)[95:, 86:106].mean(), (red - blue)[55:60, :20].mean()
    assert near > far + 10


def test_embers_fly_above_the_fire(gl, show):
    red = picture(show, 1.5 if show.shape == "shell" else 0.6, (384, 216))[:80, :, 0]
    assert (red > np.median(red, axis=1, keepdims=True) + 50).sum() > 3


def test_nothing_is_left_when_it_loops(gl, show):
    def unevenness(time):
        return np.ptp(picture(show, time)[:30], axis=1).max()

    assert unevenness(3.8) > 20
    assert unevenness(4.99) < 8


def test_each_loop_has_another_cloud(gl, show):
    # After this many loops the camera is very nearly where it was.
    later = 5 * min(range(1, 2000), key=lambda loops: abs(math.remainder(5 * loops, 40 * math.pi)))
    change = np.abs(picture(show, 2) - picture(show, 2 + later)).max(axis=2)
    assert change[30:80, 70:120].mean() > 5 * change[:, :20].mean()


def test_it_is_as_smooth_after_a_week(gl, show):
    def changes(start):
        frames = [picture(show, start + 2 + step / 120) for step in range(5)]
        return np.abs(np.diff(frames, axis=0)).mean(axis=(1, 2, 3))

    early, late = changes(0), changes(WEEK)
    assert late.max() < 1.3 * late.min()
    assert late.mean() == pytest.approx(early.mean(), rel=0.5)


def test_a_size_does_not_depend_on_the_sizes_drawn_before(gl, show):
    show.delete()
    small = picture(show, 2, (101, 57))
    picture(show, 2, (320, 200))
    assert np.abs(picture(show, 2, (101, 57)) - small).max() <= 2
    assert picture(show, -3, (1, 1)).any()


def test_it_fills_only_the_viewport(gl, show):
    canvas = fx.Canvas(96, 54)
    canvas.clear((1, 0, 1, 1))
    with canvas:
        gl.glViewport(48, 0, 48, 54)
        show.draw(1.5)
    left, right = np.hsplit(canvas.read()[..., :3], 2)
    assert (left == (255, 0, 255)).all()
    assert np.abs(right - picture(show, 1.5, (48, 54))).max() <= 2


def test_the_shockwave_spreads_over_the_ground(gl):
    show = fx.RaymarchPass("shell")
    widths = [np.ptp(np.nonzero(picture(show, time)[..., 2] > 180)[1]) for time in (1.0, 1.5, 2.0)]
    assert widths[0] + 15 < widths[1] < widths[2] - 15
