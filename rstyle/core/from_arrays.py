"""The arrays of numpy, pandas, Arrow and polars as a `Vector`, without labels."""

import contextlib
import datetime
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.core.categories import levels_of
from rstyle.core.collation import sort_text
from rstyle.core.errors import RError, listed
from rstyle.core.stored import stored_labels
from rstyle.core.vector import DOUBLES, FEW_STRINGS, Floats, Kind, Vector

# A factor's contrasts ride on its categories: pandas keeps that object until the levels change.
OWN_CONTRASTS = "_r_contrasts"


NUMERIC_KINDS: dict[str, Kind] = {"f": "double", "i": "integer", "u": "integer", "b": "logical"}


_OBJECT_KINDS: dict[str, Kind] = {
    "boolean": "logical",
    "empty": "logical",
    "integer": "integer",
    "floating": "double",
    "mixed-integer-float": "double",
    "decimal": "double",
}


def _from_singles(singles: NDArray[Any]) -> Floats:
    """Single-precision numbers as doubles. If most are short decimals, 0.3 is 0.3 and not 0.300000012."""

    def rounded(values: NDArray[Any], digits: int) -> tuple[Floats, NDArray[np.bool_]]:
        doubles = values.astype(float)
        with np.errstate(all="ignore"):
            places = digits - 1 - np.floor(np.log10(np.abs(doubles)))
            scale = 10.0 ** np.abs(places)
            short = np.where(places < 0, np.round(doubles / scale) * scale, np.round(doubles * scale) / scale)
            return short, short.astype(values.dtype) == values

    sure = np.finfo(singles.dtype).precision  # so many digits always come back from this type
    doubles, sample = singles.astype(float), singles.flat[:: max(1, singles.size // 100)]
    sample = sample[np.isfinite(sample) & (sample != 0)]
    if 2 * rounded(sample, sure)[1].sum() >= len(sample):
        for digits in (sure + 1, sure):
            short, is_same = rounded(singles, digits)
            np.copyto(doubles, short, where=is_same)
    return doubles


def _any_long(values: Floats) -> bool:
    """Whether any reaches 2^53. The sum of squares is the quickest proof that none does."""
    flat = values.ravel(order="K")
    return bool(flat.dot(flat) >= 2.0**106 and np.abs(flat).max() >= 2**53)


def _from_numbers(array: NDArray[Any], what: str) -> Vector:
    kind = NUMERIC_KINDS[array.dtype.kind]
    if kind == "double" and array.itemsize < 8:
        return Vector(_from_singles(array))
    values = array.astype(float, copy=False)
    if kind == "integer" and _any_long(values):
        return _from_long_integers(array, values, what)
    return Vector(values, kind)


def _from_long_integers(integers: NDArray[Any], values: Floats, what: str) -> Vector:
    """Past 2^53 a double rounds. The result prints as a double, so that no wrong digits show."""
    if len(pd.unique(values[~np.isnan(values)])) < len(pd.unique(integers.ravel())):
        raise RError(
            f"{what} holds integers that R's numbers cannot tell apart: "
            'convert ids with .astype("category"), and quantities with .astype(float)'
        )
    return Vector(values)


def _from_nullable(array: Any, what: str) -> Vector:
    """Numbers with a mask for the missing ones."""
    present = ~np.asarray(array.isna())
    return _spread_over(present, _from_numbers(array[present].to_numpy(array.dtype.numpy_dtype), what))


def _spread_over(present: NDArray[np.bool_], known: Vector) -> Vector:
    """The `known` numbers in the places that are `present`, and NA in the others."""
    values = np.full(present.shape, np.nan)
    values[present] = known.values
    return known.holding(values)


def _from_times(times: NDArray[Any], timezone: str | None = None) -> Vector:
    if times.dtype.kind == "m":
        return Vector(times / np.timedelta64(1, "s"))
    unit: Any = "D" if np.datetime_data(times.dtype)[0] in "YMWD" else "s"
    elapsed = (times - np.datetime64(0, unit)) / np.timedelta64(1, unit)
    return Vector(elapsed, "date" if unit == "D" else "datetime", timezone=timezone)


def zone_name(zone: Any) -> str:
    """A name by which pandas finds the zone again. dateutil's zones print as `tzfile('path')` or `tzutc()`."""
    name = str(zone)
    if name.startswith("tzfile("):
        return "dateutil/" + name[8:-2]
    if name.startswith(("tzutc", "tzoffset", "pytz.FixedOffset")):
        return str(datetime.timezone(zone.utcoffset(None)))
    return name


def _from_objects(objects: NDArray[np.object_], what: str) -> Vector:
    if objects.size and type(objects.flat[0]) is str:  # only the distinct values need checking
        with contextlib.suppress(TypeError):  # from a list among them
            text = Vector.of_strings(objects)
            if set(map(type, text.levels)) == {str}:
                return text
    present = ~pd.isna(objects)
    known = objects[present]
    found = pd.api.types.infer_dtype(known)
    if found == "string":
        return Vector.of_strings(objects)
    if found in _OBJECT_KINDS:
        numbers = Vector(known.astype(float), _OBJECT_KINDS[found])
        if found == "integer" and np.abs(numbers.values).max() >= 2**53:
            numbers = _from_long_integers(known, numbers.values, what)
        return _spread_over(present, numbers)
    if found == "date" and not any(isinstance(value, datetime.datetime) for value in known):
        return _from_times(np.where(present, objects, np.array(None)).astype("datetime64[D]"))
    if found in ("datetime", "datetime64", "period", "timedelta") and objects.ndim == 1:
        typed = pd.array(objects.tolist())
        if typed.dtype.kind != "O" or isinstance(typed.dtype, pd.PeriodDtype):
            return from_extension(typed, what)
    types = sorted({type(value).__name__ for value in known})
    mixed = "it mixes" if len(types) > 1 else "it holds"
    raise RError(f"invalid type for {what}: {mixed} {listed(types)}; use numbers, logicals, text or dates")


def from_ndarray(array: NDArray[Any], what: str) -> Vector:
    if array.ndim > 2:
        # PLS predictions for one number of components are a matrix. To R, any other array is its values.
        is_matrix = set(array.shape[2:]) == {1}
        array = array.reshape(array.shape[:2]) if is_matrix else array.ravel(order="F")
    if isinstance(array, np.ma.MaskedArray):
        vector = from_ndarray(array.data, what)
        return vector.holding(np.where(np.ma.getmaskarray(array), vector.na, vector.values))
    array = np.array(array, copy=None, ndmin=1)
    code = array.dtype.kind
    if code in NUMERIC_KINDS:
        return _from_numbers(array, what)
    if code in "mM":
        return _from_times(array)
    if code in "UT":
        return Vector.of_strings(array.astype(object))
    if code == "O":
        return _from_objects(array, what)
    raise RError(f"invalid type ({'complex' if code == 'c' else array.dtype}) for {what}")


def from_items(items: Any, what: str) -> Vector:
    try:
        objects = np.array(items, dtype=object)
    except ValueError:
        raise RError(f"invalid type (list) for {what}: its items differ in shape") from None
    return from_ndarray(objects, what)


def _spelled_levels(categories: pd.Index, what: str) -> tuple[str, ...]:
    # As doubles, long integer ids would run together.
    is_whole = categories.dtype.kind in "iu"
    if is_whole or categories.inferred_type.startswith(("string", "interval", "mixed")):
        levels = tuple(map(str, stored_labels(categories)))
    else:
        levels = tuple(column_vector(categories, what).strings())
    if not is_whole and len(set(levels)) < len(levels):
        raise RError(f"factor level is duplicated in {what}: two categories are spelled alike")
    return levels


def _from_categorical(array: pd.Categorical, what: str) -> Vector:
    categories = array.categories
    levels = levels_of(categories, lambda: _spelled_levels(categories, what))
    contrasts = getattr(categories, OWN_CONTRASTS, None)
    return Vector(array.codes, "factor", levels, bool(array.ordered), contrasts=contrasts)


def from_extension(array: Any, what: str) -> Vector:
    dtype = array.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        return _from_categorical(array, what)
    if isinstance(dtype, pd.PeriodDtype):
        if dtype != "period[D]":
            raise RError(f"invalid type ({dtype}) for {what}: convert it to days, text or timestamps")
        return Vector(np.where(array.isna(), np.nan, array.asi8), "date")
    if isinstance(dtype, pd.ArrowDtype) and dtype.kind not in "fiubU":
        return from_arrow(array.__arrow_array__(), what)
    if dtype.kind in NUMERIC_KINDS:
        is_masked = getattr(dtype, "numpy_dtype", np.float64) != np.float64
        return (
            _from_nullable(array, what)
            if is_masked
            else Vector(array.to_numpy(float, na_value=np.nan), NUMERIC_KINDS[dtype.kind])
        )
    if isinstance(dtype, pd.DatetimeTZDtype):
        return _from_times(array.tz_convert(None).to_numpy(), zone_name(dtype.tz))
    if isinstance(dtype, pd.StringDtype) or dtype.kind == "U":
        if len(array) < FEW_STRINGS and (few := Vector.of_few_strings(stored_labels(array))) is not None:
            return few
        codes, uniques = array.factorize()
        return Vector(codes, "character", tuple(stored_labels(uniques)))
    return from_ndarray(np.asarray(array), what)


def from_arrow(array: Any, what: str) -> Vector:
    import pyarrow as pa
    import pyarrow.compute

    kind = array.type
    if pa.types.is_string_view(kind) or pa.types.is_large_string(kind) or pa.types.is_string(kind):
        return replace(from_arrow(array.cast(pa.large_string()).dictionary_encode(), what), kind="character")
    if pa.types.is_dictionary(kind):
        array = pa.chunked_array(array).combine_chunks()
        if array.dictionary.null_count:  # pandas allows no missing category
            levels = array.dictionary.drop_null()
            codes = pa.compute.index_in(array.dictionary_decode(), levels)
            array = pa.DictionaryArray.from_arrays(codes, levels, ordered=kind.ordered)
        return _from_categorical(array.to_pandas().array, what)
    if pa.types.is_fixed_size_list(kind) and not array.null_count:
        cells = from_arrow(pa.chunked_array(array).combine_chunks().flatten(), what)
        return cells.holding(cells.values.reshape(-1, kind.list_size))
    if pa.types.is_date(kind):
        return _from_times(np.asarray(array).astype("datetime64[D]"))
    if pa.types.is_integer(kind) or pa.types.is_boolean(kind):
        return _spread_over(np.asarray(array.is_valid()), _from_numbers(np.asarray(array.drop_null()), what))
    if pa.types.is_timestamp(kind):
        return _from_times(np.asarray(array), kind.tz)
    return from_ndarray(np.asarray(array), what)


def from_polars(series: Any, what: str) -> Vector:
    """Without `to_pandas`, which needs pyarrow."""
    import polars as pl

    dtype = series.dtype
    if dtype in (pl.Decimal, pl.Int128):  # which numpy lacks
        return Vector(series.cast(pl.Float64).to_numpy())
    if (dtype.is_integer() or dtype == pl.Boolean) and series.has_nulls():
        known = _from_numbers(series.drop_nulls().to_numpy(), what)
        return _spread_over(series.is_not_null().to_numpy(), known)
    if dtype == pl.Enum:
        codes = series.to_physical().cast(pl.Int64).fill_null(-1).to_numpy()
        return Vector(codes, "factor", tuple(dtype.categories.to_list()))
    if dtype in (pl.String, pl.Categorical):
        text = series.cast(pl.String)
        # A polars Categorical has no order of its own.
        levels = text.drop_nulls().unique(maintain_order=True).to_list()
        levels = levels if dtype == pl.String else sort_text(levels)
        factor = from_polars(text.cast(pl.Enum(levels)), what)
        return replace(factor, kind="character") if dtype == pl.String else factor
    if dtype == pl.Datetime:
        return _from_times(series.to_numpy(), dtype.time_zone)
    if dtype == pl.Struct:
        raise RError(f"invalid type (struct) for {what}: unnest it")
    return from_ndarray(series.to_numpy(), what)


def column_vector(column: Any, what: str) -> Vector:
    """The values of a Series, an Index or the array that one holds, without labels."""
    if type(column) is np.ndarray and column.dtype.kind in NUMERIC_KINDS:
        return Vector(column) if column.dtype is DOUBLES else _from_numbers(column, what)
    if isinstance(column.dtype, np.dtype):
        return from_ndarray(column if isinstance(column, np.ndarray) else column.to_numpy(), what)
    return from_extension(getattr(column, "array", column), what)
