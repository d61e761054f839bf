"""Frames reach every kind of file in order, and no failure damages a file."""

import weakref

import numpy as np
import pytest
from PIL import Image, ImageSequence

from pyrofx_scene.errors import ArgumentError, PyrofxError
from pyrofx_scene.picture_files import pair, write_pictures

SIZE = (24, 16)


def numbered(count):
    """Frame n is a bar at column 4n, on a clear ground."""
    for index in range(count):
        frame = np.zeros((16, 24, 4), np.uint8)
        frame[:, 4 * index : 4 * index + 4] = (250, 120, 20, 200)
        yield frame


def number_of(image):
    pixels = np.asarray(image.convert("RGBA")).astype(int)
    (lit,) = np.flatnonzero((pixels[..., 0] * pixels[..., 3])[8, 2::4] > 100 * 255)
    return lit


def never():
    raise AssertionError("a frame was asked for")
    yield


@pytest.mark.parametrize("suffix", [".gif", ".webp", ".GIF"])
def test_an_animation_holds_every_frame_in_order_and_keeps_time(tmp_path, suffix):
    (file,) = write_pictures(numbered(6), tmp_path / f"a{suffix}", count=6, size=SIZE, fps=30)
    with Image.open(file) as animation:
        seen = [(number_of(frame), frame.info["duration"]) for frame in ImageSequence.Iterator(animation)]
        assert animation.info["loop"] == 0
    assert [number for number, _ in seen] == list(range(6))
    assert sum(duration for _, duration in seen) == 200


def test_webp_keeps_alpha_and_gif_lays_it_over_black(tmp_path):
    for suffix, expected in ((".webp", 200), (".gif", 255)):
        (file,) = write_pictures(numbered(2), tmp_path / f"a{suffix}", count=2, size=SIZE)
        with Image.open(file) as image:
            red, _, _, alpha = image.convert("RGBA").getpixel((1, 8))
        assert alpha == expected
        assert red * alpha / 255 == pytest.approx(250 * 200 / 255, abs=12)


@pytest.mark.parametrize(
    ("name", "count", "last"),
    [("a.png", 1, "a.png"), ("a.png", 3, "a_0002.png"), ("a-##-b.png", 3, "a-02-b.png"), ("%03d.png", 1, "000.png")],
)
def test_png_names(tmp_path, name, count, last):
    files = write_pictures(numbered(count), tmp_path / name, count=count, size=SIZE)
    assert files == sorted(tmp_path.iterdir())
    assert files[-1].name == last
    for file, frame in zip(files, numbered(count), strict=True):
        with Image.open(file) as image:
            assert np.array_equal(image, frame)


@pytest.mark.parametrize("suffix", [".png", ".webp"])
@pytest.mark.parametrize(("top_down", "rows"), [(False, (1, 0)), (True, (0, 1))])
def test_a_sheet_is_lossless_and_leaves_spare_cells_clear(tmp_path, suffix, top_down, rows):
    (file,) = write_pictures(numbered(5), tmp_path / f"a{suffix}", count=5, size=SIZE, sheet=(3, 2), top_down=top_down)
    with Image.open(file) as image:
        cells = np.asarray(image).reshape(2, 16, 3, 24, 4).swapaxes(1, 2)[list(rows)].reshape(6, 16, 24, 4)
    assert np.array_equal(cells[:5], list(numbered(5)))
    assert not cells[5].any()


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.webp"])
def test_frames_are_streamed(tmp_path, name):
    given, most_alive = [], 0

    def frames():
        nonlocal most_alive
        for _ in range(5):
            for frame in numbered(6):
                given.append(weakref.ref(frame))
                most_alive = max(most_alive, sum(each() is not None for each in given))
                yield frame

    write_pictures(frames(), tmp_path / name, count=30, size=SIZE)
    assert len(given) == 30
    assert most_alive <= 5


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.webp"])
def test_an_interruption_leaves_the_old_files_and_nothing_else(tmp_path, name):
    def interrupted():
        yield from numbered(2)
        raise KeyboardInterrupt

    files = write_pictures(reversed(list(numbered(3))), tmp_path / name, count=3, size=SIZE)
    before = {file: file.read_bytes() for file in files}
    with pytest.raises(KeyboardInterrupt):
        write_pictures(interrupted(), tmp_path / name, count=3, size=SIZE)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.jpg", {}, r"end in \.png"),
        ("missing/a.gif", {}, "cannot write"),
        ("taken.gif", {}, "folder"),
        ("taken.png", {}, "taken_0001.png.*folder"),
        ("a.gif", {"fps": 60}, "fps"),
        ("a.gif", {"sheet": (2, 2)}, "transparency"),
        ("a.png", {"sheet": (1, 2)}, "do not fit"),
        ("a.png", {"sheet": (1000, 1)}, "24000x16"),
    ],
)
def test_refusals_come_before_the_first_frame(tmp_path, name, options, cause):
    (tmp_path / "taken.gif").mkdir()
    (tmp_path / "taken_0001.png").mkdir()
    with pytest.raises(ArgumentError, match=cause):
        write_pictures(never(), tmp_path / name, count=3, size=SIZE, **options)
    assert len(list(tmp_path.iterdir())) == 2


def test_a_render_that_takes_a_second_shows_progress(tmp_path, capsys, monkeypatch):
    seconds = iter(range(1000))
    monkeypatch.setattr("tqdm.std.time", lambda: next(seconds))
    write_pictures(numbered(3), tmp_path / "a.gif", count=3, size=SIZE)
    assert capsys.readouterr().err == ""
    write_pictures(numbered(3), tmp_path / "a.gif", count=3, size=SIZE, progress=True)
    assert "3/3" in capsys.readouterr().err


def test_pairs_as_people_type_them():
    for typed in ("8x4", " 8 X 4 ", "8\u00d74", "8,4", (8, 4), [8.0, 4], np.array([8, 4])):
        assert pair("size", typed, 100) == (8, 4)
    assert pair("size", "8", 100) == pair("size", 8, 100) == (8, 8)
    for typed in ("", "8x", "8x4x2", "-8x4", "0x4", "8x101", "8.5x4", (8,), None, True, "9" * 5000):
        with pytest.raises(PyrofxError, match="size"):
            pair("size", typed, 100)
