"""The parts of every effect in use, stored once however many nodes play them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.effects.color import GRADIENT_SAMPLES
from pyrofx_scene.effects.component import Component, Effect
from pyrofx_scene.effects.plan import RECORD_FLOATS, Kind, Plan
from pyrofx_scene.errors import ArgumentError
from pyrofx_scene.graph.table import Column, Table

# Their gradients fill a texture of 4,096 x 4,096 texels.
MAX_PARTS = 131_072
# Up to these, effects that have finished stay ready for their next spawn.
_SPARE_PARTS = 1024
_SPARE_KINDS = 64


class Template(NamedTuple):
    """An effect's plan, and the rows that hold its parts."""

    plan: Plan
    rows: NDArray[np.intp]


class PartTable(Table):
    """One row per part; see `Part` for the columns."""

    kind = Column(np.intp)
    rate = Column(np.float64)
    radius = Column(np.float64)
    lift = Column(np.float64)
    fall = Column(np.float64)
    drift = Column(np.float64)
    trail = Column(np.float64)
    fill = Column(np.float64)
    most_fill = Column(np.float64)
    body = Column(np.float64)
    climb = Column(np.float64)
    area = Column(np.float64)
    vertices = Column(np.float64)
    detail_bias = Column(np.float64)
    detail_levels = Column(np.float64)
    has_streak = Column(np.bool_)
    streak = Column(np.float64)
    streak_decay = Column(np.float64)
    least_streak = Column(np.float64)
    exposure = Column(np.float64)
    essential = Column(np.bool_)
    record = Column(np.float32, RECORD_FLOATS)
    gradient = Column(np.float16, GRADIENT_SAMPLES, 4)

    def __init__(self, admit: Callable[[type[Component]], object], make_room: Callable[[], None]) -> None:
        """`admit` raises for a type of component that cannot be played; `make_room` calls `keep_effects`."""
        super().__init__()
        self._admit, self._make_room = admit, make_room
        self.kinds: list[Kind] = []
        self.edition = 0
        """Changes when rows move. Within an edition rows are only added, so only those need uploading."""
        self._kind_numbers: dict[Kind, int] = {}
        self._templates: dict[Component | Effect, Template] = {}

    def template(self, effect: Component | Effect) -> Template:
        """Find the effect's rows, adding them if it is new."""
        template = self._templates.get(effect)
        if template is None:
            plan = Plan(effect)
            for part in plan.parts:
                self._admit(part.kind[0])
            if self.count + len(plan.parts) > MAX_PARTS:
                self._make_room()
            if self.count + len(plan.parts) > MAX_PARTS:
                raise ArgumentError(f"a scene holds at most {MAX_PARTS:,} layers with different parameters at once")
            first = self.append(len(plan.parts))
            for row, part in enumerate(plan.parts, first):
                self.kind[row] = self._kind_number(part.kind)
                for name in self._columns.keys() - {"kind"}:
                    getattr(self, name)[row] = getattr(part, name)
            template = self._templates[effect] = Template(plan, np.arange(first, self.count, dtype=np.intp))
        return template

    def keep_effects(self, effects: Iterable[Component | Effect]) -> NDArray[np.intp] | None:
        """Forget all other effects, if many have gathered. Return each old row's new index, or None if none moved."""
        if self.count < _SPARE_PARTS and len(self.kinds) < _SPARE_KINDS:
            return None
        kept = {effect: self._templates[effect] for effect in set(effects)}
        if len(kept) == len(self._templates):
            return None
        wanted = np.zeros(self.count, np.bool_)
        for template in kept.values():
            wanted[template.rows] = True
        self.keep(wanted)
        moved = np.cumsum(wanted, dtype=np.intp) - 1
        self._templates = {effect: Template(plan, moved[rows]) for effect, (plan, rows) in kept.items()}
        used, self.kind[: self.count] = np.unique(self.kind[: self.count], return_inverse=True)
        self.kinds = [self.kinds[number] for number in used]
        self._kind_numbers = {kind: number for number, kind in enumerate(self.kinds)}
        self.edition += 1
        return moved

    def _kind_number(self, kind: Kind) -> int:
        if kind not in self._kind_numbers:
            self._kind_numbers[kind] = len(self.kinds)
            self.kinds.append(kind)
        return self._kind_numbers[kind]
