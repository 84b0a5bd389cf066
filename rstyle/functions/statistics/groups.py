"""A function applied to each group, for each row or level."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from rstyle.core.aliases import Factor, Flag, Function, Values, VectorLike
from rstyle.core.catalogue import Named
from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.r_function import as_function, r_function, raw
from rstyle.core.recycling import stretched
from rstyle.core.vector import Integers, Vector
from rstyle.functions.frames.tabulation import group_rows
from rstyle.functions.vectors.factors import as_factor, interaction, with_levels

_MEAN = Named("mean")


_RESULT = "the result of 'FUN'"


def _groups(factor: Vector, x: Vector) -> Iterator[tuple[int, Integers]]:
    """Each level that occurs, with its rows."""
    if len(factor) != len(x):
        raise RError(f"arguments must have same length: they have {len(x)} and {len(factor)}")
    groups = enumerate(group_rows(factor.values, len(factor.levels)))
    return ((code, rows) for code, rows in groups if len(rows))


@r_function("whole")
def ave(x: VectorLike, *groups: VectorLike, FUN: Function = _MEAN) -> Vector | Values:
    """For each row, `FUN` (by default the mean) of its group's values."""
    x, function = as_vector(x).flat(), as_function(FUN)
    values = np.array(x.numbers("ave"))
    grouping = raw(interaction)(*groups or [np.zeros(len(x))], drop=True, sep="\0")
    for _, rows in _groups(grouping, x):
        result = as_vector(function(x.holding(x.values[rows])), _RESULT)
        values[rows] = stretched(result.numbers("ave").ravel(), rows.shape)
    return x.like(values)


@r_function("transform")
def reorder(
    x: VectorLike,
    X: VectorLike,
    FUN: Function = _MEAN,
    *,
    order: Flag | None = None,
    decreasing: Flag = False,
    na_rm: Flag | None = None,
) -> Vector | Factor:
    """The factor `x` with its levels sorted by `FUN` (by default the mean) of `X` within each."""
    x = raw(as_factor)(x)
    if X is None:  # on new rows, where the recipe has the order of the levels
        return x
    X, function, dots = as_vector(X), as_function(FUN), {} if na_rm is None else {"na_rm": na_rm}
    scores = np.full(len(x.levels), np.nan)
    for code, rows in _groups(x, X):
        scores[code] = as_vector(function(X.holding(X.values[rows]), **dots), _RESULT).item()
    levels = [x.levels[code] for code in np.argsort(-scores if scalar(decreasing) else scores, kind="stable")]
    result = with_levels(x, levels, x.ordered if order is None else bool(scalar(order)))
    return replace(result, learned={"X": None})
