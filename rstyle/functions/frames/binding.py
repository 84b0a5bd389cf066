"""Joining vectors, matrices and data frames: `cbind` and `rbind`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.aliases import Unusual, VectorLike
from rstyle.core.errors import RError, Unsupported, listed, warn
from rstyle.core.from_python import as_vector
from rstyle.core.labelled import Matrix, class_kept
from rstyle.core.labels import holds_positions, labels_of
from rstyle.core.lists import ItemList
from rstyle.core.names import make_unique
from rstyle.core.pairing import refuse_reordered
from rstyle.core.printable import RList
from rstyle.core.r_function import r_function, raw
from rstyle.core.recycling import repeated
from rstyle.core.table import Table, as_table
from rstyle.core.to_python import plain_values
from rstyle.core.vector import Vector
from rstyle.functions.frames.data_frames import NamedVectors, data_frame, frame_of
from rstyle.functions.vectors.combine import as_vectors, concatenate, named_arguments, unclassed
from rstyle.functions.vectors.shapes import frame_or_none, transposed


def _refuse_lists(pairs: Sequence[tuple[str, Any]]) -> None:
    if any(isinstance(value, RList | ItemList) for _, value in pairs):
        raise Unsupported(
            "R would bind these lists into a matrix of lists: use unlist() or data_frame() on each"
        )


def _side_by_side(parts: NamedVectors) -> Vector:
    heights = {len(part) for _, part in parts if part.is_matrix} or {max(len(part) for _, part in parts)}
    if len(heights) > 1:
        raise RError(f"number of rows of matrices must match: they have {sorted(heights)}")
    (rows,) = heights
    pieces, names = [], list[str]()
    for position, (name, part) in enumerate(parts, 1):
        names += (part.columns or [""] * part.width) if part.is_matrix else [name]
        part = unclassed(part)
        if len(part) != rows:
            if not len(part) or rows % len(part):
                warn(f"number of rows of result is not a multiple of vector length (arg {position})")
            part = part.holding(repeated(part.values, rows))
        pieces.append(part.flat())
    result = concatenate(pieces)
    result.values = result.values.reshape((rows, len(names)), order="F")
    result.columns = tuple(names) if any(names) else None
    indexed = [part for _, part in parts if part.index is not None and len(part) == rows]
    if indexed:
        source = max(indexed, key=lambda part: part.named)
        result.index, result.named = source.index, source.named
    return result


@r_function("rowwise")
def cbind(*args: VectorLike | None, **kwargs: VectorLike | None) -> pd.DataFrame | Unusual:
    """Put vectors, matrices or data frames side by side.

    Parameters
    ----------
    *args : vector, matrix or data frame
        The columns. Short vectors are recycled, and a variable gives its name to its column.
    **kwargs : vector, matrix or data frame
        More columns, named by their keywords.

    Returns
    -------
    Matrix, Frame or ndarray
        A data frame if any argument is one, and otherwise a matrix: a numpy array if nothing has a name.

    Examples
    --------
    >>> cbind(low=[1, 2], high=[3.5, 4.5])
         low high
    [1,]   1  3.5
    [2,]   2  4.5
    """
    pairs = named_arguments(args, kwargs)
    if any(frame_or_none(value) is not None for _, value in pairs):
        names, values = zip(*pairs, strict=True)
        return raw(data_frame)(*values, check_names=False, _names=names)
    _refuse_lists(pairs)
    return _side_by_side(as_vectors(pairs)) if pairs else None


def _as_rows(name: str, value: Any, frame: Table | None, names: Sequence[str]) -> Table:
    """One argument of `rbind` as rows of a data frame whose columns are `names`."""
    if frame is None:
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
        parts = [part if part.kind == "character" else Vector.of_strings(part.strings()) for part in parts]
    elif len({part.kind for part in parts}) > 1:  # a bare NA takes the type of the other rows
        typed = next((part for part in parts if part.kind != "logical"), parts[0])
        parts = [typed.holding(part.values) if part.missing().all() else part for part in parts]
    return replace(concatenate(parts), columns=parts[0].columns)


def _is_numbered(index: pd.Index) -> bool:
    return holds_positions(index) and bool(index.equals(pd.RangeIndex(len(index))))


def _stacked_labels(indexes: Sequence[pd.Index]) -> pd.Index:
    """Row names are kept, and made unique; rows that were only numbered in order are numbered on."""
    if all(map(_is_numbered, indexes)):
        return pd.RangeIndex(sum(map(len, indexes)))
    offsets = accumulate(map(len, indexes), initial=0)
    indexes = [
        each + start if _is_numbered(each) else each for each, start in zip(indexes, offsets, strict=False)
    ]
    are_numbers = all(map(holds_positions, indexes))
    if are_numbers and (joined := pd.Index(np.concatenate(indexes), np.int64)).is_unique:
        return joined
    labels = make_unique([label for index in indexes for label in labels_of(index)], separator="")
    return pd.Index([int(x) - 1 for x in labels] if are_numbers else labels)


@r_function("whole", paired=False)
def rbind(*args: VectorLike | None, **kwargs: VectorLike | None) -> pd.DataFrame | Unusual:
    """Put vectors, matrices or data frames one above the other.

    Parameters
    ----------
    *args : vector, matrix or data frame
        The rows. Data frames are matched by column name, and a variable gives its name to its row.
    **kwargs : vector, matrix or data frame
        More rows, named by their keywords.

    Returns
    -------
    Matrix, Frame or ndarray
        A data frame if any argument is one, and otherwise a matrix: a numpy array if nothing has a name.

    Examples
    --------
    >>> rbind(before=c(x=1, y=2), after=c(x=3, y=4))
           x y
    before 1 2
    after  3 4
    """
    pairs = named_arguments(args, kwargs)
    frames = [frame_or_none(value) for _, value in pairs]
    given = [
        (*pair, frame) for pair, frame in zip(pairs, frames, strict=True) if frame is None or frame.names
    ]
    pairs = [(name, value) for name, value, _ in given]
    first = next((frame for frame in frames if frame is not None and frame.names), None)
    if first is None:
        _refuse_lists(pairs)
        across = [(f"argument {i}", x.T if isinstance(x, Matrix) else x) for i, (_, x) in enumerate(pairs, 1)]
        refuse_reordered(across)
        parts = [(name, transposed(part) if part.is_matrix else part) for name, part in as_vectors(pairs)]
        if len(widths := {len(part) for _, part in parts if part.is_matrix}) > 1:
            raise RError(f"number of columns of matrices must match: they have {sorted(widths)}")
        return transposed(_side_by_side(parts)) if parts else None
    if all(frame is None or _is_numbered(frame.index) for frame in frames):
        # Among rows that are only numbered, R does not name one that came as a vector.
        given = [("" if frame is None else name, value, frame) for name, value, frame in given]
    tables = [_as_rows(*each, first.names) for each in given]
    columns = [(name, _stacked([table.column(name) for table in tables])) for name in first.names]
    stacked = frame_of(columns, _stacked_labels([table.index for table in tables]))
    return class_kept(stacked, next(value for _, value, frame in given if frame is not None))
