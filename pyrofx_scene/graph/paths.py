"""Where moving nodes have lately been, so that what they give off stays where it was left."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

PATH_TEXELS = 32
"""The lead, and then the places. shaders/lib/instance.glsl has the same number."""
INTERVALS = PATH_TEXELS - 2
_PLACES = np.arange(-1, PATH_TEXELS - 1)


class Paths(NamedTuple):
    """Each row is a node's places at even intervals, newest first. They never move in the world, so no trail swims."""

    places: NDArray[np.float32]
    """Offsets from the newest, after a spare texel. So they change only when an interval ends."""
    lead: NDArray[np.float64]
    """From the node to the newest."""
    phase: NDArray[np.float64]
    """The share of an interval since then."""
    extent: NDArray[np.float64]
    """No place is farther than this from the newest."""

    def take(self, rows: NDArray[np.intp]) -> Paths:
        """A copy of some rows."""
        return Paths(self.places.take(rows, 0), self.lead.take(rows, 0), self.phase.take(rows), self.extent.take(rows))

    def after_the_first(self) -> Paths:
        """A view of the other rows."""
        return Paths(self.places[1:], self.lead[1:], self.phase[1:], self.extent[1:])

    def reach(self) -> NDArray[np.float64]:
        """No place is farther than this from its node."""
        return np.asarray(self.extent + np.sqrt(np.vecdot(self.lead, self.lead)))

    def walk(self, steps: NDArray[np.float64], intervals: NDArray[np.float64]) -> None:
        """Have each node take a straight step that lasts this many intervals."""
        places, lead, phase, extent = self
        ended, phase[:] = np.divmod(phase + intervals, 1)
        lead -= steps
        if not len(due := ended.nonzero()[0]):
            return
        steps, intervals = steps.take(due, 0), intervals.take(due)[:, None]
        added = np.minimum(ended.take(due), PATH_TEXELS).astype(np.intp)[:, None]
        kept = places.reshape(-1, 4).take(np.maximum(_PLACES - added, 0) + (1 + PATH_TEXELS * due[:, None]), 0)
        # New places lie along the step, and old ones are now measured from the newest of those.
        is_old, new_lead = added <= _PLACES, phase.take(due)[:, None] / -intervals * steps
        weights, vectors = np.empty((len(due), PATH_TEXELS, 2), np.float32), np.zeros((len(due), 2, 4), np.float32)
        weights[..., 0], weights[..., 1] = np.maximum(_PLACES, 0) * ~is_old / intervals, is_old
        vectors[:, 0, :3], vectors[:, 1, :3] = -steps, lead.take(due, 0) - new_lead
        kept += weights @ vectors
        places[due], lead[due], extent[due] = kept, new_lead, 3**0.5 * np.abs(kept).reshape(len(due), -1).max(axis=1)


AT_REST = Paths(np.zeros((1, PATH_TEXELS, 4), np.float32), np.zeros((1, 3)), np.zeros(1), np.zeros(1))
