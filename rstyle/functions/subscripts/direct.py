"""The subscripts that loops repeat, read straight from the stored arrays, in a third to a tenth of the time.

Each lies within bounds and selects by number, name or `:`, so R's rules have nothing to add. For any other the
result is None, and the caller goes the general way.
"""

import itertools
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.labelled import Frame, Matrix, NamedVector, Tibble, recast
from rstyle.core.labels import has_repeats, holds_positions
from rstyle.core.lists import ItemList
from rstyle.core.numbering import row_labels
from rstyle.core.positions import Integer, WholeNumbers
from rstyle.core.printable import RList
from rstyle.core.stored import stored_column, stored_labels, taken
from rstyle.core.vector import DOUBLES, INTEGERS
from rstyle.functions.subscripts.places import as_subscript, is_bare, to_read
from rstyle.functions.subscripts.sheet import COPIES_ON_WRITE, labels_at
from rstyle.functions.vectors.indexing import EVERYTHING

if COPIES_ON_WRITE:  # it came with the same version
    from pandas.api.internals import create_dataframe_from_blocks

NUMBERS = (float, int, np.int64)
_FEW = 40  # past so many labels or columns, pandas' own ways are as quick
_PLACEMENTS = list(np.arange(_FEW)[:, None])


def place_along(key: Any, length: int, labels: pd.Index | None = None) -> int | slice | None:
    """numpy's index for one position from 1, one of the `labels` or `:`."""
    if isinstance(key, NUMBERS):
        return int(key) - 1 if key is not True and 1 <= float(key) <= length else None
    if type(key) is str and key and labels is not None:
        if length <= _FEW:  # a new result's index has no hash table yet
            return names.index(key) if key in (names := stored_labels(labels)) else None
        found = labels.get_loc(key) if labels.inferred_type == "string" and key in labels else None
        return found if type(found) is int else None
    return EVERYTHING if type(key) is slice and key == EVERYTHING else None


def item_place(x: Any, key: Any) -> Any:
    """Python's index of an item that the list `x` has."""
    if type(x) is RList and type(key) is str:
        return key if key and key in x else None
    if type(x) not in (ItemList, RList) or type(place := place_along(key, len(x))) is not int:
        return None
    return place if type(x) is ItemList else next(itertools.islice(x, place, None))


def _of_array(x: Any, key: Any) -> Any:
    """One value, row or column of numpy's array, or one string of pandas'."""
    j: int | slice | None
    if type(key) is not tuple:
        i, j = place_along(key, len(x)) if x.ndim == 1 else None, 0
    elif len(key) == x.ndim == 2:
        i, j = place_along(key[0], len(x)), place_along(key[1], x.shape[1])
    else:
        return None
    if i is None or j is None:
        return None
    place, dtype = i if x.ndim == 1 else (i, j), x.dtype
    if not is_bare(x):
        return text if isinstance(dtype, pd.StringDtype) and type(text := x[place]) is str else None
    if type(i) is type(j) is int:
        value = x.item(place)
        if dtype == DOUBLES or type(value) in (str, bool):
            return value
        return Integer(value) if dtype == INTEGERS and abs(value) < 2**53 else None
    if dtype not in (DOUBLES, INTEGERS) or (line := np.array(np.asarray(x)[place])).ndim != 1:
        return None
    if len(line) < 2 or (dtype == INTEGERS and np.abs(line).max() >= 2**53):
        return None
    return line if dtype == DOUBLES else line.view(WholeNumbers)


def column_values(x: pd.Series) -> Any:
    """The array of a Series that has a name. That is a column, whose row labels are not names."""
    if type(x) is not pd.Series or x.name is None or x.index.name is not None:
        return None
    return x.to_numpy() if isinstance(x.dtype, np.dtype) else x.array


def of_column(frame: pd.DataFrame, column: Any, key: Any) -> Any:
    """R's `frame[[column]][key]`."""
    labels = frame.columns
    if labels.nlevels > 1 or type(j := place_along(column, len(labels), labels)) is not int:
        return None
    return _of_array(stored_column(frame, j), key)


def _named_value(x: NamedVector, key: Any) -> NamedVector | None:
    names = x.index
    if x.dtype != DOUBLES or names.name is not None or (x.by_rows and has_repeats(names)):
        return None
    if type(i := place_along(key, len(names), names)) is not int:
        return None
    return NamedVector(x.to_numpy()[i : i + 1].copy(), taken(names, np.array([i])), copy=False)


def _cell(x: Matrix, row: Any, column: Any) -> float | None:
    """It would keep a name if only one dimension had names."""
    if holds_positions(x.columns) or type(i := place_along(row, len(x), x.index)) is not int:
        return None
    return cell if type(cell := of_column(x, column, i + 1)) is float else None


def _rows(frame: pd.DataFrame, key: Any) -> Frame | None:
    columns = frame.columns
    is_plain = isinstance(columns.dtype, pd.StringDtype) and columns.name is None and not frame.attrs
    if not is_plain or not 1 < len(columns) <= _FEW:
        return None
    index, subscript = row_labels(frame), as_subscript(key)
    if subscript is None or subscript.coded or has_repeats(index):
        return None
    if np.count_nonzero((places := to_read(subscript, len(index))) < 0):
        return None
    labels = labels_at(index, places)
    if len(places) == 1:
        part = recast(taken(frame, places), pd.DataFrame)
        part.index = labels
        return recast(part, Frame)
    blocks = []
    for j in range(len(columns)):
        values = stored_column(frame, j)
        blocks.append(
            (values[None, places] if type(values) is np.ndarray else values[places], _PLACEMENTS[j])
        )
    return recast(create_dataframe_from_blocks(blocks, labels, columns.view()), Frame)


def part_of(x: Any, key: Any) -> Any:
    """R's `x[key]`."""
    kind = type(x)
    if kind is np.ndarray and type(key) in (int, Integer) and x.dtype is DOUBLES and x.ndim == 1:
        return x.item(key - 1) if 0 < key <= len(x) else None  # the most usual of all, in half the time
    if type(key) is slice:
        return None
    if is_bare(x):
        return _of_array(x, key)
    if getattr(kind, "_ordinary", kind) is NamedVector:  # also the result of an operator
        return _named_value(x, key)
    if kind is pd.Series:
        return None if (values := column_values(x)) is None else _of_array(values, key)
    if not isinstance(x, pd.DataFrame) or isinstance(x, Tibble) or type(key) is not tuple or len(key) != 2:
        return None
    rows, columns = key
    if isinstance(x, Matrix):
        return _cell(x, rows, columns) if kind is Matrix else None
    if type(columns) is not slice:
        return of_column(x, columns, rows)
    return (
        _rows(x, rows)
        if COPIES_ON_WRITE and kind in (pd.DataFrame, Frame) and columns == EVERYTHING
        else None
    )
