"""Summaries of one variable: means, extremes and quantiles."""

import math
from collections.abc import Callable, Sequence
from typing import Any, overload

import numpy as np
import pandas as pd

from rstyle.core.aliases import Count, Flag, Number, Pandas, Unusual, Values, VectorLike
from rstyle.core.array import Array
from rstyle.core.checks import real_number, whole_number
from rstyle.core.errors import RError, warn
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.labelled import NamedVector
from rstyle.core.notation import NOT_A_NUMBER
from rstyle.core.r_function import r_function, raw
from rstyle.core.vector import Floats, Vector
from rstyle.functions.vectors.combine import concatenate
from rstyle.functions.vectors.factors import used_levels
from rstyle.functions.vectors.shapes import frame_or_none, is_array
from rstyle.numerics.quantiles import QUARTILES, quantiles

_MOST_EXTENDED = 10_000
_SAMPLED = 300


def values_of(x: Any, na_rm: Any = False) -> Vector:
    """All the values of a vector or matrix, less the missing ones if `na_rm`."""
    x = as_vector(x).flat()
    return x.holding(x.values[~x.missing()]) if scalar(na_rm) else x


def total(values: Floats, axis: int | None = None, where: Any = True) -> Any:
    """A sum that rounds as R's does, whose help says that it adds in extended precision."""
    return np.add.reduce(values, axis, precision_for(values), where=where)


def precision_for(values: Floats) -> type:
    """Extended precision is slow, and past a few typed numbers no last bit is expected to be exact."""
    return np.longdouble if values.size <= _MOST_EXTENDED else np.float64


def _mean(values: Floats) -> float:
    """A second pass takes out the first one's rounding error, so that x equals mean(x) where it does in R."""
    rough = total(values) / len(values)
    if not math.isfinite(rough):
        return float(rough)
    if len(values) > _MOST_EXTENDED:  # the pass is slow, and a sample tells whether any x is near
        sample = values[np.arange(_SAMPLED) ** 2 * (len(values) - 1) // _SAMPLED**2]
        if np.abs(sample - rough).min() > 1e-12 * abs(rough):
            return float(rough)
    return float(rough + total(values - rough) / len(values))


def _one(value: float, source: Vector, stays_whole: bool = False) -> Any:
    """A single result as a Python number, unless it is a date."""
    if source.is_time:
        return source.holding(np.array([value]))
    return int(value) if stays_whole and source.kind != "double" and math.isfinite(value) else float(value)


@r_function("summary")
def mean(x: VectorLike, trim: Number = 0, na_rm: Flag = False) -> float | Unusual:
    """The arithmetic mean, after dropping the share `trim` of the values from each end."""
    if x is None or frame_or_none(x) is not None or (x := values_of(x, na_rm)).coded:
        warn("argument is not numeric or logical: returning NA")
        return np.nan
    values, trim = x.values, real_number(trim, "trim")
    if trim >= 0.5:
        return raw(median)(x)
    if trim > 0 and not x.missing().any():
        dropped = int(len(values) * trim)
        values = np.sort(values)[dropped : len(values) - dropped]
    return _one(_mean(values) if len(values) else NOT_A_NUMBER, x)


@r_function("summary")
def weighted_mean(x: VectorLike, w: VectorLike | None = None, *, na_rm: Flag = False) -> float | Unusual:
    """The mean of `x` with weights `w`."""
    if w is None:
        return raw(mean)(x, na_rm=na_rm)
    x, weights = values_of(x), values_of(w).numbers("weighted.mean")
    if len(weights) != len(x):
        raise RError("'x' and 'w' must have the same length")
    counted = (weights != 0) & ~(x.missing() & bool(scalar(na_rm)))
    if not counted.any():
        return NOT_A_NUMBER
    return _one(
        float(total((x.numbers("weighted.mean") * weights)[counted])) / total(weights[counted]).astype(float),
        x,
    )


def _pooled(args: Sequence[Any], na_rm: Any) -> Vector:
    parts = [values_of(argument, na_rm) for argument in args]
    return parts[0] if len(parts) == 1 else concatenate(parts)


@r_function("summary", paired=False)
def sum_(*args: VectorLike, na_rm: Flag = False) -> float | Unusual:
    """The sum of all the values."""
    x = _pooled(args, na_rm)
    return _one(float(total(x.numbers("sum"))), x, stays_whole=True)


@r_function("summary", paired=False)
def prod(*args: VectorLike, na_rm: Flag = False) -> float:
    """The product of all the values."""
    return float(_pooled(args, na_rm).numbers("prod").prod())


def _extreme(x: Vector, name: str) -> Any:
    if x.kind == "factor" and not x.ordered:
        raise RError(f"‘{name}’ not meaningful for factors")
    if not len(x):
        warn(f"no non-missing arguments to {name}; returning {'Inf' if name == 'min' else '-Inf'}")
        return np.inf if name == "min" else -np.inf
    if not x.coded:
        return _one(x.values.min() if name == "min" else x.values.max(), x, stays_whole=True)
    if x.missing().any():
        return x.holding(np.array([x.na]))
    levels = used_levels(x)
    return x.holding(np.array([x.levels.index(levels[0] if name == "min" else levels[-1])]))


@r_function("summary", paired=False)
def min_(*args: VectorLike, na_rm: Flag = False) -> float | Unusual:
    """The least of all the values."""
    return _extreme(_pooled(args, na_rm), "min")


@r_function("summary", paired=False)
def max_(*args: VectorLike, na_rm: Flag = False) -> float | Unusual:
    """The greatest of all the values."""
    return _extreme(_pooled(args, na_rm), "max")


@r_function("summary", paired=False)
def range_(*args: VectorLike, na_rm: Flag = False, finite: Flag = False) -> Vector | np.ndarray | Unusual:
    """The least and the greatest of all the values, or of the `finite` ones."""
    x = _pooled(args, scalar(na_rm) or scalar(finite))
    x = x.picked(np.isfinite(x.values)) if scalar(finite) else x
    return concatenate([as_vector(_extreme(x, name)) for name in ("min", "max")])


def _decided_by(decisive: bool, x: Vector) -> Any:
    if (x.truths("any() or all()") == decisive).any():
        return decisive
    return Vector(np.array([np.nan]), "logical") if x.missing().any() else not decisive


@r_function("summary")
def any_(*args: VectorLike, na_rm: Flag = False) -> bool | Unusual:
    """Whether any value is true; NA if that rests on a missing one."""
    return _decided_by(True, _pooled(args, na_rm))


@r_function("summary")
def all_(*args: VectorLike, na_rm: Flag = False) -> bool | Unusual:
    """Whether every value is true; NA if that rests on a missing one."""
    return _decided_by(False, _pooled(args, na_rm))


@r_function("summary")
def median(x: VectorLike, na_rm: Flag = False) -> float | Unusual:
    """The middle value, or the mean of the two in the middle."""
    if frame_or_none(x) is not None or (x := values_of(x, na_rm)).coded:
        raise RError("need numeric data")
    return _one(np.median(x.values) if len(x) else np.nan, x, stays_whole=len(x) % 2 == 1)


_QUANTILE_METHODS = (
    "inverted_cdf",
    "averaged_inverted_cdf",
    "closest_observation",
    "interpolated_inverted_cdf",
    "hazen",
    "weibull",
    "linear",
    "median_unbiased",
    "normal_unbiased",
)


def quantiles_of_type(values: Floats, probabilities: Floats, kind: int) -> Floats:
    if kind == 7 or not len(values):
        return quantiles(values, probabilities)
    if kind > 3:
        method: Any = _QUANTILE_METHODS[kind - 1]
        return np.asarray(np.quantile(values, probabilities, method=method))
    # These types jump where n * p is whole, so a rounding error in that product must not count.
    position = np.round(len(values) * probabilities - 0.5 * (kind == 3), 9)
    below, ordered = np.floor(position).astype(np.intp), np.sort(values)
    low, high = ordered.take(below - 1, mode="clip"), ordered.take(below, mode="clip")
    at_jump = (low, (low + high) / 2, np.where(below % 2, high, low))[kind - 1]
    return np.where(position > below, high, at_jump)


@r_function("summary")
def quantile(
    x: VectorLike,
    probs: VectorLike = QUARTILES,
    na_rm: Flag = False,
    names: Flag = True,
    type: Count = 7,
    digits: Count = 7,
) -> Vector | NamedVector | Unusual:
    """Sample quantiles.

    Parameters
    ----------
    x : vector
        Numbers or dates.
    probs : float or vector
        Probabilities from 0 to 1. The default gives the extremes and the quartiles.
    na_rm : bool
        Leave out missing values, which are otherwise an error.
    names : bool
        Label the quantiles by their percentages.
    type : int
        Which of the nine rules of Hyndman and Fan (1996) to use. R's default, 7, is numpy's too.
    digits : int
        The significant digits of the labels.

    Returns
    -------
    NamedVector
        A Series with a value for each probability, or a numpy array without `names`.

    Examples
    --------
    >>> quantile(data("cars").dist, [0.1, 0.5, 0.9])
     10%  50%  90%
    15.8 36.0 80.4
    """
    x, probabilities = values_of(x, na_rm), as_vector(probs).numbers("quantile")
    if x.coded:
        raise RError("(unordered) factors are not allowed: quantile() needs numbers")
    if x.missing().any():
        raise RError("missing values and NaN's not allowed if 'na.rm' is FALSE")
    if not (np.abs(probabilities - 0.5) <= 0.5 + 1e-14).all():
        raise RError("'probs' outside [0,1]")
    probabilities = np.clip(probabilities, 0, 1)
    values = quantiles_of_type(x.values, probabilities, whole_number(type, "type", 1, 9))
    result = x.holding(values) if x.is_time else Vector(values)
    if scalar(names):
        precision = whole_number(digits, "digits", 1, 22)
        percents = [np.format_float_positional(100 * p, precision, False, False, "-") for p in probabilities]
        return result.with_names([f"{percent}%" for percent in percents])
    return result


@r_function("summary")
def IQR(x: VectorLike, na_rm: Flag = False, type: Count = 7) -> float:
    """The distance between the quartiles."""
    low, high = raw(quantile)(x, (0.25, 0.75), na_rm, False, type).values
    return float(high - low)


@r_function("summary")
def mad(
    x: VectorLike, center: VectorLike | None = None, constant: Number = 1.4826, na_rm: Flag = False
) -> float:
    """The median absolute deviation, scaled to estimate a normal standard deviation."""
    values = values_of(x, na_rm).numbers("mad")
    middle = raw(median)(values) if center is None else as_vector(center).numbers("mad")
    return real_number(constant, "constant") * raw(median)(np.abs(values - middle))


def _margin(x: Any, na_rm: Any, axis: int, combine: Callable[[Floats, Any], Floats]) -> Any:
    if is_array(x):  # whose later dimensions all count as columns
        axes = x.axes if isinstance(x, Array) else [None] * x.ndim
        flat = Vector(
            np.reshape(np.asarray(x, float), (len(x), -1), order="F"),
            index=axes[0],
            named=axes[0] is not None,
        )
        result = _margin(flat, na_rm, axis, combine)
        return result if axis else Array(result.values.reshape(x.shape[1:], order="F"), axes[1:])[...]
    x = as_vector(x, "'x'")
    if not x.is_matrix:
        raise RError("'x' must be an array of at least two dimensions")
    values = x.numbers("a row or column sum")
    counted: Any = ~np.isnan(values) if scalar(na_rm) else True
    counts = values.shape[axis] if counted is True else counted.sum(axis)
    result = combine(total(values, axis, counted), counts).astype(float)
    if axis == 1:
        return Vector(result, index=x.index, named=x.named)
    return Vector(result).with_names(x.columns)


def _average(totals: Floats, counts: Any) -> Floats:
    return np.where(counts, totals / counts, NOT_A_NUMBER)


@overload
def rowSums(x: Pandas, na_rm: Flag = False) -> pd.Series: ...
@overload
def rowSums(x: VectorLike, na_rm: Flag = False) -> Values: ...
@r_function("rowwise")
def rowSums(x: VectorLike, na_rm: Flag = False) -> Vector | Values:
    """The sum of each row of a matrix or data frame."""
    return _margin(x, na_rm, 1, lambda totals, _: totals)


@overload
def rowMeans(x: Pandas, na_rm: Flag = False) -> pd.Series: ...
@overload
def rowMeans(x: VectorLike, na_rm: Flag = False) -> Values: ...
@r_function("rowwise")
def rowMeans(x: VectorLike, na_rm: Flag = False) -> Vector | Values:
    """The mean of each row of a matrix or data frame."""
    return _margin(x, na_rm, 1, _average)


@overload
def colSums(x: Pandas, na_rm: Flag = False) -> NamedVector: ...
@overload
def colSums(x: VectorLike, na_rm: Flag = False) -> Values: ...
@r_function("summary")
def colSums(x: VectorLike, na_rm: Flag = False) -> Vector | Values:
    """The sum of each column of a matrix or data frame."""
    return _margin(x, na_rm, 0, lambda totals, _: totals)


@overload
def colMeans(x: Pandas, na_rm: Flag = False) -> NamedVector: ...
@overload
def colMeans(x: VectorLike, na_rm: Flag = False) -> Values: ...
@r_function("summary")
def colMeans(x: VectorLike, na_rm: Flag = False) -> Vector | Values:
    """The mean of each column of a matrix or data frame."""
    return _margin(x, na_rm, 0, _average)
