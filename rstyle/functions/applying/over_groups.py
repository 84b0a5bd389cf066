"""Dividing values or rows into groups: `split`, `unsplit`, `tapply` and `rowsum`."""

import math
import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.aliases import Flag, Function, Values, VectorLike
from rstyle.core.array import Array
from rstyle.core.errors import RError, Unsupported, warn
from rstyle.core.from_python import as_typed, as_vector, scalar
from rstyle.core.labelled import Frame, class_kept
from rstyle.core.lists import ItemList
from rstyle.core.printable import RList
from rstyle.core.r_function import r_function, raw
from rstyle.core.recycling import repeated
from rstyle.core.table import as_table
from rstyle.core.to_python import plain_values, to_python
from rstyle.core.vector import Integers, Vector
from rstyle.functions.applying.calling import match_fun, on_parts
from rstyle.functions.applying.simplifying import size_of
from rstyle.functions.fits import is_result
from rstyle.functions.frames.data_frames import frame_of, part_of
from rstyle.functions.frames.tabulation import GroupVector, cell_numbers, group_rows, groupings
from rstyle.functions.vectors.combine import concatenate, is_atomic_value, unclassed
from rstyle.functions.vectors.factors import as_factor, factor, interaction
from rstyle.functions.vectors.items import Items, holds_items, items_of
from rstyle.functions.vectors.shapes import frame_or_none, nrow


def factors_in(f: Any, x: Any = None) -> list[tuple[str, Vector]]:
    """The factors in `f`, with their titles. For a data frame `x`, a formula such as `~ a + b` names columns."""
    if frame_or_none(x) is not None and (isinstance(f, str) or is_result(f)) and str(f).startswith("~"):
        f = {name: as_table(x).column(name) for name in re.split(r"\s*\+\s*", str(f)[1:].strip())}
    return [(title, raw(as_factor)(as_typed(value).flat())) for title, value in groupings(f)]


def _one_factor(f: Any, x: Any, drop: Any, **spelling: Any) -> Vector:
    factors = [each for _, each in factors_in(f, x)]
    if len(factors) > 1:
        return raw(interaction)(*factors, drop=drop, **spelling)
    return raw(factor)(factors[0]) if scalar(drop) else factors[0]


def row_count(x: Any) -> int:
    return size_of(x) if frame_or_none(x) is None else raw(nrow)(x)


def parts_in(x: Any, groups: list[Integers]) -> list[Any]:
    """The rows of a data frame, the items of a list or the values of a vector in each group."""
    if frame_or_none(x) is not None:
        whole = part_of(x, slice(None))
        return [class_kept(whole.take(rows), x) for rows in groups]
    if holds_items(x):
        items = items_of(x)
        return [items.picked(rows).as_list() for rows in groups]
    vector = as_typed(x).flat()
    return [vector.picked(rows) for rows in groups]


@r_function("whole")
def split(
    x: VectorLike, f: VectorLike, drop: Flag = False, *, sep: str = ".", lex_order: Flag = False
) -> RList | ItemList:
    """A list of the values or rows of `x` in each group. `f` is a factor, or a list or dict of several.

    `drop` leaves out the empty groups.

    >>> from rstyle import split
    >>> mtcars = data("mtcars")
    >>> sapply(split(mtcars, mtcars["am"]), nrow)
     0  1
    19 13
    """
    groups, size = _one_factor(f, x, drop, sep=sep, lex_order=lex_order), row_count(x)
    if size and not len(groups):
        raise RError("group length is 0 but data length > 0")
    if size and size % len(groups):
        warn("data length is not a multiple of split variable")
    places = group_rows(repeated(groups.values, size), len(groups.levels))
    if isinstance(getattr(x, "dtype", None), pd.CategoricalDtype) and not (whole := as_vector(x)).named:
        parts = list(map(plain_values(whole).take, places))  # they share the levels, which may be many
    else:
        parts = parts_in(x, places)
    return Items(list(map(to_python, parts)), groups.levels).as_list()


def unsplit(value: VectorLike, f: VectorLike, drop: Flag = False) -> Values:
    """The vector or data frame that `split` by `f` would divide into the list `value`."""
    if not holds_items(value):
        raise RError("'value' must be a list, such as split() gives")
    groups, parts = _one_factor(f, None, drop), items_of(value).values
    places = group_rows(groups.values, len(groups.levels))
    if list(map(row_count, parts)) != list(map(len, places)) or not parts:
        raise RError("'value' must hold one part for each group of 'f', of that group's length")
    order = np.full(len(groups), -1)
    order[np.concatenate(places)] = np.arange(sum(map(len, places)))

    def gathered(pieces: list[Vector]) -> Vector:
        pooled = concatenate(pieces)
        return pooled.holding(np.append(pooled.values, pooled.na)[order])

    if frame_or_none(parts[0]) is None:
        return to_python(gathered([as_typed(part).flat() for part in parts]))
    if groups.missing().any():
        raise RError("missing values in 'row.names' are not allowed: 'f' has missing values")
    tables = list(map(as_table, parts))
    first, *others = (pd.Index(table.index) for table in tables)
    index = first.append(others)[order]
    return frame_of([(name, gathered([t.column(name) for t in tables])) for name in tables[0].names], index)


@r_function("summary")
def tapply(
    X: VectorLike,
    INDEX: VectorLike,
    FUN: Function,
    *args: object,
    default: VectorLike = np.nan,
    simplify: Flag = True,
    **dots: object,
) -> Vector | Values:
    """Apply a function to the values in each group.

    Parameters
    ----------
    X : vector, list or data frame
        The values. A group's come as a numpy array, or as a named vector if they have names.
    INDEX : vector, or a list or dict of vectors
        The group of each value. Several vectors are crossed.
    FUN : function or str
        What to compute from the values of one group, such as `mean`.
    *args, **dots
        Passed on to `FUN`.
    default : scalar
        The result for a group without values.
    simplify : bool
        If false, give a list whatever the results are.

    Returns
    -------
    GroupVector, Matrix, Array or RList
        A Series by group, a DataFrame for two factors, and an `Array` for more. If `FUN` gives several
        values, a list of its results.

    Examples
    --------
    >>> d = data("mtcars")
    >>> tapply(d.mpg, d.cyl, mean)
           4        6        8
    26.66364 19.74286 15.10000
    """
    titles, factors = zip(*factors_in(INDEX, X), strict=True)
    cells, shape = cell_numbers(factors)
    if len(cells) != row_count(X):
        raise RError(f"arguments must have same length: 'X' has {row_count(X)} and 'INDEX' {len(cells)}")
    function = on_parts(FUN, X) if is_atomic_value(X) else match_fun(FUN)
    groups = group_rows(cells, math.prod(shape))
    used = [rows for rows in groups if len(rows)]
    found = [function(part, *args, **dots) for part in parts_in(X, used)]
    axes, each = [list(f.levels) for f in factors], iter(found)
    if not (scalar(simplify) and all(is_atomic_value(r) and size_of(r) == 1 for r in found)):
        if len(shape) > 1:
            raise Unsupported("with several factors, 'FUN' must give one value for each group")
        return Items([to_python(next(each)) if len(rows) else None for rows in groups], axes[0]).as_list()
    values = [unclassed(as_vector(next(each) if len(rows) else default)) for rows in groups]
    if default is np.nan:  # it takes the type of the other values
        values = [
            v if len(rows) else replace(v, kind="logical") for v, rows in zip(values, groups, strict=True)
        ]
    pooled = concatenate([value.flat() for value in values])
    if len(shape) == 1:
        return GroupVector(plain_values(pooled), pd.Index(axes[0], name=titles[0] or None))
    layout = plain_values(pooled.holding(pooled.values.reshape(shape[0], -1))).reshape(shape)
    return Array(layout, axes, titles if any(titles) else None)[...]


@r_function("whole")
def rowsum(x: VectorLike, group: VectorLike, reorder: Flag = True, na_rm: Flag = False) -> Vector | Values:
    """The sums of the rows of `x` within each group, as a matrix or a data frame with a row for each."""
    numbers, groups = as_typed(x, "'x'"), raw(factor)(group)
    if len(groups) != len(numbers):
        raise RError("incorrect length for 'group'")
    if groups.missing().any():
        raise Unsupported("missing values for 'group': drop those rows, or give them a level with addNA()")
    values = numbers.numbers("rowsum").reshape(len(numbers), numbers.width)
    sums = np.zeros((len(groups.levels), numbers.width))
    np.add.at(sums, groups.values, np.where(np.isnan(values), 0, values) if scalar(na_rm) else values)
    order = np.arange(len(sums)) if scalar(reorder) else pd.unique(groups.values)
    result = Vector(sums[order], "integer" if numbers.is_whole else "double", columns=numbers.columns)
    result = result.with_names([groups.levels[code] for code in order])
    return result if frame_or_none(x) is None else Frame(to_python(result))
