"""Every demo, recorded with no display."""

import re

import numpy as np
import pytest
from command import SMALL, fire, load, pyrofx
from PIL import Image, ImageSequence
from xvfb import ROOT

from pyrofx_scene.cli.demo import DEFAULT, descriptions

OPTIONS = {"minimal": (), "flame-wall": SMALL[:2], "raymarch": SMALL[:2]}


def fire_in_the_middle(picture):
    """The share of it that burns, away from captions and scores."""
    height, width, _ = picture.shape
    return fire(picture[height // 5 : -height // 6, width // 4 : -width // 4]).mean()


@pytest.mark.parametrize("name", sorted(descriptions().keys() - {DEFAULT}))
def test_the_still_shows_effects_in_action(tmp_path, name):
    file = tmp_path / "still.png"
    done = pyrofx("demo", name, "--headless", "--out", file, *OPTIONS.get(name, SMALL))
    assert (done.returncode, done.stdout) == (0, f"{file}\n"), done.stderr
    assert fire_in_the_middle(load(file)) > 0.003


def test_with_no_display_it_records_to_a_new_file_and_names_it(tmp_path):
    mine = tmp_path / "pyrofx-yard.png"
    mine.write_text("mine")
    done = pyrofx("demo", *SMALL, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "pyrofx-yard-2.png\n"), done.stderr
    assert "no display" in done.stderr
    assert mine.read_text() == "mine"
    picture = load(tmp_path / "pyrofx-yard-2.png")
    assert picture.shape == (180, 320, 3)
    assert fire_in_the_middle(picture) > 0.003


def test_an_animation_runs_on_its_own_clock(tmp_path):
    """The yard's first blast is at 1.1 s, however long each frame takes to draw."""
    file = tmp_path / "yard.webp"
    assert pyrofx("demo", "--out", file, "--frames", 4, "--fps", 2, *SMALL).returncode == 0
    with Image.open(file) as animation:
        frames = [load_frame(frame) for frame in ImageSequence.Iterator(animation)]
    # WebP merges frames that are alike.
    assert [(duration, fire_in_the_middle(picture) > 0) for duration, picture in frames] == [(1500, False), (500, True)]


def load_frame(frame):
    picture = np.asarray(frame.convert("RGB")).astype(int)
    return frame.info["duration"], picture


@pytest.mark.parametrize(("out", "cause"), [("still.bmp", ".png"), ("missing/still.png", "missing")])
def test_a_file_that_cannot_be_written_is_one_message(tmp_path, out, cause):
    done = pyrofx("demo", "minimal", "--out", out, cwd=tmp_path)
    assert done.returncode == 1
    (message,) = done.stderr.splitlines()
    assert cause in message
    assert not list(tmp_path.iterdir())


def test_minimal_is_short_and_stands_alone():
    source = (ROOT / "demos" / "minimal.py").read_text()
    assert len(source.splitlines()) < 40
    assert "pyrofx_scene.demos" not in source


def test_demos_use_only_the_public_api():
    modules = {
        module
        for file in (ROOT / "demos").rglob("*.py")
        for module in re.findall(r"^\s*(?:from|import) pyrofx_scene\.(\w+)", file.read_text(), re.MULTILINE)
    }
    assert modules == {"demos"}
