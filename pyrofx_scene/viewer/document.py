"""The effect being edited, and its file. Needs no GL and no UI."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from pyrofx_scene.effects.component import Effect, Layer
from pyrofx_scene.effects.mesh import Mesh
from pyrofx_scene.effects.plan import Plan
from pyrofx_scene.effects.preset_file import folded, load_preset, save_preset
from pyrofx_scene.effects.presets import preset, preset_names
from pyrofx_scene.errors import ArgumentError, PyrofxError
from pyrofx_scene.files import as_path, cause
from pyrofx_scene.render.registry import draws_for
from pyrofx_scene.viewer.watch import Watch

_MOST_UNDO_STEPS = 200
_TOML_STRING = re.compile(rb""""(?:\\.|[^"\\\n])*"|'[^'\n]*'""")


def layers_of(effect: Effect) -> list[Layer]:
    """An effect's layers, in a list of one's own."""
    return list(cast(Sequence[Layer], effect.layers))


class Document:
    """A built-in preset or a preset file. A file that does not load is opened all the same, to wait for its repair."""

    def __init__(self, subject: str) -> None:
        self.effect: Effect | None = None
        """The last good version."""
        self.error = ""
        """Why the file, as last saved, does not load."""
        self.path: Path | None = None
        self._saved: Effect | None = None
        self._undo: list[Effect] = []
        self._redo: list[Effect] = []
        self._in_gesture = False
        self._watch = Watch()
        built_in = {folded(name): name for name in preset_names()}.get(folded(subject))
        if built_in:
            self.name = built_in
            self.effect = self._saved = preset(built_in)
            return
        try:
            self.path = as_path(subject)
            self.name = self.path.name
            if not self.path.is_file():
                preset(subject)  # for its account of what is wrong
        except OSError as error:
            raise ArgumentError(f"cannot read the preset {subject:.100}: {cause(error)}") from error
        self._load(self.path)

    @property
    def modified(self) -> bool:
        """Whether there are edits that no file holds."""
        return self.effect != self._saved

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def poll(self) -> bool:
        """Load the file again if it was saved, and say whether it was. Undo brings back the edits this replaces."""
        if self.path is None or not self._watch.changed():
            return False
        self._load(self.path)
        return True

    def edit(self, effect: Effect) -> None:
        """Take a new version, if it can be played. All edits up to the next `end_gesture` are one step to undo."""
        for part in Plan(effect).parts:
            draws_for(part.kind[0])
        if effect == self.effect:
            return
        if self.effect is not None and not self._in_gesture:
            self._undo = [*self._undo[1 - _MOST_UNDO_STEPS :], self.effect]
        self.effect, self._in_gesture, self._redo = effect, True, []

    def end_gesture(self) -> None:
        """Say that a drag or some typing is over."""
        self._in_gesture = False

    def undo(self) -> None:
        """Go back one edit or reload."""
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        """Go forward again."""
        self._travel(self._redo, self._undo)

    def loss_on_saving(self, path: Path) -> str:
        """What saving there would destroy, as a sentence; empty if nothing."""
        try:
            if not path.is_file():
                return ""
            if self.path is None or not self.path.exists() or not path.samefile(self.path):
                return f"{path} already exists."
            if self.error or load_preset(path) != self._saved:
                return f"{path} has changes that are not shown here."
            if b"#" in _TOML_STRING.sub(b"", path.read_bytes()):
                return f"{path} has comments, which will be lost."
        except OSError, PyrofxError:
            return f"{path} cannot be read."
        return ""

    def save(self, path: Path) -> None:
        """Write the effect, and watch that file from now on. If this raises, the file is as it was."""
        if self.effect is not None:
            save_preset(self.effect, path)
            self.path, self.name, self._saved, self.error = path, path.name, self.effect, ""
            self._watch = Watch([path, *self._mesh_files()])

    def _load(self, path: Path) -> None:
        # Watching starts first, so that a save during the load is not missed.
        self._watch = Watch([path, *self._mesh_files()])
        self.end_gesture()
        try:
            self.edit(load_preset(path))
        except PyrofxError as error:
            self.error = str(error)
            return
        self.end_gesture()
        self._saved, self.error = self.effect, ""
        self._watch.add(self._mesh_files())

    def _mesh_files(self) -> list[Path]:
        layers = [] if self.effect is None else layers_of(self.effect)
        values = [value for layer in layers for value in layer.component.values().values()]
        return [value.path for value in values if isinstance(value, Mesh) and value.path]

    def _travel(self, source: list[Effect], destination: list[Effect]) -> None:
        if source and self.effect is not None:
            destination.append(self.effect)
            self.effect = source.pop()
            self.end_gesture()


def preset_path(typed: str) -> Path:
    """The file that someone means by what they typed or pasted."""
    text = typed.strip().strip("\"'")
    path = as_path(text)
    if not path.name or text.endswith(("/", "\\")):
        raise ArgumentError("type a file name to save to")
    try:
        path = path.expanduser()
    except RuntimeError as error:
        raise ArgumentError(f"cannot write {text}: {error}") from error
    return path if path.suffix else path.with_name(path.name + ".toml")
