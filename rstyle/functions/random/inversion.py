"""Counts with a small mean, each from one uniform."""

import math
from collections.abc import Callable

import numpy as np

from rstyle.core.vector import Floats

_FEW = 300  # below this one table of all the probabilities beats a pass for each count


def inverted(
    uniforms: Floats, first: Floats, ratio: Callable[[Floats], Floats], mean: Floats, most: float = math.inf
) -> Floats:
    """Sequential search, given the probability of 0 and the ratio of the probability of k to that of k - 1."""
    # By Bernstein's inequality, no count is further above the mean.
    third = -math.log1p(-uniforms.max(initial=0)) / 3
    largest = mean.max(initial=0) if mean.ndim else mean
    steps = np.arange(min(most, largest + third + math.sqrt(third * (third + 6 * largest))) // 1 or 1.0)
    if len(uniforms) < _FEW:
        masses = ratio(steps[:, None])
        masses[0] = first
        return (uniforms >= masses.cumprod(0).cumsum(0)).sum(0, float)
    counts, mass, total = np.zeros(len(uniforms), np.int8), first, first
    for k in steps + 1:
        if not (beyond := uniforms >= total).any():
            break
        counts += beyond
        mass = mass * ratio(k)
        total = total + mass
    return counts.astype(float)
