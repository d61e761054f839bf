"""The `Shatter` component."""

from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Annotated, cast
from weakref import WeakKeyDictionary

from pyrofx_scene.checks import LARGEST, VectorLike
from pyrofx_scene.effects.ballistics import flight_bounds
from pyrofx_scene.effects.color import ColorLike, GradientLike
from pyrofx_scene.effects.component import Component, Layer, Profile
from pyrofx_scene.effects.debris import EMBERS
from pyrofx_scene.effects.emitter import slots
from pyrofx_scene.effects.fracture import Fracture
from pyrofx_scene.effects.mesh import Mesh, MeshLike, MeshSource
from pyrofx_scene.effects.model import Model
from pyrofx_scene.effects.params import Integer, Number, Paint, Ramp, Triple

MAX_SHARDS = 1000
INTACT_TIME = 0.001
"""Seconds for which the mesh itself is drawn, since cut triangles would not give exactly its pixels."""

_fractures: WeakKeyDictionary[Mesh, dict[int, Fracture]] = WeakKeyDictionary()


class Shatter(Component):
    """A mesh that flies apart in thick chunks with glowing edges. At age 0 it is exactly the `Model` of that mesh.

    Lengths are in radii of the mesh, so the defaults suit a mesh of any size.
    """

    mesh: Annotated[MeshLike, MeshSource("The shape, with its own colours or texture.")]
    _: KW_ONLY
    color: Annotated[ColorLike, Paint("Multiplies the mesh's colours.")] = "#ffffff"
    count: Annotated[int, Integer(2, MAX_SHARDS, "count", "About how many chunks; loose parts add to it.")] = 48
    impact: Annotated[
        VectorLike, Triple(-LARGEST, LARGEST, "units", "Where it is struck, in the mesh's own coordinates.")
    ] = (0, 0, 0)
    duration: Annotated[float, Number(0.01, 600, "s", "Time until the last chunk is gone.")] = 4.0
    speed: Annotated[float, Number(0, 1000, "radii/s", "Speed away from the impact of the fastest chunk.")] = 7.0
    lift: Annotated[float, Number(0, 1000, "radii/s", "Extra upward speed of the fastest chunk.")] = 4.0
    drag: Annotated[float, Number(0, 50, "1/s", "How quickly the air slows them.")] = 0.8
    gravity: Annotated[float, Number(0, 100, "radii/s²", "Pull toward the ground.")] = 11.0
    bounce: Annotated[float, Number(0, 0.95, "fraction", "Upward speed kept at each bounce on the ground.")] = 0.3
    spin: Annotated[float, Number(0, 50, "turns/s", "How fast a typical chunk tumbles.")] = 1.3
    thickness: Annotated[float, Number(0, 1, "fraction", "Thickness of a chunk, as a share of its width.")] = 0.2
    inner_color: Annotated[ColorLike, Paint("Multiplies the colours of the broken faces.")] = "#b8b0a8"
    glow: Annotated[float, Number(0, 10, "factor", "Brightness of the edges; 0 for a cold break.")] = 1.0
    burn: Annotated[float, Number(0.01, 60, "s", "How long the edges glow.")] = 1.5
    gradient: Annotated[GradientLike, Ramp("Colour of the edges, from hottest to cold.")] = EMBERS

    def validate(self) -> None:
        self.fracture()  # now, so that the work falls where the game makes the component and not in a frame

    def fracture(self) -> Fracture:
        """Its chunks. They are cut once for each mesh and count."""
        mesh, count = cast(Mesh, self.mesh), slots(self.count)
        by_count = _fractures.setdefault(mesh, {})
        if count not in by_count:
            by_count[count] = Fracture(mesh, count)
        return by_count[count]

    def profile(self) -> Profile:
        fracture = self.fracture()
        flight, _, fall = flight_bounds(self.speed + self.lift, self.gravity, self.drag, self.duration)
        return Profile(
            self.duration,
            cast(Mesh, self.mesh).radius + 3 * fracture.widest + (1 + flight) * fracture.radius,
            fall=fall * fracture.radius,
            fill=0.01,
            body=fracture.radius,
            vertices=4 * fracture.vertices,  # each solves two flights
            variant=fracture,
        )

    def companions(self) -> Sequence[Layer]:
        return [Layer(Model(self.mesh, color=self.color), stop_after=INTACT_TIME)]
