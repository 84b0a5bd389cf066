"""Run a rejection sampler, written once, for one draw or for many side by side.

A sampler takes a `Reader` of the stream and its parameters, and branches only through the reader. A draw uses a
varying number of uniforms, so nobody knows where it starts until the one before is made. But with the same
parameters throughout, `Many` can make the draw that would start at each uniform, and `walk` picks the real ones.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from copy import copy
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
import scipy

from rstyle.core.vector import Floats, Integers
from rstyle.functions.random.continuous import (
    COARSE,
    EXPONENTIAL_STEPS,
    LOG_2,
    exponentials_at,
    fine_uniforms,
    normal_quantile,
    normal_quantiles,
)
from rstyle.functions.random.stream import Stream, joined, walk

Numbers = Any
"""A Python number for `One`. For `Many`, an array with one for each draw, or a number that they share."""
Sampler = Callable[..., Numbers]

MARGIN = 1000  # no draw uses as many uniforms: its odds would be below 1e-30
FEW = 150  # below this a plain loop beats array operations
_FEW_LEFT = 20  # likewise, for the last draws still in a round of rejection
_MOST_USED = 16  # no sampler needs as many uniforms for each draw, on average
_BLOCK = 65536


class One:
    """One draw after another, from position `at` of the `uniforms`."""

    __slots__ = ("at", "uniforms")
    sqrt, exp, expm1, log, log1p, lgamma = math.sqrt, math.exp, math.expm1, math.log, math.log1p, math.lgamma
    floor, trunc, copysign, maximum, minimum = math.floor, math.trunc, math.copysign, max, min

    def __init__(self, uniforms: Floats) -> None:
        self.uniforms: Any = uniforms.data
        self.at = 0

    def uniform(self) -> float:
        self.at += 1
        return self.uniforms[self.at - 1]

    def normal(self) -> float:
        uniforms, at = self.uniforms, self.at
        self.at = at + 2
        return normal_quantile((math.floor(uniforms[at] * COARSE) + uniforms[at + 1]) / COARSE)

    def exponential(self) -> float:
        rest, whole, at = self.uniforms[self.at], 0, self.at + 1
        while (rest := rest + rest) <= 1.0:
            whole += 1
        if (rest := rest - 1.0) <= LOG_2:
            self.at = at
            return whole * LOG_2 + rest
        self.at = at + 1 + bisect_left(EXPONENTIAL_STEPS, rest, hi=len(EXPONENTIAL_STEPS) - 1)
        return whole * LOG_2 + min(self.uniforms[at : self.at]) * LOG_2

    def where(self, test: bool, yes: float, no: float) -> float:
        return yes if test else no

    def keep(self, test: bool, value: float, otherwise: Sampler, *arguments: object) -> float:
        """`value` if it passes the `test`, and else what the sampler `otherwise` gives."""
        return value if test else otherwise(self, *arguments)


class Many:
    """Draws side by side, each from its own position `at`. The methods are those of `One`."""

    sqrt, exp, expm1, log, log1p = np.sqrt, np.exp, np.expm1, np.log, np.log1p
    floor, trunc, copysign, maximum, minimum = np.floor, np.trunc, np.copysign, np.maximum, np.minimum
    where = staticmethod(np.where)

    def __init__(self, uniforms: Floats, at: Integers) -> None:
        self.uniforms, self.at = uniforms, at
        self._normals = cache(lambda: normal_quantiles(fine_uniforms(uniforms[:-1], uniforms[1:])))

    @staticmethod
    def lgamma(x: Floats) -> Floats:
        return scipy.special.gammaln(x)

    def uniform(self) -> Floats:
        values = self.uniforms.take(self.at)
        self.at += 1
        return values

    def normal(self) -> Floats:
        values = self._normals().take(self.at)
        self.at += 2
        return values

    def exponential(self) -> Floats:
        values, self.at = exponentials_at(self.uniforms, self.at)
        return values

    def keep(self, test: Numbers, value: Numbers, otherwise: Sampler, *arguments: object) -> Floats:
        """An array `value` is changed in place."""
        values = value if isinstance(value, np.ndarray) else np.full(len(self.at), value, float)
        failed = np.logical_not(test, out=np.empty(len(values), bool)).nonzero()[0]
        if len(failed) > _FEW_LEFT:
            others = copy(self)
            others.at = self.at[failed]
            own = [each[failed] if isinstance(each, np.ndarray) else each for each in arguments]
            values[failed], self.at[failed] = otherwise(others, *own), others.at
            return values
        one = One(self.uniforms)
        for i in failed.tolist():
            one.at = self.at.item(i)
            own = [each.item(i) if isinstance(each, np.ndarray) else each for each in arguments]
            values[i], self.at[i] = otherwise(one, *own), one.at
        return values


Reader = Any
"""`One` or `Many`."""


def is_constant(values: Floats) -> bool:
    return not values.ndim or values.min() == values.max()


def singly(sampler: Sampler, source: Stream, count: int, *parameters: Floats) -> Floats:
    """`count` draws, one after another. Each parameter is a number, or has one for each draw."""
    parts = []
    for start in range(0, count, _BLOCK // _MOST_USED):
        size = min(count - start, _BLOCK // _MOST_USED)
        one = One(source.peek(_MOST_USED * size + MARGIN))
        columns = [p[start : start + size].tolist() if p.ndim else repeat(p.item()) for p in parameters]
        parts.append(np.fromiter(map(sampler, repeat(one), *columns), float, size))
        source.skip(one.at)
    return joined(parts)


def side_by_side(sampler: Sampler, source: Stream, count: int, *parameters: Floats, few: int = 400) -> Floats:
    """What `singly` gives, far sooner if the parameters do not vary and the draws are not `few`."""
    if count < few or not all(map(is_constant, parameters)):
        return singly(sampler, source, count, *parameters)
    shared, parts, used = [p.item(0) for p in parameters], [], 3.0
    while count >= few:
        everywhere = np.arange(min(int(used * count) + 1, _BLOCK))
        many = Many(source.peek(len(everywhere) + MARGIN), everywhere.copy())
        values = np.broadcast_to(sampler(many, *shared), len(everywhere))
        starts, end = walk(many.at - everywhere, count)
        source.skip(end)
        parts.append(values[starts])
        count, used = count - len(starts), end / len(starts)
    return joined([*parts, singly(sampler, source, count, *map(np.array, shared))])
