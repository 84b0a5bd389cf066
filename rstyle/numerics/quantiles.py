"""Sample quantiles by R's default rule (type 7 of Hyndman and Fan 1996)."""

from collections.abc import Sequence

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


def interpolate(pairs: Floats, share: Floats) -> Floats:
    low, high = pairs
    with np.errstate(invalid="ignore"):
        return np.where((share > 0) & (low != high), (1 - share) * low + share * high, low)


def quantiles(values: Floats, probabilities: Sequence[float] | Floats = QUARTILES) -> Floats:
    """Quantiles of values that hold no NaN. A full sort is quicker than numpy's selection of several."""
    if not len(values):
        return np.full(len(probabilities), np.nan)
    ranks, share = neighbours(len(values), probabilities)
    return interpolate(np.sort(values)[ranks], share)
