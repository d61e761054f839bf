"""Owns the tables, ends nodes on time and delivers their events."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from pyrofx_scene.effects.component import Component
from pyrofx_scene.graph.flashes import FlashLimiter
from pyrofx_scene.graph.parts import PartTable
from pyrofx_scene.graph.tables import LayerTable, NodeTable

if TYPE_CHECKING:
    from pyrofx_scene.graph.node import Node

# Sixty steps of 1/60 fall a rounding error short of one second, and must still end a one-second effect.
TIME_SLACK = 1e-9
_MIN_SWEEP = 64


class Graph:
    """All the nodes of one scene."""

    def __init__(self, announce: Callable[[str, Node], object], admit: Callable[[type[Component]], object]) -> None:
        self.nodes = NodeTable()
        self.layers = LayerTable()
        self.parts = PartTable(admit)
        self.flashes = FlashLimiter()
        self.handles: list[Node | None] = [None]
        """The live node of each row."""
        self.active = 0
        self.events: deque[tuple[str, Node]] = deque()
        self._announce = announce
        self._dead = 0
        self._delivering = False

    def update(self, dt: float) -> None:
        """Age every node, and deal with those that detonate or end, earliest first."""
        nodes = self.nodes
        nodes.advance(dt)
        self.flashes.advance(dt)
        overdue = nodes.age[: nodes.count] - nodes.alarm[: nodes.count]
        due = np.flatnonzero(overdue >= -TIME_SLACK)
        if len(due):
            for row in due[np.argsort(-overdue[due], kind="stable")].tolist():
                if node := self.handles[row]:
                    node._wake()
        self.settle()

    def release(self, row: int) -> None:
        """Take a row out of play. The next sweep reclaims it."""
        nodes = self.nodes
        self.handles[row] = None
        nodes.alive[row] = False
        nodes.alarm[row] = np.inf
        nodes.parent[row] = nodes.trail[row] = 0
        self._dead += 1

    def settle(self) -> None:
        """Reclaim dead rows and deliver queued events. Handlers only ever see a consistent graph.

        Every event is delivered even if a handler raises; the first error is raised afterwards.
        """
        if self._dead > _MIN_SWEEP and 3 * self._dead > self.nodes.count:
            self._sweep()
        if self._delivering:
            return
        self._delivering = True
        errors: list[Exception] = []
        try:
            while self.events:
                name, node = self.events.popleft()
                for deliver, arguments in ((node.dispatch_event, (name,)), (self._announce, (name, node))):
                    try:
                        deliver(*arguments)
                    except Exception as error:
                        errors.append(error)
        finally:
            self._delivering = False
        if errors:
            for later in errors[1:]:
                errors[0].add_note(f"A later handler also raised {later!r}")
            raise errors[0]

    def _sweep(self) -> None:
        nodes, layers = self.nodes, self.layers
        alive = nodes.alive[: nodes.count]
        layers.keep(alive.take(layers.node[: layers.count]))
        moved = nodes.keep(alive)
        nodes.parent[: nodes.count] = moved.take(nodes.parent[: nodes.count])
        layers.node[: layers.count] = moved.take(layers.node[: layers.count])
        live = [node for node in self.handles if node is not None]
        for row, node in enumerate(live, 1):
            node._row = row
        self.handles = [None, *live]
        self._dead = 0
        moved_parts = self.parts.keep_effects(effect for node in live for effect in node._effects)
        if moved_parts is not None:
            layers.part[: layers.count] = moved_parts.take(layers.part[: layers.count])
