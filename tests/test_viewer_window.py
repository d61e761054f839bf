"""`pyrofx view` in a real window, with real input."""

import json
from pathlib import Path

import numpy as np
import pytest
from xvfb import xvfb  # noqa: F401

import pyrofx_scene as fx

DRIVER = Path(__file__).with_name("viewer_driver.py")
RED, BLUE = 0, 2


class View:
    """A running viewer. Widgets are named as viewer_driver.py names them."""

    def __init__(self, server, folder, subject, size="920x720"):
        self._file = folder / "state.json"
        self.app = server.start(DRIVER, self._file, subject, "--size", size, "--quality", "low", cwd=folder)
        self.until(lambda state: state["frame"] > 2)
        self.key("space")
        self.until(lambda state: not state["playing"])

    def __getitem__(self, name):
        return self.until(bool)[name]

    def until(self, condition):
        def met():
            state = json.loads(self._file.read_text()) if self._file.exists() else None
            return state if state and not state["pending"] and condition(state) else None

        return self.app.until(met)

    def place(self, widget, across=0.5):
        left, top, right, bottom = self.until(lambda state: widget in state["boxes"])["boxes"][widget]
        return round(left + across * (right - left)), round((top + bottom) / 2)

    def _settled(self, action, *arguments):
        """Act, and wait until a frame that began afterwards has found no input left."""
        marks = self["marks"]
        action(*arguments)
        self.app.key("F12")
        frame = self.until(lambda state: state["marks"] > marks)["frame"]
        self.until(lambda state: state["frame"] > frame + 1)

    def click(self, widget, across=0.5, button=1):
        self._settled(self.app.move, *self.place(widget, across))
        self._settled(self.app.click, *self.place(widget, across), button)

    def key(self, *names):
        self._settled(self.app.key, *names)

    def enter(self, widget, text):
        self.click(widget)
        self.key("ctrl+a")
        self.key(*({".": "period"}.get(letter, letter) for letter in text))
        self.key("Return")

    def picture_until(self, condition):
        left, top, right, bottom = map(round, self["boxes"]["picture"])
        return self.app.wait_for(lambda shot: condition(shot[top:bottom, left:right]))[top:bottom, left:right]


def fire(picture, channel):
    """How many pixels glow in that colour."""
    return ((picture[..., channel] > 200) & (picture[..., 2 - channel] < 110)).sum()


@pytest.fixture
def file(tmp_path):
    left = fx.Layer(fx.Fireball(), offset=(-1.5, 0, 0))
    right = fx.Layer(fx.Fireball(gradient=["#0020ff"]), offset=(1.5, 0, 0))
    fx.save_preset(fx.Effect([left, right]), tmp_path / "pair.toml")
    return tmp_path / "pair.toml"


def test_watching(xvfb, tmp_path, file):  # noqa: F811
    view = View(xvfb, tmp_path, file)
    view.click("age", 0.9 if view["age"] < 0.9 else 0.5)  # a click on the slider's handle would not move it
    view.click("age", 0.2)
    age = view["age"]
    assert age == pytest.approx(0.2 * fx.Fireball().duration, abs=0.15)  # the handle takes up some of the slider
    view.key("Right", "Right")
    view.click("Right")
    view.click("Left")
    assert view["age"] == pytest.approx((round(age * 60) + 2) / 60)
    first = view.picture_until(lambda picture: fire(picture, RED) > 200 and fire(picture, BLUE) > 200)
    assert min(view["milliseconds"]) > 0

    view.click("0/Solo")
    view.picture_until(lambda picture: fire(picture, RED) > 200 and not fire(picture, BLUE))
    view.click("0/Solo")
    view.enter("seed", "41")
    assert view["seed"] == 41
    view.picture_until(lambda picture: (np.abs(picture - first).max(axis=2) > 60).sum() > 500)

    distance, (x, y) = view["distance"], view.place("picture")
    view.app.drag((x - 100, y), (x + 100, y))
    view.until(lambda state: state["yaw"] == pytest.approx(-60))
    view.click("picture", button=5)
    assert view["distance"] > distance
    view.click("Effect", button=4)
    assert view["distance"] == pytest.approx(distance / 0.9)
    view.key("f")
    assert view["yaw"] == 0

    view.click("quality")
    view.click("medium")
    assert view["quality"] == "medium"
    view.click("backdrop")
    view.click("white")
    view.picture_until(lambda picture: (picture[:20] == 255).all())
    view.app.resize(500, 400)
    view.until(lambda state: state["boxes"]["picture"][3] < 400)
    view.click("play")
    view.until(lambda state: state["age"] > age + 0.2)
    assert view.app.quit() == 0


def test_reloading_editing_and_saving(xvfb, tmp_path, file):  # noqa: F811
    view = View(xvfb, tmp_path, file)
    view.click("age", 0.2)
    good = file.read_text()
    file.write_text(good + "radios = 2\n")
    assert "did you mean 'radius'" in view.until(lambda state: state["error"])["error"]
    view.picture_until(lambda picture: picture[14, 30, RED] > 3 * picture[14, 30, BLUE] and fire(picture, BLUE) > 200)
    file.write_text("# Mine.\n" + good.replace("#0020ff", "#ff2000"))
    view.picture_until(lambda picture: fire(picture, RED) and not fire(picture, BLUE) and picture[14, 30, RED] < 40)

    view.enter("0/radius/value", "1.25")
    view.click("0/burn/value", 0.995)
    view.click("0/blur/value", 0.001)
    view.key("ctrl+z")
    view.click("tint/given")
    view.click("tint/tint", button=3)
    assert view.app.title.startswith("pair.toml*")
    view.key("Escape")
    assert "not saved" in view["question"]
    view.key("Escape")
    view.key("ctrl+s")
    assert "comments" in view["question"]
    view.click("Cancel")
    assert file.read_text().startswith("# Mine.")
    view.click("Save")
    view.click("Replace")
    saved = fx.load_preset(file)
    assert (saved.layers[0].component, saved.tint) == (fx.Fireball(radius=1.25, burn=1), None)

    (tmp_path / "d.toml").mkdir()
    view.enter("path", "d")
    view.key("ctrl+s")
    assert "cannot write" in view["notice"]
    view.click("0/gradient/value")
    view.click("0/gradient/0/Remove")
    view.key("Escape")
    view.click("0/layer")
    view.click("Add a layer")
    view.click("Sparks")
    view.enter("path", "new")
    view.click("Save")
    first, _, added = fx.load_preset(tmp_path / "new.toml").layers
    assert (first.component.gradient.stops, added.component) == (fx.Fireball().gradient.stops[1:], fx.Sparks())
    assert fx.load_preset(file) == saved
    assert view.app.quit() == 0


def test_a_shader_reloads_and_a_broken_one_keeps_the_last(xvfb, tmp_path):  # noqa: F811
    (tmp_path / "a.frag").write_text('#include "b.glsl"\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(TINT, 1); }')
    (tmp_path / "b.glsl").write_text("const vec3 TINT = vec3(1, 0, 0);")
    view = View(xvfb, tmp_path, "a.frag", size="400x300")
    view.picture_until(lambda picture: picture[150, 300].tolist() == [255, 0, 0])
    (tmp_path / "b.glsl").write_text("const vec3 TINT = green;")
    assert "b.glsl, line 1" in view.until(lambda state: state["error"])["error"]
    view.picture_until(lambda picture: picture[14, 30, RED] < 150 and picture[150, 300].tolist() == [255, 0, 0])
    (tmp_path / "b.glsl").write_text("const vec3 TINT = vec3(0, 1, 0);")
    view.picture_until(lambda picture: (picture[:150] == (0, 255, 0)).all())
    assert view.app.quit() == 0
