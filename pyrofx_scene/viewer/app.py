"""The viewer's window: its layout, input and loop."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import pyglet
from imgui_bundle import imgui
from imgui_bundle.python_backends import pyglet_backend

from pyrofx_scene.effects.color import Color
from pyrofx_scene.viewer import bar
from pyrofx_scene.viewer.document import Document
from pyrofx_scene.viewer.meter import Meter
from pyrofx_scene.viewer.panel import Panel
from pyrofx_scene.viewer.playback import Playback
from pyrofx_scene.viewer.previews import EffectPreview, ShaderPreview
from pyrofx_scene.viewer.theme import ALARM, NOTE, apply_theme

_PANEL_EMS = 24
_POLL_SECONDS = 0.15
_NEWS_SECONDS, _REFUSAL_SECONDS = 3, 8
# While paused, it draws only for this long after something happens.
_AWAKE_SECONDS = 0.8
_FIXED = imgui.WindowFlags_.no_decoration.value | imgui.WindowFlags_.no_move.value
_OVERLAY = _FIXED | imgui.WindowFlags_.no_inputs.value | imgui.WindowFlags_.no_focus_on_appearing.value
_BEHIND = _FIXED | imgui.WindowFlags_.no_bring_to_front_on_focus.value | imgui.WindowFlags_.no_scroll_with_mouse.value


class Notice(NamedTuple):
    """A passing message."""

    text: str = ""
    color: Color = NOTE
    until: float = 0.0


class Question(NamedTuple):
    """Asked before something is lost."""

    text: str
    yes: str
    action: Callable[[], None]


class Viewer:
    """Shows a document, or the shader file at a path, in a window that has a depth buffer."""

    def __init__(self, window: Any, subject: Document | Path, seed: int, quality: str) -> None:
        self.window, self.playback = window, Playback()
        self.notice = Notice()
        self.question: Question | None = None
        self.document = subject if isinstance(subject, Document) else None
        self.preview: EffectPreview | ShaderPreview
        self._panel: Panel | None = None
        if isinstance(subject, Document):
            self.preview = EffectPreview(seed, quality)
            self._panel = Panel(subject, self.preview, self._ask, self._tell, self._report)
        else:
            self.preview = ShaderPreview(subject)
        self.meter = Meter()
        self._name = subject.name
        self._awake_until = self._frames_owed = 0.0
        self._lifetime = 0.0
        imgui.create_context()
        imgui.get_io().set_ini_filename(None)
        imgui.get_io().config_drag_click_to_input_text = True
        apply_theme(window.scale * window.width / window.get_framebuffer_size()[0])
        # Below imgui's handlers, which pass every event on.
        window.push_handlers(self)
        self._backend = pyglet_backend.create_renderer(window)  # type: ignore[attr-defined]

    @property
    def error(self) -> str:
        """Why what is shown is not what is in the files."""
        return (self.document.error if self.document else "") or self.preview.error

    def run(self) -> None:
        """Return when the window is closed."""
        self._wake()
        pyglet.clock.schedule_interval(self._tick, 1 / 60)
        pyglet.clock.schedule_interval(self._poll, _POLL_SECONDS)
        pyglet.app.run(None)
        self.window.close()

    def on_close(self) -> bool:
        """Leave, unless edits would be lost."""
        if self.document and self.document.modified:
            self._ask(f"{self.document.name} has edits that are not saved.", "Discard", pyglet.app.exit)
        else:
            pyglet.app.exit()
        return True

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        """Keep pyglet from closing on Escape, which may be meant for a text field."""
        if modifiers & pyglet.window.key.MOD_CTRL and ord("a") <= symbol <= ord("z"):
            # imgui ends a frame's input at a key's second event, so a quick release of Ctrl cannot undo the chord.
            imgui.get_io().add_key_event(self._backend.key_map[symbol], False)
        return True

    def on_activate(self) -> None:
        imgui.get_io().add_focus_event(True)

    def on_deactivate(self) -> None:
        """Let go of keys and buttons, whose release goes to another window."""
        imgui.get_io().add_focus_event(False)

    def on_expose(self) -> None:
        self._wake()

    def on_resize(self, width: int, height: int) -> None:
        self._wake()

    def on_refresh(self, dt: float) -> None:
        """Lay out the controls, act on them, and draw."""
        io, window = imgui.get_io(), self.window
        io.delta_time = max(dt, 1e-4)
        is_busy = io.want_text_input or imgui.is_popup_open("", imgui.PopupFlags_.any_popup.value)
        imgui.new_frame()
        if not is_busy:
            self._keys()
        width, height, bar_height = self._controls()
        if self.document and isinstance(self.preview, EffectPreview):
            if not imgui.is_any_item_active():
                self.document.end_gesture()
            self.preview.show(self.document.effect)
        if self.preview.lifetime != self._lifetime:
            self._lifetime = self.preview.lifetime
            self.playback.set_lifetime(self._lifetime)
        imgui.render()
        window.clear()
        # pyglet multiplies a viewport by the screen's scale, whatever the window's size is measured in.
        ratio = io.display_framebuffer_scale.x / window.scale
        window.viewport = (0, bar_height * ratio, width * ratio, height * ratio)
        self.preview.draw(self.playback.age, width / height, self.meter)
        self._backend.render(imgui.get_draw_data())
        name = self.document.name + "*" * self.document.modified if self.document else self._name
        if window.caption != (caption := f"{name} - pyrofx view"):
            window.set_caption(caption)

    def _tick(self, dt: float) -> None:
        self.playback.advance(dt)
        now = time.monotonic()
        context = imgui.get_current_context()
        if self.playback.playing or (context and len(context.input_events_queue)) or imgui.is_any_item_active():
            self._wake()
        if self.notice.text and now > self.notice.until:
            self.notice = Notice()
            self._wake()
        if self._frames_owed > 0 or now < self._awake_until:
            self._frames_owed -= 1
            self.window.draw(dt)

    def _wake(self) -> None:
        """Count frames as well as time, because imgui takes a few to settle however slow they are."""
        self._awake_until, self._frames_owed = time.monotonic() + _AWAKE_SECONDS, 4

    def _poll(self, _dt: float) -> None:
        self.window.switch_to()
        had_edits = self.document and self.document.modified
        if self.document and self.document.poll():
            if not self.document.error:
                self._tell("Reloaded. Undo brings back the edits that were not saved." if had_edits else "Reloaded")
            self._wake()
        if self.preview.poll():
            if not self.preview.error:
                self._tell("Reloaded")
            self._wake()

    def _keys(self) -> None:
        playback, document, key = self.playback, self.document, imgui.Key
        actions: dict[int, Callable[[], object]] = {
            key.space.value: lambda: setattr(playback, "playing", not playback.playing),
            key.r.value: playback.restart,
            key.escape.value: self.on_close,
        }
        if document and self._panel and isinstance(preview := self.preview, EffectPreview):
            control = key.mod_ctrl.value
            actions |= {
                key.f.value: preview.frame,
                key.n.value: lambda: bar.reseed(preview),
                control | key.z.value: document.undo,
                control | key.y.value: document.redo,
                control | key.mod_shift.value | key.z.value: document.redo,
            }
        for chord, action in actions.items():
            if imgui.is_key_chord_pressed(chord):
                action()
        if frames := imgui.is_key_pressed(key.right_arrow) - imgui.is_key_pressed(key.left_arrow):
            playback.step(frames)

    def _controls(self) -> tuple[float, float, float]:
        """Returns the picture's width and height, and the height of the bar under it."""
        full, style = imgui.get_io().display_size, imgui.get_style()
        rows = 2 if self._panel else 1
        bar_height = rows * imgui.get_frame_height_with_spacing() + 2 * style.window_padding.y - style.item_spacing.y
        width = max(full.x - (min(_PANEL_EMS * imgui.get_font_size(), full.x // 2) if self._panel else 0), 1)
        height = max(full.y - bar_height, 1)

        _begin("picture", (0, 0), (width, height), _BEHIND | imgui.WindowFlags_.no_background.value)
        self._steer(width, height)
        imgui.end()
        _begin("bar", (0, height), (width, bar_height), _BEHIND)
        bar.timeline_row(self.playback)
        if isinstance(self.preview, EffectPreview):
            bar.view_row(self.preview)
        imgui.end()
        if self._panel:
            _begin("panel", (width, 0), (full.x - width, full.y), _BEHIND)
            self._panel.draw()
            # Unlike the other keys, this one also works while typing.
            if self.question is None and imgui.is_key_chord_pressed(imgui.Key.mod_ctrl.value | imgui.Key.s.value):
                self._panel.save()
            imgui.end()
        self._overlays(width, height)
        self._dialog()
        return width, height, bar_height

    def _steer(self, width: float, height: float) -> None:
        """Give the mouse to the camera, or to a shader."""
        io, preview = imgui.get_io(), self.preview
        imgui.set_cursor_pos((0, 0))
        imgui.invisible_button("picture", (width, height), imgui.ButtonFlags_.mouse_button_mask_.value)
        is_held = imgui.is_item_active() or imgui.is_item_deactivated()
        if isinstance(preview, ShaderPreview):
            if is_held:
                ratio = io.display_framebuffer_scale.x
                x, y = io.mouse_pos.x * ratio, (height - io.mouse_pos.y) * ratio
                clicked = (x, y) if imgui.is_item_activated() else preview.mouse[2:]
                preview.mouse = (x, y, clicked[0], clicked[1])
            return
        if imgui.is_item_hovered() and io.mouse_wheel:
            preview.zoom(io.mouse_wheel)
        if is_held and not imgui.is_item_activated():
            right, up, left_button = io.mouse_delta.x, -io.mouse_delta.y, imgui.MouseButton_.left
            if imgui.is_mouse_down(left_button) or imgui.is_mouse_released(left_button):
                preview.camera.on_mouse_drag(0, 0, round(right), round(up), 0, 0)
            else:
                preview.pan(right / height, up / height)

    def _overlays(self, width: float, height: float) -> None:
        margin = imgui.get_style().window_padding.x
        widest = max(width - 4 * margin, margin)
        cpu, gpu = self.meter.milliseconds
        _overlay("cost", f"CPU {cpu:.2f} ms    GPU {gpu:.2f} ms", NOTE, (margin, height - margin), (0, 1), widest)
        if self.error:
            _overlay("error", self.error[:2000], ALARM, (margin, margin), (0, 0), widest)
        if self.notice.text:
            above = height - margin - 2 * imgui.get_frame_height()
            _overlay("notice", self.notice.text, self.notice.color, (margin, above), (0, 1), widest)

    def _dialog(self) -> None:
        if self.question is None:
            return
        question = self.question
        if not imgui.is_popup_open("question"):
            imgui.open_popup("question")
        imgui.set_next_window_pos(imgui.get_io().display_size / 2, pivot=(0.5, 0.5))
        if imgui.begin_popup_modal("question", None, _FIXED | imgui.WindowFlags_.always_auto_resize.value)[0]:
            _wrapped(question.text, 30 * imgui.get_font_size())
            imgui.spacing()
            agreed = imgui.button(question.yes)
            imgui.same_line()
            escaped = imgui.is_key_pressed(imgui.Key.escape, False) and not imgui.is_window_appearing()
            if imgui.button("Cancel") or escaped or agreed:
                self.question = None
                imgui.close_current_popup()
            imgui.end_popup()
            if agreed:
                question.action()

    def _ask(self, text: str, yes: str, action: Callable[[], None]) -> None:
        self.question = Question(text, yes, action)
        self._wake()

    def _tell(self, text: str) -> None:
        self.notice = Notice(text, NOTE, time.monotonic() + _NEWS_SECONDS)

    def _report(self, text: str) -> None:
        self.notice = Notice(text, ALARM, time.monotonic() + _REFUSAL_SECONDS)


def _begin(name: str, corner: tuple[float, float], size: tuple[float, float], flags: int) -> None:
    imgui.set_next_window_pos(corner)
    imgui.set_next_window_size(size)
    imgui.begin(name, None, flags)


def _overlay(
    name: str, text: str, color: Color, place: tuple[float, float], pivot: tuple[float, float], widest: float
) -> None:
    imgui.set_next_window_pos(place, pivot=pivot)
    imgui.push_style_color(imgui.Col_.window_bg, color)
    imgui.push_style_var(imgui.StyleVar_.window_rounding, imgui.get_style().frame_rounding)
    imgui.begin(name, None, _OVERLAY | imgui.WindowFlags_.always_auto_resize.value)
    _wrapped(text, widest)
    imgui.end()
    imgui.pop_style_var()
    imgui.pop_style_color()


def _wrapped(text: str, widest: float) -> None:
    imgui.push_text_wrap_pos(widest)
    # A file's name may hold bytes that are not text.
    imgui.text_unformatted(text.encode(errors="replace").decode())
    imgui.pop_text_wrap_pos()
