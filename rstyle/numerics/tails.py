"""Probabilities and quantiles of the normal, t, chi-squared and F distributions, far into the tails.

scipy's functions serve down to 1e-250 or so. Beyond that they underflow early and have no logarithms, so the
tails come from continued fractions (Abramowitz and Stegun 1964, 6.5.31; DLMF 8.9.1).
The p-values of t and F tests come from `incomplete_beta.py`.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import scipy

from rstyle.numerics.columns import Floats
from rstyle.numerics.incomplete_beta import above_f, fraction

_FAR = 1e-250
_DEPTH = 40  # so far out, the fractions settle within a few terms
_MOST_ONE_BY_ONE = 100  # from here on, an operation on an array is quicker than one on each float
_CHECKED_BELOW = np.log(1e-8)
_NEGLIGIBLE_ODDS = np.log(1e-10)
_INFINITY_BITS = np.float64(np.inf).view(np.int64)


def _far_gamma(lower: bool, log_x: Floats, a: Floats) -> Floats:
    x = np.exp(log_x)

    def numerators(m: int) -> tuple[Floats, Floats]:
        """d(2m + 1) and d(2m + 2) in 1 / (1 + d1 / (1 + d2 / ...))."""
        if not lower:
            return (m + 1 - a) / x, (m + 1) / x
        n = a + 2 * m
        return -(a + m) / n * x / (n + 1), (m + 1) / (n + 1) * x / (n + 2)

    value: Any = 1.0
    for odd, even in map(numerators, reversed(range(_DEPTH))):
        value = 1 + odd / (1 + even / value)
    front = a * log_x - x - scipy.special.gammaln(a) - (np.log(a) if lower else log_x)
    return np.asarray(front - np.log(value))


def _far_beta(log_odds: Floats, a: Floats, b: Floats) -> Floats:
    """The lower tail at x, given log(x / (1 - x))."""
    expit, log_expit = scipy.special.expit, scipy.special.log_expit
    front = a * log_expit(log_odds) + b * log_expit(-log_odds) - scipy.special.betaln(a, b)
    return np.asarray(front - np.log(fraction(expit(log_odds), expit(-log_odds), a, b)))


def _far_above_f(log_f: Floats, df1: Floats, df2: Floats) -> Floats:
    log_odds = log_f + np.log(df1) - np.log(df2)
    return np.select(
        [log_odds < _NEGLIGIBLE_ODDS, np.isinf(df1)],  # where a chi-squared distribution is the limit
        [
            _far_gamma(False, log_f + np.log(df1 / 2), df1 / 2),
            _far_gamma(True, np.log(df2 / 2) - log_f, df2 / 2),
        ],
        _far_beta(-log_odds, df2 / 2, df1 / 2),
    )


def _chisq(lower: bool, x: Floats, df: Floats) -> Floats:
    tail = scipy.special.chdtr if lower else scipy.special.chdtrc
    return np.where((x <= 0) & (df >= 0), float(not lower), tail(df, x))


def _f(lower: bool, x: Floats, df1: Floats, df2: Floats) -> Floats:
    x = np.maximum(x, 0)
    p = np.asarray((scipy.special.fdtr if lower else scipy.special.fdtrc)(df1, df2, x))
    if not np.isinf(df1 + df2).any():
        return p
    step = np.heaviside(x - 1 if lower else 1 - x, 0.5)
    limits = [step, _chisq(lower, x * df1, df1), _chisq(not lower, df2 / x, df2)]
    return np.select([np.isinf(df1) & np.isinf(df2), np.isinf(df2), np.isinf(df1)], limits, p)


def _inverse_t(lower: bool, p: Floats, df: Floats) -> Floats:
    at_centre_or_end = np.isin(p, (0, 0.5, 1)) & (df > 0)
    t = np.where(at_centre_or_end, scipy.special.ndtri(p), scipy.special.stdtrit(df, p))
    return t if lower else -t


def _inverse_chisq(lower: bool, p: Floats, df: Floats) -> Floats:
    return np.asarray(2 * (scipy.special.gammaincinv if lower else scipy.special.gammainccinv)(df / 2, p))


def _inverse_f(lower: bool, p: Floats, df1: Floats, df2: Floats) -> Floats:
    first, second = scipy.special.betaincinv, scipy.special.betainccinv
    first, second = (first, second) if lower else (second, first)
    finite = df2 * first(df1 / 2, df2 / 2, p) / (df1 * second(df2 / 2, df1 / 2, p))
    if not np.isinf(df1 + df2).any():
        return np.asarray(finite)
    limits = [_inverse_chisq(lower, p, df1) / df1, df2 / _inverse_chisq(not lower, p, df2)]
    step = np.select([(p > 0) & (p < 1), p == lower, p == (not lower)], [1.0, np.inf, 0.0], np.nan)
    return np.select([np.isinf(df1) & np.isinf(df2), np.isinf(df2), np.isinf(df1)], [step, *limits], finite)


def _in_order(steps: Any) -> Floats:
    """The doubles that lie so many steps from zero."""
    return np.asarray(np.sign(steps) * np.abs(steps).view(np.float64))


@dataclass(frozen=True)
class Distribution:
    """Each function takes whether the tail is the lower one, then a value, then the parameters."""

    tail: Callable[..., Floats]
    far_log_tail: Callable[..., Floats]
    inverse: Callable[..., Floats]

    @np.errstate(all="ignore")
    def probability(self, lower: bool, log: bool, *arguments: Any) -> Floats:
        """A tail's probability, or its logarithm, at a value and parameters."""
        p = np.asarray(self.tail(lower, *arguments))
        result = (
            np.where(p > 0.5, np.log1p(-self.probability(not lower, False, *arguments)), np.log(p))
            if log
            else p
        )
        if (far := p < _FAR).any():
            chosen = (np.broadcast_to(values, p.shape)[far].astype(float) for values in arguments)
            logs = np.fmax(self.far_log_tail(lower, *chosen), -np.inf)  # NaN at the ends of the range
            result[far] = logs if log else np.exp(logs)
        return result

    def below(self, *arguments: Any) -> Any:
        return self._p_values(True, *arguments)[()]

    def above(self, *arguments: Any) -> Any:
        return self._p_values(False, *arguments)[()]

    def _p_values(self, lower: bool, *arguments: Any) -> Floats:
        return self.probability(lower, False, *arguments)

    def _bisected(self, lower: bool, log_p: Floats, *parameters: Floats) -> Floats:
        low, high = np.full(len(log_p), -_INFINITY_BITS), np.full(len(log_p), _INFINITY_BITS)
        for _ in range(64):
            middle = (low >> 1) + (high >> 1) + (low & high & 1)
            short = (self.probability(lower, True, _in_order(middle), *parameters) < log_p) == lower
            low, high = np.where(short, middle, low), np.where(short, high, middle)
        return _in_order(np.where(high > 1, high, low))  # so that zero and the infinities are reached

    def _small_quantile(self, lower: bool, p: Floats, log_p: Floats, *parameters: Floats) -> Floats:
        """scipy's quantile, unless in a far tail it does not lead back to the probability."""
        x = self.inverse(lower, p, *parameters)
        if (doubtful := (log_p < _CHECKED_BELOW) & (log_p > -np.inf)).any():
            doubtful &= ~np.isnan(self.tail(lower, 1.0, *parameters))
            doubtful &= ~np.isclose(self.probability(lower, True, x, *parameters), log_p, 1e-12, 0)
        if doubtful.any():
            x[doubtful] = self._bisected(lower, *(values[doubtful] for values in (log_p, *parameters)))
        return x

    @np.errstate(all="ignore")
    def quantile(self, lower: bool, log: bool, p: Floats, *parameters: Floats) -> Floats:
        """The value whose tail has the probability `p`, or its logarithm. It is found from the smaller tail."""
        p, *given = np.broadcast_arrays(p, *parameters)
        p, log_p, rest = (np.exp(p), p, -np.expm1(p)) if log else (p, np.log(p), 1 - p)
        x, large = np.empty(p.shape), p > 0.5
        for side, chosen, values in ((lower, ~large, (p, log_p)), (not lower, large, (rest, np.log(rest)))):
            if chosen.any():
                x[chosen] = self._small_quantile(side, *(each[chosen] for each in (*values, *given)))
        return x


def _own_t(lower: bool, t: Any, df: float) -> Any:
    holds_the_centre = (t > 0) == lower
    return abs(holds_the_centre - above_f(t * t, 1.0, df) / 2)


def _own_f(lower: bool, f: Any, df1: float, df2: float) -> Any:
    return above_f(1 / f, df2, df1) if lower else above_f(f, df1, df2)


@dataclass(frozen=True)
class OfTests(Distribution):
    """t and F, whose p-values need scipy only at the limits of the statistic and of the degrees of freedom."""

    own_tail: Callable[..., Any]
    size: Callable[[Any], Any]
    """What must be positive, of a statistic."""

    def _is_usual(self, x: Any, dfs: Iterable[float]) -> Any:
        size = self.size(x)
        return (size > 1e-100) & (size < 1e100) & all(0.5 <= df <= 1e10 for df in dfs)

    def _p_value(self, lower: bool, x: float, *dfs: float) -> Any:
        if self._is_usual(x, dfs):
            return self.own_tail(lower, x, *dfs)
        return np.nan if any(map(math.isnan, (x, *dfs))) else self.probability(lower, False, x, *dfs)

    def _p_values(self, lower: bool, *arguments: Any) -> Floats:
        every = np.broadcast(*arguments)
        if every.size <= _MOST_ONE_BY_ONE or any(map(np.ndim, arguments[1:])):
            return np.array([self._p_value(lower, *map(float, each)) for each in every]).reshape(every.shape)
        x, dfs = np.asarray(arguments[0], float), [float(df) for df in arguments[1:]]
        routes = [partial(self.own_tail, lower), partial(self.probability, lower, False)]
        return np.piecewise(x, [self._is_usual(x, dfs)], routes, *dfs)


NORMAL = Distribution(
    lambda lower, z: scipy.special.ndtr(z if lower else -z),
    lambda lower, z: scipy.special.log_ndtr(z if lower else -z),
    lambda lower, p: scipy.special.ndtri(p) * (1 if lower else -1),
)
STUDENT = OfTests(
    lambda lower, t, df: scipy.special.stdtr(df, t if lower else -t),
    lambda lower, t, df: _far_above_f(2 * np.log(np.abs(t)), np.ones(1), df) - np.log(2),
    _inverse_t,
    _own_t,
    abs,
)
CHI_SQUARED = Distribution(
    _chisq, lambda lower, x, df: _far_gamma(lower, np.log(x) - np.log(2), df / 2), _inverse_chisq
)
FISHER = OfTests(
    _f,
    lambda lower, x, df1, df2: (
        _far_above_f(-np.log(x), df2, df1) if lower else _far_above_f(np.log(x), df1, df2)
    ),
    _inverse_f,
    _own_f,
    lambda f: f,
)
