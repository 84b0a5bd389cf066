"""A data frame while it is being read or changed. Columns that are left alone keep their pandas types."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.core.errors import Unsupported
from rstyle.core.from_arrays import column_vector
from rstyle.core.from_python import as_vector, column_names
from rstyle.core.labelled import Frame, Matrix, class_kept, recast
from rstyle.core.labels import distinct_labels, has_repeats, is_default, labels_of
from rstyle.core.names import make_unique
from rstyle.core.numbering import column_labels
from rstyle.core.stored import index_of, stored_column, taken
from rstyle.core.table import NAMED_ROWS, Table
from rstyle.core.to_python import plain_values, typed_values
from rstyle.core.vector import Integers, Vector
from rstyle.functions.frames.data_frames import frame_of
from rstyle.functions.vectors.indexing import rows_or_na
from rstyle.functions.vectors.shapes import frame_or_none

COPIES_ON_WRITE = int(pd.__version__.partition(".")[0]) >= 3
_FEW_ROWS = 100  # whose labels are all spelled sooner than pandas takes some


class _Inner(NamedTuple):
    """What a matrix column has of its own."""

    columns: list[Any]
    has_row_names: bool


def labels_at(index: pd.Index, places: Integers, labels: pd.Index | None = None) -> pd.Index:
    """A row that occurs again is `1.1`, and a missing one, -1, is `NA`. Row numbers become names, as in R.

    `labels` are those of the rows that are not missing, if the caller has them.
    """
    in_order = np.sort(places)
    if not np.count_nonzero(in_order[1:] == in_order[:-1]) and not np.count_nonzero(in_order[:1] < 0):
        if isinstance(index, pd.RangeIndex):  # which would stand for R's automatic row names
            return pd.Index(index.start + index.step * places, name=index.name, copy=False)
        return taken(index, places) if labels is None else labels
    if len(index) <= 2 * len(places) + _FEW_ROWS:
        names = list(map([*labels_of(index), "NA"].__getitem__, places.tolist()))
    else:
        known = iter(labels_of(index.take(places[places >= 0])))
        names = ["NA" if place < 0 else next(known) for place in places.tolist()]
    return pd.Index(np.array(make_unique(names), object), dtype=object, copy=False)


class Sheet:
    """The methods that change it never change the frame that it was made from."""

    def __init__(self, original: Any, table: Table) -> None:
        assert table.index is not None
        self.original = original
        self.names = list(table.names)
        self.index: pd.Index = table.index
        if has_repeats(self.index):
            self.index = pd.Index(distinct_labels(self.index))
        self._data = original if isinstance(original, pd.DataFrame) else frame_of(table.items(), table.index)
        self._is_own = self._is_part = False
        self._inner: list[_Inner | None] = [None] * len(self.names)
        if (labels := self._data.columns).nlevels == 2:
            groups = labels.get_level_values(0).factorize()[0]
            if (np.diff(groups) < 0).any():
                self._data = self._data.take(groups.argsort(kind="stable"), axis=1)
            inner = np.asarray(self._data.columns.get_level_values(1), object)
            parts = [part.tolist() for part in np.split(inner, np.bincount(groups).cumsum()[:-1])]
            named, by_default = self._data.attrs.get(NAMED_ROWS, {}), not is_default(self.index)
            self._inner = [
                None if part == [""] else _Inner(part, named.get(name, by_default))
                for name, part in zip(self.names, parts, strict=False)
            ]

    @property
    def rows(self) -> int:
        return len(self.index)

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, len(self.names)

    def _span(self, j: int) -> range:
        """Where a column stands among pandas' columns."""
        start = j + sum(len(inner.columns) - 1 for inner in self._inner[:j] if inner)
        if j == len(self.names):
            return range(start, start)
        return range(start, start + (len(inner.columns) if (inner := self._inner[j]) else 1))

    def column(self, j: int) -> Vector:
        span, inner, what = self._span(j), self._inner[j], f"column '{self.names[j]}'"
        if inner is None:
            vector = column_vector(stored_column(self._data, span.start), what)
        else:
            block = pd.DataFrame(self._data.iloc[:, span.start : span.stop])
            vector = as_vector(block.set_axis(range(len(span)), axis=1).reset_index(drop=True), what)
            vector.columns = column_names(column_labels(pd.Index(inner.columns)))
            vector.named = inner.has_row_names
            vector.index = self.index if vector.named else None
        vector.from_numpy = False
        return vector

    def _copy(self) -> pd.DataFrame:
        return pd.DataFrame(self._data, copy=not COPIES_ON_WRITE)

    def _own(self) -> pd.DataFrame:
        """A plain copy, with positions for labels."""
        if not self._is_own:
            self._data, self._is_own = self._copy(), True
            self._data.index, self._data.columns = map(pd.RangeIndex, self._data.shape)
        return self._data

    def keep_columns(self, places: Sequence[int]) -> None:
        spans = list(map(self._span, places)) if any(self._inner) else [[j] for j in places]
        self._data, self._is_own = self._data.take([i for span in spans for i in span], axis=1), False
        self._is_part = True
        self.names, self._inner = [self.names[j] for j in places], [self._inner[j] for j in places]

    def keep_rows(self, places: Integers, index: pd.Index | None = None) -> None:
        """-1 gives a row of NA. Unless `index` is given, the rows keep their labels, made distinct."""
        is_labelled = self._data.index.is_(self.index) and self._data.index.name == self.index.name
        if not np.count_nonzero(places < 0):
            self._data = taken(self._data, places)
            labels = self._data.index if is_labelled else None
        else:
            labels = None
            columns = (column_vector(column, "a column") for _, column in self._data.items())
            arrays = [typed_values(rows_or_na(column, places)) for column in columns]
            self._data = pd.DataFrame(dict(enumerate(arrays)), index=range(len(places)))
        self.index = labels_at(self.index, places, labels) if index is None else index
        self._is_own, self._is_part = False, True

    def put(self, j: int, name: str, vector: Vector) -> None:
        """Replace a column, or add one after the last."""
        data, span, inner = self._own(), self._span(j), None
        if vector.is_matrix:
            inner = _Inner(list(vector.columns or range(vector.width)), vector.named)
        if inner or len(span) > 1:
            new = pd.DataFrame(plain_values(vector))
            parts = [data.iloc[:, : span.start], new, data.iloc[:, span.stop :]]
            self._data = pd.concat(parts, axis=1, ignore_index=True)
        elif span:
            data.isetitem(span.start, typed_values(vector))
        else:
            self._data = pd.concat(
                [data, pd.Series(typed_values(vector), data.index)], axis=1, ignore_index=True
            )
        self.names[j : j + 1], self._inner[j : j + 1] = [name], [inner]

    def frame(self) -> Frame:
        data = self._data
        if self._is_part and COPIES_ON_WRITE and type(data) in (pd.DataFrame, Frame):
            recast(data, pd.DataFrame)
        elif not self._is_own:
            data = self._copy()
        if data.index is not self.index:
            data.index = self.index
        pairs = list(zip(self.names, self._inner, strict=True))
        if named := {name: inner.has_row_names for name, inner in pairs if inner}:
            if len(set(self.names)) < len(self.names):
                raise Unsupported("a data frame that has a matrix for a column needs distinct names")
            labels = [(name, own) for name, inner in pairs for own in (inner.columns if inner else [""])]
            data.columns = pd.MultiIndex.from_tuples(labels)
        else:
            data.columns = index_of(self.names)
        self._is_own = self._is_part = False
        if isinstance(self.original, Frame):  # an anova table stays one
            frame = recast(data, self.original._constructor).__finalize__(self.original)
        else:
            frame = recast(data, Frame)
        if named:
            frame.attrs = frame.attrs | {NAMED_ROWS: named}
        return class_kept(frame, self.original)


def sheet_or_none(x: Any) -> Sheet | None:
    if isinstance(x, (Matrix, pd.Series, float, int, str)) or (table := frame_or_none(x)) is None:
        return None
    return Sheet(x, table)
