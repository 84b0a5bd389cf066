"""`merge`: two data frames joined on some of their columns."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_object_dtype

from rstyle.core.aliases import Data, Flag, VectorLike
from rstyle.core.errors import RError, Unsupported, did_you_mean, listed, warn
from rstyle.core.from_arrays import column_vector
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.labelled import Frame, is_pandas_frame
from rstyle.core.labels import distinct_labels
from rstyle.core.r_function import raw
from rstyle.core.recycling import check_length
from rstyle.core.stored import index_of, stored_column
from rstyle.core.table import Table, as_table
from rstyle.core.to_python import plain_values
from rstyle.core.vector import Integers, Vector
from rstyle.functions.converting import as_frame
from rstyle.functions.frames.ordering import is_in
from rstyle.functions.joining.matching_rows import key_codes, order_by_text, order_by_value, paired_rows
from rstyle.functions.vectors.combine import concatenate
from rstyle.functions.vectors.indexing import positions

_ROW_NAMES = "Row.names"
_COMMON: Any = "the common columns"


_Parts = list[tuple[Any, Any]]
"""A column's array under the label "", or those of a matrix column under their own labels."""


def _is_matrix(column: _Parts) -> bool:
    return [label for label, _ in column] != [""]


class _Side(NamedTuple):
    keys: list[tuple[str, pd.Series]]
    others: list[tuple[str, _Parts]]
    rows: int


def _key_places(by: Any, names: list[str], argument: str) -> list[int]:
    """Counted from 1, with 0 for the row names."""
    chosen = as_vector(by, f"'{argument}'")
    if not chosen.coded:
        if chosen.kind != "logical" and not chosen.from_numpy and chosen.values.tolist() == [0]:
            return [0]
        places = (positions(chosen, len(names)) + 1).tolist()
        if 0 in places or (chosen.kind != "logical" and len(places) != len(chosen)):
            raise RError(f"'{argument}' must match numbers of columns, which count from 1 to {len(names)}")
        return list(dict.fromkeys(places))
    wanted = list(dict.fromkeys(chosen.strings()))
    for name in wanted:
        if name != "row.names" and names.count(name) != 1:
            cause = f"'{name}' occurs twice" if name in names else f"there is no '{name}'"
            hint = "" if name in names else did_you_mean(str(name), names)
            raise RError(f"'{argument}' must specify a uniquely valid column: {cause}{hint}")
    return [0 if name == "row.names" else names.index(name) + 1 for name in wanted]


def _as_pandas(x: Any, name: str) -> pd.DataFrame:
    return x if is_pandas_frame(x) else as_frame(x, lambda: name, "Freq", None)


def _side(frame: pd.DataFrame, table: Table, by: Any, argument: str) -> _Side:
    """Columns stay as pandas has them, so those that R has no type for come through unchanged."""
    names, by_owner = list(table.names), dict[Any, _Parts]()
    labels = frame.columns if frame.columns.nlevels > 1 else [(j, "") for j in range(len(names))]
    for j, (owner, label) in enumerate(labels):
        by_owner.setdefault(owner, []).append((label, stored_column(frame, j)))
    columns, places, keys = list(by_owner.values()), _key_places(by, names, argument), []
    for j in places:
        if not j:
            keys.append((_ROW_NAMES, pd.Series(distinct_labels(table.index))))
        elif _is_matrix(columns[j - 1]):
            raise Unsupported("a matrix column cannot be a key of merge(): name other columns in 'by'")
        else:
            ((_, array),) = columns[j - 1]
            keys.append((names[j - 1], pd.Series(array, dtype=array.dtype, copy=False)))
    others = [pair for j, pair in enumerate(zip(names, columns, strict=True), 1) if j not in places]
    return _Side(keys, others, len(frame))


class _Key(NamedTuple):
    """One key of both sides, with the values of x first."""

    pooled: Vector
    own: Vector
    """The values of x alone, in their own type."""
    x: pd.Series
    both: pd.Series | None
    """The pooled values as pandas has them, if the two sides are of one type."""

    @classmethod
    def of(cls, name: str, x: pd.Series, y: pd.Series) -> "_Key":
        what = f"the key '{name}'"
        are_whole = x.dtype.kind in "iu" and y.dtype.kind in "iu"
        if are_whole or (x.dtype == y.dtype and x.dtype not in (object, "category")):
            both = pd.concat([x, y], ignore_index=True)
            if are_whole and both.dtype.kind == "f":  # pandas would round long ids of two types
                both = pd.concat([x.astype(object), y.astype(object)], ignore_index=True)
            pooled = column_vector(both, what)
            return cls(pooled, pooled.take(slice(len(x))), x, both)
        parts = [column_vector(x, what), column_vector(y, what)]
        kinds = {part.kind for part in parts}
        if kinds == {"date", "datetime"}:
            raise RError(f"{what} holds dates on one side and times on the other: convert one with as_Date()")
        if len(kinds) == 1 or not kinds & {"character", "factor"}:
            return cls(concatenate(parts), parts[0], x, None)
        pooled = concatenate([Vector.of_codes(*part.as_codes()) for part in parts])
        return cls(pooled, parts[0], x, None)

    def stacked(self) -> Vector:
        """As `rbind` would give the key: a factor of x stays one."""
        if self.own.kind != "factor":
            return self.pooled
        levels = tuple(dict.fromkeys([*self.own.levels, *self.pooled.levels]))
        return Vector(self.pooled.recoded(levels), "factor", levels, self.own.ordered)

    def column(self, rows: Integers, reaches_y: bool) -> _Parts:
        source = self.both if reaches_y else self.x
        if source is None:
            source, rows = pd.Series(plain_values(self.stacked().take(rows))), np.arange(len(rows))
        return [("", source.array.take(rows))]


def _taken(array: Any, rows: Integers) -> Any:
    """-1 gives NA, for which integers and logicals take pandas' nullable types."""
    if not np.count_nonzero(rows < 0):
        return array.take(rows)
    if isinstance(array, np.ndarray | pd.arrays.NumpyExtensionArray) and array.dtype.kind in "iub":
        array = pd.array(np.asarray(array))
    return pd.api.extensions.take(array, rows, allow_fill=True)


def _result_names(x: _Side, y: _Side, suffixes: Any, no_dups: bool) -> list[str]:
    endings = as_vector(suffixes, "'suffixes'").strings().tolist()
    if len(endings) != 2 or None in endings:
        raise RError("'suffixes' must be two strings")
    keys, left, right = ([name for name, _ in pairs] for pairs in (x.keys, x.others, y.others))
    clashing = {*left, *keys} if no_dups else {*left}
    names = [
        *keys,
        *(name + endings[0] * (name in right) for name in left),
        *(name + endings[1] * (name in clashing) for name in right),
    ]
    if repeats := [f"‘{name}’" for name, count in Counter(names).items() if count > 1]:
        words = "names {} are" if len(repeats) > 1 else "name {} is"
        warn(f"column {words.format(listed(repeats))} duplicated in the result")
    return names


def _frame(names: list[str], columns: list[_Parts], rows: int) -> Frame:
    arrays = [array for parts in columns for _, array in parts]
    # In a Series, objects stay as they are.
    kept = [
        pd.Series(array, dtype=object, copy=False) if is_object_dtype(array) else array for array in arrays
    ]
    frame = Frame(dict(enumerate(kept)), index=pd.RangeIndex(rows), copy=False)
    labels = [(name, label) for name, parts in zip(names, columns, strict=True) for label, _ in parts]
    frame.columns = pd.MultiIndex.from_tuples(labels) if any(map(_is_matrix, columns)) else index_of(names)
    return frame


def _joined(
    x: _Side, y: _Side, all_x: bool, all_y: bool, sort: bool, incomparables: Any
) -> tuple[list[_Parts], Integers, Integers]:
    """The keys of the result, and for each of its rows the row of x and of y, or -1."""
    keys = [_Key.of(name, left, right) for (name, left), (_, right) in zip(x.keys, y.keys, strict=True)]
    codes = key_codes([key.pooled for key in keys])
    x_codes, y_codes = codes[: x.rows], codes[x.rows :]
    if incomparables is not None:
        if len(keys) > 1:
            raise RError("'incomparables' is supported only for merging on a single column")
        barred = raw(is_in)(keys[0].pooled, incomparables).values[x.rows :] == 1
        y_codes = np.where(barred, len(codes), y_codes)
    x_rows, y_rows, x_alone, y_alone = paired_rows(x_codes, y_codes)
    x_alone, y_alone = x_alone if all_x else x_alone[:0], y_alone if all_y else y_alone[:0]
    if len(y_alone) and not len(x_rows) + len(x_alone):  # seen in R: the keys then have the types of y
        keys, x = [_Key.of(name, key.iloc[:0], key) for name, key in y.keys], x._replace(rows=0)
    sources = np.concatenate([x_rows, x_alone, x.rows + y_alone])
    y_rows = np.concatenate([y_rows, np.full(len(x_alone), -1), y_alone])
    if sort:
        if len(x_alone) or len(y_alone):
            order = order_by_value([(k.stacked() if len(y_alone) else k.own).take(sources) for k in keys])
        elif len(keys) > 1:
            order = order_by_text([key.own.take(sources) for key in keys])
        else:
            own = keys[0].own
            order = order_by_value([replace(own, kind="character" if own.coded else own.kind).take(sources)])
        sources, y_rows = sources[order], y_rows[order]
    columns = [key.column(sources, len(y_alone) > 0) for key in keys]
    return columns, np.where(sources < x.rows, sources, -1), y_rows


def merge(
    x: Data,
    y: Data,
    by: VectorLike | None = _COMMON,
    by_x: VectorLike | None = _COMMON,
    by_y: VectorLike | None = _COMMON,
    all: Flag = False,
    all_x: Flag | None = None,
    all_y: Flag | None = None,
    sort: Flag = True,
    suffixes: VectorLike = (".x", ".y"),
    no_dups: Flag = True,
    incomparables: VectorLike | None = None,
) -> Frame:
    """Join two data frames, with a row for each pair of rows whose keys are equal.

    Parameters
    ----------
    x, y : data frame
        The frames to join.
    by : str or vector
        The key columns, by name or by number from 1. `"row.names"` stands for the row labels. The default is
        the names that both frames have. With None or no keys, each row is paired with every row.
    by_x, by_y : str or vector
        The keys of each frame, if their names differ.
    all, all_x, all_y : bool
        Keep the rows of both frames, or of one, that have no match. They get NA in the other's columns.
    sort : bool
        Sort the rows by their keys.
    suffixes : pair of str
        What to add to a name that both frames have for a column other than a key.
    no_dups : bool
        Also add the suffix to a column of `y` that is named as a key of `x`.
    incomparables : vector, optional
        Values of a single key that match nothing. Without `incomparables=NA`, NA matches NA.

    Returns
    -------
    Frame
        The keys, the other columns of `x` and those of `y`, with the rows numbered afresh.

    Examples
    --------
    >>> plots = data_frame(plot=[3, 1, 2], soil=["clay", "loam", "sand"])
    >>> merge(plots, data_frame(soil=["loam", "clay"], pH=[6.5, 7.2]), all_x=True)
      soil plot  pH
    1 clay    3 7.2
    2 loam    1 6.5
    3 sand    2  NA
    """
    first, second = ((frame, as_table(frame)) for frame in (_as_pandas(x, "x"), _as_pandas(y, "y")))
    if by is _COMMON:
        by = [name for name in first[1].names if name in second[1]]
    left = _side(*first, by, "by") if by_x is _COMMON else _side(*first, by_x, "by_x")
    right = _side(*second, by, "by") if by_y is _COMMON else _side(*second, by_y, "by_y")
    if len(left.keys) != len(right.keys):
        raise RError("'by.x' and 'by.y' specify different numbers of columns")
    if left.keys:
        keeps = [bool(scalar(all if flag is None else flag)) for flag in (all_x, all_y)]
        keys, x_rows, y_rows = _joined(left, right, keeps[0], keeps[1], bool(scalar(sort)), incomparables)
    else:
        check_length(left.rows * right.rows)
        keys, (y_rows, x_rows) = [], np.indices((right.rows, left.rows)).reshape(2, -1)
    columns = [
        *keys,
        *([(label, _taken(array, x_rows)) for label, array in parts] for _, parts in left.others),
        *([(label, _taken(array, y_rows)) for label, array in parts] for _, parts in right.others),
    ]
    return _frame(_result_names(left, right, suffixes, bool(scalar(no_dups))), columns, len(x_rows))
