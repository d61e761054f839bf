"""The state of every node and every playing layer, and the vectorised work on it."""

import math
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.checks import LARGEST, TINY, Vector
from pyrofx_scene.graph.paths import AT_REST, NO_PATHS, PATH_TEXELS
from pyrofx_scene.graph.table import Column, Table

ROOT = 0
NEVER = 1e30
"""An age that no node reaches, and that a float32 holds."""
# A node's record, as shaders/lib/instance.glsl reads it. Each camera fills in the second line before it draws.
BASIS, VELOCITY, SEED, SIZE = slice(0, 9), slice(12, 15), 17, 18
OFFSET, DETAIL, LOD, SINCE_STOP = 9, 15, 16, 19
LAST_MOVE, PATH_TEXEL = slice(20, 23), 23
NODE_TEXELS = 6
RECORD_FLOATS = 4 * NODE_TEXELS
# A game moves nodes in uneven steps; flames lean by their velocity averaged over about this many seconds.
_VELOCITY_SMOOTHING = 0.08
# A shorter step would turn rounding into speed.
_SHORTEST_STEP = 1e-9
# In the node's own sizes per second.
_SLOWEST = 1e-6
# In its own sizes.
_SHORTEST_PATH = 1e-4
_MATRIX_BYTES, _POSITION_OFFSET, _VECTOR_BYTES = 16 * 8, 12 * 8, 3 * 8
_pack_matrix = Struct("3d 8x 3d 8x 3d 8x 3d").pack_into
_pack_vector, _pack_basis = Struct("3d").pack_into, Struct("9f").pack_into
# numpy multiplies by this much faster than it sums along a short axis.
_SUM_TRIPLES = np.eye(3).repeat(3, axis=1)


class LayerTable(Table):
    """One row per part that a node plays. Times are seconds of the node's age."""

    node = Column(np.intp)
    part = Column(np.intp)
    start = Column(np.float64)
    duration = Column(np.float64)
    calm = Column(np.intp)
    """1 or 0."""


class NodeTable(Table):
    """One row per node. Row 0 is the root, which never changes. Matrices multiply row vectors, as pyrr's do."""

    # Set by the node itself.
    parent = Column(np.intp)
    depth = Column(np.intp, fresh=1)
    local = Column(np.float64, 4, 4, fresh=np.eye(4))
    local_rate = Column(np.float64, fresh=1)
    local_visible = Column(np.bool_, fresh=True)
    dirty = Column(np.bool_)
    # Inherited, by `propagate`.
    world = Column(np.float64, 4, 4)
    """Not kept up for a node with neither parent nor children."""
    position = Column(np.float64, 3, order="F")  # numpy is slow along a short axis
    record = Column(np.float32, RECORD_FLOATS)
    size = Column(np.float64)
    rate = Column(np.float64, fresh=1)
    visible = Column(np.bool_, fresh=True)
    drawn = Column(np.bool_)
    """Alive, visible and of some size."""
    # Time.
    alive = Column(np.bool_, fresh=True)
    age = Column(np.float64)
    stopped_at = Column(np.float64, fresh=NEVER)
    alarm = Column(np.float64, fresh=np.inf)
    """The age at which the node next needs Python's attention."""
    # What it plays.
    radius = Column(np.float64)
    drift = Column(np.float64)
    trail = Column(np.float64)
    area = Column(np.float64)
    vertices = Column(np.float64)
    shake = Column(np.float64)
    shakes_at = Column(np.float64)
    shakes_for = Column(np.float64)
    # Motion. A node at rest costs nothing.
    moving = Column(np.bool_)
    velocity = Column(np.float64, 3)
    speed = Column(np.float64)
    last_position = Column(np.float64, 3)
    """Kept up only while the node is moving."""
    path = Column(np.intp)
    """Its row of `_paths`. The first row is that of a node that has stayed where it is."""

    def __init__(self) -> None:
        super().__init__()
        self.append()
        self.world[ROOT] = np.eye(4)
        self.changed = False
        self.any_moving = False
        self._paths = AT_REST
        # The rows from here on are new since the last step, so placing them is no motion.
        self._first_new = self.count

    def place(self, row: int, basis: tuple[float, ...], position: Vector, size: float, alone: bool) -> None:
        """Set a node's whole transform. See `move`."""
        cells = self.cells
        _pack_matrix(cells.local, _MATRIX_BYTES * row, *basis, *position)
        if alone:
            _pack_basis(cells.record, 4 * RECORD_FLOATS * row, *basis)
            cells.size[row], cells.record[row, SIZE] = size, size if size > TINY else TINY
            cells.drawn[row] = size > 0 and cells.visible[row]
        self._follow(row, position, alone)

    def move(self, row: int, position: Vector, alone: bool) -> None:
        """Set a node's position. Most are `alone`, with neither parent nor children, and need no `propagate`."""
        _pack_vector(self.cells.local, _MATRIX_BYTES * row + _POSITION_OFFSET, *position)
        self._follow(row, position, alone)

    def touch(self, row: int) -> None:
        """Have `propagate` work a node out again."""
        self.cells.dirty[row] = self.changed = True

    def fill_gaps(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Move the last rows into those of the dead, so that the work is not in proportion to all that live.

        Returns the old index of each row that moved, and the new index of each old row that is alive.
        """
        alive, moved = self.alive[: self.count], np.arange(self.count, dtype=np.intp)
        settled, count = int(np.count_nonzero(alive[: self._first_new])), int(np.count_nonzero(alive))
        sources = settled + alive[settled:].nonzero()[0]
        # New rows stay last.
        moved[sources] = targets = np.concatenate([(~alive[:settled]).nonzero()[0], np.arange(settled, count)])
        self._shrink(count, sources, targets)
        self._first_new = settled
        self.parent[:count] = moved.take(self.parent[:count])
        return sources, moved

    def propagate(self) -> None:
        """Bring the inherited columns up to date, for the nodes that changed and their descendants."""
        if not self.changed:
            return
        self.changed = False
        dirty, parent = self.dirty[: self.count], self.parent[: self.count]
        while np.count_nonzero(inherits := dirty.take(parent) > dirty):
            dirty |= inherits
        changed = dirty.nonzero()[0]
        self._set_off(changed)
        depths = self.depth.take(changed)
        for depth in np.bincount(depths).nonzero()[0]:
            rows = changed[depths == depth]
            parents = parent.take(rows)
            # Factors multiply down a chain, and must not overflow.
            self._store(
                rows,
                (self.local.take(rows, 0) @ self.world.take(parents, 0)).clip(-LARGEST, LARGEST),
                np.minimum(self.local_rate.take(rows) * self.rate.take(parents), LARGEST),
                self.local_visible.take(rows) & self.visible.take(parents),
            )
        dirty.fill(False)

    def advance(self, dt: float) -> None:
        """Age every node, and measure the velocity of those that move."""
        self.propagate()
        count = self.count
        self.age[:count] += self.rate[:count] * dt
        if dt <= _SHORTEST_STEP:
            return
        self._first_new = count
        if self.any_moving:
            rows = self.moving[:count].nonzero()[0]
            self.any_moving = len(rows) > 0
            self._measure_motion(rows, dt)

    def trails(self) -> tuple[NDArray[np.float32], NDArray[np.float64]]:
        """The paths, to be uploaded just after the records; and how far behind each node its effects can be."""
        count = self.count
        lag = self.trail[:count] * self.speed[:count]
        if not len(rows := (self.trail[:count] * self.moving[:count]).nonzero()[0]):
            return NO_PATHS, lag
        paths = self._paths.take(self.path.take(rows))
        paths.corners[:, 0] = paths.lead
        # A game may move a node after the step, as well as before.
        moved = (self.position[rows] - self.last_position.take(rows, 0)) * (self.rate.take(rows) > 0)[:, None]
        self.record[rows, LAST_MOVE] = moved
        self.record[rows, PATH_TEXEL] = NODE_TEXELS * count + PATH_TEXELS * np.arange(len(rows))
        lag[rows] = np.maximum(lag.take(rows), paths.reach() + np.abs(moved).sum(axis=1))
        return paths.corners, lag

    def _follow(self, row: int, position: Vector, alone: bool) -> None:
        if not alone:
            self.touch(row)
            return
        cells = self.cells
        now = cells.position
        if row < self._first_new and not cells.moving[row]:
            _pack_vector(cells.last_position, _VECTOR_BYTES * row, now[row, 0], now[row, 1], now[row, 2])
            cells.moving[row] = self.any_moving = True
        now[row, 0], now[row, 1], now[row, 2] = position

    def _set_off(self, rows: NDArray[np.intp]) -> None:
        """Note where those of these nodes that were at rest start from."""
        if len(rows := rows[(rows < self._first_new) > self.moving.take(rows)]):
            self.last_position[rows] = self.position[rows]
            self.moving[rows] = self.any_moving = True

    def _store(self, rows: NDArray[np.intp], world: NDArray[Any], rate: NDArray[Any], visible: NDArray[Any]) -> None:
        self.world[rows], self.position[rows] = world, world[:, 3, :3]
        self.rate[rows], self.visible[rows] = rate, visible
        self.record[rows, BASIS] = basis = world[:, :3, :3].reshape(-1, 9)
        x, y, z = _SUM_TRIPLES @ (basis * basis).T
        self.size[rows] = size = np.sqrt(np.maximum(np.maximum(x, y), z))
        self.record[rows, SIZE] = np.maximum(size, TINY)
        self.drawn[rows] = visible & self.alive.take(rows) & (size > 0)

    def _measure_motion(self, rows: NDArray[np.intp], dt: float) -> None:
        position, velocity = self.position[rows], self.velocity.take(rows, 0)
        step = position - self.last_position.take(rows, 0)
        self.last_position[rows] = position
        elapsed = self.rate.take(rows)[:, None] * dt
        # A paused node takes its trail along, and gains no speed by that.
        step *= (is_running := elapsed > _SHORTEST_STEP)
        # A stopped one keeps its speed too, since it is most often a projectile that has hit something.
        share = (is_running & (self.stopped_at.take(rows) == NEVER)[:, None]) * -math.expm1(-dt / _VELOCITY_SMOOTHING)
        velocity += share * (step / np.maximum(elapsed, _SHORTEST_STEP) - velocity)
        speed = np.sqrt((velocity * velocity) @ _SUM_TRIPLES[0, :3])
        self.moving[rows] = moving = speed > _SLOWEST * self.size.take(rows)
        self.velocity[rows] = self.record[rows, VELOCITY] = velocity * moving[:, None]
        self.speed[rows] = speed * moving
        self._extend_paths(rows, step, elapsed[:, 0])

    def _extend_paths(self, rows: NDArray[np.intp], step: NDArray[Any], elapsed: NDArray[Any]) -> None:
        earlier = self.path.take(rows)
        self.path[rows] = self.record[rows, PATH_TEXEL] = 0
        if not len(trailing := self.trail.take(rows).nonzero()[0]):
            return
        rows = rows.take(trailing)
        self._paths = self._paths.take(np.concatenate([[0], earlier.take(trailing)]))
        paths = self._paths.after_the_first()
        size = self.size.take(rows)
        paths.walk(step.take(trailing, 0), elapsed.take(trailing), self.trail.take(rows), size)
        # A node counts as moving until it has been still for all the time that its path covers.
        lasting = (paths.reach() > _SHORTEST_PATH * size).nonzero()[0]
        rows = rows.take(lasting)
        self.path[rows], self.moving[rows] = lasting + 1, True
