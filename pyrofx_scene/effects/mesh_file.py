"""Reads mesh files, and the materials and textures that they name, through trimesh."""

import io
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pyrofx_scene.effects.images import opened_image
from pyrofx_scene.errors import ArgumentError
from pyrofx_scene.files import cause, checked_stamp

MAX_TRIANGLES = 2_000_000
MAX_MESH_BYTES = 256 << 20

_STL_HEADER_BYTES, _STL_TRIANGLE_BYTES = 84, 50


def read_scene(path: Path) -> Any:
    """The file as a trimesh scene."""
    import trimesh

    kind, neighbours = path.suffix.lower().lstrip("."), _Neighbours(path.parent)
    try:
        if kind not in trimesh.available_formats():
            raise ArgumentError("its name must end in .obj, .glb, .gltf, .stl, .ply or another of trimesh's formats")
        data = path.read_bytes()
        if (declared := _declared_faces(kind, data)) > MAX_TRIANGLES:
            raise ArgumentError(f"it is over the limit of {MAX_TRIANGLES:,} triangles")
        stream = io.BytesIO(_tidy_text(data) if kind == "obj" else data)
        scene = trimesh.load_scene(stream, kind, neighbours, process=False)  # type: ignore[arg-type]
        # trimesh takes what there is of a text PLY that was cut short.
        if kind == "ply" and sum(len(getattr(part, "faces", ())) for part in scene.geometry.values()) < declared:
            raise ValueError(f"it ends before the last of its {declared:,} faces")
    except Exception as error:  # trimesh's parsers raise whatever the damage runs into
        known = isinstance(error, ArgumentError | OSError | ImportError)
        reason = cause(error) if known else f"it is damaged, or not {kind.upper()} ({cause(error):.200})"
        raise ArgumentError(f"cannot read the mesh {path}: {reason}") from error
    if neighbours.failure:
        raise ArgumentError(f"cannot read the mesh {path}: {neighbours.failure}")
    return scene


def _declared_faces(kind: str, data: bytes) -> int:
    """A count that needs no parsing, so that a file far over the limit is refused at once. It may be too low."""
    if kind == "obj":
        return data.count(b"\nf ")
    if kind == "ply":
        declared = re.search(rb"element face (\d{1,20})", data[:65536])
        return int(declared[1]) if declared else 0
    if kind == "stl":
        return data.count(b"endfacet") or (len(data) - _STL_HEADER_BYTES) // _STL_TRIANGLE_BYTES
    return 0


def _tidy_text(data: bytes) -> bytes:
    """trimesh skips, without a word, a line of OBJ that has a byte-order mark, an indent or tabs."""
    from trimesh.util import decode_text

    lines = decode_text(data).lstrip("\ufeff").splitlines()
    return "\n".join(" ".join(line.partition(" #")[0].split()) for line in lines if line[:1] != "#").encode() + b"\n"


class _Neighbours:
    """Serves trimesh the files that a mesh names, and remembers a failure, which trimesh would swallow."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.failure: ArgumentError | None = None

    def get(self, name: str) -> bytes:
        # Exporters often write the path that the file had on the artist's machine.
        written = Path(name.strip().replace("\\", "/"))
        places = [self.folder / place for place in (written, unquote(str(written)), written.name)]
        path = next(filter(Path.exists, places), places[0])
        try:
            if path.suffix.lower() == ".mtl":
                # Many OBJ files are passed around without their materials, and every viewer then shows them plain.
                return _tidy_text(_read("material file", path)) if path.exists() and path.stat().st_size else b""
            if path.suffix.lower() == ".bin":
                return _read("buffer", path)
            with opened_image(path):
                return path.read_bytes()
        except ArgumentError as error:
            self.failure = error
            raise

    __getitem__ = get


def _read(what: str, path: Path) -> bytes:
    checked_stamp(what, path, MAX_MESH_BYTES)
    return path.read_bytes()
