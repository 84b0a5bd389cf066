"""Sample quantiles by R's default rule (type 7 of Hyndman and Fan 1996)."""

from collections.abc import Sequence

import numpy as np

from rstyle.numerics.columns import Floats

QUARTILES = (0.0, 0.25, 0.5, 0.75, 1.0)


def quantiles(values: Floats, probabilities: Sequence[float] | Floats = QUARTILES) -> Floats:
    """Quantiles of values that hold no NaN. A full sort is quicker than numpy's selection of several."""
    if not len(values):
        return np.full(len(probabilities), np.nan)
    ordered = np.sort(values)
    # Counting from 1 rounds the positions as R does.
    position = 1 + (len(values) - 1) * np.asarray(probabilities)
    below = position.astype(np.intp)
    share = position - below
    low, high = ordered[below - 1], ordered[np.minimum(below, len(values) - 1)]
    with np.errstate(invalid="ignore"):
        return np.where((share > 0) & (low != high), (1 - share) * low + share * high, low)
