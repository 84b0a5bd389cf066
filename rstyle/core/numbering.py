"""Whether whole-number labels count rows, and so print plus one, or are the user's own, such as years.

Inside rstyle an unnamed integer index holds positions. An index that a user hands over stays unnamed only on
the evidence here. Otherwise it gets the name "", and prints as it is.
"""

import itertools
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import is_scalar

from rstyle.core.errors import calling_frame
from rstyle.core.labels import holds_positions
from rstyle.core.stored import stored_column, stored_labels
from rstyle.core.vector import INTEGERS

Labelled: TypeAlias = pd.Series | pd.DataFrame

EXAMPLE_DATA: dict[str, pd.DataFrame] = {}
"""The sets that `data` has handed out, whose rows are known after the user's variable has moved on."""

_FEWEST_SCATTERED = 10
_WIDEST_MEAN_GAP = 10
_COLUMNS_COMPARED = 3


class OwnLabels:
    """Marks rstyle's results, whose labels were settled when they were made."""


def as_given(index: pd.Index) -> pd.Index:
    """`index` as labels that are never taken for positions."""
    return index.rename("") if holds_positions(index) else index


def column_labels(columns: pd.Index) -> pd.Index:
    """Whole numbers count columns if they start from 0."""
    return as_given(columns) if holds_positions(columns) and len(columns) and columns.min() else columns


def _counts_rows(index: pd.Index) -> bool:
    """Whether the labels start from 0, or are what filtering or shuffling leaves of such a count."""
    if isinstance(index, pd.RangeIndex):
        return not len(index) or min(index[0], index[-1]) == 0
    labels = index.values if index.dtype is INTEGERS else index.to_numpy(float)
    if not len(labels) or (least := labels.item(labels.argmin())) == 0:
        return True
    most = labels.item(labels.argmax())
    if least < 0 or len(labels) < _FEWEST_SCATTERED or most > _WIDEST_MEAN_GAP * len(labels):
        return False
    distinct = np.bincount(labels.astype(np.intp, copy=False)).nonzero()[0]
    steps = distinct[1:] - distinct[:-1]
    return bool(np.count_nonzero(steps != steps[:1]))


_PANDAS = (pd.Series, pd.DataFrame)  # tested on the type, since `isinstance` would wake a lazy proxy


def _users_tables() -> Iterator[Labelled]:
    """The pandas values among the variables of the running functions of the caller's module."""
    frame = caller = calling_frame()[0]
    spaces = [frame.f_locals]
    while frame.f_back and (frame := frame.f_back).f_globals is caller.f_globals:
        spaces.append(frame.f_locals)
    # A module has hundreds of names after a star import, so those that the running code uses come first.
    named = map(caller.f_globals.get, caller.f_code.co_names)
    local = [space.values() for space in spaces if space is not caller.f_globals]
    seen = set[int]()
    for values in (*local, named, caller.f_globals.values(), EXAMPLE_DATA.values()):
        for table in [value for value in list(values) if issubclass(type(value), _PANDAS)]:
            if id(table) not in seen:
                seen.add(id(table))
                yield table


def _columns(table: Labelled) -> list[Any]:
    return stored_labels(table.columns) if isinstance(table, pd.DataFrame) else [table.name]


def _levels(table: Labelled) -> int:
    return table.columns.nlevels if isinstance(table, pd.DataFrame) else 1


def _values(table: Labelled, column: int, rows: list[int]) -> list[Any]:
    stored = stored_column(table, column) if isinstance(table, pd.DataFrame) else table.array
    return [stored[row] for row in rows]


def _are_same(first: Any, second: Any) -> bool:
    return is_scalar(first) and is_scalar(second) and pd.notna(first) and pd.notna(second) and first == second


def _is_part_of(part: Labelled, whole: Labelled) -> bool:
    """Whether the first and last rows of `part` stand under the same labels in `whole`, in some column."""
    index, ends = whole.index, (part.index[0], part.index[-1])
    if not (all(label in index for label in ends) and index.is_unique):
        return False
    own, known = _columns(part), _columns(whole)
    if (_levels(part), _levels(whole)) == (1, 2):  # a column or a matrix that was taken out of `whole`
        known = [outer if inner == "" else inner for outer, inner in known]
    if len(set(own)) < len(own):
        return False
    rows, common = [index.get_loc(label) for label in ends], set(known)
    shared = (
        (i, j) for i, name in enumerate(own) if name in common for j, k in enumerate(known) if k == name
    )
    return any(
        all(map(_are_same, _values(part, i, [0, -1]), _values(whole, j, rows)))
        for i, j in itertools.islice(shared, _COLUMNS_COMPARED)
    )


def _comes_from_counted_rows(value: Labelled) -> bool:
    with_same_rows = [value]
    counted = []
    for table in _users_tables():
        if table is value or not holds_positions(table.index):
            continue
        if len(table.index) == len(value.index) and table.index.equals(value.index):
            if isinstance(table, OwnLabels):
                return True
            with_same_rows.append(table)
        elif 0 in table.index:
            if _is_part_of(value, table):
                return True
            counted.append(table)
    return any(_is_part_of(part, whole) for part in with_same_rows[1:] for whole in counted)


def settled(value: Labelled) -> pd.Index:
    """The index of `value`, marked as given unless there is evidence that it counts rows."""
    index = value.index.view()  # or renaming the user's index would rename a fit's
    if not holds_positions(index) or _counts_rows(index) or _comes_from_counted_rows(value):
        return index
    return as_given(index)


def row_labels(value: Labelled) -> pd.Index:
    """The index of any Series or DataFrame, as results hold it."""
    index = value.index
    return index.view() if isinstance(value, OwnLabels) else settled(value)


def columns_of(frame: pd.DataFrame) -> pd.Index:
    """The column labels of any DataFrame, as results hold them."""
    columns = frame.columns
    return columns if isinstance(frame, OwnLabels) else column_labels(columns)
