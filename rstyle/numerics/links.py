"""Link functions. Like R's, they keep the mean and its slope a rounding unit inside their ranges."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import scipy

from rstyle.numerics.columns import Floats

_TINY = 2.0**-52
_LOGIT_LIMIT = 30.0
_PROBIT_LIMIT = 8.125890664701906  # the normal quantile of 1 - _TINY


class Curve(NamedTuple):
    forward: Callable[[Floats], Floats]
    """The linear predictor at a mean."""
    backward: Callable[[Floats], tuple[Floats, Floats]]
    """The mean at a linear predictor, and its derivative."""
    allows: Callable[[Floats], bool] = lambda eta: True


def _logistic(eta: Floats) -> tuple[Floats, Floats]:
    odds = np.exp(eta)
    far = np.abs(eta) > _LOGIT_LIMIT
    if any_far := np.count_nonzero(far):
        odds[far] = np.where(eta[far] > 0, 1 / _TINY, _TINY)
    total = odds + 1.0
    mean = np.divide(odds, total, out=odds)
    slope = np.divide(mean, total, out=total)
    if any_far:
        slope[far] = _TINY
    return mean, slope


def _normal(eta: Floats) -> tuple[Floats, Floats]:
    density = np.exp(-0.5 * eta * eta) / math.sqrt(2 * math.pi)
    return scipy.special.ndtr(eta.clip(-_PROBIT_LIMIT, _PROBIT_LIMIT)), np.maximum(density, _TINY)


def _cauchy(eta: Floats) -> tuple[Floats, Floats]:
    mean = np.arctan2(1, -eta) / math.pi
    return mean.clip(_TINY, 1 - _TINY), np.maximum(1 / (math.pi * (1 + eta * eta)), _TINY)


def _extreme_value(eta: Floats) -> tuple[Floats, Floats]:
    hazard = np.exp(np.minimum(eta, 700))
    return (-np.expm1(-hazard)).clip(_TINY, 1 - _TINY), np.maximum(hazard * np.exp(-hazard), _TINY)


def _exponential(eta: Floats) -> tuple[Floats, Floats]:
    mean = np.maximum(np.exp(eta), _TINY)
    return mean, mean


def _positive(eta: Floats) -> bool:
    return bool(((eta > 0) & (eta < np.inf)).all())


def _not_zero(eta: Floats) -> bool:
    return _positive(np.abs(eta))


LINKS = {
    "logit": Curve(lambda mu: np.log(mu / (1 - mu)), _logistic),
    "probit": Curve(lambda mu: scipy.special.ndtri(mu), _normal),
    "cauchit": Curve(lambda mu: np.tan(math.pi * (mu - 0.5)), _cauchy),
    "cloglog": Curve(lambda mu: np.log(-np.log1p(-mu)), _extreme_value),
    "identity": Curve(lambda mu: mu, lambda eta: (eta, np.ones_like(eta))),
    "log": Curve(np.log, _exponential),
    "sqrt": Curve(np.sqrt, lambda eta: (eta * eta, 2 * eta), _positive),
    "1/mu^2": Curve(lambda mu: 1 / mu**2, lambda eta: (1 / np.sqrt(eta), -0.5 / eta**1.5), _positive),
    "inverse": Curve(lambda mu: 1 / mu, lambda eta: (1 / eta, -1 / eta**2), _not_zero),
}


def power_curve(exponent: float) -> Curve:
    def backward(eta: Floats) -> tuple[Floats, Floats]:
        root = 1 / exponent
        return np.maximum(eta**root, _TINY), np.maximum(root * eta ** (root - 1), _TINY)

    return Curve(lambda mu: mu**exponent, backward, _positive)
