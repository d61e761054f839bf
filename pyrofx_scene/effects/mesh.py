"""Meshes as the renderers want them, read from trimesh objects or files."""

from __future__ import annotations

import os
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.effects.color import load_image, to_linear
from pyrofx_scene.effects.params import NONE_IN_FILES, FileParam
from pyrofx_scene.errors import ArgumentError, ArgumentTypeError

if TYPE_CHECKING:
    from trimesh import Trimesh

    MeshLike: TypeAlias = "Mesh | Trimesh | str | os.PathLike[str]"
else:
    MeshLike = Any  # annotations are evaluated, and trimesh is slow to import

MAX_TRIANGLES = 2_000_000
MAX_FILE_BYTES = 256 << 20
# An edge sharper than about 35 degrees stays crisp.
_SMOOTH_COSINE = 0.82


class Surface(NamedTuple):
    """Unshared triangles with one texture. Each array is indexed by triangle, then corner."""

    positions: NDArray[np.float32]
    normals: NDArray[np.float32]
    colors: NDArray[np.float32]
    """Linear RGB."""
    uvs: NDArray[np.float32]
    texture: NDArray[np.uint8] | None
    """sRGB rows, top first."""


class Mesh:
    """A prepared mesh. Components that are given the same file or trimesh object share one."""

    def __init__(self, surfaces: list[Surface], path: Path | None = None) -> None:
        self.surfaces = surfaces
        self.path = path
        self.triangles = sum(len(surface.positions) for surface in surfaces)
        self.radius = max(float(np.linalg.norm(surface.positions, axis=2).max()) for surface in surfaces)

    def __repr__(self) -> str:
        return f"Mesh({self.path or f'{self.triangles} triangles'})"


class MeshSource(FileParam):
    """A mesh parameter."""

    range = "a trimesh mesh, or an OBJ, GLB, STL or PLY file"

    def check(self, name: str, value: Any) -> Mesh | None:
        if isinstance(value, Mesh) or (value is None and self.optional):
            return value
        if isinstance(value, str | os.PathLike):
            return _from_path(Path(value))
        import trimesh

        if not isinstance(value, trimesh.Trimesh | trimesh.Scene):
            raise ArgumentTypeError(f"{name} must be {self.range}, not {value!r:.100}")
        return _from_object(name, value)

    def to_file(self, value: Mesh | None, folder: Path) -> str:
        if value is None:
            return NONE_IN_FILES
        if value.path is None:
            raise ArgumentError("its mesh is not from a file; export the mesh, and give the component that path")
        same_drive = value.path.anchor == folder.anchor
        return Path(os.path.relpath(value.path, folder) if same_drive else value.path).as_posix()


_prepared: WeakValueDictionary[tuple[int, ...], Mesh] = WeakValueDictionary()


def _from_object(name: str, source: Any) -> Mesh:
    parts = source.geometry.values() if hasattr(source, "geometry") else [source]
    key = (hash(source), *(hash(part.visual) for part in parts))
    mesh = _prepared.get(key)
    if mesh is None:
        mesh = _prepared[key] = Mesh(_surfaces(name, source))
    return mesh


def _from_path(path: Path) -> Mesh:
    try:
        status = path.stat()
    except (OSError, ValueError) as error:
        raise ArgumentError(f"cannot read the mesh {path}: {error}") from error
    if status.st_size > MAX_FILE_BYTES:
        raise ArgumentError(f"the mesh {path} is over the limit of {MAX_FILE_BYTES >> 20} MB")
    return _load(path.resolve(), status.st_mtime_ns)


@lru_cache(maxsize=32)
def _load(path: Path, _modified: int) -> Mesh:
    import trimesh

    try:
        scene = trimesh.load_scene(path)
    except Exception as error:  # trimesh's parsers raise whatever the damage runs into
        raise ArgumentError(f"cannot read the mesh {path}: {error}") from error
    return Mesh(_surfaces(f"the mesh {path}", scene), path)


def _surfaces(name: str, source: Any) -> list[Surface]:
    parts = source.dump() if hasattr(source, "geometry") else [source]
    parts = [part for part in parts if len(getattr(part, "faces", ()))]
    triangles = sum(len(part.faces) for part in parts)
    if not 0 < triangles <= MAX_TRIANGLES:
        raise ArgumentError(f"{name} has {triangles:,} triangles; it needs 1 to {MAX_TRIANGLES:,}")
    if not all(np.isfinite(part.vertices).all() for part in parts):
        raise ArgumentError(f"{name} has a vertex that is NaN or infinite")
    return [_surface(part) for part in parts]


def _surface(part: Any) -> Surface:
    faces = np.asarray(part.faces)
    positions = np.asarray(part.vertices, np.float32)[faces]
    uvs, texture, visual = np.zeros((len(faces), 3, 2), np.float32), None, part.visual
    if visual.kind == "texture":
        material = visual.material.to_pbr() if hasattr(visual.material, "to_pbr") else visual.material
        if material.baseColorTexture is not None and visual.uv is not None:
            uvs, texture = np.asarray(visual.uv, np.float32)[faces], load_image(material.baseColorTexture)
        factor = material.baseColorFactor
        colors = np.ones(3) if factor is None else factor[:3] / 255
    elif visual.kind == "vertex":
        colors = to_linear(visual.vertex_colors[:, :3] / 255)[faces]
    elif visual.kind == "face":
        colors = to_linear(visual.face_colors[:, None, :3] / 255)
    else:
        colors = np.full(3, 0.6)
    colors = np.broadcast_to(colors, positions.shape).astype(np.float32)
    return Surface(positions, _normals(positions, faces), colors, uvs, texture)


def lengths(vectors: NDArray[Any]) -> NDArray[Any]:
    """The length along the last axis. For short vectors this is several times quicker than `np.linalg.norm`."""
    return np.asarray(np.sqrt(np.einsum("...i,...i->...", vectors, vectors)))


def unit_vectors(vectors: NDArray[Any]) -> NDArray[Any]:
    """Normalise along the last axis, leaving zero vectors zero."""
    divisors = lengths(vectors)[..., None]
    return np.asarray(vectors / np.where(divisors > 0, divisors, 1))


def face_normals(positions: NDArray[Any]) -> NDArray[Any]:
    """The normal of each triangle, as long as twice its area."""
    return np.cross(positions[:, 1] - positions[:, 0], positions[:, 2] - positions[:, 0])


def _normals(positions: NDArray[np.float32], faces: NDArray[np.int64]) -> NDArray[np.float32]:
    """Smooth where the surface is smooth. trimesh's own vertex normals need scipy and round off every edge."""
    weighted = face_normals(positions.astype(np.float64))
    summed = np.stack([np.bincount(faces.ravel(), np.repeat(axis, 3)) for axis in weighted.T], axis=1)
    smooth, flat = unit_vectors(summed)[faces], unit_vectors(weighted)[:, None]
    return np.where((smooth * flat).sum(axis=2, keepdims=True) > _SMOOTH_COSINE, smooth, flat).astype(np.float32)
