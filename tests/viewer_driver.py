"""Runs `pyrofx view` unchanged, and after each frame writes down its state and where its widgets are.

Usage: python viewer_driver.py STATE_FILE ARGUMENTS...
"""

import json
import sys
from pathlib import Path

from imgui_bundle import imgui
from pyglet.window import key

from pyrofx_scene.cli import main
from pyrofx_scene.viewer.app import Viewer

WIDGETS = """button arrow_button invisible_button checkbox begin_combo selectable collapsing_header tree_node_ex
    menu_item_simple slider_float drag_float drag_float3 drag_int input_int input_text color_edit4
    text_colored""".split()  # noqa: SIM905
state_file, scopes, boxes, marks = Path(sys.argv[1]), [], {}, []


def after(owner, name, observe):
    original = getattr(owner, name)

    def observed(*arguments, **keywords):
        result = original(*arguments, **keywords)
        observe(*arguments)
        return result

    setattr(owner, name, observed)


def note_box(*arguments):
    label = next(argument for argument in arguments if isinstance(argument, str)).rpartition("#")[2]
    boxes["/".join([*scopes, label])] = [*imgui.get_item_rect_min(), *imgui.get_item_rect_max()]


def write_state(viewer, _dt):
    state = {
        "frame": imgui.get_frame_count(),
        "pending": len(imgui.get_current_context().input_events_queue),
        "marks": marks.count(key.F12),
        "boxes": boxes,
        "age": viewer.playback.age,
        "playing": viewer.playback.playing,
        "error": viewer.error,
        "notice": viewer.notice.text,
        "question": viewer.question and viewer.question.text,
        "milliseconds": viewer.meter.milliseconds,
    }
    if viewer.document:
        preview = viewer.preview
        state |= {"effect": repr(viewer.document.effect), "seed": preview.seed, "quality": preview.scene.quality}
        state |= {"yaw": preview.camera.yaw, "distance": preview.camera.distance}
    draft = state_file.with_suffix(".draft")
    draft.write_text(json.dumps(state))
    draft.replace(state_file)
    boxes.clear()


after(imgui, "push_id", lambda scope: scopes.append(str(scope)))
after(imgui, "pop_id", scopes.pop)
for widget in WIDGETS:
    after(imgui, widget, note_box)
after(Viewer, "on_key_press", lambda viewer, symbol, modifiers: (marks.append(symbol), viewer._wake()))
after(Viewer, "on_refresh", write_state)
sys.exit(main(["view", *sys.argv[2:]]))
