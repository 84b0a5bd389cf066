"""Between Python's containers (lists, numpy, pandas, polars, Arrow) and `Vector`."""

import datetime
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.base.errors import RError, listed
from rstyle.base.labelled import Array, BareMatrix, Matrix, NamedVector
from rstyle.base.vector import (
    SECONDS_PER_DAY,
    Kind,
    Vector,
    holds_positions,
    is_default,
    labels_of,
    timestamps,
)

_NUMERIC_KINDS: dict[str, Kind] = {"f": "double", "i": "integer", "u": "integer", "b": "logical"}
_OBJECT_KINDS: dict[str, Kind] = {
    "boolean": "logical",
    "empty": "logical",
    "integer": "integer",
    "floating": "double",
    "mixed-integer-float": "double",
    "decimal": "double",
}


def _from_times(times: NDArray[Any], timezone: str | None = None) -> Vector:
    if times.dtype.kind == "m":
        return Vector(times / np.timedelta64(1, "s"))
    unit: Any = "D" if np.datetime_data(times.dtype)[0] in "YMWD" else "s"
    elapsed = (times - np.datetime64(0, unit)) / np.timedelta64(1, unit)
    return Vector(elapsed, "date" if unit == "D" else "datetime", timezone=timezone)


def _from_objects(objects: NDArray[np.object_], what: str) -> Vector:
    present = ~pd.isna(objects)
    known = objects[present]
    found = pd.api.types.infer_dtype(known)
    if found == "string":
        return Vector.of_strings(objects)
    if found in _OBJECT_KINDS:
        values = np.full(objects.shape, np.nan)
        values[present] = known.astype(float)
        return Vector(values, _OBJECT_KINDS[found])
    if found == "date" and not any(isinstance(value, datetime.datetime) for value in known):
        return _from_times(np.where(present, objects, np.array(None)).astype("datetime64[D]"))
    if found in ("datetime", "datetime64", "period", "timedelta") and objects.ndim == 1:
        typed = pd.array(objects.tolist())
        if typed.dtype.kind != "O" or isinstance(typed.dtype, pd.PeriodDtype):
            return _from_extension(typed, what)
    types = sorted({type(value).__name__ for value in known})
    mixed = "it mixes" if len(types) > 1 else "it holds"
    raise RError(f"invalid type for {what}: {mixed} {listed(types)}; use numbers, logicals, text or dates")


def _from_numpy(array: NDArray[Any], what: str) -> Vector:
    if array.ndim > 2:
        raise RError(f"invalid type for {what}: it has {array.ndim} dimensions")
    if isinstance(array, np.ma.MaskedArray):
        vector = _from_numpy(array.data, what)
        return vector.holding(np.where(np.ma.getmaskarray(array), vector.na, vector.values))
    array = np.atleast_1d(np.asarray(array))
    code = array.dtype.kind
    if code in _NUMERIC_KINDS:
        return Vector(array.astype(float, copy=False), _NUMERIC_KINDS[code])
    if code in "mM":
        return _from_times(array)
    if code in "OUT":
        return _from_objects(array.astype(object, copy=False), what)
    raise RError(f"invalid type ({'complex' if code == 'c' else array.dtype}) for {what}")


def _from_categorical(array: pd.Categorical, what: str) -> Vector:
    categories = array.categories
    spelled_by_pandas = isinstance(categories, pd.IntervalIndex) or categories.inferred_type.startswith(
        "mixed"
    )
    levels = categories.map(str) if spelled_by_pandas else as_vector(categories, what).strings()
    if len(set(levels)) < len(levels):
        raise RError(f"factor level is duplicated in {what}: two categories are spelled alike")
    return Vector(array.codes, "factor", tuple(levels), bool(array.ordered))


def _from_extension(array: Any, what: str) -> Vector:
    dtype = array.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        return _from_categorical(array, what)
    if isinstance(dtype, pd.PeriodDtype):
        if dtype != "period[D]":
            raise RError(f"invalid type ({dtype}) for {what}: convert it to days, text or timestamps")
        return Vector(np.where(array.isna(), np.nan, array.asi8), "date")
    if isinstance(dtype, pd.ArrowDtype) and dtype.kind not in "fiubU":
        return _from_foreign(array.__arrow_array__(), what)
    if dtype.kind in _NUMERIC_KINDS:
        return Vector(array.to_numpy(dtype=float, na_value=np.nan), _NUMERIC_KINDS[dtype.kind])
    if isinstance(dtype, pd.DatetimeTZDtype):
        return _from_times(array.tz_convert(None).to_numpy(), str(dtype.tz))
    if isinstance(dtype, pd.StringDtype) or dtype.kind == "U":
        codes, uniques = array.factorize()
        return Vector(codes, "character", tuple(uniques.tolist()))
    return _from_numpy(np.asarray(array), what)


def _from_foreign(value: Any, what: str) -> Vector:
    """A column of polars or Arrow."""
    import narwhals as nw

    series = nw.from_native(value, series_only=True, pass_through=True)
    if not isinstance(series, nw.Series):
        if not hasattr(value, "__array__"):
            raise RError(f"invalid type ({type(value).__name__}) for {what}")
        return _from_numpy(np.asarray(value), what)
    dtype = series.dtype
    if dtype.is_numeric() or dtype == nw.Boolean:
        kind: Kind = "logical" if dtype == nw.Boolean else "integer" if dtype.is_integer() else "double"
        return Vector(series.cast(nw.Float64).to_numpy(), kind)
    if dtype == nw.Date:
        return _from_times(series.to_numpy().astype("datetime64[D]"))
    return as_vector(series.to_pandas().array, what)


def _from_series(series: pd.Series, what: str) -> Vector:
    vector = column_vector(series, what)
    index = vector.index = series.index
    # A Series with a name of its own is a column of a data frame, which has no names in R.
    is_column = series.name is not None and index.name is None
    vector.named = isinstance(series, NamedVector) or not (holds_positions(index) or is_column)
    return vector


def column_vector(column: pd.Series | pd.Index, what: str) -> Vector:
    """The values of a pandas column, without its index."""
    if isinstance(column.dtype, np.dtype):
        return _from_numpy(column.to_numpy(), what)
    return _from_extension(column.array, what)


def column_names(columns: pd.Index) -> tuple[str, ...] | None:
    """The column names of a matrix; a matrix column's own are joined to its name with a dot."""
    if holds_positions(columns):
        return None
    if isinstance(columns, pd.MultiIndex):
        return tuple(
            f"{outer}.{inner + 1 if isinstance(inner, int) else inner}" if inner != "" else str(outer)
            for outer, inner, *_ in columns
        )
    return tuple(labels_of(columns))


def _from_frame(frame: pd.DataFrame, what: str) -> Vector:
    array = frame.to_numpy()
    if array.dtype.kind in _NUMERIC_KINDS:
        vector = _from_numpy(array, what)
    else:
        parts = [column_vector(column, f"column '{name}' of {what}") for name, column in frame.items()]
        if all(part.coded for part in parts):
            vector = Vector.of_strings(np.column_stack([part.strings() for part in parts]))
        elif text := [f"'{name}'" for name, part in zip(frame, parts, strict=True) if part.coded]:
            raise RError(f"{what} must be numeric, but there is text or a factor in {listed(text)}")
        else:
            vector = Vector(np.column_stack([part.values for part in parts]))
    vector.index, vector.columns = frame.index, column_names(frame.columns)
    if isinstance(frame, BareMatrix):
        vector.named = not holds_positions(frame.index)
    else:
        vector.named = isinstance(frame, Matrix) or not is_default(frame.index)
    return vector


def as_vector(value: Any, what: str = "the argument") -> Vector:
    """`value` as R would hold it. A data frame becomes a matrix. `what` names it in errors."""
    if isinstance(value, Vector):
        return value
    if isinstance(value, float):
        return Vector(np.array([value]))
    if isinstance(value, np.ndarray | np.generic | Array | range | int | str):
        return _from_numpy(np.asanyarray(value), what)
    if isinstance(value, pd.Series):
        return _from_series(value, what)
    if isinstance(value, pd.DataFrame):
        return _from_frame(value, what)
    if isinstance(value, pd.Index):
        return column_vector(value, what)
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return _from_extension(value, what)
    if value is None:
        return Vector(np.empty(0), "logical")
    if isinstance(value, list | tuple) or pd.api.types.is_scalar(value):
        return _from_numpy(np.array(value, dtype=object), what)
    if isinstance(value, Mapping):
        return replace(as_vector(list(value.values()), what), index=pd.Index(list(value)), named=True)
    if hasattr(value, "as_matrix"):
        matrix: Vector = value.as_matrix(what)
        return matrix
    return _from_foreign(value, what)


def scalar(value: Any) -> Any:
    """A one-value argument as a Python scalar, whether Python or a formula gave it."""
    return value.item() if isinstance(value, Vector | np.generic) else value


def plain_values(vector: Vector) -> Any:
    """The values as a new numpy or pandas array, without labels."""
    values = vector.values
    if vector.kind == "factor":
        return pd.Categorical.from_codes(values.copy(), list(vector.levels), vector.ordered)
    if vector.kind == "character":
        return vector.strings()
    if vector.kind == "double":
        return values.copy()
    if vector.kind == "date":
        return timestamps(values * SECONDS_PER_DAY, None).to_period("D").array
    if vector.kind == "datetime":
        return timestamps(values, vector.timezone).array
    if np.isfinite(values).all():
        return values.astype(bool if vector.kind == "logical" else np.int64)
    if vector.is_matrix:
        return values.copy()
    return pd.array(values, dtype="Float64").astype("boolean" if vector.kind == "logical" else "Int64")


def to_python(value: Any) -> Any:
    """A helper's result as users get it: pandas where it has labels, and numpy otherwise."""
    if not isinstance(value, Vector):
        return value
    values = plain_values(value)
    if value.is_matrix:
        if value.index is None and value.columns is None and not value.attributes:
            return values
        columns = None if value.columns is None else list(value.columns)
        matrix = (Matrix if value.named else BareMatrix)(values, value.index, columns, copy=False)
        return matrix.with_attributes(value.attributes)
    if value.named:
        return NamedVector(values, value.index, copy=False).with_attributes(value.attributes)
    return values if value.index is None else pd.Series(values, value.index, name="", copy=False)
