"""The subscripts that loops repeat, taken straight to the stored arrays, in a third to a tenth of the time.

Each lies within bounds and holds no NA, so R's rules have nothing to add. For any other the result is None, and
the caller goes the general way.
"""

import itertools
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

from rstyle.core.from_arrays import column_vector
from rstyle.core.from_python import is_bare
from rstyle.core.labelled import Frame, Matrix, NamedVector, Tibble, recast
from rstyle.core.labels import has_repeats, holds_positions
from rstyle.core.lists import ItemList
from rstyle.core.numbering import row_labels
from rstyle.core.positions import Integer, WholeNumbers
from rstyle.core.printable import RList
from rstyle.core.stored import stored_column, stored_labels, taken
from rstyle.core.to_python import typed_values
from rstyle.core.vector import DOUBLES, INTEGERS, Integers
from rstyle.functions.subscripts.cells import unlabelled_value
from rstyle.functions.subscripts.frames import as_column
from rstyle.functions.subscripts.places import as_subscript, places_of
from rstyle.functions.subscripts.sheet import COPIES_ON_WRITE, labels_at
from rstyle.functions.vectors.indexing import EVERYTHING

if COPIES_ON_WRITE:  # it came with the same version
    from pandas.api.internals import create_dataframe_from_blocks

NUMBERS = (float, int, np.int64)
_FEW = 40  # past so many labels or columns, pandas' own ways are as quick
_MANY_ROWS = 5000  # likewise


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


def places_along(key: Any, length: int) -> Integers | None:
    """Those that any positions or logicals select, if none is NA or lies past the end."""
    if isinstance(key, NUMBERS) and key is not True and 1 <= abs(number := float(key)) <= length:
        if number > 0:
            return np.array([int(number) - 1])
        places = np.arange(length - 1)
        places[int(-number) - 1 :] += 1
        return places
    if is_bare(key) and key.ndim == 1 and len(key):
        if key.dtype == bool and len(key) == length:
            return np.asarray(key).nonzero()[0]
        if key.dtype == INTEGERS:
            places = np.asarray(key) - 1
            if places[places.argmin()] >= 0 and places[places.argmax()] < length:
                return places
    if (subscript := as_subscript(key)) is None or subscript.coded:
        return None
    places, needed, _ = places_of(subscript, length)
    return places if needed == length and not np.count_nonzero(places < 0) else None


def _of_extension(x: Any, i: int) -> Any:
    if isinstance(x.dtype, pd.StringDtype) and type(text := x[i]) is str:
        return text
    # How single precision or a long integer becomes a double depends on all the values.
    one = column_vector(x[i : i + 1], "the argument")
    return None if one.kind == "double" and x.dtype != "Float64" else unlabelled_value(one)


def _of_array(x: Any, key: Any) -> Any:
    """Some values of a vector, or some rows or one column of a matrix. Of pandas' arrays, only one value."""
    j: int | slice | None = 0
    if type(key) is tuple and len(key) == x.ndim == 2:
        key, j = key[0], place_along(key[1], x.shape[1])
    elif type(key) is tuple and len(key) == x.ndim > 2 and type(first := place_along(key[0], len(x))) is int:
        return _of_array(x[first], key[1:]) if all(map(np.isscalar, key)) else None
    elif type(key) is tuple or x.ndim != 1:
        return None
    i: Any = place_along(key, len(x))
    if not is_bare(x):
        return _of_extension(x, i) if type(i) is int else None
    if j is None or (i is None and (i := places_along(key, len(x))) is None):
        return None
    place: Any = i if x.ndim == 1 else (i, j)
    dtype = x.dtype
    if type(i) is type(j) is int:
        value = x.item(place)
        if dtype == DOUBLES or type(value) in (str, bool):
            return value
        return Integer(value) if dtype == INTEGERS and abs(value) < 2**53 else None
    part = np.asarray(x)[place]
    if min(part.shape) < 2:  # R would drop that dimension
        return None
    part = part if part.base is None else part.copy()
    if dtype == INTEGERS and np.abs(part).max() < 2**53:
        return part.view(WholeNumbers)
    return part if dtype in (DOUBLES, bool) else None


def array_of_column(x: pd.Series) -> Any:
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


def _is_plain(x: Any) -> bool:
    """Whether `x` is a data frame that is nothing but its columns, and whose parts pandas copies when need be."""
    if not COPIES_ON_WRITE or type(x) not in (pd.DataFrame, Frame):
        return False
    return isinstance(x.columns.dtype, pd.StringDtype) and x.columns.name is None and not x.attrs


def with_column(frame: Any, name: Any, value: Any) -> Frame | None:
    """R's `frame$name <- value`, for a vector that has a value for each row."""
    if not (type(name) is str and name and isinstance(value, (np.ndarray, pd.Series)) and _is_plain(frame)):
        return None
    index = row_labels(frame)
    if value.shape != index.shape or has_repeats(index) or not frame.columns.is_unique or name == "<NA>":
        return None
    changed = pd.DataFrame(frame)
    changed[name] = typed_values(as_column(value))
    changed.index = index
    return recast(changed, Frame)


def _rows(frame: pd.DataFrame, key: Any) -> Frame | None:
    if not _is_plain(frame) or not 1 < len(columns := frame.columns) <= _FEW:
        return None
    if has_repeats(index := row_labels(frame)) or (places := places_along(key, len(index))) is None:
        return None
    if len(places) > _MANY_ROWS:
        return None
    if len(places) == 1:
        row = recast(taken(frame, places), pd.DataFrame)
        if not isinstance(index.dtype, pd.StringDtype):
            row.index = labels_at(index, places)
        return recast(row, Frame)
    blocks, doubles = [], {}
    for j in range(len(columns)):
        values = stored_column(frame, j)[places]
        if type(values) is not np.ndarray:
            blocks.append((values, np.array([j])))
        elif values.dtype is DOUBLES:
            doubles[j] = values
        else:
            blocks.append((values[None], np.array([j])))
    if doubles:  # each block has its cost
        blocks.append((np.array([*doubles.values()]), np.array([*doubles])))
    return recast(create_dataframe_from_blocks(blocks, labels_at(index, places), columns.view()), Frame)


def part_of(x: Any, key: Any) -> Any:
    """R's `x[key]`."""
    kind = type(x)
    if kind is np.ndarray and type(key) in (int, Integer) and x.dtype is DOUBLES and x.ndim == 1 and key > 0:
        return x.item(key - 1) if key <= len(x) else None  # the most usual of all, in half the time
    if type(key) is slice:
        return None
    if is_bare(x) or isinstance(x, ExtensionArray):
        return _of_array(x, key)
    if getattr(kind, "_ordinary", kind) is NamedVector:  # also the result of an operator
        return _named_value(x, key)
    if kind is pd.Series:
        return None if (values := array_of_column(x)) is None else _of_array(values, key)
    if not isinstance(x, pd.DataFrame) or isinstance(x, Tibble) or type(key) is not tuple or len(key) != 2:
        return None
    rows, columns = key
    if isinstance(x, Matrix):
        return _cell(x, rows, columns) if kind is Matrix else None
    if type(columns) is not slice:
        return of_column(x, columns, rows)
    return _rows(x, rows) if columns == EVERYTHING else None
