"""Growable columns of numbers."""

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
    """Rows in the order they were added. A new row holds each column's `fresh` value, so adding one writes little."""

    MIN_CAPACITY: ClassVar[int] = 256

    def __init__(self) -> None:
        self.count = 0
        self._columns = {name: column for name, column in vars(type(self)).items() if isinstance(column, Column)}
        self.capacity = self.MIN_CAPACITY
        for name, column in self._columns.items():
            setattr(self, name, self._fresh(column))
        self._reallocated()

    def append(self, rows: int = 1) -> int:
        """Add rows and return the index of the first. Columns may be new arrays afterwards."""
        first = self.count
        if first + rows > self.capacity:
            self._rebuild(np.arange(first), first + rows)
        self.count = first + rows
        return first

    def keep(self, wanted: NDArray[np.bool_]) -> NDArray[np.intp]:
        """Drop the other rows, and return the new index of each old row that was kept."""
        rows = np.flatnonzero(wanted)
        self._rebuild(rows, len(rows))
        return np.cumsum(wanted, dtype=np.intp) - 1

    def _rebuild(self, rows: NDArray[np.intp], needed: int) -> None:
        self.count, self.capacity = len(rows), max(2 * needed, self.MIN_CAPACITY)
        for name, column in self._columns.items():
            array = self._fresh(column)
            getattr(self, name).take(rows, axis=0, out=array[: self.count], mode="clip")
            setattr(self, name, array)
        self._reallocated()

    def _reallocated(self) -> None:
        """Every column is a new array."""

    def _fresh(self, column: Column) -> NDArray[Any]:
        array = np.zeros((self.capacity, *column.shape), column.dtype, column.order)
        if np.any(column.fresh):
            array[:] = column.fresh
        return array
