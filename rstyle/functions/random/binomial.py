"""Binomial counts from the uniform stream: by inversion below a mean of 30, and by rejection from there on.

That is algorithm BTPE of Kachitvichyanukul and Schmeiser (1988), which ?rbinom names. Its constants were checked
against numpy's implementation of it. tests/functions/test_draws.py compares with R.
"""

import math
import struct
from collections.abc import Iterator
from itertools import repeat

import numpy as np

from rstyle.core.vector import Floats
from rstyle.functions.random.inversion import inverted
from rstyle.functions.random.readers import FEW, MARGIN, Many, Numbers, One, Reader, is_constant
from rstyle.functions.random.stream import Stream, in_blocks, joined
from rstyle.numerics.densities import stirling_error

_LARGE = 30
_BLOCK = 4096

Hat = tuple[Numbers, ...]
"""What `_hat` gives. A trial's first uniform picks a triangle, a parallelogram on it, or one of two tails."""


def _hat(read: Reader, n: Numbers, p: Numbers) -> Hat:
    peak, variance = n * p + p, n * p * (1 - p)
    mode = read.floor(peak)
    triangle = read.floor(2.195 * read.sqrt(variance) - 4.6 * (1 - p)) + 0.5
    middle, c = mode + 0.5, 0.134 + 20.5 / (15.3 + mode)
    left, right = middle - triangle, middle + triangle
    slopes = (peak - left) / (peak - left * p), (right - peak) / (right * (1 - p))
    left_rate, right_rate = (a * (1 + a / 2) for a in slopes)
    body = triangle * (1 + 2 * c)
    area = body + c / left_rate + c / right_rate
    at_mode = read.lgamma(mode + 1) + read.lgamma(n - mode + 1)
    return area, triangle, body, middle, c, left_rate, right_rate, n, variance, at_mode, read.log(p / (1 - p))


def _far_bound(
    read: Reader, bound: Numbers, y: Numbers, distance: Numbers, n: Numbers, variance: Numbers
) -> Numbers:
    """Far from the mode the paper squeezes, then uses Stirling's formula with all four corrections added."""
    margin = distance / variance * ((distance * (distance / 3 + 0.625) + 1 / 6) / variance + 0.5)
    normal = -(distance * distance) / (2 * variance)
    published = bound + 2 * (stirling_error(y + 1) + stirling_error(n - y + 1))
    return read.minimum(read.maximum(published, normal - margin), normal + margin)


def _tested(read: Reader, y: Numbers, height: Numbers, hat: Hat) -> Numbers:
    """`y` if `height` lies under its probability, relative to that of the mode, and else NaN."""
    _, _, _, middle, _, _, _, n, variance, at_mode, log_odds = hat
    beyond = y - (middle - 0.5)
    bound = at_mode - read.lgamma(y + 1.0) - read.lgamma(n - y + 1.0) + beyond * log_odds
    distance = abs(beyond)
    is_near = (distance <= 20.0) | (distance >= variance * 0.5 - 1.0)
    bound = read.keep(is_near, bound, _far_bound, bound, y, distance, n, variance)
    return read.where(read.log(height) <= bound, y, math.nan)


def _in_tails(read: Reader, u: Numbers, v: Numbers, hat: Hat) -> Numbers:
    _, triangle, body, middle, c, left_rate, right_rate, n, _, _, _ = hat
    log, is_left = read.log(v), u <= (with_left := body + c / left_rate)
    y = read.trunc(
        read.where(is_left, middle - triangle + log / left_rate, middle + triangle - log / right_rate)
    )
    height = read.where(is_left, v * (u - body) * left_rate, v * (u - with_left) * right_rate)
    return read.keep((y < 0) | (y > n), math.nan, _tested, y, height, hat)


def _in_parallelogram(read: Reader, u: Numbers, v: Numbers, hat: Hat) -> Numbers:
    _, triangle, _, middle, c = hat[:5]
    x = middle - triangle + (u - triangle) / c
    return _tested(read, read.floor(x), v * c + 1.0 - abs(middle - x) / triangle, hat)


def _one_by_one(source: Stream, large: list[bool], hats: Iterator[Hat]) -> Floats:
    """A count under the next of the `hats` where the mean is `large`, and elsewhere a uniform."""
    one, drawn, at = One(source.peek(6 * len(large) + MARGIN)), list[float](), 0
    uniforms = one.uniforms
    for is_large in large:
        if not is_large:
            drawn.append(uniforms[at])
            at += 1
            continue
        hat, y = next(hats), math.nan
        area, triangle, body, middle = hat[:4]
        while y != y:
            u, v = uniforms[at] * area, uniforms[at + 1]
            at += 2
            if u <= triangle:
                y = math.floor(middle - triangle * v + u)
            else:
                y = (_in_parallelogram if u <= body else _in_tails)(one, u, v, hat)
        drawn.append(y)
    source.skip(at)
    return np.array(drawn, float)


def _alike(source: Stream, count: int, hat: Hat) -> Floats:
    """Every trial takes two uniforms, so all can be made at once."""
    area, triangle, body, middle = hat[:4]

    def draw(size: int) -> Floats:
        if size < FEW:
            return _one_by_one(source, [True] * size, repeat(hat))
        pairs = source.peek(2 * (size + size // 4))
        many, u, v = Many(pairs, np.arange(0, len(pairs), 2)), pairs[::2] * area, pairs[1::2]
        trials = many.keep(u <= body, np.floor(middle - triangle * v + u), _in_tails, u, v, hat)
        trials = many.keep((u <= triangle) | (u > body), trials, _in_parallelogram, u, v, hat)
        kept = np.flatnonzero(trials == trials)[:size]
        source.skip(2 * (kept[-1] + 1))
        return trials[kept]

    return in_blocks(count, draw)


def _inverted(uniforms: Floats, n: Floats, p: Floats) -> Floats:
    if (most := float(n.max() if n.ndim else n)) == 1:
        return (uniforms >= 1 - p).astype(float)
    odds = p / (1 - p)
    return inverted(uniforms, (1 - p) ** n, lambda k: odds * ((n + 1) / k - 1), n * p, most)


def _unlike(source: Stream, n: Floats, p: Floats) -> Floats:
    large = n * p >= _LARGE
    table = np.column_stack(_hat(Many, n[large], p[large]))
    counts = _one_by_one(source, large.tolist(), struct.iter_unpack(f"{table.shape[1]}d", table.tobytes()))
    if len(small := np.flatnonzero(~large)):
        counts[small] = _inverted(counts[small], n[small], p[small])
    return counts


def binomials(source: Stream, count: int, size: Floats, prob: Floats) -> Floats:
    """The rarer outcome is what is drawn."""
    p = np.minimum(prob, 1 - prob)
    if not np.count_nonzero(size * p >= _LARGE):
        counts = _inverted(source.take(count), size, p)
    elif is_constant(size) and is_constant(p):
        counts = _alike(source, count, _hat(One, size.item(0), p.item(0)))
    else:
        n, p = np.full(count, size), np.full(count, p)
        blocks = (slice(start, start + _BLOCK) for start in range(0, count, _BLOCK))
        counts = joined([_unlike(source, n[block], p[block]) for block in blocks])
    return np.where(prob > 0.5, size - counts, counts)
