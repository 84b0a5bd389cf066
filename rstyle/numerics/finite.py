"""A quick check of an array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def all_finite(values: NDArray[Any]) -> bool:
    return np.count_nonzero(np.isfinite(values)) == values.size  # `all` takes twice as long on a few
