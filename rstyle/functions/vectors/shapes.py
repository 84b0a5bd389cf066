"""The sizes and names of values."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeGuard

import numpy as np
import pandas as pd

from rstyle.core.aliases import Unusual, VectorLike
from rstyle.core.array import Array
from rstyle.core.errors import RError, Unsupported
from rstyle.core.from_python import as_typed, as_vector
from rstyle.core.labelled import Frame, Matrix, NamedVector
from rstyle.core.labels import distinct_labels, labels_of
from rstyle.core.lists import make_list
from rstyle.core.numbering import row_labels
from rstyle.core.r_function import r_function, raw
from rstyle.core.table import Table, table_or_none
from rstyle.core.vector import Vector
from rstyle.functions.fits import is_result
from rstyle.functions.vectors.items import has_columns, holds_items, item_names, items_of


def frame_or_none(x: Any) -> Table | None:
    """`x` as a `Table` if R would hold it as a data frame, and not as a matrix or a list."""
    if isinstance(x, (float, int, Vector, pd.Series)) or (isinstance(x, np.ndarray) and not x.dtype.names):
        return None
    table = None if isinstance(x, (Matrix, Mapping)) else table_or_none(x)
    return None if table is None or table.index is None else table


def refuse_frame(x: Any, function: str) -> None:
    if frame_or_none(x) is not None:
        raise RError(f"{function}() cannot take a data frame: give it one column")


def transposed(x: Vector) -> Vector:
    """A vector becomes one row."""
    columns = tuple(labels_of(x.index)) if x.named else None
    flipped = x.holding(np.atleast_2d(x.values.T))
    flipped.columns = columns
    return flipped.with_names(x.columns)


def is_array(x: object) -> TypeGuard[Array | np.ndarray]:
    return isinstance(x, Array | np.ndarray) and x.ndim > 2


def _has_components(x: object) -> bool:
    return is_result(x) and not isinstance(x, float | str | list)


def _is_one_way(x: object) -> bool:
    """Whether R holds `x` as an array of one dimension, as it does a table of one factor."""
    return getattr(x, "is_one_way", False) is True


def _shape(x: Any) -> tuple[int, ...]:
    if isinstance(x, (np.ndarray, pd.Series, Matrix)) and x.ndim and frame_or_none(x) is None:
        return tuple(x.shape)
    if (frame := frame_or_none(x)) is not None:
        assert frame.index is not None
        return len(frame.index), len(frame.names)
    if isinstance(x, Table):
        return (len(x.names),)
    if callable(x):
        return (1,)
    if _has_components(x):
        return (len(item_names(x) or ()),)
    if isinstance(x, Mapping | list | tuple | pd.Series):
        return (len(x),)
    return x.shape if isinstance(x, Array | np.ndarray) and x.ndim else as_vector(x).values.shape


def is_vector(x: Any) -> bool:
    """Whether R would hold `x` as a plain vector or a factor."""
    return (
        x is not None
        and not isinstance(x, Mapping | Table)
        and not _has_components(x)
        and len(_shape(x)) == 1
    )


@r_function("summary")
def length(x: object) -> int:
    """The number of values, or of a data frame's columns."""
    frame = frame_or_none(x)
    return math.prod(_shape(x)) if frame is None else len(frame.names)


@r_function("summary")
def dim(x: VectorLike | None) -> Vector | np.ndarray | Unusual:
    """The dimensions of a data frame, matrix or array; None for a vector."""
    shape = _shape(x)
    return as_vector(shape) if len(shape) > 1 or _is_one_way(x) else None


@r_function("summary")
def nrow(x: VectorLike | None) -> int | Unusual:
    """The number of rows; None for a vector."""
    shape = _shape(x)
    return shape[0] if len(shape) > 1 or _is_one_way(x) else None


@r_function("summary")
def NROW(x: VectorLike | None) -> int:
    """The number of rows, or the length of a vector."""
    return _shape(x)[0]


@r_function("summary")
def NCOL(x: VectorLike | None) -> int:
    """The number of columns, which is 1 for a vector."""
    return (*_shape(x), int(x is not None))[1]


@r_function("summary")
def ncol(x: VectorLike | None) -> int | Unusual:
    """The number of columns, a matrix in a data frame counting as one; None for a vector."""
    shape = _shape(x)
    return shape[1] if len(shape) > 1 else None


def _axis_names(x: Any) -> list[Sequence[str] | None]:
    if (frame := frame_or_none(x)) is not None:
        return [distinct_labels(frame.index), frame.names]
    if isinstance(x, Mapping | Table) or _has_components(x):
        return [x.names if isinstance(x, Table) else item_names(x)]
    if holds_items(x):
        return [getattr(x, "names", None)]
    if is_array(x):
        axes = x.axes if isinstance(x, Array) else [None] * x.ndim
        return [None if axis is None else labels_of(axis) for axis in axes]
    vector = as_vector(x)
    spell = distinct_labels if getattr(x, "by_rows", False) is True else labels_of
    rows = spell(vector.index) if vector.named else None
    return [rows, vector.columns] if vector.is_matrix else [rows]


def _text(labels: Sequence[str] | None) -> Vector | None:
    return None if labels is None else Vector.of_strings(labels)


@r_function("summary")
def names(x: object) -> Vector | np.ndarray | Unusual:
    """The names of a vector, a list, a data frame's columns or a fit's components, or None."""
    if (frame := frame_or_none(x)) is not None:
        return _text(frame.names)
    axes = _axis_names(x)
    return _text(axes[0]) if len(axes) == 1 else None


@r_function("whole", "rownames", "row.names")
def rownames(x: VectorLike | None) -> Vector | np.ndarray | Unusual:
    """The row names as R prints them, or None."""
    axes = _axis_names(x)
    return _text(axes[0]) if len(axes) > 1 or _is_one_way(x) else None


@r_function("summary")
def colnames(x: VectorLike | None) -> Vector | np.ndarray | Unusual:
    """The column names, or None."""
    if (frame := frame_or_none(x)) is not None:
        return _text(frame.names)
    axes = _axis_names(x)
    return _text(axes[1]) if len(axes) > 1 else None


@r_function("rowwise")
def unname(obj: VectorLike) -> Vector | np.ndarray | Unusual:
    """The values without their names."""
    if is_array(obj):
        return np.array(obj)
    if holds_items(obj):
        return make_list(items_of(obj).values)
    if isinstance(obj, Mapping):
        return list(obj.values())
    vector = as_vector(obj)
    return replace(vector, index=None, named=False, columns=None)


def _renamed(x: Any, labels: list[str]) -> Any:
    values = items_of(x).values
    if len(labels) != len(values):
        raise RError(
            f"'names' attribute [{len(labels)}] must be the same length as the vector [{len(values)}]"
        )
    if not has_columns(x):
        return make_list(values, labels)
    if not isinstance(x, pd.DataFrame) or x.columns.nlevels > 1:
        raise Unsupported("setNames() can rename only the plain columns of a pandas data frame")
    return Frame(x.set_axis(labels, axis=1).set_axis(row_labels(x)))


@r_function("rowwise", "setNames")
def setNames(
    object: VectorLike | None = None, nm: VectorLike | None = None
) -> Vector | NamedVector | Unusual:
    """The vector, list or data frame with the names `nm`."""
    if nm is None:
        return raw(unname)(object)
    object = nm if object is None else object
    labels = as_vector(nm).flat().strings()
    if holds_items(object) or has_columns(object):
        return _renamed(object, labels.tolist())
    vector = as_typed(object).flat()
    if len(labels) != len(vector):
        raise RError(
            f"'names' attribute [{len(labels)}] must be the same length as the vector [{len(vector)}]"
        )
    return vector.with_names(labels)
