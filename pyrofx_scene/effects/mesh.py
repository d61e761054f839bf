"""Meshes as the renderers want them, read from trimesh objects or files."""

import os
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakValueDictionary, finalize

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.checks import LARGEST
from pyrofx_scene.effects.color import to_linear
from pyrofx_scene.effects.images import load_image
from pyrofx_scene.effects.mesh_file import MAX_MESH_BYTES, MAX_TRIANGLES, read_scene
from pyrofx_scene.effects.params import NONE_IN_FILES, FileParam
from pyrofx_scene.effects.topology import Indices, connected_groups, distinct_rows, edge_keys
from pyrofx_scene.errors import ArgumentError, ArgumentTypeError
from pyrofx_scene.files import Stamp, checked_stamp

if TYPE_CHECKING:
    from trimesh import Scene, Trimesh

type MeshLike = Mesh | Trimesh | Scene | str | os.PathLike[str]

# An edge sharper than about 35 degrees stays crisp.
_SMOOTH_COSINE = 0.82
_PLAIN_GREY = 0.6
# What trimesh fills in where a mesh states no colour or no texture. They must not darken it.
_UNSTATED_COLOR = (102, 102, 102)
_UNSTATED_TEXTURE = [(4, (100, 100, 100, 255))]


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
        self.radius = max(float(lengths(surface.positions).max()) for surface in surfaces)
        self.images: list[Any] = []
        """Those it was made from. While they live, no other image has their `id`."""

    def __repr__(self) -> str:
        return f"Mesh({self.path or f'{self.triangles} triangles'})"


class MeshSource(FileParam):
    """A mesh parameter."""

    range = "a trimesh mesh, or an OBJ, GLB, STL or PLY file"

    def check(self, name: str, value: Any) -> Mesh | None:
        if isinstance(value, Mesh) or (value is None and self.optional):
            return value
        if isinstance(value, str | os.PathLike):
            return _from_file(os.fspath(value), checked_stamp("mesh", value, MAX_MESH_BYTES))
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


_by_content: WeakValueDictionary[tuple[Any, ...], Mesh] = WeakValueDictionary()
# Keeps a mesh prepared for as long as the game keeps the trimesh object.
_by_source: dict[int, Mesh] = {}


def _from_object(name: str, source: Any) -> Mesh:
    parts = [part for part in getattr(source, "geometry", {"": source}).values() if hasattr(part, "faces")]
    factors, images = zip(*map(_material, parts), strict=True) if parts else ((), ())
    # Hashing an image's pixels would take milliseconds for every spawn.
    key = (hash(source), *(hash(part.visual) for part in parts), *factors, *map(id, images))
    mesh = _by_content.get(key)
    if mesh is None:
        mesh = _by_content[key] = Mesh(_surfaces(name, source))
        mesh.images += images
    if id(source) not in _by_source:
        finalize(source, _by_source.pop, id(source))
    _by_source[id(source)] = mesh
    return mesh


def _from_file(path: str, stamp: Stamp) -> Mesh:
    """However its path is spelled, one state of a file gives one mesh."""
    key = (stamp, os.path.realpath(path))
    return _by_content.get(key) or _by_content.setdefault(key, _read(key[1], stamp))


@lru_cache(maxsize=32)
def _read(path: str, _stamp: Stamp) -> Mesh:
    file = Path(path)
    return Mesh(_surfaces(f"the mesh {file}", read_scene(file), file.suffix.lower().lstrip(".")), file)


def _surfaces(name: str, source: Any, file_type: str | None = None) -> list[Surface]:
    """One for each texture, so that a mesh of many parts takes few draw calls."""
    placed = [(np.eye(4), source)]
    if hasattr(source, "geometry"):
        nodes = (source.graph[node] for node in source.graph.nodes_geometry)
        placed = [(matrix, source.geometry[part]) for matrix, part in nodes]
    placed = [(matrix, part) for matrix, part in placed if len(getattr(part, "faces", ()))]
    triangles = sum(len(part.faces) for _, part in placed)
    if not 0 < triangles <= MAX_TRIANGLES:
        raise ArgumentError(f"{name} has {triangles:,} triangles; it needs 1 to {MAX_TRIANGLES:,}")

    by_image: dict[int, tuple[Any, list[tuple[NDArray[Any], ...]]]] = {}
    try:
        for matrix, part in placed:
            origin = file_type or part.source.file_type
            shape = _shape(part, matrix, has_own_normals=origin is not None)
            *paint, image = _paint(part, is_linear=origin in ("glb", "gltf"))
            by_image.setdefault(id(image), (image, []))[1].append((*shape, *paint))
        surfaces = [_joined(parts, image) for image, parts in by_image.values()]
    except IndexError:
        raise ArgumentError(f"{name} has a face that refers to a missing vertex") from None
    except ArgumentError as error:
        raise ArgumentError(f"{name}: {error}") from error
    if not any(surface.normals.any() for surface in surfaces):
        raise ArgumentError(f"{name} has no triangle with any area")
    return surfaces


def _joined(parts: list[tuple[NDArray[Any], ...]], image: Any) -> Surface:
    positions, normals, colors, uvs = (np.concatenate(arrays, dtype=np.float32) for arrays in zip(*parts, strict=True))
    return Surface(positions, normals, colors, uvs, None if image is None else load_image(image))


def _shape(part: Any, matrix: NDArray[Any], *, has_own_normals: bool) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each corner's position and normal."""
    faces = np.asarray(part.faces)
    with np.errstate(all="ignore"):
        vertices = np.asarray(part.vertices) @ matrix[:3, :3].T + matrix[:3, 3]
    if not (np.abs(vertices) <= LARGEST).all():
        raise ArgumentError(f"a vertex is NaN, infinite or beyond {LARGEST:g}")
    positions = vertices[faces]
    flat = face_normals(positions)
    # Asking for `vertex_normals` would work them out if the file has none, which needs scipy and rounds every edge.
    stated = part._cache["vertex_normals"] if has_own_normals else None
    if stated is None or not np.isfinite(stated).all():
        return positions, _smoothed(flat, distinct_rows(vertices)[1][faces])
    normals = unit_vectors(np.asarray(stated) @ np.linalg.pinv(matrix[:3, :3]))[faces]
    # The shaders light a triangle's back with the opposite normal, so normals must agree with the winding.
    facing = np.sign(np.einsum("ijk,ik->ij", normals, flat))[..., None]
    return positions, np.where(facing, normals * facing, unit_vectors(flat)[:, None])


def _smoothed(weighted: NDArray[Any], faces: Indices) -> NDArray[Any]:
    """Corner normals that are shared across blunt edges only."""
    flat, keys = unit_vectors(weighted), edge_keys(faces, int(faces.max()) + 1).ravel()
    order = keys.argsort()
    pairs = np.flatnonzero(keys[order[1:]] == keys[order[:-1]])
    one, other = order[pairs], order[pairs + 1]
    blunt = np.einsum("ij,ij->i", flat[one // 3], flat[other // 3]) > _SMOOTH_COSINE
    # Neighbours run along their edge in opposite directions, so its start in one is its end in the other.
    starts = np.array([one[blunt], other[blunt]])
    fan = connected_groups(faces.size, starts, (starts - starts % 3 + (starts + 1) % 3)[::-1])
    summed = np.stack([np.bincount(fan, axis.repeat(3)) for axis in weighted.T], axis=1)
    return unit_vectors(summed)[fan.reshape(-1, 3)]


def _material(part: Any) -> tuple[tuple[int, ...] | None, Any]:
    """The colour that a part's material states, in 0..255, and its image."""
    material = getattr(part.visual, "material", None)
    image = getattr(material, "baseColorTexture", getattr(material, "image", None))
    factor = getattr(material, "baseColorFactor", getattr(material, "diffuse", None))
    color = None if factor is None else tuple(factor[:3].tolist())
    if image is not None and image.size == (2, 2) and image.getcolors() == _UNSTATED_TEXTURE:
        image = None
    return None if color == _UNSTATED_COLOR else color, image


def _paint(part: Any, *, is_linear: bool) -> tuple[NDArray[Any], NDArray[Any], Any]:
    """Each corner's linear colour and texture coordinates, and the image. glTF alone has linear vertex colours."""

    def decoded(stored: NDArray[Any]) -> NDArray[Any]:
        return stored if is_linear else to_linear(stored)

    faces, visual = np.asarray(part.faces), part.visual
    uvs, image, colors = np.zeros((len(faces), 3, 2), np.float32), None, np.full(3, _PLAIN_GREY)
    if visual.kind == "texture":
        factor, image = _material(part)
        if factor is not None:
            colors = np.divide(factor, 255)
        elif image is not None or hasattr(visual.material, "baseColorFactor"):
            colors = np.ones(3)
        if image is None or visual.uv is None:
            image = None
        else:
            uvs = np.nan_to_num(np.asarray(visual.uv, np.float32)[:, :2])[faces]
        if (painted := visual.vertex_attributes.get("color")) is not None:
            full = np.iinfo(painted.dtype).max if painted.dtype.kind == "u" else 1
            colors = colors * decoded(painted[:, :3] / full)[faces]
    elif visual.kind == "vertex":
        colors = decoded(visual.vertex_colors[:, :3] / 255)[faces]
    elif visual.kind == "face":
        colors = decoded(visual.face_colors[:, None, :3] / 255)
    return np.broadcast_to(colors, (len(faces), 3, 3)), uvs, image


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
