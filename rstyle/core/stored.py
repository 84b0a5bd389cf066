"""Quick ways into and out of pandas, whose usual ones would take most of a small fit's time."""

import contextlib
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_MOST_KEPT_ALIVE = 1000  # a slice keeps all the rows in memory
_MOST_REMEMBERED = 500

stored_column: Callable[[pd.DataFrame, int], Any] = getattr(
    pd.DataFrame, "_get_column_array", lambda frame, position: frame.iloc[:, position].array
)
"""A column's own numpy or pandas array, for reading only. pandas does not promise to keep its quick way."""


def stored_labels(labels: pd.Index | pd.api.extensions.ExtensionArray) -> list[Any]:
    """`labels.tolist()`."""
    dtype = labels.dtype
    if isinstance(dtype, pd.StringDtype) and dtype.storage == "pyarrow":
        text = (labels.array if isinstance(labels, pd.Index) else labels).__arrow_array__()
        if not text.null_count:
            return text.to_pylist()
    return labels.tolist()


_remembered_index = lru_cache(maxsize=256)(pd.Index)


@cache
def labels_are_read_only() -> bool:
    """Users do write to `columns.values`, unless their pandas refuses it."""
    index = pd.Index(["label"])
    for array in (index.values, index.array, np.asarray(index)):
        with contextlib.suppress(ValueError):
            array[0] = "other"
    return bool(index[0] == "label")


def index_of(labels: Iterable[Any]) -> pd.Index:
    """`pd.Index(labels)`. Short lists of names recur, and pandas is slow to make an index of them."""
    if (
        isinstance(labels, list | tuple)
        and len(labels) <= _MOST_REMEMBERED
        and set(map(type, labels)) == {str}
    ):
        index = _remembered_index(tuple(labels))
        return index.view() if labels_are_read_only() else index.copy(deep=True)
    return pd.Index(labels)


def taken(whole: pd.Index | pd.DataFrame, places: NDArray[np.intp]) -> Any:
    """`whole.take(places)`, for places from 0. pandas slices several times as fast as it takes."""
    if len(places) == 1 and len(whole) <= _MOST_KEPT_ALIVE:
        return (whole if isinstance(whole, pd.Index) else whole.iloc)[places[0] : places[0] + 1]
    return whole.take(places)
