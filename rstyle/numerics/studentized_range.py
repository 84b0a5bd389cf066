"""The distribution of the studentized range, by the method of Copenhaver and Holland (1988).

Its quadrature and its stopping rule are coarse enough to show in the digits that R prints, so the panels
below are those that reproduce R's values, and not the most accurate ones. The inner integral is tabulated
once for each number of means, which is what makes many comparisons cheap.
"""

import math
from functools import cache, lru_cache

import numpy as np
import scipy

from rstyle.numerics.columns import Floats

_WIDEST_RANGE = 16.0  # no normal sample is wider
_PIECE, _DEGREE = 0.125, 8
_PANEL_LENGTHS = {100: 1.0, 800: 0.5, 5000: 0.25, 25000: 0.125}  # by the most degrees of freedom
_NEGLIGIBLE_WEIGHT = 1e-16
_BLOCK_VALUES = 1 << 14
_TOLERANCE, _MOST_STEPS = 1e-4, 50
_BEND = (
    *(0.202017829, 0.511883904, 0.165713358, -0.0590895429, 0.0182062941),
    *(-4.19944193e-3, 6.63358449e-4, -6.34478647e-5, 2.75157483e-6),
)

_legendre = cache(np.polynomial.legendre.leggauss)


def _panels(points: int, count: int, length: float) -> tuple[Floats, Floats]:
    """Gauss-Legendre nodes and weights on `count` adjacent panels from zero."""
    nodes, weights = _legendre(points)
    places = np.arange(count)[:, None] + (1 + nodes) / 2
    return places.ravel() * length, np.tile(weights * length / 2, count)


def _range_integral(w: Floats, means: int, panels: int) -> Floats:
    """The chance that the range of `means` standard normals is below `w`, in Hartley's form."""
    nodes, weights = _panels(12, panels, 1 / panels)
    length = (_WIDEST_RANGE - w) / 2
    top = w[..., None] / 2 + length[..., None] * nodes
    others_within = (scipy.special.ndtr(top) - scipy.special.ndtr(top - w[..., None])) ** (means - 1)
    integral = length * ((np.exp(-top * top / 2) * others_within) @ weights) / math.sqrt(2 * math.pi)
    return scipy.special.erf(w / math.sqrt(8)) ** means + 2 * means * integral


@lru_cache(maxsize=64)
def _range_table(means: int) -> Floats:
    """A polynomial for each piece of the range, in a variable from -1 to 1: a row per power, highest first."""
    points = np.polynomial.chebyshev.chebpts1(_DEGREE + 1)
    w = (np.arange(_WIDEST_RANGE / _PIECE)[:, None] + (1 + points) / 2) * _PIECE
    narrow = w[:, 0] < 3
    values = [
        _range_integral(w[narrow], means, 3),
        _range_integral(w[~narrow], means, 2),
        np.ones((1, len(points))),
    ]
    return np.asarray(np.linalg.solve(np.vander(points), np.concatenate(values).T), dtype=float)


def _range_probability(w: Floats, means: int) -> Floats:
    position = np.fmin(w, _WIDEST_RANGE) / _PIECE
    piece = position.astype(np.intp)
    within = 2 * (position - piece) - 1
    table = _range_table(means)
    total = table[0].take(piece)
    for coefficients in table[1:]:
        total *= within
        total += coefficients.take(piece)
    return total


@lru_cache(maxsize=64)
def _scales(df: float) -> tuple[Floats, Floats]:
    """Nodes and weights for averaging over the estimated standard deviation."""
    length = next((length for most, length in _PANEL_LENGTHS.items() if df <= most), None)
    if length is None:
        return np.ones(1), np.ones(1)
    variances, weights = _panels(16, 40, length)
    half = df / 2
    weights *= np.exp(half * (np.log(half * variances) - variances) - math.lgamma(half)) / variances
    counts = weights > _NEGLIGIBLE_WEIGHT
    return np.sqrt(variances[counts]), weights[counts]


def probability(q: Floats, means: int, df: float) -> Floats:
    """R's `ptukey`, for a vector of `q`."""
    if df < 2:
        return np.full(len(q), np.nan)
    scales, weights = _scales(df)
    step = _BLOCK_VALUES // len(scales)
    blocks = [
        _range_probability(q[i : i + step, None] * scales, means) @ weights for i in range(0, len(q), step)
    ]
    return np.where(np.isnan(q), np.nan, np.clip(np.concatenate(blocks), 0.0, 1.0))


def _rough_quantile(p: float, means: int, df: float) -> float:
    """A starting value in the form of Algorithm AS 190.2 (Lund and Lund 1983).

    Where the secant stops depends on its start, by a few parts in 1e8. The bend in the normal deviate and the
    constant 0.8832 are fitted to the values of R's `qtukey`.
    """
    deviate, small = min(scipy.special.ndtri((1 + p) / 2), 4.0), 1 / df if df < 120 else 0.0
    t = float(np.polynomial.polynomial.polyval(deviate, _BEND))
    t += (t**3 + t) * small / 4
    return t * ((0.8832 - 0.2368 * t + (1.208 * t - 1.214) * small) * math.log(means - 1) + 1.4142)


def quantile(p: float, means: int, df: float) -> float:
    """R's `qtukey`: secant steps until they are below 1e-4. NaN if they do not settle."""

    def excess(q: float) -> float:
        return float(probability(np.array([q]), means, df)[0]) - p

    if df < 2:
        return math.nan
    if p in (0, 1):
        return math.inf if p else 0.0
    last = max(_rough_quantile(p, means, df), 0.0)
    last_excess = excess(last)
    q = last - 1 if last_excess > 0 and last > 1 else last + 1
    for _ in range(_MOST_STEPS):
        if (now := excess(q)) == last_excess:
            break
        last, last_excess, q = q, now, max(0.0, q - now * (q - last) / (now - last_excess))
        if abs(q - last) < _TOLERANCE:
            return q
    return math.nan
