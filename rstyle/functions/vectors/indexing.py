"""R's `[`, `[[` and `$`, which count from 1."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.errors import RError, listed
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.labels import labels_of
from rstyle.core.r_function import r_function, raw
from rstyle.core.recycling import repeated, stretched
from rstyle.core.table import Table, table_or_none
from rstyle.core.vector import Integers, Vector
from rstyle.functions.fits import component, is_result
from rstyle.functions.vectors.combine import as_numbers, concatenate

EVERYTHING = slice(None)
"""The value of a left-out subscript."""


def ambiguous_positions() -> RError:
    return RError(
        "these positions may count from 0, as numpy's and scikit-learn's do, where R's count from 1: "
        "write c(positions + 1) if they count from 0 and c(positions) if from 1, or select rows with "
        "data.iloc[positions]"
    )


def positions(subscript: Any, length: int, names: Sequence[str] | pd.Index | None = None) -> Integers:
    """The positions from 0 that an R subscript selects, with -1 where it gives NA."""
    if isinstance(subscript, slice):
        return np.arange(length)
    chosen = as_vector(subscript, "a subscript").flat()
    if chosen.kind == "character":
        known = labels_of(names) if isinstance(names, pd.Index) else names or ()
        if unknown := [f"'{name}'" for name in set(chosen.strings()) - {*known, None}]:
            raise RError(f"subscript out of bounds: there is no {listed(sorted(unknown))}")
        return chosen.recoded(known)
    if chosen.from_numpy:
        raise ambiguous_positions()
    if chosen.kind == "logical" and len(chosen) > length:
        raise RError(f"(subscript) logical subscript too long: {len(chosen)} values for {length}")
    places = numbered(chosen, length)
    return np.where(places < length, places, -1)


def _others(places: Integers, length: int) -> Integers:
    left_out = np.zeros(length, bool)
    left_out[places] = True
    return (~left_out).nonzero()[0]


def numbered(subscript: Vector, length: int) -> Integers:
    """As `positions`, for numbers and logicals, but with those that lie past the end."""
    values = as_numbers(subscript)
    if subscript.kind == "logical":
        values = repeated(values, length) if 0 < len(values) < length else values
        selected = np.flatnonzero(values)
        return np.where(np.isnan(values[selected]), -1, selected)
    if values.size:
        least, most = values[values.argmin()], values[values.argmax()]  # quicker than `min`, and NA if any is
        if least >= 1 and most <= length:  # as nearly all are
            return values.astype(np.intp) - 1
        if most <= -1 and least >= -length:
            return _others(-1 - values.astype(np.intp), length)
    values = np.trunc(values[~(np.abs(values) < 1)])
    values[np.isinf(values)] = np.nan
    if (values < 0).any():
        if not (values < 0).all():
            raise RError("only 0's may be mixed with negative subscripts")
        return _others((-values[values >= -length] - 1).astype(np.intp), length)
    return np.where(np.isnan(values), -1, np.minimum(values, 2**52) - 1).astype(np.intp)


def rows_or_na(vector: Vector, rows: Integers) -> Vector:
    """-1 gives a row of NA."""
    if not np.count_nonzero(rows < 0):
        return vector.take(rows)
    filler = np.full((1, *vector.values.shape[1:]), vector.na, dtype=vector.values.dtype)
    return replace(vector.holding(np.concatenate([vector.values, filler])[rows]), columns=vector.columns)


def _within(subscript: Any, length: int, names: Sequence[str] | None) -> Integers:
    chosen = positions(subscript, length, names)
    if (chosen < 0).any():
        raise RError(f"subscript out of bounds: there are {length} columns")
    return chosen


def chosen_columns(table: Table, subscript: Any) -> list[str]:
    return [table.names[j] for j in _within(subscript, len(table.names), table.names)]


def _table_part(table: Table, rows: Any, columns: Any, drop: bool) -> Table | Vector:
    names = chosen_columns(table, columns)
    parts, index = {name: table.column(name) for name in names}, table.index
    if not isinstance(rows, slice):
        chosen = positions(rows, max(map(len, parts.values()), default=0), index)
        parts = {name: rows_or_na(part, chosen) for name, part in parts.items()}
        index = index[chosen] if index is not None and (chosen >= 0).all() else pd.RangeIndex(len(chosen))
    return parts[names[0]] if drop and len(names) == 1 else Table.of(parts, index)


def _matrix_part(matrix: Vector, rows: Any, columns: Any, drop: bool) -> Vector:
    if not isinstance(rows, slice):
        matrix = rows_or_na(matrix, positions(rows, len(matrix), matrix.index))
    chosen = _within(columns, matrix.width, matrix.columns)
    names = None if matrix.columns is None else tuple(matrix.columns[j] for j in chosen)
    part = replace(matrix, values=matrix.values[:, chosen], columns=names, attributes=None)
    if drop and len(chosen) == 1:
        return replace(part, values=part.values[:, 0], columns=None)
    # A single row stays a matrix when all rows were asked for, so that one-row predictions work.
    return part.flat() if drop and len(part) == 1 and not isinstance(rows, slice) else part


@r_function("whole", "[")
def subscripted(x: Any, *subscripts: Any, drop: Any = True) -> Any:
    first, *rest = subscripts or (EVERYTHING,)
    if len(rest) <= 1 and (table := table_or_none(x)) is not None:
        rows, columns = (first, rest[0]) if rest else (EVERYTHING, first)
        return _table_part(table, rows, columns, bool(rest) and scalar(drop))
    vector = as_vector(x)
    if not rest:
        vector = vector.flat()
        return rows_or_na(vector, positions(first, len(vector), vector.index))
    if len(rest) > 1 or not vector.is_matrix:
        raise RError("incorrect number of dimensions")
    return _matrix_part(vector, first, rest[0], scalar(drop))


@r_function("whole", "replace")
def replaced(x: Any, list: Any, values: Any) -> Vector:
    """`x` with `values` in the places that the subscript `list` selects."""
    x, new = as_vector(x), as_vector(values)
    chosen = positions(list, len(x), x.index)
    chosen = chosen[chosen >= 0]
    pooled = concatenate([x, x.holding(new.recoded(x.levels)) if x.kind == "factor" else new])
    pooled.values[chosen] = stretched(pooled.values[len(x) :], chosen.shape)
    return replace(pooled, values=pooled.values[: len(x)], index=x.index, named=x.named)


@r_function("rowwise", "[[")
def element(x: Any, i: Any) -> Any:
    key = scalar(i)
    table = table_or_none(x)
    if isinstance(key, str):
        if is_result(x):
            return component(x, key)
        if table is not None:
            return table.get(key)
        if isinstance(x, Vector) and x.columns:
            return _matrix_part(x, EVERYTHING, key, drop=True)
    items = x if isinstance(x, list | tuple) else table.names if table is not None else as_vector(x).flat()
    chosen = positions(key, len(items), items.index if isinstance(items, Vector) else None)
    if len(chosen) != 1 or chosen[0] < 0:
        raise RError(f"subscript out of bounds: [[{key}]] of {len(items)} elements")
    if isinstance(items, Vector):
        return items.holding(items.values[chosen])
    return items[chosen[0]] if table is None else table.get(items[chosen[0]])


@r_function("rowwise", "$")
def member(x: Any, name: Any) -> Any:
    """The start of a column's name is enough, if no other starts so."""
    key, table = scalar(name), None if is_result(x) else table_or_none(x)
    fitting = [] if table is None or key in table else [each for each in table.names if each.startswith(key)]
    return raw(element)(x, fitting[0] if len(fitting) == 1 else key)
