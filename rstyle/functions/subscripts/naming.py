"""R's `names<-`, `dimnames<-`, `levels<-` and the like. Each returns a changed copy."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.aliases import Data, Factor, Grid, Values, VectorLike
from rstyle.core.errors import RError, Unsupported, listed
from rstyle.core.from_python import as_vector
from rstyle.core.vector import Vector
from rstyle.functions.subscripts.brackets import parts_of, refuse_own_class
from rstyle.functions.subscripts.cells import Axis, Cells, cells_of, like, value_of
from rstyle.functions.subscripts.lists import items_or_none
from rstyle.functions.subscripts.sheet import Sheet
from rstyle.functions.vectors.items import Items


def _labels(value: Any) -> list[str]:
    """Any vector, or a list of single values, as names."""
    if (items := items_or_none(value)) is not None:
        if any(len(as_vector(item)) != 1 for item in items.values):
            raise Unsupported("each name must be a single value")
        return [label for item in items.values for label in _labels(item)]
    return ["<NA>" if text is None else text for text in cells_of(value).flat().strings().tolist()]


def _padded(value: Any, length: int) -> list[str]:
    if len(names := _labels(value)) > length:
        raise RError(f"'names' attribute [{len(names)}] must be the same length as the vector [{length}]")
    return names + ["<NA>"] * (length - len(names))


def with_names(x: VectorLike | None, value: VectorLike | None) -> Data | Values:
    """R's `names(x) <- value`: a copy of a vector, list or data frame with other names, or with none."""
    if x is None:
        if value is not None:
            raise RError("attempt to set an attribute on NULL")
        return x
    parts = parts_of(x)
    if isinstance(parts, Items):
        refuse_own_class(x)
        return Items(parts.values, None if value is None else _padded(value, len(parts.values))).as_list()
    if isinstance(parts, Sheet):
        if value is None:
            raise Unsupported("the columns of a data frame must have names")
        parts.names = _padded(value, len(parts.names))
        return parts.frame()
    if len(parts.shape) > 1:
        if value is not None:
            raise Unsupported(
                "a matrix cannot have a name for each value: use with_colnames() for its columns"
            )
        return like(x, parts)
    names = None if value is None else pd.Index(_padded(value, parts.size))
    return like(x, replace(parts, axes=[names], titles=parts.titles and [None]))


def _axis(value: Any, dimension: int, length: int) -> Axis:
    if not (labels := _labels(value)):
        return None
    if len(labels) != length:
        raise RError(
            f"length of 'dimnames' [{dimension + 1}] not equal to array extent: {len(labels)} for {length}"
        )
    return pd.Index(labels)


def _labelled(x: Any, cells: Cells) -> Any:
    has_titles = cells.is_table or (cells.titles is not None and len(cells.shape) == 2)
    if has_titles and any(axis is None for axis in cells.axes):
        raise Unsupported("a table, or a matrix whose dimensions have titles, must keep all its names")
    return like(x, cells)


def _with_axis(x: Any, cells: Cells | Items, dimension: int, value: Any) -> Any:
    if isinstance(cells, Items) or not cells.is_array or dimension >= len(cells.shape):
        if value is None and dimension == 0:
            return x
        what = ("'rownames' on an object with no", "'colnames' on an object with less than two")[dimension]
        raise RError(f"attempt to set {what} dimensions")
    cells.axes[dimension] = _axis(value, dimension, cells.shape[dimension])
    return _labelled(x, cells)


def with_colnames(x: VectorLike, value: VectorLike | None) -> pd.DataFrame | Grid:
    """R's `colnames(x) <- value`: a copy of a matrix, table or data frame with other column names."""
    parts = parts_of(x)
    return with_names(x, value) if isinstance(parts, Sheet) else _with_axis(x, parts, 1, value)


def _row_index(value: Any, rows: int) -> pd.Index:
    if value is None:
        return pd.RangeIndex(rows)
    labels = pd.Index(_labels(value))
    if len(labels) != rows:
        raise RError(f"invalid 'row.names' length: {len(labels)} for {rows} rows")
    if not labels.is_unique:
        raise RError(f"duplicate 'row.names' are not allowed: {listed(labels[labels.duplicated()].unique())}")
    if "<NA>" in labels:
        raise RError("missing values in 'row.names' are not allowed")
    is_counted = all(label == str(row) for row, label in enumerate(labels, 1))
    return pd.Index(np.arange(rows)) if is_counted else labels


def with_rownames(x: VectorLike, value: VectorLike | None) -> pd.DataFrame | Grid:
    """R's `rownames(x) <- value`: a copy with other row names. None numbers a data frame's rows afresh."""
    parts = parts_of(x)
    if not isinstance(parts, Sheet):
        return _with_axis(x, parts, 0, value)
    parts.index = _row_index(value, parts.rows)
    return parts.frame()


def with_row_names(x: VectorLike, value: VectorLike | None) -> pd.DataFrame | Grid:
    """R's `row.names(x) <- value`, the same as `with_rownames`."""
    return with_rownames(x, value)


def with_dimnames(x: VectorLike, value: VectorLike | None) -> pd.DataFrame | Grid:
    """R's `dimnames(x) <- value`. `value` lists the names along each dimension; its own names are their titles."""
    items = Items([], None) if value is None else items_or_none(value)
    if items is None:
        raise RError("'dimnames' must be a list")
    parts = parts_of(x)
    if isinstance(parts, Sheet):
        if [len(_labels(item)) for item in items.values] != [parts.rows, len(parts.names)]:
            raise RError("invalid 'dimnames' given for data frame")
        return with_rownames(with_names(x, items.values[1]), items.values[0])
    if isinstance(parts, Items) or not parts.is_array:
        if value is None:
            return x
        raise RError("'dimnames' applied to non-array")
    if (missing := len(parts.shape) - len(items.values)) < 0:
        raise RError(
            f"length of 'dimnames' [{len(items.values)}] must match that of 'dims' [{len(parts.shape)}]"
        )
    parts.axes = [_axis(item, d, parts.shape[d]) for d, item in enumerate(items.values)] + [None] * missing
    if items.names:
        parts.titles = [*items.names, *[""] * missing]
    else:
        parts.titles = [None] if len(parts.shape) == 1 else None
    return _labelled(x, parts)


def with_levels(x: VectorLike, value: VectorLike) -> Factor:
    """R's `levels(x) <- value`: a copy of a factor with its levels renamed in order.

    Levels that get the same name merge, and one that gets NA becomes missing. A dict such as
    `{"low": ["a", "b"], "high": "c"}` gives the old levels for each new one.
    """
    cells = parts_of(x)
    if not isinstance(cells, Cells) or cells.vector.kind != "factor":
        raise Unsupported("only a factor has levels: make it one with factor()")
    old = cells.vector
    new: list[str | None]
    if (items := items_or_none(value)) is not None:
        if not items.names:
            raise Unsupported("a list of levels needs the new levels as its names")
        renamed = {
            label: name
            for name, item in zip(items.names, items.values, strict=True)
            for label in _labels(item)
        }
        new, levels = [renamed.get(level) for level in old.levels], tuple(dict.fromkeys(items.names))
    else:
        new = list(cells_of(value).flat().strings())
        if len(new) < len(old.levels):
            raise RError(f"number of levels differs: {len(new)} for {len(old.levels)}")
        levels = tuple(dict.fromkeys(level for level in new if level is not None))
    codes = Vector.of_codes(old.values, new).recoded(levels)
    if old.contrasts is not None and len(levels) != len(old.levels):
        raise Unsupported("the factor's contrasts do not fit its new levels: set them after the levels")
    return value_of(replace(cells, vector=replace(old, values=codes, levels=levels)))
