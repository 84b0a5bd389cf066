"""Logarithms, trigonometry and the other elementwise mathematics."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import scipy

from rstyle.core.aliases import Elementwise, VectorLike
from rstyle.core.from_python import as_vector
from rstyle.core.printable import Printable
from rstyle.core.r_function import r_function
from rstyle.core.vector import Floats, Vector
from rstyle.functions.frames.by_column import on_numbers
from rstyle.functions.vectors.maths import elementwise


def _of_each(compute: Callable[[Any], Any], x: Any) -> Any:
    """One plain number needs no vector, unless its result is NA or NaN. Loops depend on this."""
    if isinstance(x, (float, int, np.int64)) and not isinstance(x, Printable):
        value = float(compute(np.float64(x)))
        if value == value:
            return value
    return on_numbers(x, partial(elementwise, compute))


def _offered(name: str, doc: str, compute: Callable[[Floats], Floats]) -> Callable[[VectorLike], Elementwise]:
    def function(x: VectorLike) -> Vector | Elementwise:
        return _of_each(compute, x)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = doc
    return r_function("rowwise", name)(function)


def _gamma(x: Floats) -> Floats:
    return np.where((x <= 0) & (x % 1 == 0), np.nan, scipy.special.gamma(x))


def _digamma(x: Floats) -> Floats:
    return np.where(x == 0, np.nan, scipy.special.digamma(x))


sqrt = _offered("sqrt", "The square root.", np.sqrt)
exp = _offered("exp", "The exponential.", np.exp)
expm1 = _offered("expm1", "`exp(x) - 1`, accurate for small `x`.", np.expm1)
log1p = _offered("log1p", "`log(1 + x)`, accurate for small `x`.", np.log1p)
log2 = _offered("log2", "The logarithm to base 2.", np.log2)
log10 = _offered("log10", "The logarithm to base 10.", np.log10)
floor = _offered("floor", "The numbers rounded down.", np.floor)
ceiling = _offered("ceiling", "The numbers rounded up.", np.ceil)
trunc = _offered("trunc", "The numbers rounded towards zero.", np.trunc)
sign = _offered("sign", "-1, 0 or 1, as each number is negative, zero or positive.", np.sign)
sin = _offered("sin", "The sine of an angle in radians.", np.sin)
cos = _offered("cos", "The cosine of an angle in radians.", np.cos)
tan = _offered("tan", "The tangent of an angle in radians.", np.tan)
asin = _offered("asin", "The inverse sine, in radians.", np.arcsin)
acos = _offered("acos", "The inverse cosine, in radians.", np.arccos)
atan = _offered("atan", "The inverse tangent, in radians.", np.arctan)
sinh = _offered("sinh", "The hyperbolic sine.", np.sinh)
cosh = _offered("cosh", "The hyperbolic cosine.", np.cosh)
tanh = _offered("tanh", "The hyperbolic tangent.", np.tanh)
asinh = _offered("asinh", "The inverse hyperbolic sine.", np.arcsinh)
acosh = _offered("acosh", "The inverse hyperbolic cosine.", np.arccosh)
atanh = _offered("atanh", "The inverse hyperbolic tangent.", np.arctanh)
sinpi = _offered("sinpi", "`sin(pi * x)`, exact at halves.", lambda x: scipy.special.sindg(180 * x))
cospi = _offered("cospi", "`cos(pi * x)`, exact at halves.", lambda x: scipy.special.cosdg(180 * x))
gamma = _offered("gamma", "The gamma function.", _gamma)
lgamma = _offered("lgamma", "The logarithm of the gamma function.", lambda x: scipy.special.gammaln(x))
digamma = _offered("digamma", "The first derivative of `lgamma`.", _digamma)
trigamma = _offered("trigamma", "The second derivative of `lgamma`.", lambda x: scipy.special.polygamma(1, x))
factorial = _offered("factorial", "The factorial, `gamma(x + 1)`.", lambda x: _gamma(x + 1))
lfactorial = _offered("lfactorial", "The logarithm of the factorial.", lambda x: scipy.special.gammaln(x + 1))


def _logarithm(x: Vector, base: Any) -> Vector:
    bases = as_vector(base).numbers()
    if bases.shape == (1,) and bases[0] in (2, 10):
        return elementwise(np.log2 if bases[0] == 2 else np.log10, x)
    return elementwise(lambda a, b: np.log(a) / np.log(b), x, base)


@r_function("rowwise", "log", "logb")
def log(x: VectorLike, base: VectorLike | None = None) -> Vector | Elementwise:
    """The logarithm, natural unless `base` is given."""
    return _of_each(np.log, x) if base is None else on_numbers(x, partial(_logarithm, base=base))


@r_function("rowwise")
def abs_(x: VectorLike) -> Vector | Elementwise:
    """The absolute values."""
    if isinstance(x, float) and x == x:
        return _of_each(np.abs, x)
    return on_numbers(x, lambda v: v.like(np.abs(v.numbers()), "integer" if v.is_whole else "double"))


@r_function("rowwise")
def beta(a: VectorLike, b: VectorLike) -> Vector | Elementwise:
    """The beta function."""
    return elementwise(lambda p, q: np.where((p < 0) | (q < 0), np.nan, scipy.special.beta(p, q)), a, b)


@r_function("rowwise")
def lbeta(a: VectorLike, b: VectorLike) -> Vector | Elementwise:
    """The logarithm of the beta function."""
    return elementwise(lambda p, q: np.where((p < 0) | (q < 0), np.nan, scipy.special.betaln(p, q)), a, b)
