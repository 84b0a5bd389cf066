"""Counts with a small mean, each from one uniform."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.core.vector import Floats

_FEW = 300  # below this one table of all the probabilities beats a pass for each count


def inverted(
    uniforms: Floats, first: Floats, ratio: Callable[[Any], Floats], mean: Floats, most: float = math.inf
) -> Floats:
    """Sequential search, given the probability of 0 and the ratio of the probability of k to that of k - 1."""
    # By Bernstein's inequality, no count is further above the mean.
    third = -math.log1p(-uniforms.max()) / 3
    largest = float(mean.max() if mean.ndim else mean)
    steps = np.arange(
        int(min(most, largest + third + math.sqrt(third * (third + 6 * largest)))) or 1, dtype=float
    )
    if len(uniforms) < _FEW:
        masses = ratio(steps[:, None])
        masses[0] = first
        return (uniforms >= masses.cumprod(0).cumsum(0)).sum(0, float)
    counts, mass, total = np.zeros(len(uniforms), np.int8), first, first
    for k in (steps + 1).tolist():
        if not (beyond := uniforms >= total).any():
            break
        counts += beyond
        mass = mass * ratio(k)
        total = total + mass
    return counts.astype(float)
