"""R's `head` and `tail`."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.frames import frame_of
from rstyle.base.labelled import Array, BareMatrix, Frame, Matrix, NamedVector
from rstyle.base.options import whole_number
from rstyle.base.shapes import frame_or_none
from rstyle.base.table import as_table
from rstyle.base.tabulation import TwoWayTable


def _rows(x: Any, start: int, stop: int) -> Any:
    if not isinstance(x, pd.DataFrame) and frame_or_none(x) is not None:
        return frame_of(as_table(x[start:stop]).items(), pd.RangeIndex(start, stop))
    if isinstance(x, TwoWayTable):
        return x.iloc[start:stop].copy()
    if isinstance(x, pd.DataFrame):
        # As in R, a part loses its special class, and its row numbers become real row names.
        part = x.iloc[start:stop].copy()
        if isinstance(part.index, pd.RangeIndex):
            part.index = pd.Index(part.index.to_numpy(), name=part.index.name)
        plain = BareMatrix if isinstance(x, BareMatrix) else Matrix if isinstance(x, Matrix) else Frame
        return plain(part).with_attributes(None) if isinstance(x, Matrix) else plain(part)
    if isinstance(x, NamedVector):
        return x.iloc[start:stop].copy().with_attributes(None)
    if isinstance(x, pd.Series):
        return x.iloc[start:stop].copy()
    if isinstance(x, np.ndarray) and x.ndim == 2 and start:
        return BareMatrix(x[start:stop].copy(), index=range(start, stop))
    if isinstance(x, dict):
        return type(x)(list(x.items())[start:stop])
    return x[start:stop].copy() if isinstance(x, np.ndarray) and not isinstance(x, Array) else x[start:stop]


def _count(x: Any, n: int) -> int:
    n = whole_number(n, "n", -np.inf)
    return min(n, len(x)) if n >= 0 else max(len(x) + n, 0)


def head(x: Any, n: int = 6) -> Any:
    """The first `n` rows or values; if `n` is negative, all but the last `-n`."""
    return _rows(x, 0, _count(x, n))


def tail(x: Any, n: int = 6) -> Any:
    """The last `n` rows or values; if `n` is negative, all but the first `-n`."""
    return _rows(x, len(x) - _count(x, n), len(x))
