"""Densities, distribution functions and quantiles that formulas and tests by hand use."""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy

from rstyle.base.convert import scalar
from rstyle.base.maths import elementwise
from rstyle.base.registry import r_function
from rstyle.base.vector import Floats, Vector

Tail = Callable[..., Floats]


def _standardised(x: Floats, location: Floats, scale: Floats) -> Floats:
    return np.where(scale < 0, np.nan, (x - location) / scale)


def _located(z: Floats, location: Floats, scale: Floats) -> Floats:
    return np.where(scale < 0, np.nan, location + scale * z)


def _sign(lower_tail: Any) -> int:
    return 1 if scalar(lower_tail) else -1


def _probability(tail: Tail, log_p: Any, *arguments: Any) -> Vector:
    return elementwise((lambda *a: np.log(tail(*a))) if scalar(log_p) else tail, *arguments)


def _quantile(inverse: Tail, log_p: Any, *arguments: Any) -> Vector:
    return elementwise((lambda p, *a: inverse(np.exp(p), *a)) if scalar(log_p) else inverse, *arguments)


def _density(log_density: Tail, log: Any, *arguments: Any) -> Vector:
    return elementwise(log_density if scalar(log) else lambda *a: np.exp(log_density(*a)), *arguments)


@r_function("rowwise")
def dnorm(x: Any, mean: Any = 0, sd: Any = 1, log: Any = False) -> Any:
    """The normal density."""
    return _density(
        lambda x, m, s: -(((x - m) / s) ** 2 + np.log(2 * np.pi)) / 2 - np.log(s), log, x, mean, sd
    )


@r_function("rowwise")
def pnorm(q: Any, mean: Any = 0, sd: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """The normal distribution function."""
    tail = scipy.special.log_ndtr if scalar(log_p) else scipy.special.ndtr
    return elementwise(lambda *a: tail(_sign(lower_tail) * _standardised(*a)), q, mean, sd)


@r_function("rowwise")
def qnorm(p: Any, mean: Any = 0, sd: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Normal quantiles."""
    inverse = scipy.special.ndtri_exp if scalar(log_p) else scipy.special.ndtri
    return elementwise(lambda p, *a: _located(_sign(lower_tail) * inverse(p), *a), p, mean, sd)


@r_function("rowwise")
def dlogis(x: Any, location: Any = 0, scale: Any = 1, log: Any = False) -> Any:
    """The logistic density."""

    def log_density(x: Floats, location: Floats, scale: Floats) -> Floats:
        z = (x - location) / scale
        return np.asarray(scipy.special.log_expit(z) + scipy.special.log_expit(-z) - np.log(scale))

    return _density(log_density, log, x, location, scale)


@r_function("rowwise")
def plogis(q: Any, location: Any = 0, scale: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """The logistic distribution function: the inverse of the logit."""
    tail = scipy.special.log_expit if scalar(log_p) else scipy.special.expit
    return elementwise(lambda *a: tail(_sign(lower_tail) * _standardised(*a)), q, location, scale)


@r_function("rowwise")
def qlogis(p: Any, location: Any = 0, scale: Any = 1, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Logistic quantiles: the logit."""
    sign = _sign(lower_tail)
    return _quantile(lambda p, *a: _located(sign * scipy.special.logit(p), *a), log_p, p, location, scale)


@r_function("rowwise")
def pt(q: Any, df: Any, *, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Student's t distribution function."""
    return _probability(lambda q, df: scipy.special.stdtr(df, _sign(lower_tail) * q), log_p, q, df)


@r_function("rowwise")
def qt(p: Any, df: Any, *, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Quantiles of Student's t."""

    def inverse(p: Floats, df: Floats) -> Floats:
        at_centre_or_end = np.isin(p, (0, 0.5, 1)) & (df > 0)
        return _sign(lower_tail) * np.where(
            at_centre_or_end, scipy.special.ndtri(p), scipy.special.stdtrit(df, p)
        )

    return _quantile(inverse, log_p, p, df)


@r_function("rowwise")
def pchisq(q: Any, df: Any, *, lower_tail: Any = True, log_p: Any = False) -> Any:
    """The chi-squared distribution function."""
    tail = scipy.special.chdtr if scalar(lower_tail) else scipy.special.chdtrc
    return _probability(lambda q, df: tail(df, np.maximum(q, 0)), log_p, q, df)


@r_function("rowwise")
def qchisq(p: Any, df: Any, *, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Chi-squared quantiles."""
    inverse = scipy.special.gammaincinv if scalar(lower_tail) else scipy.special.gammainccinv
    return _quantile(lambda p, df: 2 * inverse(df / 2, p), log_p, p, df)


@r_function("rowwise")
def pf(q: Any, df1: Any, df2: Any, *, lower_tail: Any = True, log_p: Any = False) -> Any:
    """The F distribution function."""
    special = scipy.special
    finite, limit = (special.fdtr, special.chdtr) if scalar(lower_tail) else (special.fdtrc, special.chdtrc)

    def tail(q: Floats, df1: Floats, df2: Floats) -> Floats:
        q = np.maximum(q, 0)
        return np.where(np.isinf(df2), limit(df1, q * df1), finite(df1, df2, q))

    return _probability(tail, log_p, q, df1, df2)


@r_function("rowwise")
def qf(p: Any, df1: Any, df2: Any, *, lower_tail: Any = True, log_p: Any = False) -> Any:
    """Quantiles of the F distribution, for finite degrees of freedom."""

    def inverse(p: Floats, df1: Floats, df2: Floats) -> Floats:
        lower, upper = scipy.special.betaincinv, scipy.special.betainccinv
        first, second = (lower, upper) if scalar(lower_tail) else (upper, lower)
        return np.asarray(df2 * first(df1 / 2, df2 / 2, p) / (df1 * second(df2 / 2, df1 / 2, p)))

    return _quantile(inverse, log_p, p, df1, df2)
