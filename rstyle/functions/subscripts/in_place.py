"""Assigning to a part of a value that nothing else holds, so that a loop does not copy it at each step.

This is done only where the value's type and labels stay as they are. Otherwise the result is None and nothing has
been written, and the caller goes the general way.
"""

import math
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd

from rstyle.core.from_python import as_typed, is_bare
from rstyle.core.labelled import BareMatrix, Matrix, NamedVector, is_pandas_frame
from rstyle.core.lists import ItemList
from rstyle.core.printable import RList
from rstyle.core.stored import stored_column
from rstyle.core.vector import DOUBLES, INTEGERS
from rstyle.functions.subscripts.direct import NUMBERS, item_place, place_along, places_along
from rstyle.functions.vectors.combine import is_atomic_value

T = TypeVar("T")

_ARRAYS = (np.ndarray, pd.arrays.IntegerArray, pd.arrays.BooleanArray)
_CHANGEABLE = (*_ARRAYS, pd.Series, pd.DataFrame, ItemList, RList)
_HELD = {
    DOUBLES: ("double", "integer", "logical"),
    INTEGERS: ("integer", "logical"),
    pd.Int64Dtype(): ("integer", "logical"),
    np.dtype(bool): ("logical",),
    pd.BooleanDtype(): ("logical",),
}
"""The kinds of value that an array takes without becoming another."""


class CopyOnce:
    """What `copy_once` returns: the copies that have been made with it. It keeps none of them alive."""

    __slots__ = ("_made",)

    def __init__(self) -> None:
        self._made = WeakValueDictionary[int, object]()

    def made(self, x: object) -> bool:
        return x is not None and self._made.get(id(x)) is x

    def noted(self, copy: T, source: object) -> T:
        if isinstance(copy, pd.DataFrame) and not self.made(source):
            copy = copy.copy()  # the columns that it shares may be arrays that pandas does not keep track of
        if isinstance(copy, _CHANGEABLE):
            self._made[id(copy)] = copy
        return copy


def copy_once() -> CopyOnce:
    """For the `copy` of `change` and `with_element` in a loop: they copy once, and then write into that copy.

    The value that the loop starts from never changes. But until the loop ends, give the copy no second name, and
    put it into no list or fit, since those would see the later steps.

    Examples
    --------
    >>> from rstyle import change, copy_once
    >>> squares, once = c(0, 0), copy_once()
    >>> for i in (1, 2, 3):
    ...     squares = change(squares, copy=once)[i].to(i * i)
    >>> rprint(squares)
    [1] 1 4 9
    """
    return CopyOnce()


def _number(new: Any) -> float | None:
    """Also one that comes as a vector, as a coefficient or `rnorm(1)` does."""
    if isinstance(new, NUMBERS):
        return float(new)
    values = new.to_numpy() if isinstance(new, pd.Series) and new.dtype is DOUBLES else new
    return values.item() if is_bare(values) and values.dtype is DOUBLES and values.size == 1 else None


def _as_held(values: Any, new: object, shape: tuple[int, ...]) -> Any:
    """`new` as one value or an array of `shape`, if the array `values` holds it as it is."""
    dtype = values.dtype
    if dtype is DOUBLES and (number := _number(new)) is not None:
        return number
    if not is_atomic_value(new):
        return None
    vector = as_typed(new).flat()
    if len(vector) not in (1, math.prod(shape)) or (dtype != DOUBLES and vector.missing().any()):
        return None
    if vector.kind not in _kinds_held(values):
        return None
    if vector.coded:
        held = vector.strings()
    else:
        held = vector.values.astype(bool if dtype.kind == "O" else getattr(dtype, "numpy_dtype", dtype))
    return held.item() if len(held) == 1 else held.reshape(shape, order="F")


def _kinds_held(values: Any) -> tuple[str, ...]:
    if values.dtype != object:
        return ("character",) if isinstance(values.dtype, pd.StringDtype) else _HELD.get(values.dtype, ())
    ends = type(values.flat[0]), type(values.flat[-1])  # one of which a loop has filled by its second step
    return ("character",) if str in ends else ("logical",) if bool in ends else ()


def in_array(x: Any, key: Any, new: object) -> Any:
    """For a vector, a matrix or an array, with names or without."""
    keys = key if type(key) is tuple else (key,)
    if len(keys) != x.ndim or not x.size or (len(keys) == 1 and type(key) is tuple):
        return None
    is_array = isinstance(x, _ARRAYS)
    index, shape = [], []
    for each, length, labels in zip(keys, x.shape, [None] * x.ndim if is_array else x.axes, strict=True):
        places: Any = place_along(each, length, labels)
        if places is None and ((places := places_along(each, length)) is None or not len(places)):
            return None
        index.append(places)
        if type(places) is not int:
            shape.append(length if type(places) is slice else len(places))
    if shape and sum(isinstance(places, np.ndarray) for places in index) > (x.ndim < 3):
        return None  # numpy would pair them, or move their dimension
    values = x if is_array else x.to_numpy() if x.ndim == 1 else stored_column(x, 0)
    if not (is_array or values.dtype in _HELD) or (held := _as_held(values, new, tuple(shape))) is None:
        return None
    (x if is_array else x.iloc if shape else x.iat)[tuple(index) if x.ndim > 1 else index[0]] = held
    return x


def _with_one_more(x: Any, new: object) -> Any:
    """A vector that grows is the start of an array twice as long, which is its `base`."""
    if not (length := len(x)) or (held := _as_held(x, new, ())) is None:
        return None
    has_room = x.base is not None and x.base.size > length
    room = x.base if has_room else np.concatenate([x, x])
    room[length] = held
    longer = room[: length + 1]
    return longer if type(longer) is type(x) else room.view(type(x))[: length + 1]


def in_row(x: pd.DataFrame, row: Any, columns: Any, new: object) -> Any:
    """`x[row, columns] <- new` for one row of a data frame."""
    rows, count = x.shape
    if x.columns.nlevels > 1 or type(i := place_along(row, rows, x.index)) is not int:
        return None
    if type(chosen := place_along(columns, count, x.columns)) is int:
        cells = [(chosen, new)]
    elif chosen is not None and is_atomic_value(new) and len(vector := as_typed(new).flat()) == count:
        cells = [(j, vector.holding(vector.values[j : j + 1])) for j in range(count)]
    else:
        return None
    held = [(j, _as_held(stored_column(x, j), value, ())) for j, value in cells]
    if any(value is None for _, value in held):
        return None
    for j, value in held:
        x.iat[i, j] = value
    return x


def with_part(x: Any, key: Any, new: object) -> Any:
    """`x[key] <- new`."""
    if isinstance(x, np.ndarray) and x.ndim == 1 and isinstance(key, NUMBERS) and key is not True:
        if (position := float(key)) == len(x) + 1:
            return _with_one_more(x, new)
        if x.dtype is DOUBLES and 1 <= position <= len(x) and (number := _number(new)) is not None:
            x[int(position) - 1] = number  # the most usual of all, in a quarter of the time
            return x
    if isinstance(x, _ARRAYS) or type(x) in (NamedVector, Matrix, BareMatrix):
        return in_array(x, key, new)
    if is_pandas_frame(x) and type(key) is tuple and len(key) == 2:
        return in_row(x, *key, new)
    if type(new) is ItemList and len(new) == 1 and new[0] is not None:
        new = new[0]
    elif not isinstance(new, (float, str)) or hasattr(new, "attributes"):
        return None
    return with_item(x, key, new) if isinstance(x, (ItemList, RList)) else None


def with_item(x: Any, key: Any, new: object) -> Any:
    """`x[[key]] <- new`."""
    if isinstance(x, _ARRAYS):
        return with_part(x, key, new) if type(place_along(key, len(x) + 1)) is int else None
    if new is None:
        return None
    if (place := item_place(x, key)) is not None:
        x[place] = new
    elif type(x) is RList and type(key) is str and key:
        x[key] = new
    elif type(x) is ItemList and x.names is None and isinstance(key, NUMBERS) and float(key) == len(x) + 1:
        x.append(new)
    else:
        return None
    return x
