"""Camera shake: like everything else, a function of the effects' seeds and ages."""

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.checks import TINY, Vector
from pyrofx_scene.graph.tables import SEED, NodeTable

SHAKE_DURATION = 0.9
"""Seconds, or less if the effect ends sooner."""
_RADIANS_PER_SECOND = np.array([47.0, 61.0, 37.0])
# The shake is halved this many effect radii from the detonation.
_HALF_DISTANCE = 6.0


def shake_offset(nodes: NodeTable, listener: Vector) -> NDArray[np.float64]:
    """The summed shake of all recent detonations, as felt at `listener`."""
    nodes.propagate()
    count = nodes.count
    elapsed = nodes.age[:count] - nodes.shakes_at[:count]
    strength = nodes.shake[:count] * nodes.size[:count] * nodes.alive[:count]
    rows = np.flatnonzero((strength > TINY) & (elapsed > 0) & (elapsed < nodes.shakes_for[:count]))
    if not len(rows):
        return np.zeros(3)
    elapsed = elapsed[rows]
    distance = np.linalg.norm(nodes.position[rows] - listener, axis=1) / nodes.size[rows]
    amplitude = strength[rows] * (1 - elapsed / nodes.shakes_for[rows]) ** 3 / (1 + (distance / _HALF_DISTANCE) ** 2)
    detune = 0.8 + 0.4 * (nodes.record[rows, SEED, None] * np.array([0.137, 0.291, 0.473]) % 1)
    offset = amplitude @ np.sin(elapsed[:, None] * _RADIANS_PER_SECOND * detune)
    # A barrage shakes at most twice as hard as its strongest blast.
    limit = 2 * amplitude.max()
    return np.asarray(limit * np.tanh(offset / limit) if limit else offset)
