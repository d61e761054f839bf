"""The demos' art: props as meshes with face colours, and textures made from noise and shadows. No GL."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
import trimesh
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw, ImageFilter

Numbers = Sequence[float] | NDArray[np.float64]
CONCRETE = (168, 164, 156)
STEEL = (62, 66, 72)
RED, BLUE, GREEN, YELLOW = (176, 48, 34), (48, 92, 134), (78, 110, 84), (222, 170, 44)


def box(size: Numbers, at: Numbers, color: Numbers) -> trimesh.Trimesh:
    """A box whose underside is centred on `at`."""
    return _mesh(_unit_box().vertices * size + np.add(at, (0, size[1] / 2, 0)), _unit_box().faces, color)


def painted(mesh: trimesh.Trimesh, color: ArrayLike) -> trimesh.Trimesh:
    """A copy in one colour, or in one for each face."""
    return _mesh(mesh.vertices, mesh.faces, color)


def _mesh(vertices: ArrayLike, faces: ArrayLike, color: ArrayLike) -> trimesh.Trimesh:
    """trimesh's own `copy` needs scipy for a mesh whose faces are coloured."""
    # One for each face, since trimesh's handling of a single colour makes numpy warn.
    colors = np.full((np.shape(faces)[0], np.shape(color)[-1]), color, np.uint8)
    return trimesh.Trimesh(vertices, faces, face_colors=colors, process=False)


def joined(parts: Iterable[trimesh.Trimesh]) -> trimesh.Trimesh:
    """One mesh made of these."""
    mesh = trimesh.util.concatenate(list(parts))
    assert isinstance(mesh, trimesh.Trimesh)
    return mesh


def placed(mesh: trimesh.Trimesh, at: Numbers, degrees: float = 0) -> trimesh.Trimesh:
    """A copy, turned about y and moved."""
    transform = trimesh.transformations.rotation_matrix(math.radians(degrees), (0, 1, 0))  # type: ignore[no-untyped-call]
    transform[:3, 3] = at
    return painted(mesh, mesh.visual.face_colors).apply_transform(transform)  # type: ignore[union-attr]


@cache
def crate(side: float = 1.0) -> trimesh.Trimesh:
    """Planks in a darker frame."""
    beam, inner, frame = 0.12 * side, 0.94 * side, (128, 90, 54)
    rim, middle = (side - beam) / 2, side - 2 * beam
    shades = (1.0, 0.88, 0.97, 0.84)
    parts = [
        box((inner, inner / 4, inner), (0, (side - inner) / 2 + i * inner / 4, 0), np.multiply((192, 146, 92), shade))
        for i, shade in enumerate(shades)
    ]
    for a in (-rim, rim):
        parts += [box((beam, side, beam), (a, 0, b), frame) for b in (-rim, rim)]
        parts += [box((middle, beam, beam), (0, y, a), frame) for y in (0, side - beam)]
        parts += [box((beam, beam, middle), (a, y, 0), frame) for y in (0, side - beam)]
    return joined(parts)


@cache
def barrel(color: Numbers = RED) -> trimesh.Trimesh:
    """A ribbed drum with a pale band, one unit high."""
    profile = [(0, 0), (0.34, 0), (0.32, 0.05), (0.32, 0.29), (0.345, 0.33), (0.32, 0.37), (0.32, 0.63)]
    profile += [(0.345, 0.67), (0.32, 0.71), (0.32, 0.95), (0.34, 1), (0.3, 0.97), (0, 0.97)]
    mesh = trimesh.creation.revolve(profile, sections=14)
    mesh.vertices = mesh.vertices[:, [1, 2, 0]]
    band = abs(mesh.triangles_center[:, 1:2] - 0.5) < 0.13
    return painted(mesh, np.where(band, (214, 204, 180), color))


@cache
def container(color: Numbers) -> trimesh.Trimesh:
    """A corrugated shipping container, 6 long in x, 2.5 high and 2.4 deep."""
    dark = np.multiply(color, 0.72)
    parts = [box((5.9, 2.4, 2.24), (0, 0.05, 0), np.multiply(color, 0.86))]
    parts += [box((0.2, 2.2, 2.36), (x, 0.15, 0), color) for x in np.linspace(-2.52, 2.52, 13)]
    parts += [box((6, 0.15, 2.4), (0, y, 0), dark) for y in (0, 2.35)]
    parts += [box((0.16, 2.2, 0.16), (x, 0.15, z), dark) for x in (-2.92, 2.92) for z in (-1.12, 1.12)]
    parts += [box((5.98, 2.2, 0.05), (0, 0.15, z), CONCRETE) for z in (-0.7, -0.2, 0.2, 0.7)]
    return joined(parts)


@cache
def wall(panels: int, height: float = 2.2) -> trimesh.Trimesh:
    """Concrete panels between posts, along x, each 3 long."""
    posts = 3 * (np.arange(panels + 1) - panels / 2)
    parts = [box((0.4, height + 0.15, 0.44), (x, 0, 0), np.multiply(CONCRETE, 0.86)) for x in posts]
    parts += [
        box((2.6, height, 0.24), (x + 1.5, 0, 0), np.multiply(CONCRETE, 0.97 + 0.05 * math.sin(x * 7)))
        for x in posts[:-1]
    ]
    return joined(parts)


@cache
def barrier() -> trimesh.Trimesh:
    """A low road barrier with a striped top, 2.4 long in x."""
    stripes = [box((0.3, 0.22, 0.26), (0.3 * i - 1.05, 0.6, 0), STEEL if i % 2 else YELLOW) for i in range(8)]
    return joined([box((2.4, 0.2, 0.6), (0, 0, 0), CONCRETE), box((2.4, 0.4, 0.3), (0, 0.2, 0), CONCRETE), *stripes])


@cache
def tower() -> trimesh.Trimesh:
    """A watchtower on four legs."""
    parts = [box((0.14, 6.2, 0.14), (x, 0, z), STEEL) for x in (-0.9, 0.9) for z in (-0.9, 0.9)]
    for y in (1.4, 2.8):
        parts += [box((1.8, 0.08, 0.08), (0, y, side), STEEL) for side in (-0.9, 0.9)]
        parts += [box((0.08, 0.08, 1.8), (side, y, 0), STEEL) for side in (-0.9, 0.9)]
    return joined([*parts, box((2.3, 1, 2.3), (0, 4.2, 0), GREEN), box((2.8, 0.14, 2.8), (0, 6.2, 0), STEEL)])


def corners(mesh: trimesh.Trimesh) -> tuple[NDArray[np.float64], ...]:
    """The position, flat normal and colour from 0 to 1 of each corner of each triangle."""
    assert isinstance(mesh.visual, trimesh.visual.ColorVisuals)
    per_face = mesh.face_normals, mesh.visual.face_colors[:, :3] / 255
    return mesh.triangles.reshape(-1, 3), *(np.repeat(array, 3, axis=0) for array in per_face)


@cache
def noise(size: int = 256) -> NDArray[np.float64]:
    """Three tiling noises around 0.5, from cloudy to grainy."""
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(size), np.fft.fftfreq(size))) + 2 / size
    white = np.fft.fft2(np.random.default_rng(4).normal(size=(3, size, size)))
    layers = np.fft.ifft2(white / frequency ** np.reshape((1.9, 1.3, 0.5), (3, 1, 1))).real
    layers -= layers.mean(axis=(1, 2), keepdims=True)
    return np.dstack(np.clip(0.5 + 0.16 * layers / layers.std(axis=(1, 2), keepdims=True), 0, 1))


def ground_light(mesh: trimesh.Trimesh, sun: Numbers, reach: float, size: int = 1024) -> NDArray[np.float64]:
    """How much of the sun and of the sky the ground sees past the mesh. Rows run along z, from -reach to reach."""

    def open_share(triangles: NDArray[np.float64], light: Numbers, blur: float) -> NDArray[np.float64]:
        flat = triangles[..., ::2] - triangles[..., 1:2] * np.divide(light[::2], light[1])
        picture = Image.new("L", (size, size), 255)
        pen = ImageDraw.Draw(picture)
        for corners in ((flat / reach + 1) * size / 2).reshape(-1, 6).tolist():
            pen.polygon(corners, fill=0)
        return np.asarray(picture.filter(ImageFilter.GaussianBlur(blur * size / (2 * reach))), np.float64) / 255

    triangles = mesh.triangles
    low = triangles[(mesh.face_normals[:, 1] < -0.5) & (triangles[:, 0, 1] < 0.5)]
    return np.dstack([open_share(triangles[mesh.face_normals @ sun > 0], sun, 0.05), open_share(low, (0, 1, 0), 0.3)])


@cache
def _unit_box() -> trimesh.Trimesh:
    return trimesh.creation.box()  # type: ignore[no-any-return]
