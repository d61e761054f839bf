"""Joins shader files by their `#include` lines, and traces a compiler's complaints back to them. Needs no GL."""

import os
import re
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import TypeAlias

from pyrofx_scene.errors import ShaderError

ShaderFile: TypeAlias = str | os.PathLike[str]
"""An absolute path, or one within the library's shaders folder."""

LIBRARY = Path(str(files("pyrofx_scene.shaders")))
_INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
# Mesa writes 0:12(5), NVIDIA 0(12), and the others 0:12:
_LOCATION = re.compile(r"(\d+)[:(](\d+)(?:\(\d+\)|\))?\s*:")


class Source:
    """One shader, built up piece by piece. A file is included once, so keep `#include` out of `#if`.

    Args:
        defines: Macros, as "NAME" or "NAME value".
        generated: Text for includes that are not files.
    """

    def __init__(self, *defines: str, generated: Mapping[str, str] | None = None) -> None:
        self._lines = ["#version 330 core", *(f"#define {define}" for define in defines)]
        self._generated = generated or {}
        self._pieces: list[tuple[str, list[str]]] = []
        self._included: set[Path] = set()

    @property
    def text(self) -> str:
        """What the compiler gets."""
        return "\n".join(self._lines) + "\n"

    def add_file(self, name: ShaderFile, folder: Path = LIBRARY) -> "Source":
        """Append a file, looked for in `folder` and then in the library."""
        path = (folder / name if (folder / name).is_file() else LIBRARY / name).resolve()
        if path in self._included:
            return self
        self._included.add(path)
        try:
            text = self._generated.get(str(name)) or path.read_text("utf-8-sig", "replace")
        except OSError as error:
            raise ShaderError(f"cannot read the shader {name}: {error.strerror}") from error
        return self.add_text(text, str(name), path.parent)

    def add_text(self, text: str, label: str, folder: Path = LIBRARY) -> "Source":
        """Append code that error messages will call `label`."""
        lines = text.splitlines()
        # Numbering each piece's lines from its own 100,000 survives drivers that drop the source string's number.
        base = len(self._pieces) * 100_000
        self._pieces.append((label, lines))
        self._lines.append(f"#line {base + 1}")
        for number, line in enumerate(lines, 1):
            if include := _INCLUDE.match(line):
                try:
                    self.add_file(include[1], folder)
                except ShaderError as error:
                    raise ShaderError(f"{label}, line {number}: {error}") from error
                line = f"#line {base + number + 1}"
            self._lines.append(line)
        return self

    def explain(self, log: str) -> str:
        """Rewrite a compiler's log with each complaint's own file, line number and line."""
        return "\n".join(self._explain_line(line) for line in log.splitlines() if line.strip())

    def _explain_line(self, complaint: str) -> str:
        if location := _LOCATION.search(complaint):
            piece, number = divmod(int(location[2]), 100_000)
            if piece < len(self._pieces) and 0 < number <= len(self._pieces[piece][1]):
                label, lines = self._pieces[piece]
                return f"{label}, line {number}: {complaint[location.end() :].strip()}\n    {lines[number - 1].strip()}"
        return complaint
