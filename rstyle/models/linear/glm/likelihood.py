"""The sums and special functions that the families' likelihoods are made of."""

import math
from dataclasses import astuple, dataclass, replace
from functools import lru_cache

import numpy as np
import scipy

from rstyle.core.vector import Floats
from rstyle.numerics.irls import Cases, reweigh
from rstyle.numerics.variances import BERNOULLI

_STIRLING_FROM = 1e3
_ROUNDING = 1e-9
_LONGEST_TABLE = 1 << 16


@dataclass(frozen=True)
class ResponseSums:
    """Sums over the responses. Those of separate rows add up."""

    rows: int
    cases: int
    """The rows with positive weight."""
    weight: float
    weighted_response: float

    def __add__(self, other: "ResponseSums") -> "ResponseSums":
        return ResponseSums(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


def stirling_rest(x: Floats) -> Floats:
    """log(x!) - x log(x) + x, without cancellation."""
    large = np.maximum(x, _STIRLING_FROM)
    series = 0.5 * np.log(2 * math.pi * large) + 1 / (12 * large) - 1 / (360 * large**3)
    return np.where(x < _STIRLING_FROM, scipy.special.gammaln(x + 1) - scipy.special.xlogy(x, x) + x, series)


@lru_cache(maxsize=4)
def _table_of_rests(bits: int) -> Floats:
    return stirling_rest(np.arange(2.0**bits))


def log_factorial_rest(counts: Floats) -> Floats:
    """`stirling_rest` of whole numbers, through a table if they are small."""
    if not (most := counts.max(initial=0)) < _LONGEST_TABLE:
        return stirling_rest(counts)
    return _table_of_rests(int(most).bit_length()).take(counts.astype(np.intp))


def _whole_counts(cases: Cases, trials: Floats | None) -> tuple[Floats, Floats, Floats]:
    """Successes and trials as whole numbers, and the weight of each row's probability."""
    prior = np.ones(len(cases.y)) if cases.prior is None else cases.prior
    size = trials if trials is not None and (trials > 1).any() else prior
    return np.rint(size * cases.y), np.rint(size), prior / np.where(size > 0, size, 1)


def binomial_beyond_deviance(cases: Cases, trials: Floats | None, slopes: Floats) -> float:
    """-2 log L less the deviance. Counts that are not whole are rounded, so as to have a likelihood."""
    if cases.variance is BERNOULLI and cases.prior is None:
        return 0.0
    successes, size, weight = _whole_counts(cases, trials)
    rests = log_factorial_rest(np.array([successes, size - successes, size]))
    total = 2 * float(weight.dot(rests[0] + rests[1] - rests[2]))
    moved = np.abs(successes * weight - cases.weighted(cases.y))
    moved += np.abs(size * weight - (1.0 if cases.prior is None else cases.prior))
    if (moved > _ROUNDING * weight).any():
        rounded = replace(cases, y=successes / np.maximum(size, 1), prior=size * weight)
        total += reweigh(rounded, slopes, False).deviance - reweigh(cases, slopes, False).deviance
    return total


def fractional(counts: Floats) -> Floats:
    """The values that R's probability functions do not take for whole numbers."""
    return counts[np.abs(counts - np.rint(counts)) > _ROUNDING * np.maximum(counts, 1)]


def response_sums(cases: Cases) -> ResponseSums:
    rows, prior = len(cases.y), cases.prior
    count, weight = (rows, rows) if prior is None else (int(np.count_nonzero(prior)), float(prior.sum()))
    return ResponseSums(rows, count, weight, float(cases.weighted(cases.y).sum()))
