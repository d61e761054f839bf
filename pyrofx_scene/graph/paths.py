"""Where moving nodes have lately been, so that what they give off stays where it was left."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyrofx_scene.checks import TINY

PATH_TEXELS = 64
"""The lead, and then the corners. shaders/lib/instance.glsl has the same number."""
# A path earns this many corners in the time that it covers, and can save up as many. So all that it needs fit.
_ALLOWANCE = (PATH_TEXELS - 4) // 2
# How far a path may stray from the truth, in its node's sizes. That doubles with every so many corners spent.
_TOLERANCE, _DOUBLING = 0.02, 5
_SPACE = np.array([1, 1, 1, 0], np.float32)

type Floats = NDArray[np.float64]


class Paths(NamedTuple):
    """A row for each node: straight pieces, with a corner wherever it turned, halted or jumped.

    An offset is three lengths, and then the seconds by which its end is the older.
    """

    corners: NDArray[np.float32]
    """A spare texel, and then offsets from the newest, which come first. They change only when one is added."""
    lead: Floats
    """The offset from the node to the newest."""
    extent: Floats
    """No corner that still matters is farther than this from the newest."""
    strayed: Floats
    """How far from the lead the node may have been."""
    spent: Floats
    """Of the allowance."""

    def take(self, rows: NDArray[np.intp]) -> Paths:
        """A copy of some rows."""
        return Paths._make([column.take(rows, 0) for column in self])

    def after_the_first(self) -> Paths:
        """A view of the other rows."""
        return Paths._make([column[1:] for column in self])

    def reach(self) -> Floats:
        """No part of the path is farther than this from its node."""
        return np.asarray(self.extent + np.abs(self.lead) @ _SPACE)

    def walk(self, steps: Floats, seconds: Floats, span: Floats, size: Floats) -> None:
        """Have each node take a straight step. Its path must reach back `span` seconds."""
        _, lead, extent, strayed, spent = self
        age = lead[:, 3]
        extent *= age < span
        lead *= (span / np.maximum(age, span))[:, None]
        back = np.concatenate([-steps, seconds[:, None]], axis=1)
        # Without a corner here, this moment would be put on the line from the step's end to the newest.
        strayed += np.abs(back - (back + lead) * (seconds / np.maximum(age + seconds, TINY))[:, None]) @ _SPACE
        np.maximum(spent - _ALLOWANCE * seconds / np.maximum(span, TINY), 0, out=spent)
        due = (strayed > _TOLERANCE * size * np.exp2(spent / _DOUBLING)) & (spent <= _ALLOWANCE - 1)
        if len(rows := due.nonzero()[0]):
            self._add_corners(rows, span.take(rows))
        lead += back

    def _add_corners(self, rows: NDArray[np.intp], span: Floats) -> None:
        corners, lead, extent, strayed, spent = self
        # numpy is slow along a short axis.
        older = corners[rows, 1:-1] + lead.take(rows, 0).astype(np.float32)[:, None].repeat(PATH_TEXELS - 2, axis=1)
        corners[rows, 2:] = older
        extent[rows] = (np.abs(older) @ _SPACE * (corners[rows, 1:-1, 3] < span[:, None])).max(axis=1)
        lead[rows] = strayed[rows] = 0
        spent[rows] += 1


AT_REST = Paths(np.zeros((1, PATH_TEXELS, 4), np.float32), np.array([[0, 0, 0, 1 / TINY]]), *np.zeros((3, 1)))
NO_PATHS = AT_REST.corners[:0]
