"""Variance functions and the unit deviances that go with them (McCullagh and Nelder 1989, table 9.1)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.numerics.columns import Floats


class Variance(NamedTuple):
    at: Callable[[Floats], Floats]
    deviance: Callable[[Floats, Floats], Floats]
    """Of each response, at its mean, with unit weight."""
    means: tuple[float, float] | None = None
    """The open interval that the means must lie in."""

    def allows(self, lowest: float, highest: float) -> bool:
        return self.means is None or (self.means[0] < lowest and highest < self.means[1])


def _log_ratio(y: Floats, mu: Floats) -> Floats:
    """log(y / mu), and 0 where y is 0."""
    return np.log(np.where(y, y / mu, 1.0))


def _binomial(y: Floats, mu: Floats) -> Floats:
    failed = 1.0 - y
    return 2.0 * (y * _log_ratio(y, mu) + failed * _log_ratio(failed, 1.0 - mu))


def _bernoulli(y: Floats, mu: Floats) -> Floats:
    failed = 1 - y
    chance = y - failed
    chance *= mu
    chance += failed
    # The reciprocal rounds as the binomial formula does, which shows in the deviance of a separated fit.
    return 2 * np.log(np.divide(1, chance, out=chance), out=chance)


def _gamma(y: Floats, mu: Floats) -> Floats:
    return np.maximum(2 * ((y - mu) / mu - np.log(np.where(y == 0, 1, y) / mu)), 0)


VARIANCES = {
    "mu(1-mu)": Variance(lambda mu: mu * (1.0 - mu), _binomial, (0, 1)),
    "mu": Variance(lambda mu: mu, lambda y, mu: 2 * (y * _log_ratio(y, mu) - (y - mu)), (0, np.inf)),
    "mu^2": Variance(np.square, _gamma, (0, np.inf)),
    "mu^3": Variance(lambda mu: mu * mu * mu, lambda y, mu: (y - mu) ** 2 / (y * mu**2)),
    "constant": Variance(np.ones_like, lambda y, mu: (y - mu) ** 2),
}

BERNOULLI = VARIANCES["mu(1-mu)"]._replace(deviance=_bernoulli)
"""The binomial variance for responses that are all 0 or 1, which need one logarithm less."""


def _negative_binomial(theta: float, y: Floats, mu: Floats) -> Floats:
    return 2 * (y * _log_ratio(y, mu) - (y + theta) * np.log1p((y - mu) / (mu + theta)))


def negative_binomial_variance(theta: float) -> Variance:
    return Variance(
        lambda mu: mu + mu * mu / theta, lambda y, mu: _negative_binomial(theta, y, mu), (0, np.inf)
    )
