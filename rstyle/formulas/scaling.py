"""`scale`, and the way in which a transform learns from rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.convert import as_vector
from rstyle.base.errors import RError
from rstyle.base.registry import r_function
from rstyle.base.vector import Floats, Vector
from rstyle.printing.numbers import NOT_A_NUMBER

Total = Callable[[Callable[[Floats], Floats]], Floats]
"""Adds up a function of a block of rows over all the blocks. Learning sees the rows only through this."""


def _sums_and_counts(block: Floats) -> Floats:
    sums, counts = block.sum(axis=0), np.full(block.shape[1], len(block))
    if np.isnan(sums).any():
        present = ~np.isnan(block)
        sums, counts = block.sum(axis=0, where=present), present.sum(axis=0)
    return np.array([sums, counts])


def learn_center(total: Total) -> Floats:
    """Column means. A second pass removes the rounding error, so that a constant centres to zero."""
    rough = np.divide(*total(_sums_and_counts))
    return rough + np.nan_to_num(np.divide(*total(lambda block: _sums_and_counts(block - rough))))


def learn_scale(total: Total, center: Floats | None) -> Floats:
    """Each column's root mean square about `center`, with divisor n - 1."""
    origin = 0.0 if center is None else center
    squares, counts = total(lambda block: _sums_and_counts((block - origin) ** 2))
    return np.sqrt(squares / np.maximum(counts - 1, 1))


def _setting(given: Any, name: str, x: Vector, learn: Callable[[], Floats]) -> Vector | None:
    """The values that `center` or `scale` stands for, or None for FALSE."""
    given = as_vector(given, f"'{name}'")
    if given.kind == "logical" and len(given) == 1:
        names = None if x.columns is None else pd.Index(x.columns)
        return Vector(learn(), index=names, named=names is not None) if given.item() else None
    if given.coded or given.values.size != x.width:
        raise RError(f"length of '{name}' must equal the number of columns of 'x', which is {x.width}")
    return given.flat()


@r_function("transform")
def scale(x: Any, center: Any = True, scale: Any = True) -> Any:
    """A matrix of the columns less their means, over their standard deviations, or by the values given."""
    x = as_vector(x, "'x' of scale()")
    if x.coded:
        raise RError("'x' must be numeric in scale()")
    values = x.values.reshape(len(x), x.width)

    def total(function: Callable[[Floats], Floats]) -> Floats:
        return function(values)

    centers = _setting(center, "center", x, lambda: learn_center(total))
    scales = _setting(
        scale, "scale", x, lambda: learn_scale(total, None if centers is None else centers.values)
    )
    result = x.like(values - (0.0 if centers is None else centers.values))
    if scales is not None:
        result.values /= scales.values
        if not scales.values.all():
            result.values[np.isnan(result.values) & ~np.isnan(values)] = NOT_A_NUMBER
    settings = {"center": centers, "scale": scales}
    result.attributes = {f"scaled:{name}": value for name, value in settings.items() if value is not None}
    result.learned = {name: False if value is None else value for name, value in settings.items()}
    return result
