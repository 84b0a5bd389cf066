"""Sorting, ranking and looking up values. Positions count from 1, as in R."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.convert import as_vector, scalar
from rstyle.base.errors import RError, match_arg
from rstyle.base.factors import used_levels
from rstyle.base.registry import r_function, raw
from rstyle.base.vector import Floats, Integers, Vector


def sort_key(x: Vector) -> Floats:
    """Numbers that order as the values of `x` do, with NaN for NA."""
    if not x.coded:
        return x.values
    codes = x.recoded(used_levels(x))
    return np.where(codes < 0, np.nan, codes)


def ranks(values: Floats, ties: str = "average") -> Floats:
    """Ranks from 1, with NaN for NaN."""
    if ties == "last":
        return ranks(values[::-1], "first")[::-1]
    return np.array(pd.Series(values, copy=False).rank(method=ties))


def _one_dimensional(x: Any) -> Vector:
    return as_vector(x).flat()


def _permutation(vectors: list[Vector], decreasing: Any, na_last: Any) -> Integers:
    if len({len(vector) for vector in vectors}) != 1:
        raise RError("argument lengths differ")
    sign, na_last = -1 if scalar(decreasing) else 1, scalar(na_last)
    keys = [sign * sort_key(vector) for vector in vectors]
    if na_last is False:
        keys = [part for key in keys for part in (~np.isnan(key), key)]
    chosen = np.lexsort(keys[::-1])
    return chosen[~np.isnan(np.array(keys)[:, chosen]).any(axis=0)] if pd.isna(na_last) else chosen


@r_function("whole")
def order(*args: Any, na_last: Any = True, decreasing: Any = False) -> Any:
    """The positions, from 1, that sort the first argument, with ties broken by the others."""
    return Vector(_permutation(list(map(_one_dimensional, args)), decreasing, na_last) + 1.0, "integer")


@r_function("whole")
def sort(x: Any, decreasing: Any = False, na_last: Any = None) -> Any:
    """The values in order, without the missing ones unless `na_last` places them."""
    x = _one_dimensional(x)
    return _picked(x, _permutation([x], decreasing, na_last))


def _picked(x: Vector, chosen: Any) -> Vector:
    """Some values with their names. A column's row labels do not follow, as it has none in R."""
    return x.take(chosen) if x.named else x.holding(x.values[chosen])


@r_function("whole")
def rev(x: Any) -> Any:
    """The values in reverse."""
    return _picked(_one_dimensional(x), slice(None, None, -1))


@r_function("whole")
def rank(x: Any, na_last: Any = True, ties_method: Any = "average") -> Any:
    """The rank of each value. `na_last="keep"` leaves missing values missing."""
    x, na_last = _one_dimensional(x), scalar(na_last)
    ties = match_arg(scalar(ties_method), ("average", "first", "last", "max", "min"), "ties.method")
    values, absent = ranks(sort_key(x), ties), x.missing()
    if na_last is True:
        values[absent] = np.arange((~absent).sum(), len(x)) + 1
    elif na_last is False:
        values += absent.sum()
        values[absent] = np.arange(absent.sum()) + 1
    result = x.like(values, "double" if ties == "average" else "integer")
    return _picked(result, ~absent) if pd.isna(na_last) else result


@r_function("whole")
def duplicated(x: Any) -> Any:
    """Whether each value, or each row of a matrix, has occurred before."""
    x = as_vector(x)
    return Vector(pd.DataFrame(x.values).duplicated().to_numpy(float), "logical", index=x.index)


@r_function("whole")
def unique(x: Any) -> Any:
    """The distinct values, or rows of a matrix, in order of first appearance."""
    x = as_vector(x)
    first = raw(duplicated)(x).values == 0
    return x.take(first) if x.is_matrix else x.holding(x.values[first])


def _positions(x: Vector, chosen: Integers) -> Vector:
    names = x.index[chosen] if x.named and x.index is not None else None
    return Vector(chosen + 1.0, "integer", index=names, named=x.named)


@r_function("whole")
def which(x: Any) -> Any:
    """The positions, from 1, of the true values."""
    x = _one_dimensional(x)
    if x.kind != "logical":
        raise RError("argument to 'which' is not logical")
    return _positions(x, np.flatnonzero(x.values == 1))


def _first_least(x: Vector, values: Floats) -> Any:
    found = _positions(x, np.flatnonzero(values == np.nanmin(values, initial=np.inf))[:1])
    return found if x.named or not len(found) else found.item()


@r_function("summary")
def which_min(x: Any) -> Any:
    """The position, from 1, of the first least value."""
    x = _one_dimensional(x)
    return _first_least(x, x.numbers("which.min"))


@r_function("summary")
def which_max(x: Any) -> Any:
    """The position, from 1, of the first greatest value."""
    x = _one_dimensional(x)
    return _first_least(x, -x.numbers("which.max"))


@r_function("rowwise", fixed=("table", "nomatch"))
def match(x: Any, table: Any, nomatch: Any = np.nan) -> Any:
    """For each value, its first position in `table`, from 1."""
    x, table = _one_dimensional(x), _one_dimensional(table)
    sought, known = x.values, table.values
    if x.coded or table.coded:
        known, labels = table.as_codes()
        sought = x.recoded(labels)
        sought = np.where((sought < 0) & ~x.missing(), len(labels), sought)
    first = np.flatnonzero(~pd.Index(known).duplicated())
    found = pd.Index(known[first]).get_indexer(sought)
    return Vector(np.append(first + 1.0, scalar(nomatch))[found], "integer", index=x.index)


@r_function("rowwise", "%in%", "is.element", fixed=("table",))
def is_in(x: Any, table: Any) -> Any:
    found = raw(match)(x, table, 0)
    return found.like(np.sign(found.values), "logical")
