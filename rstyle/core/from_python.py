"""Between Python's containers (lists, numpy, pandas, polars, Arrow) and `Vector`."""

import itertools
import sys
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeGuard

import numpy as np
import pandas as pd

from rstyle.core.array import Array
from rstyle.core.errors import RError, listed
from rstyle.core.foreign import foreign_table, is_dask
from rstyle.core.from_arrays import (
    NUMERIC_KINDS,
    column_vector,
    from_arrow,
    from_extension,
    from_items,
    from_ndarray,
    from_polars,
)
from rstyle.core.labelled import BareMatrix, BareVector, Matrix, NamedVector
from rstyle.core.labels import holds_positions, is_default, labels_of
from rstyle.core.numbering import as_given, column_labels, columns_of, row_labels
from rstyle.core.positions import DrawnRows, Integer, may_count_from_zero
from rstyle.core.stored import stored_column
from rstyle.core.vector import DOUBLES, NA, Kind, Vector


def _from_foreign(value: Any, what: str) -> Vector:
    """A column or a table of another library."""
    if is_dask(value):
        raise RError(f"{what} is a Dask collection, which only a model's data can be: compute it first")

    if hasattr(value, "as_matrix"):  # a `Table`
        return value.as_matrix(what)
    if (table := foreign_table(value)) is not None:
        columns = [
            (name, as_vector(table.column(j), f"column '{name}'")) for j, name in enumerate(table.names)
        ]
        return side_by_side(columns, pd.RangeIndex(table.rows), what)
    # A library that made the value is imported already.
    if (polars := sys.modules.get("polars")) and isinstance(value, polars.Series):
        return from_polars(value, what)
    if (arrow := sys.modules.get("pyarrow")) and isinstance(value, arrow.Array | arrow.ChunkedArray):
        return from_arrow(value, what)
    if not hasattr(value, "__array__"):
        raise RError(f"invalid type ({type(value).__name__}) for {what}")
    return from_ndarray(np.asarray(value), what)


def has_names(series: pd.Series, index: pd.Index) -> bool:
    """Whether R would see `index`, the `row_labels` of a Series, as names."""
    if isinstance(series, NamedVector):
        return not isinstance(series, BareVector)
    # A Series with a name of its own is a column of a data frame, which has no names in R.
    is_column = series.name is not None and series.index.name is None
    return not (holds_positions(index) or is_column)


def _from_series(series: pd.Series, what: str) -> Vector:
    vector = column_vector(series, what)
    vector.index = row_labels(series)
    vector.named = has_names(series, vector.index)
    return vector


def column_names(columns: pd.Index) -> tuple[str, ...] | None:
    """The column names of a matrix; a matrix column's own are joined to its name with a dot."""
    if not isinstance(columns, pd.MultiIndex):
        return None if holds_positions(columns) else tuple(labels_of(columns))
    names = []
    for outer, group in itertools.groupby(columns, key=lambda label: label[0]):
        inner = labels_of(column_labels(pd.Index([label[1] for label in group])))
        names += [f"{outer}.{label}" if label else str(outer) for label in inner]
    return tuple(names)


def _has_singles(frame: pd.DataFrame, array: np.ndarray) -> bool:
    """Whether `array`, the frame's values as doubles, comes in part from single-precision columns."""
    is_copy = array.size and not np.may_share_memory(array, stored_column(frame, 0))
    return bool(is_copy) and "float32" in map(str, set(frame.dtypes))


def _from_frame(frame: pd.DataFrame, what: str) -> Vector:
    array = frame.to_numpy()
    if array.dtype.kind in NUMERIC_KINDS and (array.dtype != float or not _has_singles(frame, array)):
        vector = from_ndarray(array, what)
    else:
        parts = [column_vector(column, f"column '{name}' of {what}") for name, column in frame.items()]
        if any(part.coded for part in parts) and all(part.coded or part.missing().all() for part in parts):
            vector = Vector.of_strings(np.column_stack([part.strings() for part in parts]))
        elif text := [f"'{name}'" for name, part in zip(frame, parts, strict=True) if part.coded]:
            raise RError(f"{what} must be numeric, but there is text or a factor in {listed(text)}")
        else:
            kinds = {part.kind if part.is_whole else "double" for part in parts}
            kind: Kind = "double" if "double" in kinds else "integer" if "integer" in kinds else "logical"
            vector = Vector(np.column_stack([part.values for part in parts]), kind)
    columns = columns_of(frame)
    vector.index, vector.columns = row_labels(frame), column_names(columns)
    if isinstance(frame, BareMatrix):
        vector.named = not holds_positions(frame.index)
    else:
        vector.named = isinstance(frame, Matrix) or not is_default(frame.index)
    return vector


def _from_array(array: Array, what: str) -> Vector:
    vector = from_ndarray(array.values, what)
    rows, columns = array.axes[:2]
    if vector.is_matrix:
        vector.index, vector.named = rows, rows is not None
        vector.columns = None if columns is None else tuple(labels_of(columns))
    return vector


def _converted(value: Any, what: str) -> Vector:
    if isinstance(value, float):
        if name := getattr(value, "name", None):  # as a test's statistic has
            return Vector(np.array([value])).with_names([name])
        return Vector(np.array([value]), "logical" if value is NA else "double")
    if type(value) is str:
        return Vector(np.zeros(1, np.intp), "character", (value,))
    if isinstance(value, (np.ndarray, np.generic, range, int, str)):
        return from_ndarray(np.asanyarray(value), what)
    if isinstance(value, pd.Series):
        return _from_series(value, what)
    if isinstance(value, pd.DataFrame):
        return _from_frame(value, what)
    if isinstance(value, Array):
        return _from_array(value, what)
    if isinstance(value, pd.Index):
        return column_vector(value, what)
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return from_extension(value, what)
    if value is None:
        return Vector(np.empty(0), "logical")
    if isinstance(value, list | tuple) or pd.api.types.is_scalar(value):
        return from_items(value, what)
    if isinstance(value, Mapping):
        return replace(
            as_vector(list(value.values()), what), index=as_given(pd.Index(list(value))), named=True
        )
    return _from_foreign(value, what)


def is_bare(x: object) -> TypeGuard[np.ndarray]:
    """Whether `x` is an array of numpy's that has no mask."""
    return isinstance(x, np.ndarray) and not isinstance(x, np.ma.MaskedArray)


def as_vector(value: Any, what: str = "the argument") -> Vector:
    """`value` as R would hold it. A data frame becomes a matrix. `what` names it in errors."""
    if isinstance(value, Vector):
        return value
    if is_bare(value) and value.dtype is DOUBLES and 0 < value.ndim < 3:  # as most are
        return Vector(np.asarray(value))
    if isinstance(value, int) and abs(value) < 2**53:
        return Vector(np.array([value], float), "logical" if isinstance(value, bool) else "integer")
    if isinstance(value, DrawnRows) and value.dtype.kind == "i":
        return Vector(np.atleast_1d(value + 1.0), "integer")
    vector = _converted(value, what)
    if vector.kind == "integer":
        vector.from_numpy = may_count_from_zero(value)
    return vector


def as_typed(value: Any, what: str = "the argument") -> Vector:
    """As `as_vector`, but Python's own ints are doubles, as a typed `0` is in R. A `range` is R's `1:3`."""
    vector = as_vector(value, what)
    if vector.kind == "integer" and not vector.from_numpy and isinstance(value, (int, list, tuple)):
        kinds = {type(value)} if isinstance(value, int) else set(map(type, value))
        vector.kind = "integer" if kinds <= {Integer} else "double"
    return vector


def scalar(value: Any) -> Any:
    """A one-value argument as a Python scalar, whether Python or a formula gave it."""
    if isinstance(value, (list, tuple, np.ndarray, pd.Series)):
        value = as_vector(value)
    return value.item() if isinstance(value, (Vector, np.generic)) else value


def spread_names(name: str, column: Vector) -> list[str]:
    """The names under which a data frame shows a column: `NIR.1`, `NIR.2`, ... for a matrix."""
    if column.width == 1:
        return [name]
    return [f"{name}.{inner}" for inner in column.columns or range(1, column.width + 1)]


def side_by_side(columns: list[tuple[str, Vector]], index: pd.Index | None, what: str) -> Vector:
    """A data frame's numeric columns as a matrix."""
    if text := [f"'{name}'" for name, column in columns if column.coded]:
        raise RError(f"{what} must be numeric, but there is text or a factor in {listed(text)}")
    if len({len(column) for _, column in columns}) != 1:
        raise RError(f"{what} must have columns, all of one length")
    rows = np.concatenate([np.atleast_2d(column.values.T) for _, column in columns])
    names = tuple(label for name, column in columns for label in spread_names(name, column))
    return Vector(rows.T, index=index, named=not is_default(index), columns=names)
