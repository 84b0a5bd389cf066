"""The cubic smoothing spline as a ridge regression on B-splines, as ?smooth.spline defines it.

A symmetric matrix is held as its bands: the main diagonal and the three below it.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np
import scipy

from rstyle.numerics.columns import Floats
from rstyle.numerics.elimination import Integers

_THIRD = 0.333  # seen in R: this stands for 1/3 in the integral of the squared second derivative
_PAIRS = list(combinations_with_replacement(range(4), 2))
_TIMES_IN_MATRIX = np.array([[1.0], [2.0], [2.0], [2.0]])
_TERM, _BAND = np.mgrid[1:4, :4]
_AHEAD = 4 * np.minimum(_TERM, _BAND) + np.abs(_TERM - _BAND) - _BAND


def _cross_products(values: Floats, first: Integers, weights: Floats, size: int) -> Floats:
    """Of a matrix whose row i is zero but for `values[:, i]`, in the four columns from `first[i]` on."""
    bands, weighted = np.zeros((4, size)), values * weights
    for i, j in _PAIRS:
        bands[j - i, i : size - 3 + i] += np.bincount(first, weighted[i] * values[j], size - 3)
    return bands


def _bands_of_inverse(factor: Floats) -> Floats:
    """From the bands of the lower Cholesky factor (Hutchinson and de Hoog 1985).

    With the entries in order of row and then band, each is a sum of three terms that lie `_AHEAD` of it.
    So their recursion is a banded triangular system.
    """
    system, known = np.zeros((factor.shape[1], 4, _AHEAD.max() + 1)), np.zeros((factor.shape[1], 4))
    system[:, _BAND, _AHEAD], known[:, 0] = (factor[1:] / factor[0]).T[:, :, None], factor[0] ** -2
    entries, _ = scipy.linalg.lapack.dtbtrs(system.reshape(known.size, -1).T, known.ravel(), "L", "T", "U")
    return np.asarray(entries.reshape(-1, 4).T)


def _curvature(knots: Floats) -> Floats:
    """The integrals of the products of the B-splines' second derivatives, which are linear between knots."""
    rates, widths = 3 / (knots[4:-1] - knots[1:-4]), np.diff(knots[3:-3])
    at_knots = np.array([rates[:-1], -rates[:-1] - rates[1:], rates[1:]]) * (2 / (knots[4:-2] - knots[2:-4]))
    start, end = np.zeros((2, 4, len(widths)))
    start[:3], end[1:] = at_knots[:, :-1], at_knots[:, 1:]
    values, weights = (
        np.hstack([(start + end) / 2, end - start]),
        np.append(widths, (_THIRD - 1 / 4) * widths),
    )
    return _cross_products(values, np.arange(len(weights)) % len(widths), weights, len(knots) - 4)


class PenalisedSpline:
    """Distinct `x` from 0 to 1, with the mean response and the total weight at each."""

    def __init__(self, x: Floats, y: Floats, weights: Floats, knots: Floats) -> None:
        # To check that x is within the knots, scipy would go through it in Python.
        self.basis = scipy.interpolate.BSpline.design_matrix(x, knots, 3, extrapolate=True)
        self.values, self.first = (
            self.basis.data.reshape(-1, 4).T.copy(),
            self.basis.indices[::4].astype(np.intp),
        )
        self.gram, self.penalty = (
            _cross_products(self.values, self.first, weights, len(knots) - 4),
            _curvature(knots),
        )
        self.weights, self.moments = weights, (weights * y) @ self.basis
        with np.errstate(invalid="ignore"):  # seen in R: without the ends, so too few knots leave nothing
            self.ratio = float(self.gram[0, 2:-3].sum() / self.penalty[0, 2:-3].sum())

    def solve(self, penalty: float) -> "Solution | None":
        """None if rounding leaves the system singular."""
        factor, coefficients, failed = scipy.linalg.lapack.dpbsv(
            self.gram + penalty * self.penalty, self.moments, lower=1
        )
        if failed or not np.isfinite(factor).all():
            return None
        return Solution(self, coefficients, _bands_of_inverse(factor) * _TIMES_IN_MATRIX)


@dataclass(frozen=True, eq=False)
class Solution:
    """What takes a pass over the points waits until it is read, since a search may not need it."""

    spline: PenalisedSpline
    coefficients: Floats
    inverse: Floats
    """The bands of the system's inverse, those below the diagonal doubled."""

    @property
    def df(self) -> float:
        return float(np.vdot(self.inverse, self.spline.gram))

    @property
    def fitted(self) -> Floats:
        return np.asarray(self.spline.basis @ self.coefficients)

    @cached_property
    def leverages(self) -> Floats:
        values, first = self.spline.values, self.spline.first
        return self.spline.weights * sum(
            values[i] * values[j] * self.inverse[j - i, i:][first] for i, j in _PAIRS
        )
