"""R's `as.*` conversions and `is.*` tests. Dates have their own module."""

import contextlib
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, overload

import numpy as np
import pandas as pd

from rstyle.core.aliases import Pandas, Shaped, Values, VectorLike
from rstyle.core.errors import RError, Unsupported, warn
from rstyle.core.from_python import as_typed, as_vector
from rstyle.core.generics import by_class
from rstyle.core.labelled import Matrix
from rstyle.core.notation import NOT_A_NUMBER, is_not_a_number
from rstyle.core.r_function import r_function, raw
from rstyle.core.table import Table
from rstyle.core.vector import NA_LEVEL, Floats, Kind, Vector
from rstyle.functions.vectors.combine import as_numbers, is_atomic_value, unclassed
from rstyle.functions.vectors.items import has_columns, holds_items, items_of
from rstyle.functions.vectors.keeping import with_shape_kept
from rstyle.functions.vectors.shapes import frame_or_none

_DECIMAL = re.compile(r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf|infinity)", re.IGNORECASE)
_PLAIN = re.compile("[-+.0-9eE ]*")
_HEXADECIMAL = re.compile(r"[-+]?0x[0-9a-f]{1,200}", re.IGNORECASE)
_TRUTHS = dict.fromkeys(["TRUE", "true", "True", "T"], 1.0) | dict.fromkeys(
    ["FALSE", "false", "False", "F"], 0.0
)


def read_number(text: str) -> float:
    """The number that R reads in `text`, or NaN."""
    text = text.strip()
    if _DECIMAL.fullmatch(text):
        return float(text)
    if _HEXADECIMAL.fullmatch(text):
        return float.fromhex(text)
    return NOT_A_NUMBER if text == "NaN" else np.nan


def by_level(x: Vector, read: Callable[[str], float]) -> Floats:
    """`read` of each text, called once for each distinct one."""
    return np.array([*map(read, x.levels), np.nan])[x.values]


def _read_numbers(x: Vector) -> Floats:
    # With no letter but e, Python reads a number wherever R does.
    if _PLAIN.fullmatch("".join(x.levels)):
        with contextlib.suppress(ValueError):
            return by_level(x, float)
    return by_level(x, read_number)


def _given(x: Any) -> Vector:
    """The labels of a one-way table or array are those of groups, and no rows' to keep."""
    vector = as_vector(x)
    return vector.holding(vector.values) if getattr(type(x), "is_one_way", False) else vector


def _plain(x: Vector, values: Any, kind: Kind) -> Vector:
    """A conversion drops names and dimensions, but a column keeps its rows' labels."""
    index = None if x.width > 1 else x.index
    return Vector(values.ravel(order="F"), kind, index=index)


@by_class
def text_parts(x: Any) -> Vector:
    """What `as.character` and `paste` spell. A formula registers its sides."""
    if not (holds_items(x) or has_columns(x)):
        return as_vector(x)
    items = items_of(x).values
    if not all(is_atomic_value(item) and as_vector(item).values.size == 1 for item in items):
        raise Unsupported("only a list of single values can be made text: take one column or item")
    return Vector.of_strings(unclassed(as_typed(item)).strings().item() for item in items)


@overload
def as_numeric(x: str | float) -> float: ...
@overload
def as_numeric(x: Pandas) -> pd.Series: ...
@overload
def as_numeric(x: VectorLike) -> Values: ...
@r_function("rowwise", "as.numeric", "as.double")
def as_numeric(x: VectorLike) -> Vector | float | Values:
    """Numbers: text is read, a factor gives its codes from 1, and a date its days since 1970."""
    x = _given(x)
    if x.kind != "character":
        return _plain(x, as_numbers(x), "double")
    values = _read_numbers(x)
    unread = np.unique(x.values[np.isnan(values) & ~x.missing()])
    if any(x.levels[code].strip() not in ("", "NaN") for code in unread):
        warn("NAs introduced by coercion")
    return _plain(x, values, "double")


@overload
def as_integer(x: str | float) -> int: ...
@overload
def as_integer(x: Pandas) -> pd.Series: ...
@overload
def as_integer(x: VectorLike) -> Values: ...
@r_function("rowwise")
def as_integer(x: VectorLike) -> Vector | int | Values:
    """Whole numbers, cut towards zero."""
    numbers = raw(as_numeric)(x)
    if (infinite := np.isinf(numbers.values)).any():
        warn("NAs introduced by coercion to integer range")
    return numbers.like(np.where(infinite, np.nan, np.trunc(numbers.values) + 0.0), "integer")


@overload
def as_logical(x: str | float) -> bool: ...
@overload
def as_logical(x: Pandas) -> pd.Series: ...
@overload
def as_logical(x: VectorLike) -> Values: ...
@r_function("rowwise")
def as_logical(x: VectorLike) -> Vector | bool | Values:
    """True for numbers other than zero and for the text `TRUE`, `true`, `True` and `T`."""
    x = _given(x)
    values = by_level(x, lambda text: _TRUTHS.get(text, np.nan)) if x.coded else x.truths("as.logical")
    return _plain(x, values, "logical")


@overload
def as_character(x: str | float) -> str: ...
@overload
def as_character(x: Pandas) -> pd.Series: ...
@overload
def as_character(x: VectorLike) -> Values: ...
@r_function("rowwise")
def as_character(x: VectorLike) -> Vector | str | Values:
    """Text, with numbers to 15 significant digits."""
    x = text_parts(x)
    codes, labels = (
        Vector.of_strings(x.strings()) if x.kind == "factor" and NA_LEVEL in x.levels else x
    ).as_codes()
    return replace(_plain(x, codes, "character"), levels=tuple(labels))


@r_function("rowwise")
def as_vector_(x: VectorLike) -> Vector | Values:
    """The values without names or dimensions; a factor becomes text."""
    if holds_items(x) or has_columns(x):
        return items_of(x).as_list()
    x = _given(x)
    if x.coded:
        return raw(as_character)(x)
    return _plain(x, x.values, "double" if x.is_time else x.kind)


@r_function("rowwise", "unclass")
def as_codes(x: VectorLike) -> Vector | Values:
    """`unclass` within a formula."""
    return unclassed(as_vector(x))


def _flags(x: Vector, flags: Any) -> Vector:
    return x.like(np.asarray(flags, dtype=float), "logical")


@overload
def is_na(x: str | float) -> bool: ...
@overload
def is_na(x: Shaped) -> Shaped: ...
@overload
def is_na(x: VectorLike) -> Values: ...
@r_function("rowwise")
def is_na(x: VectorLike) -> Vector | bool | Matrix | Values:
    """Whether each value is missing."""
    table = frame_or_none(x)
    if holds_items(x):
        values, names = items_of(x)
        absent = [is_atomic_value(item) and as_vector(item).missing().tolist() == [True] for item in values]
        return Vector(np.array(absent, dtype=float), "logical").with_names(names)
    if table is None:
        return _tested(x, Vector.missing)
    flags = {name: _flags(column, column.missing()) for name, column in table.items()}
    return replace(Table.of(flags, table.index).as_matrix(), kind="logical")


def _tested(x: Any, test: Callable[[Vector], Any]) -> Any:
    if frame_or_none(x) is not None or holds_items(x):
        raise RError("default method not implemented for type 'list'")
    return with_shape_kept(x, lambda vector: _flags(vector, test(vector)))


def _is_undefined(x: Vector) -> Any:
    flags = x.missing() & (not x.coded)
    flags[flags] = [is_not_a_number(value) for value in x.values[flags]]
    return flags


@r_function("rowwise")
def is_nan(x: VectorLike) -> Vector | bool | Values:
    """Whether each value is NaN, the result of an undefined operation, and not NA."""
    return _tested(x, _is_undefined)


@r_function("rowwise")
def is_finite(x: VectorLike) -> Vector | bool | Values:
    """Whether each value is a number that is neither missing nor infinite."""
    return _tested(x, lambda v: np.isfinite(v.values) & ~v.missing() & (v.kind != "character"))


@r_function("rowwise")
def is_infinite(x: VectorLike) -> Vector | bool | Values:
    """Whether each value is infinite."""
    return _tested(x, lambda v: np.isinf(v.values))


@r_function("summary")
def anyNA(x: VectorLike | None) -> bool:
    """Whether any value is missing."""
    return bool(as_vector(raw(is_na)(x)).values.any())
