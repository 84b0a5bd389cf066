"""Elementwise mathematics."""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy

from rstyle.base.convert import as_vector
from rstyle.base.errors import warn
from rstyle.base.recycling import result_of, stretched
from rstyle.base.registry import FUNCTIONS, RFunction, r_function
from rstyle.base.vector import Floats, Vector
from rstyle.printing.numbers import NOT_A_NUMBER


def elementwise(function: Callable[..., Floats], *arguments: Any) -> Vector:
    """`function` of recycled arguments, with R's warning where it is undefined."""
    vectors = [as_vector(argument) for argument in arguments]
    shape = max((x.values for x in vectors), key=lambda v: (v.size == 0, v.size, v.ndim)).shape
    numbers = [stretched(x.numbers(), shape) for x in vectors]
    values = function(*numbers)
    if (undefined := np.isnan(values)).any():
        for given in numbers:
            undefined &= ~np.isnan(given)
        if undefined.any():
            warn("NaNs produced")
            values[undefined] = NOT_A_NUMBER
    return result_of(values, "double", *vectors)


def _register(name: str, function: Callable[[Floats], Floats]) -> None:
    FUNCTIONS[name] = RFunction(lambda x: elementwise(function, x), "rowwise")


for _name in ("sqrt", "exp", "expm1", "log1p", "log2", "log10", "floor", "trunc", "sign"):
    _register(_name, getattr(np, _name))
for _name in ("sin", "cos", "tan", "sinh", "cosh", "tanh"):
    _register(_name, getattr(np, _name))
    _register(f"a{_name}", getattr(np, f"arc{_name}"))
_register("ceiling", np.ceil)
_register("sinpi", lambda x: scipy.special.sindg(180 * x))
_register("cospi", lambda x: scipy.special.cosdg(180 * x))
_register("gamma", lambda x: np.where(x == 0, np.nan, scipy.special.gamma(x)))
_register("lgamma", lambda x: scipy.special.gammaln(x))
_register("digamma", lambda x: np.where(x == 0, np.nan, scipy.special.digamma(x)))
_register("trigamma", lambda x: scipy.special.polygamma(1, x))
_register("factorial", lambda x: np.where(x == -1, np.nan, scipy.special.gamma(x + 1)))
_register("lfactorial", lambda x: scipy.special.gammaln(x + 1))


@r_function("rowwise", "log", "logb")
def log(x: Any, base: Any = None) -> Any:
    """The logarithm, natural unless `base` is given."""
    if base is None:
        return elementwise(np.log, x)
    bases = as_vector(base).numbers()
    if bases.shape == (1,) and bases[0] in (2, 10):
        return elementwise(np.log2 if bases[0] == 2 else np.log10, x)
    return elementwise(lambda a, b: np.log(a) / np.log(b), x, base)


@r_function("rowwise")
def abs_(x: Any) -> Any:
    x = as_vector(x)
    return x.like(np.abs(x.numbers()), "integer" if x.is_whole else "double")


@r_function("rowwise")
def atan2(y: Any, x: Any) -> Any:
    return elementwise(np.arctan2, y, x)


@r_function("rowwise")
def choose(n: Any, k: Any) -> Any:
    """Binomial coefficients."""

    def count(n: Floats, k: Floats) -> Floats:
        k = np.round(k)
        values = np.where(n < 0, (-1) ** k * scipy.special.binom(k - n - 1, k), scipy.special.binom(n, k))
        return np.where(k < 0, 0.0, np.where(n == np.round(n), np.round(values), values))

    return elementwise(count, n, k)


@r_function("rowwise", "I", "offset", "identity")
def identity(x: Any) -> Any:
    return x
