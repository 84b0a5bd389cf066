"""R's arithmetic, comparison and logic, with its recycling and NA rules."""

from collections.abc import Callable
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np

from rstyle.core.catalogue import RFunction
from rstyle.core.collation import sort_text
from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector
from rstyle.core.notation import NOT_A_NUMBER
from rstyle.core.r_function import r_function, raw
from rstyle.core.recycling import check_length, recycled, result_of
from rstyle.core.vector import Floats, Vector
from rstyle.functions.vectors.dates import as_Date, as_POSIXct


def _arithmetic(operator: str, ufunc: Callable[..., Any], left: Any, right: Any) -> Vector:
    x, y = as_vector(left), as_vector(right)
    purpose = f"binary operator '{operator}'"
    a, b = recycled(x.numbers(purpose), y.numbers(purpose))
    values = ufunc(a, b)
    if np.count_nonzero(undefined := np.isnan(values)):
        by_zero = operator == "%%" and b == 0  # seen in R: that is NaN even of NA
        values[undefined & ((~np.isnan(a) & ~np.isnan(b)) | by_zero)] = NOT_A_NUMBER
    times = [v for v in (x, y) if v.is_time]
    if not times:
        stays_whole = operator not in "/^" and x.is_whole and y.is_whole
        if stays_whole and operator in ("%%", "%/%"):
            values[~np.isfinite(values)] = np.nan  # an integer has neither infinity nor NaN
        return result_of(values, "integer" if stays_whole else "double", x, y)
    if operator == "-" and x.kind == y.kind:
        return result_of(values, "double", x, y)
    if len(times) == 2 or not (operator == "+" or (operator == "-" and x.is_time)):
        raise RError(f"'{operator}' is not defined for these dates: convert them with as.numeric()")
    result = result_of(values, times[0].kind, x, y)
    result.timezone = times[0].timezone
    return result


def _power(a: Floats, b: Floats) -> Floats:
    return a * a if b.shape == (1,) and b[0] == 2 else np.power(a, b)


def _quotient(a: Floats, b: Floats) -> Floats:
    return np.where(np.isinf(a), a / b, np.floor_divide(a, b))


def _ranks(x: Vector, y: Vector, operator: str) -> tuple[Floats, Floats]:
    """Numbers that compare as two operands do when one is text or a factor."""
    factors = [v for v in (x, y) if v.kind == "factor"]
    if operator in ("==", "!="):
        # Only the labels of the side that has fewer need numbers of their own.
        sides = x.as_codes(), y.as_codes()
        _, fewer = min(sides, key=lambda side: len(side[1]))
        places = {label: place for place, label in enumerate(fewer)}
        a, b = (np.array([*map(places.get, labels, repeat(-1)), np.nan])[codes] for codes, labels in sides)
        return a, b
    if not factors:
        order = sort_text({*x.as_codes()[1], *y.as_codes()[1]})
    elif all(factor.ordered for factor in factors):
        order = list(factors[0].levels)
    else:
        raise RError(f"‘{operator}’ not meaningful for factors: use an ordered factor")
    a, b = x.recoded(order), y.recoded(order)
    return np.where(a < 0, np.nan, a), np.where(b < 0, np.nan, b)


def _time_like(text: Vector, time: Vector) -> Vector:
    """Text read as the kind of time that it is compared with."""
    if text.kind != "character" or not time.is_time:
        return text
    if time.kind == "date":
        return raw(as_Date)(text)
    return raw(as_POSIXct)(text, time.timezone)


def _compare(operator: str, ufunc: Callable[..., Any], left: Any, right: Any) -> Vector:
    x, y = as_vector(left), as_vector(right)
    x, y = _time_like(x, y), _time_like(y, x)
    a, b = recycled(*(_ranks(x, y, operator) if x.coded or y.coded else (x.values, y.values)))
    return result_of(np.where(np.isnan(a) | np.isnan(b), np.nan, ufunc(a, b)), "logical", x, y)


def _logic(operator: str, left: Any, right: Any) -> Vector:
    x, y = as_vector(left), as_vector(right)
    if len(operator) == 2 and (longest := max(len(x), len(y))) != 1:
        raise RError(f"'length = {longest}' in coercion to 'logical(1)': use {operator[0]} for vectors")
    a, b = recycled(x.truths(f"'{operator}'"), y.truths(f"'{operator}'"))
    # One side can decide the answer even if the other is NA.
    decisive = float(operator[0] == "|")
    decided = (a == decisive) | (b == decisive)
    values = np.where(decided, decisive, np.where(np.isnan(a) | np.isnan(b), np.nan, 1 - decisive))
    return result_of(values, "logical", x, y)


_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": _power,
    "%%": np.mod,
    "%/%": _quotient,
}
COMPARISONS = {
    "<": np.less,
    ">": np.greater,
    "<=": np.less_equal,
    ">=": np.greater_equal,
    "==": np.equal,
    "!=": np.not_equal,
}
_BINARY = {
    **{name: partial(_arithmetic, name, ufunc) for name, ufunc in _ARITHMETIC.items()},
    **{name: partial(_compare, name, ufunc) for name, ufunc in COMPARISONS.items()},
    **{name: partial(_logic, name) for name in ("&", "|", "&&", "||")},
}
BINARY = [RFunction(function, "rowwise", names=(name,)) for name, function in _BINARY.items()]


@r_function("rowwise", "unary -")
def negative(x: Any) -> Vector:
    x = as_vector(x)
    result = x.like(-x.numbers("unary operator"), "integer" if x.is_whole else "double")
    result.from_numpy = x.from_numpy
    return result


@r_function("rowwise", "unary +")
def positive(x: Any) -> Vector:
    x = as_vector(x)
    return x.like(x.numbers("unary operator"), "integer" if x.is_whole else "double")


@r_function("rowwise", "unary !")
def logical_not(x: Any) -> Vector:
    x = as_vector(x)
    return x.like(1 - x.truths("'!'"), "logical")


@r_function("whole", "%*%")
def matrix_product(x: Any, y: Any) -> Vector:
    x, y = as_vector(x), as_vector(y)
    a, b = x.numbers("%*%"), y.numbers("%*%")
    if a.ndim == 1:
        a = a[None, :] if len(a) == len(b) else a[:, None]
    if b.ndim == 1:
        b = b[:, None] if len(b) == a.shape[1] else b[None, :]
    if a.shape[1] != len(b):
        raise RError(f"non-conformable arguments: {a.shape[1]} columns and {len(b)} rows")
    return Vector(
        a @ b, index=x.index if x.is_matrix else None, named=x.is_matrix and x.named, columns=y.columns
    )


@r_function("whole", ":")
def colon(start: Any, end: Any) -> Vector:
    x, y = as_vector(start), as_vector(end)
    if x.kind == y.kind == "factor" and len(x) == len(y):
        codes = np.where(x.missing() | y.missing(), -1, x.values.astype(np.intp) * len(y.levels) + y.values)
        return Vector(codes, "factor", tuple(f"{a}:{b}" for a in x.levels for b in y.levels), index=x.index)
    if x.values.size != 1 or y.values.size != 1:
        raise RError("':' needs one number on each side; between variables it belongs outside any call")
    first, last = x.numbers("':'").item(), y.numbers("':'").item()
    if np.isnan(first - last):
        raise RError("NA/NaN argument to ':'")
    check_length(abs(last - first))
    steps = np.arange(int(abs(last - first) + 1e-10) + 1) * (1.0 if last >= first else -1.0)
    return Vector(first + steps, "integer" if first.is_integer() else "double")
