"""Joins shader files by their `#include` lines, and traces a compiler's complaints back to them. Needs no GL."""

import os
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from pyrofx_scene.errors import ShaderError

type ShaderFile = str | os.PathLike[str]
"""An absolute path, or one within the library's shaders folder."""

LIBRARY = Path(str(files("pyrofx_scene.shaders")))
_INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
_EXTENSION = re.compile(r"\s*#\s*extension\s+(\w+)")
_COMMENT = re.compile(r"//.*|/\*(?s:.*?)(?:\*/|\Z)")
_CONTINUED = re.compile(r"^(?:.*\\\n)+.*", re.MULTILINE)
# The version and the line numbers are ours to set, and precision means nothing on the desktop.
_IGNORED = re.compile(r"^\s*#\s*(?:version|line)\b.*|\bprecision\s+\w+\s+\w+\s*;")
# Editors and web pages leave byte order marks and odd spaces in code.
_BLANK = re.compile(r"[^\S\n]|[\ufeff\u200b\0]")
# Mesa writes 0:12(5), NVIDIA 0(12), and the others 0:12:
_LOCATION = re.compile(r"(\d+)[:(](\d+)(?:\(\d+\)|\))?\s*:")


def _decode(content: bytes) -> str:
    """Only comments hold more than ASCII, so a wrong guess among the 8-bit encodings does no harm."""
    return content.decode("utf-16" if content[:2] in (BOM_UTF16_LE, BOM_UTF16_BE) else "utf-8-sig", "replace")


@lru_cache(maxsize=256)
def _bare_lines(text: str) -> list[str]:
    """The same lines without comments, and without what GLSL 3.30 would trip on."""
    text = _CONTINUED.sub(lambda joined: joined[0].replace("\\\n", "") + "\n" * joined[0].count("\n"), text)
    text = _COMMENT.sub(lambda comment: " " + "\n" * comment[0].count("\n"), text)
    return [_IGNORED.sub("", line) for line in _BLANK.sub(" ", text).split("\n")]


class Source:
    """One shader, built up piece by piece. A file is included once, so keep `#include` out of `#if`.

    Args:
        defines: Macros, as "NAME" or "NAME value".
        generated: Text for includes that are not files.
    """

    def __init__(self, *defines: str, generated: Mapping[str, str] | None = None) -> None:
        self.head = ["#version 330 core", *(f"#define {define}" for define in defines)]
        self.body: list[str] = []
        self._generated = generated or {}
        self._pieces: list[tuple[str, list[str]]] = []
        self.files: set[Path] = set()
        """Every file that went into it."""

    @property
    def text(self) -> str:
        """What the compiler gets."""
        return "\n".join(self.head + self.body) + "\n"

    def add_file(self, name: ShaderFile, folder: Path = LIBRARY) -> Source:
        """Append a file, looked for in `folder`, then in the library, then in its lib/."""
        places = (folder / name, LIBRARY / name, LIBRARY / "lib" / name)
        path = next(filter(os.path.isfile, places), places[0]).resolve()
        if path in self.files:
            return self
        self.files.add(path)
        try:
            text = self._generated.get(str(name)) or _decode(path.read_bytes())
        except OSError as error:
            raise ShaderError(f"cannot read the shader {name}: {error.strerror}") from error
        return self.add_text(text, str(name), path.parent)

    def add_text(self, text: str, label: str, folder: Path = LIBRARY) -> Source:
        """Append code that error messages will call `label`."""
        text = re.sub(r"\r\n?", "\n", text)
        # Numbering each piece's lines from its own 100,000 survives drivers that drop the source string's number.
        base = len(self._pieces) * 100_000
        self._pieces.append((label, text.split("\n")))
        self.body.append(f"#line {base + 1}")
        for number, line in enumerate(_bare_lines(text), 1):
            if include := _INCLUDE.match(line):
                try:
                    self.add_file(include[1], folder)
                except ShaderError as error:
                    raise ShaderError(f"{label}, line {number}: {error}") from error
                line = f"#line {base + number + 1}"
            elif extension := _EXTENSION.match(line):
                # It must come before all code, and must not be required: those of WebGL are built in here.
                self.head.insert(1, f"#extension {extension[1]} : enable")
                line = ""
            self.body.append(line)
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
