"""Tails of the F distribution without scipy.special, whose import takes longer than all the rest of a first fit.

The continued fraction is that of DiDonato and Morris (1992), Significant digit computation of the incomplete beta
function ratios, ACM TOMS 18. The factor before it has the form of Loader (2000). Neither cancels for large shapes.
"""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from rstyle.numerics.densities import STIRLING_FROM, stirling_error


def fraction(x: Any, y: Any, a: Any, b: Any) -> Any:
    """x^a y^b / B(a, b) over the beta distribution's lower tail at x, where y is 1 - x.

    It settles quickly for x below (a + 1) / (a + b + 2). Steed's method sums the changes from term to term.
    """
    squared, slope, start = x * x, 1 + y, a * y - b * x + 1
    any_of: Any = np.any if isinstance(x, np.ndarray) else bool
    total, n, ratio, carried = a / (a + 1) * start, 0.0, 0.0, 1.0
    while True:  # in floats alone, which Python is quicker at than a mix with ints
        n += 1.0
        width = a + 2.0 * n - 1.0
        part = n * (b - n) / width
        numerator = (a + n - 1.0) / width * (a + b + n - 1.0) * part * squared
        denominator = n + part * x + (a + n) / (width + 2.0) * (start + n * slope)
        ratio = 1.0 / (denominator + numerator * ratio)
        change = numerator * ratio * carried
        total, carried = total + change, -ratio * change
        if not any_of(abs(change / total) > 1e-16):
            return total


def _over_stirling(z: float) -> float:
    """The gamma function over Stirling's approximation."""
    if z >= STIRLING_FROM:
        return math.exp(stirling_error(z))
    return math.gamma(z) * math.exp(z) / z**z * math.sqrt(z / math.tau)


@lru_cache(maxsize=64)
def _peak(a: float, b: float) -> float:
    """The rows of a table share it."""
    n = a + b
    return math.sqrt(a * b / n / math.tau) * _over_stirling(n) / (_over_stirling(a) * _over_stirling(b))


def _outer_tail(f: Any, a: float, b: float) -> Any:
    n = a + b
    library: Any = np if isinstance(f, np.ndarray) else math
    fall = a * library.log1p(b / n * (f - 1)) + b * library.log1p(a / n * (1 - f) / f)
    return _peak(a, b) * library.exp(-fall) / fraction(a / (a + b * f), b * f / (a + b * f), a, b)


def _inner_tail(f: Any, a: float, b: float) -> Any:
    return 1 - _outer_tail(1 / f, b, a)


def above_f(f: Any, df1: float, df2: float) -> Any:
    """The upper tail at a float, or at each of an array. All must be positive and finite."""
    a, b = df2 / 2, df1 / 2
    is_outer = f > a * (b + 1) / (b * (a + 1))
    if isinstance(f, np.ndarray):
        return np.piecewise(f, [is_outer], [_outer_tail, _inner_tail], a, b)
    return _outer_tail(f, a, b) if is_outer else _inner_tail(f, a, b)
