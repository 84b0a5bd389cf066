"""R's `head` and `tail`."""

from collections.abc import Sized
from typing import Any, overload

import numpy as np
import pandas as pd

from rstyle.core.aliases import Count, Data, Shaped, Values, VectorLike
from rstyle.core.array import Array
from rstyle.core.checks import whole_number
from rstyle.core.errors import RError
from rstyle.core.labelled import BareMatrix, Frame, Matrix, NamedVector, class_kept, recast
from rstyle.core.lists import ItemList
from rstyle.core.numbering import row_labels
from rstyle.core.r_function import r_function
from rstyle.core.table import Table, as_table
from rstyle.core.vector import Vector
from rstyle.functions.frames.data_frames import frame_of, part_of
from rstyle.functions.frames.tabulation import TwoWayTable
from rstyle.functions.vectors.items import items_of
from rstyle.functions.vectors.shapes import frame_or_none


def _rows(x: Any, start: int, stop: int) -> Any:
    if isinstance(x, Vector):
        return x.take(slice(start, stop))
    if isinstance(x, Table):
        return part_of(x, slice(start, stop))
    if not isinstance(x, pd.DataFrame) and frame_or_none(x) is not None:
        return frame_of(as_table(x[start:stop]).items(), pd.RangeIndex(start, stop))
    if isinstance(x, TwoWayTable):
        return x.iloc[start:stop].copy()
    if isinstance(x, pd.DataFrame):
        # As in R, a part loses its special class, and its row numbers become real row names.
        part, index = pd.DataFrame(x).take(np.arange(start, stop)), row_labels(x)[start:stop]
        part.columns = part.columns.view()  # pandas 2 would share them
        part.index = (
            pd.Index(index.to_numpy(), name=index.name) if isinstance(index, pd.RangeIndex) else index
        )
        plain = BareMatrix if isinstance(x, BareMatrix) else Matrix if isinstance(x, Matrix) else Frame
        return class_kept(recast(part, plain), x)
    if isinstance(x, NamedVector):
        return x.iloc[start:stop].copy().with_attributes(None)
    if isinstance(x, pd.Series):
        return x.iloc[start:stop].copy()
    if isinstance(x, np.ndarray) and x.ndim == 2 and start:
        return BareMatrix(x[start:stop].copy(), index=range(start, stop))
    if isinstance(x, ItemList):
        return items_of(x).picked(range(start, stop)).as_list()
    if isinstance(x, dict):
        return type(x)(list(x.items())[start:stop])
    return x[start:stop].copy() if isinstance(x, np.ndarray) and not isinstance(x, Array) else x[start:stop]


def _length_and_count(x: Any, n: Any) -> tuple[int, int]:
    if isinstance(x, Table) and x.index is not None:
        size = len(x.index)
    elif isinstance(x, Sized):
        size = len(x)
    else:
        raise RError(
            f"head() and tail() need a vector, a matrix, a list or a data frame, not {type(x).__name__}"
        )
    count = whole_number(n, "n", -np.inf)
    return size, min(count, size) if count >= 0 else max(size + count, 0)


@overload
def head(x: Shaped, n: Count = 6) -> Shaped: ...
@overload
def head(x: Data | VectorLike, n: Count = 6) -> Any: ...
@r_function("whole")
def head(x: Data | VectorLike, n: Count = 6) -> pd.DataFrame | Values:
    """The first `n` rows or values; if `n` is negative, all but the last `-n`."""
    return _rows(x, 0, _length_and_count(x, n)[1])


@overload
def tail(x: Shaped, n: Count = 6) -> Shaped: ...
@overload
def tail(x: Data | VectorLike, n: Count = 6) -> Any: ...
@r_function("whole")
def tail(x: Data | VectorLike, n: Count = 6) -> pd.DataFrame | Values:
    """The last `n` rows or values; if `n` is negative, all but the first `-n`."""
    size, count = _length_and_count(x, n)
    return _rows(x, size - count, size)
