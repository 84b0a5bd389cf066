"""Logarithms of densities, which keep their digits for large counts and shapes.

Most are ratios of Poisson probabilities, as in Loader (2000), Fast and accurate computation of binomial
probabilities. Parameters must be valid.
"""

from typing import Any

import numpy as np
import scipy

STIRLING_FROM = 15  # from here on, five terms of the series give every digit


def stirling_error(x: Any) -> Any:
    """The first five terms of Stirling's series, whose coefficients are B(2k) / (2k (2k - 1))."""
    inverse = 1 / (x * x)
    return (1 / 12 - (1 / 360 - (1 / 1260 - (1 / 1680 - inverse / 1188) * inverse) * inverse) * inverse) / x


def poisson(k: Any, mean: Any) -> Any:
    """`k` need not be whole."""
    logs = scipy.special.xlogy(k, mean) - mean - scipy.special.gammaln(k + 1)
    if np.any(near := (k > STIRLING_FROM) & (np.abs(k - mean) < mean / 2)):  # where those terms cancel
        deviance = k * np.log1p((k - mean) / mean) - (k - mean)
        logs = np.where(near, -deviance - stirling_error(k) - np.log(2 * np.pi * k) / 2, logs)
    return np.where((k < 0) | np.isinf(k + mean), -np.inf, logs)


def _outcomes(successes: Any, failures: Any, p: Any, q: Any) -> Any:
    n = successes + failures
    return poisson(successes, n * p) + poisson(failures, n * q) - poisson(n, n)


def binomial(k: Any, size: Any, prob: Any) -> Any:
    return _outcomes(k, size - k, prob, 1 - prob)


def negative_binomial(k: Any, size: Any, mu: Any) -> Any:
    logs = _outcomes(size, k, size / (size + mu), mu / (size + mu)) - np.log1p(k / size)
    return np.where(np.isinf(size) | (k < 0), poisson(k, mu), logs)


def hypergeometric(x: Any, white: Any, black: Any, drawn: Any) -> Any:
    share = drawn / np.maximum(white + black, 1)
    together = binomial(drawn, white + black, share)
    return binomial(x, white, share) + binomial(drawn - x, black, share) - together


def normal(x: Any, mean: Any = 0.0, sd: Any = 1.0) -> Any:
    return -(((x - mean) / sd) ** 2 + np.log(2 * np.pi)) / 2 - np.log(sd)


def log_normal(x: Any, meanlog: Any, sdlog: Any) -> Any:
    return np.where(x > 0, normal(np.log(x), meanlog, sdlog) - np.log(x), -np.inf)


def logistic(x: Any, location: Any, scale: Any) -> Any:
    z = (x - location) / scale
    return scipy.special.log_expit(z) + scipy.special.log_expit(-z) - np.log(scale)


def student(x: Any, df: Any) -> Any:
    height = np.log(scipy.special.poch(df / 2, 0.5) / np.sqrt(np.pi * df))
    fall = (df + 1) / 2 * np.logaddexp(0, 2 * np.log(np.abs(x)) - np.log(df))
    return np.where(np.isinf(df), normal(x), height - fall)


def _from_zero(x: Any, logs: Any, shape: Any, height: Any) -> Any:
    """For a density on the positive numbers that starts as `height` times x to the power `shape` - 1."""
    start = scipy.special.xlogy(shape - 1, 0) + np.log(height)
    return np.where((x < 0) | (x == np.inf), -np.inf, np.where(x == 0, start, logs))


def gamma(x: Any, shape: Any, scale: Any) -> Any:
    return _from_zero(x, poisson(shape, x / scale) + np.log(shape) - np.log(x), shape, 1 / scale)


def weibull(x: Any, shape: Any, scale: Any) -> Any:
    z = x / scale
    return _from_zero(x, np.log(shape / scale) + (shape - 1) * np.log(z) - z**shape, shape, 1 / scale)


def _log_odds_of_beta(p: Any, q: Any, a: Any, b: Any) -> Any:
    """The density of log(p / q), where p has a beta distribution and q is 1 - p."""
    return _outcomes(a, b, p, q) - np.log(1 / a + 1 / b)


def beta(x: Any, a: Any, b: Any) -> Any:
    logs = _log_odds_of_beta(x, 1 - x, a, b) - np.log(x) - np.log1p(-x)
    return _from_zero(x, _from_zero(1 - x, logs, b, a), a, b)


def fisher(x: Any, df1: Any, df2: Any) -> Any:
    a, b = df1 / 2, df2 / 2
    finite = _log_odds_of_beta(a * x / (a * x + b), b / (a * x + b), a, b) - np.log(x)
    limits = [gamma(x, a, 1 / a), gamma(1 / x, b, 1 / b) - 2 * np.log(x)]
    return _from_zero(x, np.select([np.isinf(b), np.isinf(a)], limits, finite), a, 1.0)
