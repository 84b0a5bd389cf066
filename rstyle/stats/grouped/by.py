"""`by`: a function of the rows in each group, printed group by group."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.aliases import Data, Flag, Function, Unusual, VectorLike
from rstyle.core.array import Array
from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.generics import Methods
from rstyle.core.labelled import Matrix, NamedVector
from rstyle.core.labels import labels_of
from rstyle.core.lists import ItemList
from rstyle.core.pairing import refuse_reordered
from rstyle.core.printable import RList
from rstyle.core.settings import settings
from rstyle.core.to_python import plain_values, to_python
from rstyle.core.vector import NA
from rstyle.functions.applying.calling import match_fun, on_parts
from rstyle.functions.applying.over_groups import factors_in, parts_in, row_count
from rstyle.functions.applying.simplifying import size_of
from rstyle.functions.classes import classes_of
from rstyle.functions.converting import as_frame
from rstyle.functions.frames.tabulation import GroupVector, cell_numbers, group_rows, titles_of
from rstyle.functions.vectors.combine import concatenate, is_atomic_value, unclassed
from rstyle.language.call import spell_arguments
from rstyle.language.deparse import deparse
from rstyle.printing.display import list_items, r_text
from rstyle.printing.text import lines


def _text(titles: Sequence[str], axes: Sequence[Sequence[str]], values: Iterable[Any], **options: Any) -> str:
    """`values` has one for each group, with the first factor varying fastest."""
    groups = (levels[::-1] for levels in itertools.product(*reversed(axes)))
    parts = [
        lines(*(f"{title}: {level}" for title, level in zip(titles, levels, strict=True)))
        + r_text(value, **options)
        for levels, value in zip(groups, values, strict=True)
    ]
    return lines("-" * (settings().width * 3 // 4) + " ").join(parts)


def _cells_text(x: Any, **options: Any) -> str:
    flat = as_vector(np.asarray(x).ravel(order="F") if x.ndim > 2 else x).flat()
    values = (flat.holding(value) for value in flat.values[:, None])
    return _text(titles_of(x), list(map(labels_of, x.axes)), values, **options)


class ByVector(GroupVector):
    """One value for each level of a factor."""

    def r_text(self, digits: int | None = None) -> str:
        return _cells_text(self, digits=digits)


class ByMatrix(Matrix):
    """One value for each combination of two factors."""

    def r_text(self, digits: int | None = None) -> str:
        return _cells_text(self, digits=digits)


class ByArray(Array):
    """One value for each combination of three or more factors."""

    def r_text(self, digits: int | None = None) -> str:
        return _cells_text(self, digits=digits)


class ByLevel(RList):
    """A result for each level of a factor, or None where it has no rows."""

    _title = ""

    def r_text(self, digits: int | None = None) -> str:
        return _text([self._title], [list(self)], self.values(), digits=digits)


class ByCombination(ItemList):
    """A result for each combination of several factors, of which the first varies fastest."""

    _titles: Sequence[str] = ()
    _axes: Sequence[Sequence[str]] = ()

    def r_text(self, digits: int | None = None) -> str:
        return _text(self._titles, self._axes, self, digits=digits)


def _as_list(results: list[Any], titles: Sequence[str], axes: list[list[str]]) -> ByLevel | ByCombination:
    if len(axes) == 1:
        by_level = ByLevel(zip(axes[0], map(to_python, results), strict=True))
        by_level._title = titles[0]
        return by_level
    crossed = ByCombination(map(to_python, results))
    crossed._titles, crossed._axes = titles, axes
    return crossed


def _as_array(results: list[Any], titles: Sequence[str], axes: list[list[str]]) -> Any:
    pooled = concatenate([unclassed(as_vector(NA if each is None else each)).flat() for each in results])
    if len(axes) == 1:
        return ByVector(plain_values(pooled), pd.Index(axes[0], name=titles[0]))
    shape = [len(axis) for axis in axes]
    values = plain_values(pooled.holding(pooled.values.reshape(shape[0], -1, order="F")))
    if len(axes) > 2:
        return ByArray(values.reshape(shape, order="F"), axes, titles)
    return ByMatrix(values, *(pd.Index(axis, name=title) for axis, title in zip(axes, titles, strict=True)))


def by(
    data: Data | VectorLike,
    INDICES: VectorLike,
    FUN: Function,
    *args: object,
    simplify: Flag = True,
    **dots: object,
) -> RList | NamedVector | Unusual:
    """Apply a function to the rows in each group.

    Parameters
    ----------
    data : data frame, matrix or vector
        What to divide. A matrix is divided as a data frame.
    INDICES : vector, or a list, dict or data frame of vectors
        The group of each row. For a data frame, a formula such as `"~ g + h"` names its columns.
    FUN : function or str
        What to compute from a group's rows, such as `summary` or a function that fits a model.
    *args, **dots
        Passed on to `FUN`.
    simplify : bool
        If false, give a list even where each result is one value.

    Returns
    -------
    NamedVector, Matrix, Array, dict or list
        It prints group by group. Single values make a vector, or a matrix or an array for several factors.
        Other results make a dict by level, or a list for several factors. An empty group has NA or None.

    Examples
    --------
    >>> d = data("ToothGrowth")
    >>> by(d, "~ supp", lambda rows: coef(lm("len ~ dose", rows)))
    supp: OJ
    (Intercept)        dose
      11.550000    7.811429
    ------------------------------------------------------------
    supp: VC
    (Intercept)        dose
        3.29500    11.71571
    """
    refuse_reordered([("'data'", data), ("'INDICES'", INDICES)])
    is_vector = is_atomic_value(data) and not as_vector(data).is_matrix
    whole = data if is_vector else as_frame(data, str, "Freq", None)
    titles, factors = zip(*factors_in(INDICES, whole), strict=True)
    if titles == ("",) and not isinstance(INDICES, Mapping) and not list_items(INDICES):
        titles = (deparse(spell_arguments(by, {"INDICES": INDICES}, ("data", "INDICES"))["INDICES"]),)
    cells, shape = cell_numbers(factors)
    if len(cells) != row_count(whole):
        raise RError(
            f"arguments must have same length: 'data' has {row_count(whole)} and 'INDICES' {len(cells)}"
        )
    function = on_parts(FUN, None) if is_vector else match_fun(FUN)
    groups = group_rows(cells, math.prod(shape))
    groups = [groups[cell] for cell in np.arange(len(groups)).reshape(shape).ravel(order="F")]
    parts = parts_in(whole, [rows for rows in groups if len(rows)])
    with np.errstate(all="ignore"):
        found = [function(part, *args, **dots) for part in parts]
    is_simple = scalar(simplify) and all(is_atomic_value(each) and size_of(each) == 1 for each in found)
    in_turn = iter(found)
    results = [next(in_turn) if len(rows) else None for rows in groups]
    return (_as_array if is_simple else _as_list)(results, titles, [list(f.levels) for f in factors])


METHODS: Methods = {
    ByVector: {classes_of: lambda _: ("by",)},
    ByMatrix: {classes_of: lambda _: ("by",)},
    ByArray: {classes_of: lambda _: ("by",)},
    ByLevel: {classes_of: lambda _: ("by",)},
    ByCombination: {classes_of: lambda _: ("by",)},
}
