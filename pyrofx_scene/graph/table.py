"""Growable columns of numbers."""

from types import SimpleNamespace
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray


class Column:
    """Declares one column of a `Table`; on an instance the name is the array itself, spare capacity included."""

    def __init__(self, dtype: DTypeLike, *shape: int, fresh: Any = 0, order: Literal["C", "F"] = "C") -> None:
        self.dtype, self.shape, self.fresh, self.order = dtype, shape, fresh, order

    def __get__(self, table: object, owner: type) -> NDArray[Any]:
        raise AttributeError("a column is an attribute of a table, not of its class")


class Table:
    """Rows that grow at the end. A new row holds each column's `fresh` value, so adding one writes little."""

    MIN_CAPACITY: ClassVar[int] = 256

    def __init__(self) -> None:
        self.count = 0
        self._columns = {name: column for name, column in vars(type(self)).items() if isinstance(column, Column)}
        self._allocate(self.MIN_CAPACITY)

    def append(self, rows: int = 1) -> int:
        """Add rows and return the index of the first. Columns may be new arrays afterwards."""
        first = self.count
        if first + rows > self.capacity:
            self._allocate(2 * (first + rows))
        self.count = first + rows
        return first

    def keep(self, wanted: NDArray[np.bool_]) -> None:
        """Drop the other rows without changing the order."""
        rows = wanted.nonzero()[0]
        self._shrink(len(rows), rows, slice(len(rows)))

    def _shrink(self, count: int, sources: NDArray[np.intp], targets: NDArray[np.intp] | slice) -> None:
        """Move some rows, and keep only the first `count`."""
        # In place, since touching new memory for the first time takes longer than all the copying.
        for name, column in self._columns.items():
            array = getattr(self, name)
            array[targets] = array[sources]
            array[count : self.count] = column.fresh
        self.count = count
        if self.capacity > max(4 * count, self.MIN_CAPACITY):
            self._allocate(max(2 * count, self.MIN_CAPACITY))

    def _allocate(self, capacity: int) -> None:
        self.capacity = capacity
        self.cells = SimpleNamespace()
        """Each column as a memoryview, which reads or writes one number in a third of the time that numpy takes."""
        for name, column in self._columns.items():
            array = np.zeros((capacity, *column.shape), column.dtype, column.order)
            if self.count:
                array[: self.count] = getattr(self, name)[: self.count]
            if np.any(column.fresh):
                array[self.count :] = column.fresh
            setattr(self, name, array)
            setattr(self.cells, name, array.data)
