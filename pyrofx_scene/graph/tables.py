"""The state of every node and every playing layer, and the vectorised work on it."""

import numpy as np

from pyrofx_scene.graph.table import Column, Table

ROOT = 0
# A game moves nodes in uneven steps; trails follow their velocity averaged over about this many seconds.
_VELOCITY_SMOOTHING = 0.08


class LayerTable(Table):
    """One row per part that a node plays. Times are seconds of the node's age."""

    node = Column(np.intp)
    part = Column(np.intp)
    start = Column(np.float64)
    duration = Column(np.float32)


class NodeTable(Table):
    """One row per node. Row 0 is the root, which never changes. Matrices multiply row vectors, as pyrr's do."""

    # Set by the node itself.
    parent = Column(np.intp)
    depth = Column(np.intp, fresh=1)
    local = Column(np.float64, 4, 4, fresh=np.eye(4))
    local_rate = Column(np.float64, fresh=1)
    local_visible = Column(np.bool_, fresh=True)
    dirty = Column(np.bool_, fresh=True)
    # Inherited, by `propagate`.
    world = Column(np.float64, 4, 4, fresh=np.eye(4))
    position = Column(np.float64, 3)
    basis = Column(np.float32, 9)
    size = Column(np.float64)
    rate = Column(np.float64, fresh=1)
    visible = Column(np.bool_, fresh=True)
    # Time.
    alive = Column(np.bool_, fresh=True)
    age = Column(np.float64)
    stopped_at = Column(np.float64, fresh=np.inf)
    alarm = Column(np.float64, fresh=np.inf)
    """The age at which the node next needs Python's attention."""
    # What it plays.
    seed = Column(np.float32)
    calm = Column(np.bool_)
    radius = Column(np.float64)
    drift = Column(np.float64)
    trail = Column(np.float64)
    area = Column(np.float64)
    vertices = Column(np.float64)
    shake = Column(np.float64)
    shakes_at = Column(np.float64)
    # Motion, tracked only for nodes that leave a trail.
    velocity = Column(np.float64, 3)
    last_position = Column(np.float64, 3, fresh=np.nan)

    def __init__(self) -> None:
        super().__init__()
        self.append()
        self.dirty[ROOT] = False
        self.changed = False

    def propagate(self) -> None:
        """Bring the inherited columns up to date, for the nodes that changed and their descendants."""
        if not self.changed:
            return
        self.changed = False
        dirty, parent = self.dirty[: self.count], self.parent[: self.count]
        if parent.any():
            while (inherits := dirty.take(parent) & ~dirty).any():
                dirty |= inherits
            changed = np.flatnonzero(dirty)
            depths = self.depth.take(changed)
            generations = [changed[depths == depth] for depth in np.unique(depths)]
        else:
            generations = [np.flatnonzero(dirty)]
        dirty[:] = False
        for rows in generations:
            parents = parent.take(rows)
            self.world[rows] = world = self.local.take(rows, axis=0) @ self.world.take(parents, axis=0)
            basis = world[:, :3, :3]
            self.position[rows] = world[:, 3, :3]
            self.basis[rows] = basis.reshape(-1, 9)
            x, y, z = np.einsum("nij,nij->in", basis, basis)
            self.size[rows] = np.sqrt(np.maximum(np.maximum(x, y), z))
            self.rate[rows] = self.local_rate.take(rows) * self.rate.take(parents)
            self.visible[rows] = self.local_visible.take(rows) & self.visible.take(parents)

    def advance(self, dt: float) -> None:
        """Age every node, and measure the velocity of those that leave trails."""
        self.propagate()
        count = self.count
        self.age[:count] += self.rate[:count] * dt
        rows = np.flatnonzero(self.trail[:count] * self.rate[:count] > 0)
        if len(rows) and dt > 1e-9:  # a shorter step would turn rounding into speed
            position, velocity = self.position.take(rows, axis=0), self.velocity.take(rows, axis=0)
            step = position - self.last_position.take(rows, axis=0)
            step[np.isnan(step)] = 0  # a new node has no last position
            measured = step / (self.rate.take(rows)[:, None] * dt)
            self.velocity[rows] = measured + (velocity - measured) * np.exp(-dt / _VELOCITY_SMOOTHING)
            self.last_position[rows] = position
