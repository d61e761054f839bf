"""The generated editors, on an imgui context with no window."""

from functools import partial
from pathlib import Path
from typing import Annotated

import pytest
from imgui_bundle import imgui

import pyrofx_scene as fx
from pyrofx_scene.effects.mesh import MeshSource
from pyrofx_scene.effects.params import Param, Parameters
from pyrofx_scene.effects.preset_file import built_in_components
from pyrofx_scene.viewer.widgets import edit_parameters, editor

FOLDER = Path(__file__).parent


@pytest.fixture
def frame():
    """Runs a function inside one frame of a window, and returns its result."""
    context = imgui.create_context()
    io = imgui.get_io()
    io.display_size, io.backend_flags = imgui.ImVec2(400, 2000), imgui.BackendFlags_.renderer_has_textures.value
    io.set_ini_filename(None)

    def run(function):
        imgui.new_frame()
        imgui.set_next_window_pos((0, 0))
        imgui.set_next_window_size(io.display_size)
        imgui.begin("test", None, imgui.WindowFlags_.no_decoration.value)
        result = function()
        imgui.end()
        imgui.render()
        return result

    yield run
    imgui.destroy_context(context)


def typed(frame, owner, text, folder=FOLDER):
    """Type into the last row as a user would, and return the owner as edited with the refusals."""
    io, refusals = imgui.get_io(), []

    def rows():
        nonlocal owner
        owner = edit_parameters(owner, folder, refusals.append)
        return imgui.get_item_rect_min() + imgui.ImVec2(5, 5)

    def press(event, code):
        for down in (True, False):
            event(code, down)

    io.add_mouse_pos_event(*frame(rows))
    io.add_key_event(imgui.Key.mod_ctrl, True)
    press(io.add_mouse_button_event, 0)
    press(io.add_key_event, imgui.Key.a)
    io.add_key_event(imgui.Key.mod_ctrl, False)
    for _ in range(8):
        frame(rows)
    io.add_input_characters_utf8(text)
    press(io.add_key_event, imgui.Key.enter)
    for _ in range(4):
        frame(rows)
    return owner, refusals


def holder(param, default):
    return type("Holder", (Parameters,), {"__annotations__": {"value": Annotated[object, param]}, "value": default})()


def test_every_built_in_parameter_has_an_editor_of_its_own():
    for kind in (*built_in_components(), fx.Layer, fx.Effect):
        for name, param in kind.params().items():
            if name not in ("component", "layers"):
                assert editor.dispatch(type(param)) is not editor.dispatch(Param), (kind, name)


def test_showing_a_preset_changes_nothing(frame):
    for name in fx.preset_names():
        effect = fx.preset(name)
        shown = [(effect, "layers"), *((layer, "component") for layer in effect.layers)]
        for owner, skip in [*shown, *((layer.component, "") for layer in effect.layers)]:
            assert frame(partial(edit_parameters, owner, FOLDER, pytest.fail, skip)) is owner


@pytest.mark.parametrize(
    ("param", "default", "text", "expected"),
    [
        (fx.Number(0, 1, "fraction", ""), 0.5, "0.3", 0.3),
        (fx.Number(0, 1, "%", ""), 0.5, "7", 1),
        (fx.Number(0.001, 1000, "units", ""), 1, "0", 0.001),
        (fx.Integer(1, 4_000_000, "count", ""), 5, "123456", 123456),
        (fx.Triple(-9, 9, "units", ""), (0, 0.1, 0.123456789), "2.5", (2.5, 0.1, 0.123456789)),
        (fx.Paint(""), "white", "#ff8800", (1, 0x88 / 255, 0, 1)),
    ],
)
def test_typed_values_are_exact_and_in_range(frame, param, default, text, expected):
    owner, refusals = typed(frame, holder(param, default), text)
    assert (owner.value, refusals) == (expected, [])


def test_a_mesh_is_found_beside_the_preset_and_a_missing_one_is_refused(frame, tmp_path):
    (tmp_path / "a.obj").write_text("v 0 0 0\nv 3 0 0\nv 0 1 0\nf 1 2 3\n")
    empty = holder(MeshSource("", optional=True), None)
    owner, (refusal,) = typed(frame, empty, "b.obj", tmp_path)
    assert owner is empty
    assert "b.obj" in refusal
    assert typed(frame, empty, "a.obj", tmp_path)[0].value.radius == 3


def test_nan_is_refused(frame):
    owner, refusals = typed(frame, holder(fx.Number(0, 1000, "units", ""), 1), "nan")
    assert (owner.value, refusals) == (1, ["Holder.value must be from 0 to 1000, not nan"])


def test_a_games_own_kind_of_parameter_is_edited_as_text(frame):
    class Numbers(Param):
        range = "numbers"

        def check(self, name, value):
            return tuple(value)

    assert typed(frame, holder(Numbers(""), (1,)), "[2, 3]")[0].value == (2, 3)
    assert "is not a number" in typed(frame, holder(Numbers(""), (1,)), "[2,")[1][0]
    assert typed(frame, holder(Numbers(""), (1,)), "5")[1]
