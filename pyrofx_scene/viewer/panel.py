"""The side panel: the effect's parameters, its layers, and saving."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from pyrofx_scene.effects.component import Component, Effect, Layer
from pyrofx_scene.effects.preset_file import component_types
from pyrofx_scene.errors import PyrofxError
from pyrofx_scene.viewer.document import Document, layers_of, preset_path
from pyrofx_scene.viewer.previews import EffectPreview
from pyrofx_scene.viewer.widgets import ON_ENTER, Report, edit_parameters, hint

Ask = Callable[[str, str, Callable[[], None]], None]
"""Puts a question, with the word for yes and what to do then."""


class Panel:
    """Edits a document.

    Args:
        document: The effect and its file.
        preview: Its solo layer is chosen here.
        ask: Asks before something is lost.
        tell: Shows good news.
        report: Shows a refusal.
    """

    def __init__(self, document: Document, preview: EffectPreview, ask: Ask, tell: Report, report: Report) -> None:
        self._document, self._preview, self._ask, self._tell, self._report = document, preview, ask, tell, report
        self._save_to = str(document.path or f"{document.name}.toml")
        # Which layer to unfold at the next frame.
        self._opening: int | None = 0

    def draw(self) -> None:
        """Fill the current imgui window."""
        document = self._document
        if document.effect is None:
            imgui.text_wrapped("The parameters appear once the file loads.")
            return
        self._file_rows()
        imgui.begin_child("parameters")
        try:
            document.edit(self._effect_rows(document.effect))
        except PyrofxError as error:
            self._report(str(error))
        imgui.end_child()

    def save(self) -> None:
        """Save to the file that is typed in, asking first if that would destroy something."""
        try:
            path = preset_path(self._save_to)
        except PyrofxError as error:
            self._report(str(error))
            return
        if loss := self._document.loss_on_saving(path):
            self._ask(loss, "Replace", partial(self._write, path))
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        try:
            self._document.save(path)
        except PyrofxError as error:
            self._report(str(error))
        else:
            self._save_to = str(path)
            self._tell(f"Saved {path}")

    def _file_rows(self) -> None:
        document, style = self._document, imgui.get_style()
        buttons = (
            ("Save", "Ctrl+S", self.save, True),
            ("Undo", "Ctrl+Z", document.undo, document.can_undo),
            ("Redo", "Ctrl+Y", document.redo, document.can_redo),
        )
        width = 3.2 * imgui.get_font_size()
        imgui.set_next_item_width(-len(buttons) * (width + style.item_spacing.x))
        _, self._save_to = imgui.input_text("##path", self._save_to)
        hint("The preset file to save to.")
        for label, keys, action, enabled in buttons:
            imgui.same_line()
            imgui.begin_disabled(not enabled)
            if imgui.button(label, (width, 0)):
                action()
            hint(keys)
            imgui.end_disabled()
        imgui.separator()

    def _effect_rows(self, effect: Effect) -> Effect:
        folder = (self._document.path or Path("unsaved")).resolve().parent
        if imgui.collapsing_header("Effect", imgui.TreeNodeFlags_.default_open.value):
            effect = edit_parameters(effect, folder, self._report, skip="layers")
        before, after = layers_of(effect), []
        opening, self._opening = self._opening, None
        for index, layer in enumerate(before):
            imgui.push_id(index)
            if index == opening:
                imgui.set_next_item_open(True)
            after += self._layer_rows(index, layer, folder, is_only=len(before) == 1)
            imgui.pop_id()
        if added := self._new_layer(folder):
            self._opening = len(after)
            after.append(Layer(added))
        if len(after) != len(before):
            self._preview.solo = None
        return effect if after == before else effect.replace(layers=after)

    def _layer_rows(self, index: int, layer: Layer, folder: Path, *, is_only: bool) -> list[Layer]:
        """The layers that take this one's place: itself as edited, none, or two."""
        preview, right = self._preview, imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x
        title = f"{index + 1}  {type(layer.component).__name__}" + (f"  x{layer.copies}" * (layer.copies > 1))
        is_open = imgui.collapsing_header(f"{title}###layer", imgui.TreeNodeFlags_.allow_overlap.value)
        imgui.same_line(right - 4 * imgui.get_font_size())
        toggled, alone = imgui.checkbox("Solo", preview.solo == index)
        if toggled:
            preview.solo = index if alone else None
        if not is_open:
            return [layer]
        component = edit_parameters(layer.component, folder, self._report)
        if imgui.tree_node_ex("Timing and placement", imgui.TreeNodeFlags_.no_tree_push_on_open.value):
            imgui.push_id("placement")
            layer = edit_parameters(layer, folder, self._report, skip="component")
            imgui.pop_id()
        try:
            layer = layer if component is layer.component else layer.replace(component=component)
        except PyrofxError as error:
            self._report(str(error))
        copies = 1 + imgui.button("Duplicate")
        imgui.same_line()
        imgui.begin_disabled(is_only)
        copies -= imgui.button("Delete")
        imgui.end_disabled()
        imgui.spacing()
        return [layer] * copies

    def _new_layer(self, folder: Path) -> Component | None:
        imgui.spacing()
        if imgui.button("Add a layer", (-1, 0)):
            imgui.open_popup("types")
        if not imgui.begin_popup("types"):
            return None
        chosen: Callable[[], Component] | None = None
        for name, kind in sorted(component_types().items()):
            required = {key: param for key, param in kind.params().items() if key not in kind.defaults()}
            if not required and imgui.menu_item_simple(name):
                chosen = kind
            elif len(required) == 1 and imgui.begin_menu(name):
                ((key, param),) = required.items()
                entered, text = imgui.input_text_with_hint("##file", f"its {key}, then Enter", "", ON_ENTER)
                if entered:
                    chosen = partial(kind, **{key: param.from_file(text.strip().strip('"'), folder)})
                    imgui.close_current_popup()
                imgui.end_menu()
            hint((kind.__doc__ or name).partition("\n")[0])
        imgui.end_popup()
        return chosen() if chosen else None
