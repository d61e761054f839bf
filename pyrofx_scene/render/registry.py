"""How each kind of component is drawn. This is plain data: the pipeline knows no effect by name."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import IntEnum, auto
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.effects.component import Component
from pyrofx_scene.errors import ArgumentTypeError
from pyrofx_scene.gpu.source import ShaderFile


class Stage(IntEnum):
    """Where in the frame something is drawn. Its fragment shader includes the file in shaders/lib/ of that name."""

    SOLID = auto()
    """Opaque, at full resolution. It hides other effects and is lit by lights."""
    LIGHT = auto()
    """Light and shadow on the game's geometry and on solids."""
    HAZE = auto()
    """Bends the picture behind it."""
    SOFT = auto()
    """Fire and smoke, at reduced resolution, in any order."""
    COVER = auto()
    """Where soft effects hide what is behind them. Each SOFT draw runs here too, coarsely; do not declare it."""
    GLASS = auto()
    """Translucent with sharp edges, at full resolution."""
    GLOW = auto()
    """Thin and bright, at full resolution."""
    BARE_GLOW = auto()
    """A faster GLOW, for a frame with no solids or glass. Each GLOW draw has one; do not declare it."""


@dataclass(frozen=True)
class Shape:
    """Triangles or points to draw once for each instance."""

    vertices: int
    attributes: Sequence[NDArray[Any]] = ()
    """One array for each `layout(location = n)`, of 1 to 4 numbers a vertex. With none, use `gl_VertexID`."""
    indices: NDArray[Any] | None = None
    image: NDArray[np.uint8] | None = None
    """sRGB rows of RGBA, for `uniform sampler2D image`."""
    points: bool = False
    """Each vertex is a square of `gl_PointSize` pixels, in place of a triangle's corner."""


def quads(count: int = 1) -> Shape:
    """Quads without attributes: `gl_VertexID >> 2` is the quad, and `quad_corner()` the corner."""
    return Shape(4 * count, indices=4 * np.arange(count)[:, None] + [0, 1, 2, 2, 1, 3])


def _one_quad(variant: Any, level: int) -> Sequence[Shape]:
    return [quads()]


@dataclass(frozen=True, eq=False)
class Draw:
    """One instanced draw call of a component."""

    stage: Stage
    vertex: ShaderFile
    fragment: ShaderFile
    shapes: Callable[[Any, int], Sequence[Shape]] = _one_quad
    """Builds the geometry for a `Profile.variant` and level of detail. It is called once for each."""
    _: KW_ONLY
    variants: Collection[Hashable] | None = None
    """Draws only these variants."""
    defines: Sequence[str] = ()
    textures: Mapping[str, Callable[[], NDArray[Any]]] = field(default_factory=dict)
    """Loaders of 2D or 3D texels, by sampler name."""
    cull_back_faces: bool = False
    hides: bool = True
    """False spares a SOFT draw the COVER stage, if it is all glow or lies on the game's geometry."""


_draws: dict[type[Component], tuple[Draw, ...]] = {}
edition = 0
"""Changes with each `register`."""


def register(component: type[Component], *draws: Draw) -> None:
    """Say how a type of component, and its subclasses, are drawn."""
    global edition
    _draws[component] = draws
    edition += 1


@cache
def registered() -> Mapping[type[Component], tuple[Draw, ...]]:
    """Every type's draws. Each module in render/renderers/ registers one built-in effect."""
    package = import_module("pyrofx_scene.render.renderers")
    for module in iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
    return _draws


def draws_for(component: type[Component]) -> tuple[Draw, ...]:
    """The draws of a type of component."""
    draws = registered()
    for base in component.__mro__:
        if base in draws:
            return draws[base]
    raise ArgumentTypeError(f"{component.__name__} cannot be drawn: pass it to pyrofx_scene.register() first")
