"""Making data frames."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.aliases import Flag, VectorLike
from rstyle.core.array import Array
from rstyle.core.errors import RError, listed
from rstyle.core.from_python import as_typed, as_vector, scalar
from rstyle.core.labelled import Frame, class_kept, recast
from rstyle.core.labels import is_default, labels_of
from rstyle.core.names import make_names
from rstyle.core.r_function import r_function, raw
from rstyle.core.recycling import check_length, repeated
from rstyle.core.stored import index_of
from rstyle.core.table import Table, as_table
from rstyle.core.to_python import column_values, plain_values
from rstyle.core.vector import Vector
from rstyle.functions.frames.tabulation import TABLES, titles_of
from rstyle.functions.vectors.combine import named_arguments
from rstyle.functions.vectors.factors import as_factor, levels_as_met, with_levels
from rstyle.functions.vectors.shapes import frame_or_none

NamedVectors = list[tuple[str, Vector]]


class AsIs:
    """Marks a matrix from `I`, which a data frame keeps as one column."""


def frame_of(columns: NamedVectors, index: pd.Index | None = None) -> Frame:
    """NamedVectors of one length as a data frame. With a matrix among them, the labels have two levels."""
    labels: list[tuple[str, Any]] = []
    arrays = []
    for name, column in columns:
        if column.is_matrix:
            labels += [(name, inner) for inner in column.columns or range(column.width)]
            arrays += [plain_values(column.holding(values)) for values in column.values.T]
        else:
            labels.append((name, ""))
            arrays.append(column_values(column))
    frame = Frame(dict(enumerate(arrays)), index=index, copy=False)
    has_matrix = any(column.is_matrix for _, column in columns)
    frame.columns = (
        pd.MultiIndex.from_tuples(labels) if has_matrix else index_of([name for name, _ in labels])
    )
    return frame


def part_of(x: Any, rows: Any, names: Sequence[str] | None = None) -> Frame:
    """Some rows of a data frame of any library, with all its columns or those in `names`."""
    if isinstance(x, pd.DataFrame):  # whose columns keep their own types
        table, part = as_table(x), pd.DataFrame(x)
        if names is not None:
            owners = (
                x.columns.get_level_values(0).factorize()[0] if x.columns.nlevels > 1 else range(x.shape[1])
            )
            places: dict[str, list[int]] = {name: [] for name in table.names}
            for place, owner in enumerate(owners):
                places[table.names[owner]].append(place)
            part = part.take([place for name in names for place in places[name]], axis=1)
        part.index, part.columns = table.index, part.columns.view()  # pandas 2 would share the labels
        part = part.iloc[rows].copy() if isinstance(rows, slice) else part.take(np.arange(len(x))[rows])
        return class_kept(recast(part, Frame), x)
    table = as_table(x)
    assert table.index is not None
    columns = table.items() if names is None else [(name, table.column(name)) for name in names]
    return frame_of([(name, column.take(rows)) for name, column in columns], table.index[rows])


def _long_form(counts: Any) -> Frame:
    """A table as R's data frames hold it: a row for each cell."""
    titles = [title or f"Var{j}" for j, title in enumerate(titles_of(counts), 1)]
    cells: Frame = expand_grid(*map(labels_of, counts.axes), _names=titles)
    return cells.assign(Freq=np.asarray(counts).ravel(order="F"))


def _array_columns(array: Any, name: str) -> NamedVectors:
    """A column for each cell of the later dimensions, named as in `octane.3 comps`."""
    rows, *others = array.axes if isinstance(array, Array) else [None] * array.ndim
    values = np.asarray(array).reshape(len(array), -1, order="F")
    labels = [str(j + 1) if name else f"X{j + 1}" for j in range(values.shape[1])]
    if all(axis is not None for axis in others):
        cells = itertools.product(*map(labels_of, reversed(others)))
        labels = [".".join(reversed(cell)) for cell in cells]
    columns = (replace(as_vector(column), index=rows, named=rows is not None) for column in values.T)
    return list(zip(labels, columns, strict=True))


def _spread(name: str, value: Any, position: int) -> NamedVectors:
    """The columns that one argument of `data_frame` gives."""
    value = _long_form(value) if isinstance(value, TABLES) else value
    if isinstance(value, AsIs) and name:
        return [(name, as_vector(value))]
    if isinstance(value, Mapping):
        value = {label: as_typed(item, f"column '{label}'") for label, item in value.items()}
    frame = as_table(value) if isinstance(value, Mapping | Table) else frame_or_none(value)
    if frame is not None:
        named = not is_default(frame.index)
        parts = [(n, replace(v, index=frame.index, named=True) if named else v) for n, v in frame.items()]
    elif isinstance(value, Array | np.ndarray) and value.ndim > 2:
        parts = _array_columns(value, name)
    elif not (vector := as_typed(value, f"'{name}'" if name else "a column")).is_matrix:
        own = value.name if isinstance(value, pd.Series) else None
        return [(name or str(own or f"V{position}"), vector)]
    else:
        inner = vector.columns or [str(j + 1) if name else f"X{j + 1}" for j in range(vector.width)]
        parts = [
            (label or f"V{j + 1}", replace(vector, values=vector.values[:, j], columns=None))
            for j, label in enumerate(inner)
        ]
    return [(f"{name}.{label}" if name and len(parts) > 1 else label, part) for label, part in parts]


def _row_labels(columns: NamedVectors, rows: int, row_names: Any) -> pd.Index:
    if row_names is None:
        named_first = sorted((column for _, column in columns), key=lambda column: not column.named)
        indexes = (column.index for column in named_first if column.index is not None and len(column) == rows)
        return next((index for index in indexes if index.is_unique), pd.RangeIndex(rows))
    index = pd.Index(as_vector(row_names, "'row_names'").strings())
    if columns and len(index) != rows:
        raise RError(f"row names supplied are of the wrong length: {len(index)} for {rows} rows")
    if not index.is_unique:
        raise RError(f"duplicate row.names: {listed(index[index.duplicated()].unique())}")
    return index


@r_function("rowwise")
def data_frame(
    *args: VectorLike | None,
    row_names: VectorLike | None = None,
    check_names: Flag = True,
    stringsAsFactors: Flag = False,
    **kwargs: VectorLike | None,
) -> Frame:
    """Make a data frame, which prints as R's does.

    Parameters
    ----------
    *args : vector, matrix, data frame or dict
        Columns. A variable gives its name to its column, and a matrix gives one column for each of its own.
    row_names : vector, optional
        The labels of the rows. By default they come from the first column that has labels.
    check_names : bool
        Make the column names valid and distinct, so that `a b` becomes `a.b`.
    stringsAsFactors : bool
        Turn columns of text into factors.
    **kwargs : vector or matrix
        More columns, named by their keywords. Short ones are recycled.

    Returns
    -------
    Frame
        A pandas DataFrame.

    Examples
    --------
    >>> data_frame(dose=[0.5, 1, 2], group="a")
      dose group
    1  0.5     a
    2  1.0     a
    3  2.0     a
    """
    columns = [
        column
        for position, (name, value) in enumerate(named_arguments(args, kwargs), 1)
        for column in _spread(name, value, position)
    ]
    lengths = list(dict.fromkeys(len(column) for _, column in columns))
    rows = max(lengths, default=0)
    if any(not length or rows % length for length in lengths if length < rows):
        raise RError(f"arguments imply differing number of rows: {listed(lengths)}")
    index = _row_labels(columns, rows, row_names)
    names = [name for name, _ in columns]
    full = []
    for name, (_, column) in zip(make_names(names) if scalar(check_names) else names, columns, strict=True):
        if column.kind == "character" and scalar(stringsAsFactors):
            column = raw(as_factor)(column)
        full.append((name, column if len(column) == rows else column.take(np.arange(rows) % len(column))))
    return frame_of(full, index)


@r_function("whole", paired=False)
def expand_grid(
    *args: VectorLike | None, stringsAsFactors: Flag = True, **kwargs: VectorLike | None
) -> Frame:
    """A data frame of all combinations of some values, such as the `newdata` for a prediction.

    Parameters
    ----------
    *args, **kwargs : vector
        The values of each column, or one dict of them. The first column varies fastest.
    stringsAsFactors : bool
        Turn columns of text into factors.

    Returns
    -------
    Frame
        A pandas DataFrame with a row for each combination.

    Examples
    --------
    >>> expand_grid(dose=[1, 2], supp=["OJ", "VC"])
      dose supp
    1    1   OJ
    2    2   OJ
    3    1   VC
    4    2   VC
    """
    pairs = named_arguments(args, kwargs)
    if len(pairs) == 1 and isinstance(pairs[0][1], Mapping):
        pairs = list(pairs[0][1].items())
    parts = [(name or f"Var{j}", as_typed(value).flat()) for j, (name, value) in enumerate(pairs, 1)]
    rows, run, columns = math.prod(len(part) for _, part in parts), 1, []
    check_length(rows)
    for name, part in parts:
        if part.kind == "character" and scalar(stringsAsFactors):
            part = with_levels(part, levels_as_met(part))
        columns.append((name, part.holding(repeated(part.values.repeat(run), rows))))
        run *= len(part)
    return frame_of(columns)


@r_function("rowwise")
def complete_cases(*args: VectorLike) -> Vector | np.ndarray:
    """Whether each row is free of missing values."""
    columns: list[Vector] = []
    for value in args:
        frame = frame_or_none(value)
        columns += [as_vector(value)] if frame is None else [column for _, column in frame.items()]
    if len({len(column) for column in columns}) != 1:
        raise RError("not all arguments have the same length")
    absent = np.column_stack([column.missing() for column in columns]).any(axis=1)
    return Vector(np.where(absent, 0.0, 1.0), "logical")
