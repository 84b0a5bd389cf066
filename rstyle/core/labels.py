"""pandas' labels as R prints them."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.core.errors import RError, listed
from rstyle.core.names import make_unique
from rstyle.core.notation import format_number
from rstyle.core.stored import stored_labels

_INTEGERS = np.dtypes.Int64DType
_FEW = 100


def labels_of(index: pd.Index) -> list[str]:
    """Row labels as R prints them: an unnamed integer index holds positions, and R counts from 1."""
    if holds_positions(index):
        return list(map(str, (index.to_numpy() + 1).tolist()))
    if isinstance(index, pd.MultiIndex):
        return [".".join(map(str, labels)) for labels in index]
    if index.dtype.kind == "f":
        return [format_number(label, 15) for label in index.tolist()]
    labels = stored_labels(index.astype(str) if index.dtype.kind == "M" else index)
    return [label if type(label) is str else _spell_label(label) for label in labels]


def has_repeats(index: pd.Index) -> bool:
    """For a few names, pandas would take longer to build its hash table, and again for each slice."""
    if len(index) <= _FEW and isinstance(index.dtype, pd.StringDtype):
        return len(set(stored_labels(index))) < len(index)
    return not index.is_unique


def distinct_labels(index: pd.Index) -> list[str]:
    """The labels of a data frame's rows, which R keeps distinct: a repeated row 1 is `1.1`."""
    return make_unique(labels_of(index)) if has_repeats(index) else labels_of(index)


def _spell_label(label: Any) -> str:
    if isinstance(label, bool):
        return "TRUE" if label else "FALSE"
    return "<NA>" if pd.isna(label) is True else str(label)


def holds_positions(index: pd.Index) -> bool:
    if index.name is not None or isinstance(index, pd.RangeIndex):
        return index.name is None
    if isinstance(dtype := index.dtype, (pd.StringDtype, _INTEGERS)):
        return isinstance(dtype, _INTEGERS)
    # The inner labels of a matrix column are integers in an index of objects.
    return index.inferred_type == "integer" and not index.hasnans


def is_default(index: pd.Index | None) -> bool:
    """Whether `index` is the one that pandas makes up, like R's automatic row names."""
    if index is None:
        return True
    return isinstance(index, pd.RangeIndex) and index.name is None and (index.start, index.step) == (0, 1)


def labelled_rows(labels: pd.Index, index: pd.Index, name: str) -> NDArray[np.intp]:
    """The positions of the rows that the argument `name` gives as an Index."""
    if len(absent := labels[~labels.isin(index)]):
        raise RError(
            f"'{name}' is an Index, so it holds row labels, but the data has no {listed(absent.tolist())}"
        )
    distinct = ~index.duplicated(keep=False)
    if (found := index[distinct].get_indexer(labels)).min(initial=0) < 0:
        raise RError(
            f"the data has several rows labelled {labels[found.argmin()]!r}, so '{name}' cannot name them"
        )
    return np.flatnonzero(distinct)[found]
