"""Each family's log-likelihood, as its deviance and a part that depends on the responses alone."""

import math
from dataclasses import astuple, dataclass, replace

import numpy as np
import scipy

from rstyle.base.vector import Floats
from rstyle.numerics.irls import Cases
from rstyle.numerics.variances import BERNOULLI

_STIRLING_FROM = 1e3
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Tally:
    """Sums over the responses. Those of separate rows add up."""

    rows: int
    cases: int
    """The rows with positive weight."""
    weight: float
    weighted_response: float
    constant: float
    """The responses' own part of -2 log L."""
    rounded: int
    """The binomial rows whose counts have to be rounded to have a likelihood."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


def _stirling_rest(x: Floats) -> Floats:
    """log(x!) - x log(x) + x, without cancellation."""
    large = np.maximum(x, _STIRLING_FROM)
    series = 0.5 * np.log(2 * math.pi * large) + 1 / (12 * large) - 1 / (360 * large**3)
    return np.where(x < _STIRLING_FROM, scipy.special.gammaln(x + 1) - scipy.special.xlogy(x, x) + x, series)


def _log_factorial_rest(counts: Floats) -> Floats:
    """`_stirling_rest` of whole numbers, through a table when that is shorter than they are."""
    most = counts.max(initial=0)
    if most >= len(counts):
        return _stirling_rest(counts)
    return _stirling_rest(np.arange(most + 1))[counts.astype(np.intp)]


def _whole_counts(cases: Cases, trials: Floats | None) -> tuple[Floats, Floats, Floats]:
    """Successes and trials as whole numbers, and the weight of each row's probability."""
    prior = np.ones(len(cases.y)) if cases.prior is None else cases.prior
    size = trials if trials is not None and (trials > 1).any() else prior
    return np.rint(size * cases.y), np.rint(size), prior / np.where(size > 0, size, 1)


def with_whole_counts(cases: Cases, trials: Floats | None) -> Cases:
    successes, size, weight = _whole_counts(cases, trials)
    return replace(cases, y=successes / np.maximum(size, 1), prior=size * weight)


def _binomial_constant(cases: Cases, trials: Floats | None) -> tuple[float, int]:
    if cases.variance is BERNOULLI and cases.prior is None:
        return 0.0, 0
    successes, size, weight = _whole_counts(cases, trials)
    rest = _log_factorial_rest(successes) + _log_factorial_rest(size - successes) - _log_factorial_rest(size)
    moved = np.abs(successes * weight - cases.weighted(cases.y))
    moved += np.abs(size * weight - cases.weighted(np.ones(len(size))))
    return 2 * float(weight @ rest), int(np.count_nonzero(moved > _ROUNDING * weight))


def fractional(counts: Floats) -> Floats:
    """The values that R's probability functions do not take for whole numbers."""
    return counts[np.abs(counts - np.rint(counts)) > _ROUNDING * np.maximum(counts, 1)]


def _constant(cases: Cases, family: str) -> float:
    if family == "gaussian":
        return 0.0 if cases.prior is None else -float(np.log(cases.prior).sum())
    if family == "poisson":
        rest = _log_factorial_rest(np.rint(cases.y))
        return math.inf if len(fractional(cases.y)) else 2 * float(cases.weighted(rest).sum())
    if family in ("Gamma", "inverse.gaussian"):
        return (2 if family == "Gamma" else 3) * float(cases.weighted(np.log(cases.y)).sum())
    return math.nan


def tally(cases: Cases, trials: Floats | None, family: str) -> Tally:
    is_binomial = family == "binomial"
    constant, rounded = _binomial_constant(cases, trials) if is_binomial else (_constant(cases, family), 0)
    rows, prior = len(cases.y), cases.prior
    count, weight = (rows, rows) if prior is None else (int(np.count_nonzero(prior)), float(prior.sum()))
    return Tally(rows, count, weight, float(cases.weighted(cases.y).sum()), constant, rounded)


def unpenalised_aic(family: str, deviance: float, sums: Tally) -> float:
    """-2 log L, plus 2 for an estimated dispersion. As in R, that estimate is the mean deviance."""
    if family in ("binomial", "poisson"):
        return deviance + sums.constant
    count = sums.rows if family == "gaussian" else sums.weight
    with np.errstate(all="ignore"):
        dispersion = np.float64(deviance) / count
        if family == "Gamma":
            each = 2 * (_stirling_rest(np.array(1 / dispersion)) + np.log(dispersion))
        else:
            each = np.log(2 * math.pi * dispersion)
        return float(count * (each + 1) + sums.constant + 2)
