"""Sample quantiles by R's default rule (type 7 of Hyndman and Fan 1996)."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.columns import Floats

QUARTILES = (0.0, 0.25, 0.5, 0.75, 1.0)


def neighbours(count: int, probabilities: Sequence[float] | Floats) -> tuple[NDArray[np.intp], Floats]:
    """The ranks from 0 below and above each quantile, as two rows, and the weight of the upper one."""
    # Counting from 1 rounds the positions as R does.
    position = 1 + (count - 1) * np.asarray(probabilities)
    below = position.astype(np.intp)
    return np.array([below - 1, np.minimum(below, count - 1)]), position - below


@lru_cache(maxsize=64)
def _of_quartiles(count: int) -> tuple[NDArray[np.intp], Floats]:
    return neighbours(count, QUARTILES)


@np.errstate(invalid="ignore")
def interpolate(pairs: Floats, share: Floats) -> Floats:
    low, high = pairs[0], pairs[1]
    return np.where((share > 0) & (low != high), (1 - share) * low + share * high, low)


def quantiles(values: Floats, probabilities: Sequence[float] | Floats = QUARTILES) -> Floats:
    """Quantiles of values that hold no NaN. A full sort is quicker than numpy's selection of several."""
    if not (count := len(values)):
        return np.full(len(probabilities), np.nan)
    ranks, share = _of_quartiles(count) if probabilities is QUARTILES else neighbours(count, probabilities)
    return interpolate(np.sort(values)[ranks], share)
