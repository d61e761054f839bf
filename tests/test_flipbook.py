"""Exported frames: framing, transparency, loops, sheets, and the `render` command."""

import subprocess
import sys

import numpy as np
import pyglet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

import pyrofx_scene as fx
from pyrofx_scene.cli import main
from pyrofx_scene.flipbook.alpha import straight

pytestmark = pytest.mark.usefixtures("gl")
BALL = fx.Fireball()


def over(frames, grey):
    frames = np.asarray(frames, float)
    alpha = frames[..., 3:] / 255
    return frames[..., :3] * alpha + grey * (1 - alpha)


def occupied(frames):
    """The share of the width and of the height that anything clearly visible spans."""
    seen = (np.asarray(frames)[..., 3] > 24).any(axis=0)
    return [(np.ptp(np.flatnonzero(seen.any(axis))) + 1) / seen.shape[1 - axis] for axis in (0, 1)]


@pytest.fixture
def ball_file(tmp_path):
    fx.save_preset(BALL, tmp_path / "ball.toml")
    return str(tmp_path / "ball.toml")


@pytest.mark.parametrize(
    ("effect", "size"),
    [
        (BALL, (64, 64)),
        (BALL, (128, 64)),
        (BALL, (64, 128)),
        (fx.Fireball(radius=0.002), (64, 64)),
        (fx.Fireball(radius=900, rise=6), (64, 64)),
        (fx.Effect([fx.Layer(BALL, offset=(30, -12, 0))]), (64, 64)),
        (fx.Effect([fx.Layer(BALL, offset=(0, 0, 6))]), (64, 64)),
        (fx.Effect([BALL, fx.Layer(BALL, offset=(0, 0, 20))]), (64, 64)),
        (fx.Effect([fx.Fireball(radius=0.1), fx.Light(radius=500)]), (64, 64)),
        (fx.Effect([BALL, fx.Layer(BALL, delay=1, offset=(5, 0, 0))]), (64, 64)),
        (fx.Effect([fx.Layer(fx.Fireball(duration=0.5), delay=2)], speed=3), (64, 64)),
    ],
)
def test_the_whole_effect_is_framed_tightly(effect, size):
    frames = np.array(fx.render_frames(effect, size, 16))
    assert frames.shape == (16, size[1], size[0], 4)
    assert frames.dtype == np.uint8
    assert max(occupied(frames)) > 0.75
    alpha = frames[..., 3]
    assert not alpha[:, [0, -1]].any()
    assert not alpha[:, :, [0, -1]].any()
    # The edges fade whatever they cut, so see from further off that there was nothing to cut.
    assert max(occupied(fx.render_frames(effect, size, 16, zoom=0.5))) <= 0.54


def test_frames_cover_the_life_and_depend_only_on_the_seed():
    frames = fx.render_frames(BALL, 32, 6, seed=5)
    assert frames.ages == pytest.approx([0.15, 0.45, 0.75, 1.05, 1.35, 1.65])
    assert frames.fps == pytest.approx(6 / BALL.duration)
    assert not frames.loops
    assert np.array_equal(frames[::-1][::-1], list(fx.render_frames(BALL, 32, 6, seed=5)))
    assert not np.array_equal(frames[1], fx.render_frames(BALL, 32, 6, seed=6)[1])
    assert len(fx.render_frames(BALL)) == 54
    assert fx.render_frames(BALL, 32, fps=10, start=0.5, duration=0.3).ages == pytest.approx([0.5, 0.6, 0.7])


def test_a_still_shows_fire():
    (still,) = fx.render_frames(BALL, 64, 1)
    red, _, blue = np.moveaxis(over(still, 0), 2, 0)
    assert (red - blue > 80).mean() > 0.15


def test_the_anchor_is_where_the_origin_is():
    marker = fx.Fireball(radius=0.3, rise=0)
    frames = fx.render_frames(fx.Effect([marker, fx.Layer(BALL, offset=(4, 2, 0), delay=2)]), 128, 8)
    rows, columns = np.nonzero(frames[0][..., 3] > 128)
    assert frames.anchor == pytest.approx((columns.mean(), 128 - rows.mean()), abs=3)


def test_sparks_bounce_only_if_the_effect_stands_on_the_ground():
    def share_below_origin(effect, **options):
        frames = fx.render_frames(effect, 64, 8, **options)
        rows = np.array(frames)[::, ::-1, :, 3].sum(axis=(0, 2))
        return rows[: max(int(frames.anchor[1]) - 8, 0)].sum() / rows.sum()

    burst = fx.Sparks(cone=180, gravity=0, count=600)
    assert share_below_origin(burst) > 0.15
    assert share_below_origin(burst, ground=True) < 0.03
    assert share_below_origin(fx.Sparks(cone=15, gravity=9, drag=0, speed=5)) < 0.03


@pytest.mark.parametrize("effect", [fx.Effect([BALL, fx.Sparks(), fx.Light(flash=1)]), "blue_flame"])
def test_a_transparent_frame_matches_drawing_on_the_background(effect):
    clear = np.array(fx.render_frames(effect, 64, 6))
    assert ((clear[..., 3] > 8) & (clear[..., 3] < 128) & (clear[..., :3].max(axis=3) > 200)).any(), "no glow"
    for grey in (0, 128, 255):
        direct = np.array(fx.render_frames(effect, 64, 6, background=f"#{grey:02x}{grey:02x}{grey:02x}"))
        assert (direct[..., 3] == 255).all()
        difference = np.abs(over(clear, grey) - direct[..., :3])
        assert difference.mean() < 0.3
        assert np.percentile(difference, 99.9) <= 4


@given(arrays(np.uint8, (3, 4, 4), elements=st.integers(0, 255)))
def test_straight_alpha_loses_no_light(premultiplied):
    sprite = straight(premultiplied.astype(np.float32))
    assert np.abs(over(sprite, 0) - premultiplied[..., :3]).max() <= 0.51
    assert np.array_equal(sprite[..., 3], premultiplied.max(axis=2))


def test_clear_pixels_take_their_neighbours_colour():
    picture = np.zeros((3, 3, 4), np.float32)
    picture[1, 1] = (100, 50, 0, 100)
    assert straight(picture)[0, 0].tolist() == pytest.approx([255, 127.5, 0, 0], abs=0.5)


def test_a_flame_loops_without_a_seam():
    def steps(**options):
        frames = over(fx.render_frames("torch", 64, 24, duration=0.5, **options), 0)
        return np.abs(frames - np.roll(frames, 1, axis=0)).mean(axis=(1, 2, 3)), frames.mean(axis=(1, 2, 3))

    (seam, *others), brightness = steps()
    assert seam <= 1.25 * max(others)
    assert brightness.min() > 0.6 * brightness.max()
    (seam, *others), _ = steps(loop=False, start=3)
    assert seam > 1.5 * np.median(others)


def test_a_setting_has_a_floor_that_the_effect_lights():
    effect = fx.Effect([fx.Layer(BALL, offset=(0, 1, 0)), fx.Layer(fx.Light(), offset=(0, 1, 0))])
    lit, late = fx.render_frames(effect, 64, 2, start=0.1, duration=3, background="night")
    assert (lit[..., 3] == 255).all()
    assert lit[-3:, :, 0].mean() > late[-3:, :, 0].mean() + 10


def test_a_sheet_plays_in_order_in_pyglet(tmp_path):
    frames = fx.export(BALL, tmp_path / "sheet.png", (32, 16), sheet=(3, 2))
    with (tmp_path / "sheet.png").open("rb") as file:
        grid = pyglet.image.ImageGrid(pyglet.image.load("sheet.png", file), rows=2, columns=3)
    animation = pyglet.image.Animation.from_image_sequence(grid, 1 / frames.fps, frames.loops)
    assert animation.get_duration() == pytest.approx(1.5)  # pyglet holds the last frame, which has no duration
    for shown, frame in zip(animation.frames, frames, strict=True):
        assert shown.image.get_image_data().get_bytes("RGBA", -4 * 32) == frame.tobytes()


def test_a_shader_file_is_rendered_at_its_times(tmp_path):
    shader = tmp_path / "clock.frag"
    shader.write_text("void mainImage(out vec4 color, vec2 pixel) { color = vec4(iTime, 0, 0, 0); }")
    frames = fx.render_frames(shader, 4, 5, start=0, duration=1, loop=False)
    assert [frame[0, 0].tolist() for frame in frames] == [[51 * index, 0, 0, 255] for index in range(5)]


def test_an_effect_that_shows_nothing_writes_nothing(tmp_path):
    with pytest.raises(fx.PyrofxError, match="shows nothing"):
        fx.export(fx.Light(), tmp_path / "a.png", 16)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "files", "size", "count"),
    [
        ("a.png", 1, (32, 16), 1),
        ("a.png --frames 3", 3, (32, 16), 1),
        ("a.png --fps 2", 4, (32, 16), 1),
        ("a.png --sheet 3x2 --seed 4 --top-down", 1, (96, 32), 1),
        ("a.gif --frames 5 --duration 0.05 --start 0.1", 1, (32, 16), 5),
        ("a.webp --fps 5 --background day", 1, (32, 16), 9),
    ],
)
def test_the_command_writes_each_kind(tmp_path, ball_file, monkeypatch, arguments, files, size, count):
    monkeypatch.chdir(tmp_path)
    assert main(["render", ball_file, "--size", "32x16", "--out", *arguments.split()]) == 0
    written = sorted(tmp_path.glob("a*"))
    with Image.open(written[0]) as image:
        assert (len(written), image.size, image.n_frames) == (files, size, count)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("explosoin --out a.png", "did you mean 'explosion'"),
        ("none.toml --out a.png", "none.toml"),
        ("none.frag --out a.png", "none.frag"),
        ("torch --out a.mp4", ".png, .gif, .webp"),
        ("torch --out nowhere/a.png", "cannot write"),
        ("torch --out a.png --size 0x9", "size"),
        ("torch --out a.png --size 99999", "size"),
        ("torch --out a.png --frames 0", "frames"),
        ("torch --out a.png --frames 99999999", "frames"),
        ("torch --out a.png --sheet 8", "drawing began"),
        ("torch --out a.png --sheet 8x", "sheet"),
        ("torch --out a.png --sheet 2x2 --frames 5", "do not fit"),
        ("torch --out a.png --sheet 99x99", "limit"),
        ("torch --out a.png --top-down", "needs a sheet"),
        ("torch --out a.gif --fps nan", "fps"),
        ("torch --out a.gif --fps 60", "fps"),
        ("torch --out a.gif --duration 3600", "duration"),
        ("torch --out a.png --background nihgt", "background"),
        ("explosion --out a.png --start 500", "ends at"),
        ("torch --out a.png --import no_such_module", "no_such_module"),
        ("torch --out a.png --import ../x", "module's name"),
    ],
)
def test_refusals_come_before_any_drawing(tmp_path, monkeypatch, capsys, arguments, cause):
    def draw(*_):
        raise fx.PyrofxError("drawing began")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(fx.Scene, "draw", draw)
    assert main(["render", *arguments.split()]) == 1
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_command_needs_no_display_and_finds_a_users_component(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text("import pyrofx_scene as fx\nclass Mine(fx.Fireball): pass\n")
    (tmp_path / "mine.toml").write_text('version = 1\n[[layers]]\ntype = "Mine"\n')
    for name in ("DISPLAY", "PYGLET_HEADLESS"):
        monkeypatch.delenv(name, raising=False)
    command = [sys.executable, "-P", "-m", "pyrofx_scene", "render", "mine.toml", "--import", "mine", "-o", "a.png"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "a.png: a still of 256x256" in done.stdout, done.stderr
    with Image.open(tmp_path / "a.png") as image:
        assert max(occupied([image])) > 0.75
