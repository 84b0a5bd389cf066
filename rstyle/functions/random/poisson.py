"""Poisson counts from the uniform stream: by inversion below a mean of 10, and by rejection from there on.

That is algorithm PD of Ahrens and Dieter (1982), which ?rpois names. Its constants were checked against the
article's program as RANLIB has it. tests/functions/test_draws.py compares with R.
"""

import math

import numpy as np
import scipy

from rstyle.core.vector import Floats
from rstyle.functions.random.continuous import fine_uniforms
from rstyle.functions.random.inversion import inverted
from rstyle.functions.random.readers import (
    MARGIN,
    Many,
    Numbers,
    One,
    Reader,
    is_constant,
    side_by_side,
    singly,
)
from rstyle.functions.random.stream import Stream, joined

_LARGE = 10.0
_SURE_GAP = 1.1484  # a normal number that is no further below the mean, after rounding down, needs no test
# From these numbers of draws on, the quicker ways below beat a plain loop.
_FEW_SMALL, _FEW, _FEW_ALIKE = 10, 40, 1500
_BLOCK = 8192
_SLICES = 4096  # of the unit interval, in a table of normal quantiles


def _poisson_and_normal(read: Reader, k: Numbers, mean: Numbers) -> tuple[Numbers, Numbers]:
    """The Poisson probability of `k`, and that of the discrete normal distribution that approximates it."""
    b1 = 1 / (24 * mean)
    b2 = 0.3 * b1 * b1
    c3 = b1 * b2 / 7
    square = (k - mean + 0.5) ** 2 / mean
    c2, c1, c0 = b2 - 15 * c3, b1 - 6 * b2 + 45 * c3, 1 - b1 + 3 * b2 - 15 * c3
    series = ((c3 * square + c2) * square + c1) * square + c0
    normal = series * read.exp(-0.5 * square) / read.sqrt(2 * math.pi * mean)
    return read.exp(k * read.log(mean) - mean - read.lgamma(k + 1)), normal


def _from_the_difference(read: Reader, mean: Numbers) -> Numbers:
    exponential, signed = read.exponential(), 2 * read.uniform() - 1
    t = 1.8 + read.copysign(exponential, signed)
    k = read.floor(mean + read.sqrt(mean) * read.maximum(t, -1.0))
    exact, normal = _poisson_and_normal(read, k, mean)
    is_under = 0.1069 / mean * abs(signed) <= (exact - normal) * read.exp(exponential)
    return read.keep((t > -0.6744) & is_under, k, _from_the_difference, mean)


def _by_quotient(read: Reader, k: Numbers, uniform: Numbers, mean: Numbers) -> Numbers:
    exact, normal = _poisson_and_normal(read, read.maximum(k, 0.0), mean)
    return read.keep((k >= 0) & (normal * (1 - uniform) <= exact), k, _from_the_difference, mean)


def _by_squeeze(read: Reader, k: Numbers, mean: Numbers) -> Numbers:
    uniform, gap = read.uniform(), mean - k
    read.at -= k < 0  # which is rejected without a uniform, and never passes here
    return read.keep(6 * mean * mean * uniform >= gap * gap * gap, k, _by_quotient, k, uniform, mean)


def _corrected(read: Reader, k: Numbers, mean: Numbers) -> Numbers:
    """The count, given a normal number of the same mean and variance that is rounded down to `k`."""
    return read.keep(k >= read.floor(mean - _SURE_GAP), k, _by_squeeze, k, mean)


def _by_rejection(read: Reader, mean: Numbers) -> Numbers:
    return _corrected(read, read.floor(mean + read.sqrt(mean) * read.normal()), mean)


def _inverted(uniforms: Floats, means: Floats) -> Floats:
    return inverted(uniforms, np.exp(-means), lambda k: means / k, means)


def _by_inversion(read: Reader, mean: Numbers) -> Numbers:
    uniform = read.uniform()
    read.at -= mean == 0  # which needs no uniform
    if isinstance(read, Many):
        return _inverted(uniform, np.asarray(mean))
    count, mass = 0, math.exp(-mean)
    while (uniform := uniform - mass) >= 0.0 and mass:
        count += 1
        mass *= mean / count
    return count


def poisson(read: Reader, mean: Numbers) -> Numbers:
    """A count, for a sampler that draws its mean as it goes."""
    counts = read.keep(mean < _LARGE, 0.0, _by_rejection, mean)
    return read.keep(mean >= _LARGE, counts, _by_inversion, mean)


def _alike(source: Stream, count: int, mean: float) -> Floats:
    """`_by_rejection`, where the leading bits of a uniform mostly settle the rounded normal number."""

    def rounded(p: Floats) -> Floats:
        return np.floor(mean + math.sqrt(mean) * scipy.special.ndtri(p))

    edges = rounded(np.arange(_SLICES + 1) / _SLICES)
    settled = np.where(edges[:-1] == edges[1:], edges[1:], np.nan)

    def sampler(read: Reader) -> Numbers:
        if isinstance(read, One):
            return _by_rejection(read, mean)
        first, second = read.uniform(), read.uniform()
        k = settled.take((first * _SLICES).astype(np.intp))
        unsettled = np.flatnonzero(np.isnan(k))
        k[unsettled] = rounded(fine_uniforms(first[unsettled], second[unsettled]))
        return _corrected(read, k, mean)

    return side_by_side(sampler, source, count)


def _unlike(source: Stream, means: Floats) -> Floats:
    """Python's loop only finds where each draw starts, which for most is one or two comparisons."""
    large = means >= _LARGE
    reach = len(means) + np.count_nonzero(large) * 8 // 5  # enough as a rule; past it no draw is quick
    uniforms, spreads = source.peek(4 * len(means) + MARGIN), np.sqrt(means)
    z, least_mean = np.full((2, len(uniforms)), np.nan)
    z[:reach] = scipy.special.ndtri(fine_uniforms(uniforms[:reach], uniforms[1 : reach + 1]))
    # The count is less than 1 - z * spread below the mean, so the squeeze accepts it if the spread is at least
    # (1 / spread - z)³ / (6 * uniform). A lower bound on such spreads, put in on the right, gives an upper one.
    below, sixfold = -z[:reach], 6 * uniforms[2 : reach + 2]
    below += 1 / np.maximum(below * below * below / sixfold, math.sqrt(_LARGE))
    least_mean[:reach] = (below * below * below / sixfold) ** 2
    sure_from = (np.floor(means - _SURE_GAP) - means) / spreads
    starts, slow, one, at = list[int](), dict[int, float](), One(uniforms), 0
    normal, squeezed = z.data, least_mean.data
    for mean, sure in zip(means.tolist(), sure_from.tolist(), strict=True):
        starts.append(at)
        if mean < _LARGE:
            at += 1
        elif normal[at] >= sure:
            at += 2
        elif mean > squeezed[at]:
            at += 3
        else:
            one.at = at
            slow[len(starts) - 1], at = _by_rejection(one, mean), one.at
    source.skip(at)
    found = np.fromiter(starts, np.intp, len(starts))
    counts = np.floor(means + spreads * z[found])
    counts[list(slow)] = list(slow.values())
    if len(small := np.flatnonzero(~large)):
        counts[small] = _inverted(uniforms[found[small]], means[small])
    return counts


def poissons(source: Stream, count: int, means: Floats) -> Floats:
    if count >= _FEW_SMALL and not np.count_nonzero(means >= _LARGE):
        return _inverted(source.take(count), means)
    if count < _FEW:
        return singly(poisson, source, count, means)
    if count >= _FEW_ALIKE and is_constant(means):
        return _alike(source, count, means.item(0))
    means = np.full(count, means)
    return joined([_unlike(source, means[start : start + _BLOCK]) for start in range(0, count, _BLOCK)])
