"""A data frame's columns by name, whichever library holds them."""

import itertools
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.errors import RError, did_you_mean
from rstyle.core.foreign import foreign_table
from rstyle.core.from_arrays import column_vector
from rstyle.core.from_python import as_vector, column_names, side_by_side
from rstyle.core.generics import by_class
from rstyle.core.labels import holds_positions, is_default
from rstyle.core.numbering import column_labels, columns_of, row_labels
from rstyle.core.stored import stored_column, stored_labels
from rstyle.core.vector import Vector

NAMED_ROWS = "matrix columns with row names"
"""A key of a pandas frame's `attrs`: for each matrix column, whether R's has row names of its own."""


class Table:
    """Read-only access to data. Only the columns that are asked for are converted."""

    def __init__(
        self,
        names: Sequence[str],
        read: Callable[[int], Any],
        index: pd.Index | None = None,
        frame: pd.DataFrame | None = None,
    ) -> None:
        self.names = tuple(names)
        self.index = index
        """The row labels; None for a dict, whose items need not be of one length."""
        self._read, self._frame = read, frame
        self._positions = dict(zip(self.names, itertools.count()))
        self._values: dict[str, Any] = {}
        self._repeated: set[str] = set()
        if len(self._positions) < len(self.names):
            self._repeated = {name for name, count in Counter(self.names).items() if count > 1}

    @classmethod
    def of(cls, columns: Mapping[str, Any], index: pd.Index | None = None) -> "Table":
        return cls(list(columns), list(columns.values()).__getitem__, index)

    def __contains__(self, name: str) -> bool:
        return name in self._positions

    def get(self, name: str) -> Any:
        """A column as a `Vector`, or a dict's item as it is."""
        if name in self._values:
            return self._values[name]
        if name in self._repeated:
            raise RError(f"duplicated name '{name}' in the data: rename or drop one of those columns")
        if name not in self._positions:
            raise RError(f"undefined columns selected: no '{name}'{did_you_mean(name, self.names)}")
        value = self._values[name] = self._read(self._positions[name])
        return value

    def frame_column(self, name: str) -> Vector | None:
        """A pandas frame's column, which is sure to be a `Vector` of all the rows. None for anything else."""
        return self.get(name) if self._frame is not None and name in self._positions else None

    def forget(self) -> None:
        """Let go of the converted columns."""
        self._values.clear()

    def column(self, name: str) -> Vector:
        return as_vector(self.get(name), f"variable '{name}'")

    def items(self) -> list[tuple[str, Vector]]:
        """Every column in order, repeated names included."""
        return [(name, as_vector(self._read(i), f"column '{name}'")) for i, name in enumerate(self.names)]

    def flat_matrix(self, name: str) -> Vector | None:
        """The columns `name.*`, as R's `write.csv` spreads a matrix column, put together again."""
        prefix = name + "."
        members = [column for column in self.names if column.startswith(prefix)]
        if len(members) < 2:
            return None
        matrix = Table.of({m.removeprefix(prefix): self.get(m) for m in members}, self.index).as_matrix(name)
        if matrix.columns == tuple(str(j + 1) for j in range(matrix.width)):
            matrix.columns = None
        return matrix

    def as_matrix(self, what: str = "the data") -> Vector:
        """The numeric columns side by side."""
        if self._frame is not None and all(dtype == "float64" for dtype in set(self._frame.dtypes)):
            return as_vector(self._frame, what)
        return side_by_side(self.items(), self.index, what)


def _pandas_table(frame: pd.DataFrame) -> Table:
    columns, index = frame.columns, row_labels(frame)
    if isinstance(columns, pd.MultiIndex) and columns.nlevels > 1:
        return _nested_table(frame, index)
    names = stored_labels(columns)
    if set(map(type, names)) != {str}:
        names = [f"V{j + 1}" for j in names] if holds_positions(columns_of(frame)) else list(map(str, names))

    def read(position: int) -> Vector:
        vector = column_vector(stored_column(frame, position), f"variable '{names[position]}'")
        vector.index = index
        return vector

    return Table(names, read, index, frame)


def _nested_table(frame: pd.DataFrame, index: pd.Index) -> Table:
    """A frame with two levels of column labels, the inner of which name the columns of a matrix."""
    if frame.columns.nlevels > 2:
        raise RError("the data has more than two levels of column labels: flatten them")
    labels = stored_labels(frame.columns.get_level_values(0).unique())

    def read(position: int) -> Vector:
        column, what = frame[labels[position]], f"variable '{labels[position]}'"
        if column.ndim == 1:
            vector = column_vector(column, what)
        else:
            column.index = pd.RangeIndex(len(column))  # the rows' labels are settled already
            vector = as_vector(column, what)
            vector.columns = column_names(column_labels(pd.Index(column.columns.tolist())))
            vector.named = not is_default(index)
        vector.index, vector.from_numpy = index, False
        return vector

    return Table(list(map(str, labels)), read, index, frame)


@by_class
def own_frame(result: object) -> pd.DataFrame | None:
    """The data frame that a result stands for wherever one is wanted, if its class registers one."""
    return None


def table_or_none(data: Any) -> Table | None:
    """`data` as a `Table` if it is a data frame or a dict."""
    if isinstance(data, Table):
        return data
    if isinstance(data, pd.DataFrame):
        return _pandas_table(data)
    if isinstance(data, Mapping):
        return Table.of({str(name): value for name, value in data.items()})
    if isinstance(data, np.ndarray) and data.dtype.names:
        return Table.of({name: as_vector(data[name]) for name in data.dtype.names}, pd.RangeIndex(len(data)))
    if type(data) in (Vector, str, float, int, np.ndarray):
        return None
    if (foreign := foreign_table(data)) is None:
        return None if (frame := own_frame(data)) is None else _pandas_table(frame)
    names, column, rows = foreign
    return Table(names, lambda j: as_vector(column(j), f"variable '{names[j]}'"), pd.RangeIndex(rows))


def as_table(data: Any, what: str = "data") -> Table:
    """`data` as a `Table`; None is an empty one."""
    table = Table.of({}) if data is None else table_or_none(data)
    if table is None:
        raise RError(f"'{what}' must be a data.frame or a dict of columns, not {type(data).__name__}")
    return table
