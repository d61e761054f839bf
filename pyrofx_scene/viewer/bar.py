"""The bar under the picture: the timeline, and how the effect is shown."""

import random

from imgui_bundle import imgui

from pyrofx_scene.render.environment import QUALITIES
from pyrofx_scene.viewer.playback import Playback
from pyrofx_scene.viewer.previews import BACKDROPS, EffectPreview
from pyrofx_scene.viewer.widgets import choose, hint

_SPEEDS = {speed: f"{speed:g}x" for speed in (0.1, 0.25, 0.5, 1.0, 2.0)}
_LARGEST_SEED = 2**31 - 1


def timeline_row(playback: Playback) -> None:
    """Play, pause, step and scrub."""
    em = imgui.get_font_size()
    if imgui.button(f"{'Pause' if playback.playing else 'Play'}###play", (3.8 * em, 0)):
        playback.playing = not playback.playing
    hint("Space")
    for name, direction, frames in (("Left", imgui.Dir.left, -1), ("Right", imgui.Dir.right, 1)):
        imgui.same_line()
        if imgui.arrow_button(name, direction):
            playback.step(frames)
        hint(f"One frame ({name} arrow)")
    imgui.same_line()
    imgui.set_next_item_width(-5.2 * em)
    moved, age = imgui.slider_float("##age", playback.age, 0, playback.span, f"%.3f / {playback.span:.2f} s")
    if imgui.is_item_active() or moved:
        playback.playing = False
    if moved:
        playback.seek(min(age, playback.span))
    imgui.same_line()
    imgui.set_next_item_width(-1)
    playback.speed = choose("##speed", playback.speed, _SPEEDS)


def view_row(preview: EffectPreview) -> None:
    """Seed, quality, backdrop and framing."""
    _field("Seed", 4.2)
    changed, seed = imgui.input_int("##seed", min(max(preview.seed, -_LARGEST_SEED), _LARGEST_SEED), 0)
    preview.seed = seed if changed else preview.seed
    imgui.same_line()
    if imgui.button("New"):
        reseed(preview)
    hint("Another variation (N)")
    imgui.same_line()
    _field("Quality", 5.8)
    preview.scene.quality = choose("##quality", preview.scene.quality, {name: name for name in QUALITIES})
    imgui.same_line()
    _field("Backdrop", 5)
    preview.backdrop = choose("##backdrop", preview.backdrop, {name: name for name in BACKDROPS})
    imgui.same_line()
    if imgui.button("Frame"):
        preview.frame()
    hint("Bring the whole effect into view (F)")


def reseed(preview: EffectPreview) -> None:
    """Show another variation, with a seed short enough to remember."""
    preview.seed = random.choice([seed for seed in range(1000) if seed != preview.seed])


def _field(label: str, ems: float) -> None:
    imgui.align_text_to_frame_padding()
    imgui.text_disabled(label)
    imgui.same_line()
    imgui.set_next_item_width(ems * imgui.get_font_size())
