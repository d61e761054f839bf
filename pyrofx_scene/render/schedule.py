"""Turns a frame's batches into the draw calls of each stage."""

from collections.abc import Hashable, Iterable, MutableMapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pyrofx_scene.effects.component import Component
from pyrofx_scene.gpu.guest import Guest
from pyrofx_scene.gpu.program import Program
from pyrofx_scene.gpu.resources import Geometry, Texture
from pyrofx_scene.render.draw_list import Batch
from pyrofx_scene.render.library import Library
from pyrofx_scene.render.registry import Draw, Stage, draws_for
from pyrofx_scene.render.sources import effect_keys, stages_of


class Call(NamedTuple):
    """One instanced draw call, but for its instances."""

    stage: Stage
    rank: int
    """The place of its draw among those of its component."""
    program: Program
    cull_back_faces: bool
    level: int
    geometry: Geometry
    image: Texture | None


Schedule = dict[Stage, list[tuple[Call, int]]]
"""Each call with the index of its batch."""


class _Variant:
    """What has been built for one `Profile.variant`."""

    def __init__(self) -> None:
        self.shapes: dict[Hashable, list[tuple[Geometry, Texture | None]]] = {}
        self.calls: dict[tuple[object, ...], list[Call]] = {}


class Scheduler:
    """Builds the calls of each kind on first use, and keeps them."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._variants: dict[Hashable, _Variant] = {}
        # A mesh leaves the GPU when the game lets go of it.
        self._meshes: WeakKeyDictionary[Hashable, _Variant] = WeakKeyDictionary()

    def schedule(self, gpu: Guest, batches: Iterable[Batch]) -> Schedule:
        """Sort the calls of some batches into their stages."""
        by_component: dict[type[Component], list[tuple[Call, int]]] = {}
        for batch, ((component, variant), level) in enumerate(batches):
            kept: MutableMapping[Hashable, _Variant] = (
                self._meshes if hasattr(variant, "__weakref__") else self._variants
            )
            built = kept.get(variant) or kept.setdefault(variant, _Variant())
            key = draws_for(component), component, level
            if key not in built.calls:
                built.calls[key] = list(self._calls(gpu, built, component, variant, level))
            by_component.setdefault(component, []).extend((call, batch) for call in built.calls[key])
        stages: Schedule = {}
        for calls in by_component.values():
            # Each program runs once, and an instance's draws keep their order.
            for entry in sorted(calls, key=lambda entry: entry[0].rank):
                stages.setdefault(entry[0].stage, []).append(entry)
        return stages

    def rehearsal(self, gpu: Guest, batches: Iterable[Batch]) -> Schedule:
        """The calls of some batches, and one for every other program, since drivers finish compiling at a draw."""
        stages, library = self.schedule(gpu, batches), self._library
        scheduled = {call.program for calls in stages.values() for call, _ in calls}
        for component, draw, stage in effect_keys():
            if (program := library.effect_program(gpu, component, draw, stage)) not in scheduled:
                stages.setdefault(stage, []).append((Call(stage, 0, program, False, 0, library.triangle, None), 0))
        return stages

    def _calls(
        self, gpu: Guest, built: _Variant, component: type[Component], variant: Hashable, finest: int
    ) -> Iterable[Call]:
        for rank, draw in enumerate(draws_for(component)):
            if draw.variants is None or variant in draw.variants:
                for stage in stages_of(draw):
                    # The cover grid is half as fine, so it needs one level less.
                    level = max(finest - (stage is Stage.COVER), 0)
                    if (draw.shapes, level) not in built.shapes:
                        built.shapes[draw.shapes, level] = _uploaded(gpu, draw, variant, level)
                    program = self._library.effect_program(gpu, component, draw, stage)
                    for geometry, image in built.shapes[draw.shapes, level]:
                        yield Call(stage, rank, program, draw.cull_back_faces, level, geometry, image)


def _uploaded(gpu: Guest, draw: Draw, variant: Hashable, level: int) -> list[tuple[Geometry, Texture | None]]:
    return [
        (
            Geometry(gpu, shape.vertices, shape.attributes, shape.indices, points=shape.points),
            None if shape.image is None else Texture.from_array(gpu, shape.image, srgb=True),
        )
        for shape in draw.shapes(variant, level)
    ]
