"""Elementwise mathematics."""

from collections.abc import Callable
from typing import Any, TypeVar, overload

import numpy as np
import scipy

from rstyle.core.aliases import Elementwise, Values, VectorLike
from rstyle.core.errors import warn
from rstyle.core.from_python import as_vector
from rstyle.core.notation import NOT_A_NUMBER
from rstyle.core.r_function import r_function
from rstyle.core.recycling import result_of, stretched
from rstyle.core.vector import Floats, Vector

T = TypeVar("T")


def elementwise(function: Callable[..., Floats], *arguments: Any) -> Vector:
    """`function` of recycled arguments, with R's warning where it is undefined."""
    vectors = [as_vector(argument) for argument in arguments]
    numbers = [x.numbers() for x in vectors]
    if len({given.shape for given in numbers}) > 1:
        shape = max(numbers, key=lambda v: (v.size == 0, v.size, v.ndim)).shape
        numbers = [stretched(given, shape) for given in numbers]
    values = function(*numbers)
    if np.count_nonzero(undefined := np.isnan(values)):
        for given in numbers:
            undefined &= ~np.isnan(given)
        if undefined.any():
            warn("NaNs produced")
            values[undefined] = NOT_A_NUMBER
    return result_of(values, "double", *vectors)


@r_function("rowwise")
def atan2(y: VectorLike, x: VectorLike) -> Vector | Values:
    """The angle of the point (`x`, `y`), in radians."""
    return elementwise(np.arctan2, y, x)


@overload
def choose(n: float, k: float) -> float: ...
@overload
def choose(n: VectorLike, k: VectorLike) -> Values: ...
@r_function("rowwise")
def choose(n: VectorLike, k: VectorLike) -> Vector | Elementwise:
    """Binomial coefficients."""

    def count(n: Floats, k: Floats) -> Floats:
        k = np.round(k)
        values = np.where(n < 0, (-1) ** k * scipy.special.binom(k - n - 1, k), scipy.special.binom(n, k))
        return np.where(k < 0, 0.0, np.where(n == np.round(n), np.round(values), values))

    return elementwise(count, n, k)


@r_function("rowwise", "I", "offset")
def unchanged(x: T) -> T:
    return x
