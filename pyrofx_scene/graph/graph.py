"""Owns the tables, ends nodes on time and delivers their events."""

from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush
from typing import TYPE_CHECKING, Any

from pyrofx_scene.effects.component import Component
from pyrofx_scene.effects.params import ENDLESS
from pyrofx_scene.graph.flashes import FlashLimiter
from pyrofx_scene.graph.parts import PartTable
from pyrofx_scene.graph.tables import ROOT, LayerTable, NodeTable

if TYPE_CHECKING:
    from pyrofx_scene.graph.node import Node

# Sixty steps of 1/60 fall a rounding error short of one second, and must still end a one-second effect.
TIME_SLACK = 1e-9
# Every frame pays for dead rows. They are swept when they outnumber this many plus this share of all.
_MIN_SWEEP, _DEAD_SHARE = 64, 0.06
# When it rang, in seconds before now as a negative number. Of two at once, the older node's is first.
type _Alarm = tuple[float, int, Node]


class Graph:
    """All the nodes of one scene."""

    def __init__(self, announce: Callable[[str, Node], object], admit: Callable[[type[Component]], object]) -> None:
        self.nodes = NodeTable()
        self.layers = LayerTable()
        self.parts = PartTable(admit, self._forget_parts)
        self.flashes = FlashLimiter()
        self.handles: list[Node | None] = [None]
        """The live node of each row."""
        self.active = 0
        self.events: deque[tuple[str, Node]] = deque()
        self._announce = announce
        self._dead = 0
        self._swept_since_parts = 0
        self._delivering = False

    def oldest_first(self) -> list[Node]:
        """The live nodes."""
        return sorted(filter(None, self.handles), key=lambda node: node._serial)

    def update(self, dt: float) -> None:
        """Age every node, and deal with those that detonate or end, earliest first."""
        nodes = self.nodes
        nodes.advance(dt)
        self.flashes.advance(dt)
        due = (nodes.age[: nodes.count] + TIME_SLACK >= nodes.alarm[: nodes.count]).nonzero()[0]
        if len(due):
            self._ring_alarms(due.tolist(), dt)
        self.settle()

    def remove(self, node: Node, seconds_ago: float = 0.0) -> None:
        """Take a childless node out of play. The next sweep reclaims its row."""
        cells, row = self.nodes.cells, node._row
        node._final_age = max(cells.age[row] - seconds_ago * cells.rate[row], 0.0)
        node._final_world = node._world().tobytes()
        if node._parent is not None:
            node._unlink()
            cells.parent[row] = ROOT
        cells.alive[row], cells.drawn[row], cells.alarm[row] = False, False, ENDLESS
        self.handles[row], node._row = None, ROOT
        self._dead += 1
        self.active -= bool(node._effects)
        self.events.append(("on_finish", node))

    def drop_layers(self, row: int) -> None:
        """Take the layers of a live node out of play."""
        rows = (self.layers.node[: self.layers.count] == row).nonzero()[0]
        self.layers.node[rows], self.layers.duration[rows] = ROOT, 0
        self._dead += 1

    def settle(self) -> None:
        """Reclaim dead rows and deliver queued events. Handlers only ever see a consistent graph.

        Every event is delivered even if a handler raises; the first error is raised afterwards.
        """
        if self._dead > _MIN_SWEEP + _DEAD_SHARE * self.nodes.count:
            self._sweep()
            # This looks at every node, so it is done less often.
            if 2 * self._swept_since_parts > self.nodes.count:
                self._forget_parts()
        if self._delivering or not self.events:
            return
        self._delivering = True
        errors: list[Exception] = []
        try:
            while self.events:
                name, node = self.events.popleft()
                try:
                    node.dispatch_event(name)
                except Exception as error:
                    errors.append(error)
                try:
                    self._announce(name, node)
                except Exception as error:
                    errors.append(error)
        finally:
            self._delivering = False
        if errors:
            for later in errors[1:]:
                errors[0].add_note(f"A later handler also raised {later!r}")
            raise errors[0]

    def _ring_alarms(self, rows: list[int], dt: float) -> None:
        """Go through the step just taken in order of time, so that one long step does what many short ones do."""
        ages, alarms, rates = self.nodes.cells.age, self.nodes.cells.alarm, self.nodes.cells.rate
        # Few alarms ring twice in a step, and only those need the slower heap.
        again: list[_Alarm] = []
        due = sorted(self._rung(rows, -dt), reverse=True)
        while due or again:
            when, _, node = heappop(again) if again and (not due or again[0] < due[-1]) else due.pop()
            row = node._row
            if node._detonations:
                if not rates[row] and ages[row] <= node._detonations[0] < node._stopped_at:
                    continue  # paused at that very moment
                node._detonations = node._detonations[1:]
                self.events.append(("on_detonate", node))
                node._set_alarm()
            elif node._children:
                alarms[row] = ENDLESS  # its last child to leave sets it again
                continue
            else:
                row = ROOT if node._parent is None else node._parent._row
                was_waiting = row != ROOT and alarms[row] == ENDLESS
                self.remove(node, -when)
                if not was_waiting:
                    continue
            if ages[row] + TIME_SLACK >= alarms[row]:
                heappush(again, *self._rung([row], when))

    def _rung(self, rows: list[int], earliest: float) -> list[_Alarm]:
        cells, handles, rung = self.nodes.cells, self.handles, []
        ages, alarms, rates = cells.age, cells.alarm, cells.rate
        for row in rows:
            node: Any = handles[row]
            when = (alarms[row] - ages[row]) / rate if (rate := rates[row]) else earliest
            rung.append((earliest if when < earliest else when if when < 0.0 else 0.0, node._serial, node))
        return rung

    def _sweep(self) -> None:
        nodes, layers, handles = self.nodes, self.layers, self.handles
        owners = layers.node[: layers.count]
        layers.keep(nodes.alive.take(owners) & (owners != ROOT))
        sources, moved = nodes.fill_gaps()
        layers.node[: layers.count] = moved.take(layers.node[: layers.count])
        for source, target in zip(sources.tolist(), moved.take(sources).tolist(), strict=True):
            node: Any = handles[source]
            handles[target], node._row = node, target
        del handles[nodes.count :]
        self._swept_since_parts += self._dead
        self._dead = 0

    def _forget_parts(self) -> None:
        if self._dead:
            self._sweep()
        self._swept_since_parts, layers = 0, self.layers
        moved = self.parts.keep_effects(effect for node in filter(None, self.handles) for effect, *_ in node._effects)
        if moved is not None:
            layers.part[: layers.count] = moved.take(layers.part[: layers.count])
