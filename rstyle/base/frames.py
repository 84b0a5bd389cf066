"""Making data frames, and joining rows."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.combine import cbind, concatenate
from rstyle.base.convert import as_vector, plain_values, scalar
from rstyle.base.errors import RError, listed
from rstyle.base.factors import as_factor, with_levels
from rstyle.base.labelled import Frame
from rstyle.base.names import make_names, make_unique
from rstyle.base.recycling import check_length
from rstyle.base.registry import r_function, raw
from rstyle.base.shapes import frame_or_none, transposed
from rstyle.base.table import Table, as_table
from rstyle.base.vector import Vector, holds_positions, is_default, labels_of

Columns = list[tuple[str, Vector]]


def frame_of(columns: Columns, index: pd.Index | None = None) -> Frame:
    """Columns of one length as a data frame. With a matrix among them, the labels have two levels."""
    labels: list[tuple[str, Any]] = []
    arrays = []
    for name, column in columns:
        if column.is_matrix:
            labels += [(name, inner) for inner in column.columns or range(column.width)]
            arrays += [plain_values(column.holding(values)) for values in column.values.T]
        else:
            labels.append((name, ""))
            arrays.append(plain_values(column))
    frame = Frame(dict(enumerate(arrays)), index=index, copy=False)
    has_matrix = any(column.is_matrix for _, column in columns)
    frame.columns = pd.MultiIndex.from_tuples(labels) if has_matrix else [name for name, _ in labels]
    return frame


def named_arguments(
    args: Sequence[Any], names: Sequence[str], kwargs: Mapping[str, Any]
) -> list[tuple[str, Any]]:
    pairs = [*zip(names or [""] * len(args), args, strict=True), *kwargs.items()]
    return [(name, value) for name, value in pairs if value is not None]


def _spread(name: str, value: Any, position: int) -> Columns:
    """The columns that one argument of `data_frame` gives."""
    frame = as_table(value) if isinstance(value, Mapping | Table) else frame_or_none(value)
    if frame is not None:
        named = not is_default(frame.index)
        parts = [(n, replace(v, index=frame.index, named=True) if named else v) for n, v in frame.items()]
    elif not (vector := as_vector(value, f"'{name}'" if name else "a column")).is_matrix:
        own = value.name if isinstance(value, pd.Series) else None
        return [(name or str(own or f"V{position}"), vector)]
    else:
        inner = vector.columns or [str(j + 1) if name else f"X{j + 1}" for j in range(vector.width)]
        parts = [
            (label or f"V{j + 1}", replace(vector, values=vector.values[:, j], columns=None))
            for j, label in enumerate(inner)
        ]
    return [(f"{name}.{label}" if name and len(parts) > 1 else label, part) for label, part in parts]


def _row_labels(columns: Columns, rows: int, row_names: Any) -> pd.Index:
    if row_names is None:
        full = [column for _, column in columns if column.index is not None and len(column) == rows]
        usable = (column.index for column in sorted(full, key=lambda column: not column.named))
        return next((index for index in usable if index.is_unique), pd.RangeIndex(rows))  # type: ignore[union-attr]
    index = pd.Index(as_vector(row_names, "'row_names'").strings())
    if columns and len(index) != rows:
        raise RError(f"row names supplied are of the wrong length: {len(index)} for {rows} rows")
    if not index.is_unique:
        raise RError(f"duplicate row.names: {listed(index[index.duplicated()].unique())}")
    return index


@r_function("rowwise")
def data_frame(
    *args: Any,
    row_names: Any = None,
    check_names: Any = True,
    stringsAsFactors: Any = False,
    _names: Sequence[str] = (),
    **kwargs: Any,
) -> Frame:
    """A data frame of the named values, short ones recycled. A matrix gives one column for each of its own."""
    columns = [
        column
        for position, (name, value) in enumerate(named_arguments(args, _names, kwargs), 1)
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


@r_function("whole")
def expand_grid(*args: Any, stringsAsFactors: Any = True, _names: Sequence[str] = (), **kwargs: Any) -> Frame:
    """A data frame of all combinations of the values, the first varying fastest. Text becomes factors."""
    pairs = named_arguments(args, _names, kwargs)
    if len(pairs) == 1 and isinstance(pairs[0][1], Mapping):
        pairs = list(pairs[0][1].items())
    parts = [(name or f"Var{j}", as_vector(value).flat()) for j, (name, value) in enumerate(pairs, 1)]
    rows, run, columns = math.prod(len(part) for _, part in parts), 1, []
    check_length(rows)
    for name, part in parts:
        if part.kind == "character" and scalar(stringsAsFactors):
            part = with_levels(part, [text for text in dict.fromkeys(part.strings()) if text is not None])
        columns.append((name, part.holding(np.resize(part.values.repeat(run), rows))))
        run *= len(part)
    return frame_of(columns)


def _as_rows(name: str, value: Any, names: Sequence[str]) -> Table:
    """One argument of `rbind` as rows of a data frame whose columns are `names`."""
    if (frame := frame_or_none(value)) is None:
        if not isinstance(value, Mapping):
            items = list(value) if isinstance(value, list | tuple) else plain_values(as_vector(value)).T
            if len(items) != len(names):
                raise RError(f"numbers of columns of arguments do not match: {len(items)} and {len(names)}")
            value = dict(zip(names, items, strict=True))
        frame = as_table(raw(data_frame)(value, check_names=False))
    if differing := sorted({*frame.names} ^ {*names}):
        raise RError(f"names do not match previous names: {listed(differing)}")
    assert frame.index is not None
    if not name:
        return frame
    labels = [name] if len(frame.index) == 1 else [f"{name}.{label}" for label in labels_of(frame.index)]
    return Table.of(dict(frame.items()), pd.Index(labels))


def _stacked(parts: Sequence[Vector]) -> Vector:
    """Text joins a factor as new levels."""
    if parts[0].kind == "factor" and all(part.coded for part in parts):
        parts = [replace(part, kind="factor") for part in parts]
    elif any(part.coded for part in parts):
        parts = [Vector.of_strings(part.strings()) for part in parts]
    else:  # a bare NA takes the type of the other rows
        typed = next((part for part in parts if part.kind != "logical"), parts[0])
        parts = [typed.holding(part.values) if part.missing().all() else part for part in parts]
    return replace(concatenate(parts), columns=parts[0].columns)


def _is_numbered(index: pd.Index) -> bool:
    return holds_positions(index) and bool(index.equals(pd.RangeIndex(len(index))))


def _stacked_labels(indexes: Sequence[pd.Index]) -> pd.Index:
    """Row names are kept, and made unique; rows that were only numbered in order are numbered on."""
    if all(map(_is_numbered, indexes)):
        return pd.RangeIndex(sum(map(len, indexes)))
    offset, labels = 0, list[str]()
    for index in indexes:
        labels += labels_of(index + offset if _is_numbered(index) else index)
        offset += len(index)
    labels = make_unique(labels, separator="")
    return pd.Index([int(x) - 1 for x in labels] if all(map(holds_positions, indexes)) else labels)


@r_function("whole")
def rbind(*args: Any, _names: Sequence[str] = (), **kwargs: Any) -> Any:
    """Vectors, matrices or data frames one above the other; keywords name rows."""
    pairs = named_arguments(args, _names, kwargs)
    frames = [frame_or_none(value) for _, value in pairs]
    pairs = [pair for pair, frame in zip(pairs, frames, strict=True) if frame is None or frame.names]
    first = next((frame for frame in frames if frame is not None and frame.names), None)
    if first is None:
        parts = [transposed(v) if (v := as_vector(value)).is_matrix else v for _, value in pairs]
        if len(widths := {len(part) for part in parts if part.is_matrix}) > 1:
            raise RError(f"number of columns of matrices must match: they have {sorted(widths)}")
        return transposed(raw(cbind)(*parts, _names=[name for name, _ in pairs])) if parts else None
    if all(frame is None or _is_numbered(frame.index) for frame in frames):
        # Among rows that are only numbered, R does not name one that came as a vector.
        pairs = [("" if frame_or_none(value) is None else name, value) for name, value in pairs]
    tables = [_as_rows(name, value, first.names) for name, value in pairs]
    columns = [(name, _stacked([table.column(name) for table in tables])) for name in first.names]
    return frame_of(columns, _stacked_labels([table.index for table in tables]))


@r_function("rowwise")
def complete_cases(*args: Any) -> Vector:
    """Whether each row is free of missing values."""
    columns: list[Vector] = []
    for value in args:
        frame = frame_or_none(value)
        columns += [as_vector(value)] if frame is None else [column for _, column in frame.items()]
    if len({len(column) for column in columns}) != 1:
        raise RError("not all arguments have the same length")
    absent = np.column_stack([column.missing() for column in columns]).any(axis=1)
    return Vector(np.where(absent, 0.0, 1.0), "logical")
