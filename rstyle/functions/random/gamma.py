"""Gamma numbers from the uniform stream, by the two papers that ?rgamma names.

The constants are those of the articles' programs as RANLIB has them. Where those approximate a logarithm or an
exponential by a polynomial, this takes the function itself. The differential tests compare with R.
"""

import math

from rstyle.functions.random.readers import Numbers, Reader
from rstyle.numerics.densities import stirling_error

_SERIES_FROM = 15
_ROOT_32 = math.sqrt(32)
_LEAST_T = -0.7187449


def _below_one(read: Reader, shape: float) -> Numbers:
    """Algorithm GS of Ahrens and Dieter (1974)."""
    bound = 1 + shape / math.e
    p = bound * read.uniform()
    x = read.where(p < 1.0, read.exp(read.log(p) / shape), -read.log((bound - p) / shape))
    threshold = read.where(p < 1.0, x, (1 - shape) * read.log(read.maximum(x, 1.0)))
    return read.keep(read.exponential() >= threshold, x, _below_one, shape)


def _log_quotient(read: Reader, t: Numbers, shape: float) -> Numbers:
    """The logarithm of the density of t, where (s + t / 2)² is the gamma number, over the normal density."""
    square = shape - 0.5
    if shape < _SERIES_FROM:
        at_zero = math.log(2 * math.pi) / 2 - math.lgamma(shape) + square * (math.log(square) - 1)
    else:
        at_zero = 0.5 + square * math.log1p(-0.5 / shape) - stirling_error(shape)
    v = read.maximum(t / (2 * math.sqrt(square)), 2**-53 - 1)  # from -1 down, the density is nil
    return at_zero + square * (2 * (read.log1p(v) - v) + v * v)


def _from_the_difference(read: Reader, shape: float, s: float) -> Numbers:
    """A t from where its density exceeds the normal one, by rejection under a double exponential hat."""
    if shape <= 3.686:
        centre, spread, height = 0.463 + s + 0.178 * (shape - 0.5), 1.235, 0.195 / s - 0.079 + 0.16 * s
    elif shape <= 13.022:
        centre, spread, height = 1.654 + 0.0076 * (shape - 0.5), 1.68 / s + 0.275, 0.062 / s + 0.024
    else:
        centre, spread, height = 1.77, 0.75, 0.1515 / s
    exponential, signed = read.exponential(), 2 * read.uniform() - 1
    t = centre + read.copysign(spread * exponential, signed)
    excess = read.expm1(_log_quotient(read, t, shape))
    is_under = height * abs(signed) <= excess * read.exp(exponential - t * t / 2)
    return read.keep((t >= _LEAST_T) & (excess > 0) & is_under, t, _from_the_difference, shape, s)


def _by_quotient(read: Reader, t: Numbers, uniform: Numbers, shape: float, s: float) -> Numbers:
    return read.keep(read.log1p(-uniform) <= _log_quotient(read, t, shape), t, _from_the_difference, shape, s)


def _by_squeeze(read: Reader, t: Numbers, shape: float, s: float) -> Numbers:
    uniform = read.uniform()
    return read.keep((_ROOT_32 - 12 * s) * uniform <= t * t * t, t, _by_quotient, t, uniform, shape, s)


def gamma(read: Reader, shape: float) -> Numbers:
    """A gamma number of scale 1. From a shape of 1, this is algorithm GD of Ahrens and Dieter (1982)."""
    if shape < 1:
        return _below_one(read, shape) if shape else 0.0
    s, t = math.sqrt(shape - 0.5), read.normal()
    root = s + 0.5 * read.keep(t >= 0.0, t, _by_squeeze, t, shape, s)
    return root * root
