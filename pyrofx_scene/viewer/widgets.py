"""An editor for every parameter, chosen by its description."""

import json
from collections.abc import Callable
from functools import singledispatch
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from imgui_bundle import imgui

from pyrofx_scene.effects.color import MAX_STOPS, Color, Gradient
from pyrofx_scene.effects.params import (
    ENDLESS,
    Choice,
    FileParam,
    Flag,
    Integer,
    Number,
    Paint,
    Param,
    Parameters,
    Ramp,
    Text,
    Triple,
)
from pyrofx_scene.errors import ArgumentError, PyrofxError
from pyrofx_scene.viewer.theme import ACCENT

Report = Callable[[str], None]

_LABEL_SHARE = 0.36
# A range up to this wide gets a slider. A wider one is dragged, in steps that grow with the value.
_WIDEST_SLIDER = 10
_WORDLESS_UNITS = ("factor", "fraction", "count")
ON_ENTER = imgui.InputTextFlags_.enter_returns_true.value
_FIRST_COLOR = (1.0, 0.6, 0.2, 1.0)


def edit_parameters[Owner: Parameters](owner: Owner, folder: Path, report: Report, skip: str = "") -> Owner:
    """Draw a row for each parameter, and return the owner as edited. A refused value goes to `report`."""
    defaults, values = owner.defaults(), owner.values()
    for name, param in owner.params().items():
        if name == skip:
            continue
        imgui.push_id(name)
        try:
            value = values[name]
            default = defaults.get(name, value)
            reset = _label(name, param, is_default=value == default)
            edited = editor(param, value, folder)
            if reset or edited is not value:
                owner = owner.replace(**{name: default if reset else edited})
        except (PyrofxError, TypeError, ValueError) as error:  # a game's own kind may raise the plain ones
            report(str(error))
        finally:
            imgui.pop_id()
    return owner


def hint(text: str) -> None:
    """Explain the last item when the pointer rests on it."""
    if imgui.begin_item_tooltip():
        imgui.push_text_wrap_pos(24 * imgui.get_font_size())
        imgui.text_unformatted(text)
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


def choose(label: str, value: Any, options: dict[Any, str]) -> Any:
    """A drop-down list of values and their names."""
    if imgui.begin_combo(label, options[value]):
        for option, name in options.items():
            if imgui.selectable(name, option == value)[0] and option != value:
                value = option
        imgui.end_combo()
    return value


def _label(name: str, param: Param, *, is_default: bool) -> bool:
    """Start a row, and say whether it is to be reset."""
    start, width = imgui.get_cursor_pos_x(), imgui.get_content_region_avail().x
    imgui.align_text_to_frame_padding()
    imgui.text_colored(imgui.get_style_color_vec4(imgui.Col_.text) if is_default else ACCENT, name)
    reset = imgui.is_item_clicked(imgui.MouseButton_.right)
    unit = f" ({param.unit})" if param.unit else ""
    hint(f"{param.doc}\nTakes {param.range}{unit}." + ("" if is_default else "\nRight-click to reset."))
    imgui.same_line(start + _LABEL_SHARE * width)
    imgui.set_next_item_width(-1)
    return reset


def _switch(label: str, on: bool) -> bool:
    """A checkbox before a field, which still fills the row."""
    _, on = imgui.checkbox(label, on)
    imgui.same_line()
    imgui.set_next_item_width(-1)
    return on


@singledispatch
def editor(param: Param, value: Any, folder: Path) -> Any:
    """Draw the widget, and return the very same value or one to check. A game's own kind is edited as JSON."""
    entered, text = imgui.input_text("##value", json.dumps(param.to_file(value, folder), default=str), ON_ENTER)
    try:
        return param.from_file(json.loads(text), folder) if entered else value
    except json.JSONDecodeError as error:
        raise ArgumentError(f"{text!r:.100} is not a number, a list or quoted text: {error}") from error


@editor.register
def _file(param: FileParam, value: Any, folder: Path) -> Any:
    entered, text = imgui.input_text("##value", str(param.to_file(value, folder)), ON_ENTER)
    hint("Type a path, and press Enter.")
    return param.from_file(text.strip().strip('"'), folder) if entered else value


@editor.register
def _text(param: Text, value: str, folder: Path) -> Any:
    changed, text = imgui.input_text("##value", value)
    return text if changed else value


@editor.register
def _flag(param: Flag, value: bool, folder: Path) -> Any:
    return imgui.checkbox("##value", value)[1]


@editor.register
def _choice(param: Choice, value: str, folder: Path) -> Any:
    return choose("##value", value, {option: option for option in param.options})


@editor.register
def _number(param: Number, value: float, folder: Path) -> Any:
    if param.endless and _switch("##finite", value != ENDLESS) != (value != ENDLESS):
        imgui.new_line()
        return _tidy(param, 1.0) if value == ENDLESS else ENDLESS
    if value == ENDLESS:
        imgui.text_disabled("inf")
        return value
    shown = "%.4g" + ("" if param.unit in _WORDLESS_UNITS else " " + param.unit.replace("%", "%%"))
    if param.high - param.low <= _WIDEST_SLIDER or param.unit == "degrees":
        changed, edited = imgui.slider_float("##value", value, param.low, param.high, shown)
    else:
        changed, edited = imgui.drag_float("##value", value, _pace(param, value), param.low, param.high, shown)
    return _tidy(param, edited) if changed else value


@editor.register
def _integer(param: Integer, value: int, folder: Path) -> Any:
    limits = np.clip((param.low, param.high), -(2**30), 2**30).astype(int).tolist()
    changed, edited = imgui.drag_int("##value", int(np.clip(value, *limits)), max(abs(value) / 100, 0.1), *limits)
    return int(np.clip(edited, *limits)) if changed else value


@editor.register
def _triple(param: Triple, value: Any, folder: Path) -> Any:
    if value is None:
        return (_tidy(param, 0.0),) * 3 if imgui.button("Set") else value
    pace = _pace(param, max(*map(abs, value), 1))
    changed, edited = imgui.drag_float3("##value", list(value), pace, param.low, param.high, "%.4g")
    if not changed:
        return value
    # imgui hands back float32, which would disturb the two that were not touched.
    return [old if np.float32(old) == new else _tidy(param, new) for old, new in zip(value, edited, strict=True)]


@editor.register
def _paint(param: Paint, value: Color | None, folder: Path) -> Any:
    if param.optional and _switch("##given", value is not None) != (value is not None):
        imgui.new_line()
        return _FIRST_COLOR if value is None else None
    if value is None:
        imgui.text_disabled("none")
        return value
    return _color("##value", value, imgui.ColorEditFlags_.no_alpha.value)


@editor.register
def _ramp(param: Ramp, value: Gradient | None, folder: Path) -> Any:
    if param.optional and _switch("##given", value is not None) != (value is not None):
        imgui.new_line()
        return ["white", _FIRST_COLOR] if value is None else None
    if value is None:
        imgui.text_disabled("none")
        return value
    stops, image = list(value.stops), ""
    if _gradient_bar(value):
        imgui.open_popup("stops")
    hint("Click to edit the stops.")
    if imgui.begin_popup("stops"):
        _edit_stops(stops)
        imgui.set_next_item_width(-1)
        entered, typed = imgui.input_text_with_hint("##image", "or an image's path, then Enter", "", ON_ENTER)
        image = typed.strip().strip('"') if entered else ""
        imgui.end_popup()
    if image:
        return param.from_file(image, folder)
    return value if tuple(stops) == value.stops else stops


def _pace(param: Number, value: float) -> float:
    """The change for each pixel dragged."""
    return max(abs(value), param.low if param.low > 0 else 0.2) / 100


def _tidy(param: Number, value: float) -> float:
    """Within range, and without the noise of float32."""
    return min(max(float(f"{value:.6g}"), param.low), param.high)


def _color(label: str, value: Color, flags: int) -> Color:
    changed, edited = imgui.color_edit4(label, list(value), flags | imgui.ColorEditFlags_.display_hex.value)
    red, green, blue, alpha = (round(min(max(channel, 0), 1) * 255) / 255 for channel in edited)
    return (red, green, blue, alpha) if changed else value


def _gradient_bar(gradient: Gradient) -> bool:
    width = max(imgui.get_content_region_avail().x - 1, 1)
    clicked = imgui.invisible_button("##value", (width, imgui.get_frame_height()))
    low, high, stops = imgui.get_item_rect_min(), imgui.get_item_rect_max(), gradient.stops
    for (start, first), (end, second) in pairwise([(0.0, stops[0][1]), *stops, (1.0, stops[-1][1])]):
        left, right = (imgui.color_convert_float4_to_u32(each) for each in (first, second))
        corners = (low.x + start * width, low.y), (low.x + end * width, high.y)
        imgui.get_window_draw_list().add_rect_filled_multi_color(*corners, left, right, right, left)
    return clicked


def _edit_stops(stops: list[tuple[float, Color]]) -> None:
    """A stop moves only between its neighbours, so the list stays in order."""
    em, given = imgui.get_font_size(), stops.copy()
    for index, (position, color) in enumerate(given):
        low, high = given[index - 1][0] if index else 0.0, given[index + 1][0] if index + 1 < len(given) else 1.0
        imgui.push_id(index)
        imgui.set_next_item_width(6 * em)
        moved, place = imgui.slider_float("##position", position, 0, 1, "%.3f")
        imgui.same_line()
        imgui.set_next_item_width(8 * em)
        painted = _color("##color", color, imgui.ColorEditFlags_.alpha_bar.value)
        if moved or painted != color:
            stops[index] = (min(max(round(place, 3), low), high) if moved else position, painted)
        imgui.same_line()
        if imgui.button("Split") and len(given) < MAX_STOPS:
            stops.insert(index + 1, ((position + high) / 2, color))
        imgui.same_line()
        if imgui.button("Remove") and len(given) > 1:
            del stops[index]
        imgui.pop_id()
