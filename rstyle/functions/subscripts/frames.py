"""Reading and replacing parts of data frames."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.errors import RError, Unsupported, did_you_mean, warn
from rstyle.core.labelled import Tibble
from rstyle.core.labels import labels_of
from rstyle.core.lists import make_list
from rstyle.core.names import make_unique
from rstyle.core.r_function import raw
from rstyle.core.vector import Integers, Vector
from rstyle.functions.matrices import as_matrix
from rstyle.functions.subscripts import vectors
from rstyle.functions.subscripts.cells import Cells, cells_of, unlabelled_value, value_of
from rstyle.functions.subscripts.lists import items_or_none
from rstyle.functions.subscripts.places import (
    Places,
    Subscript,
    by_start,
    cell_places,
    one_place,
    places_of,
    to_read,
    to_write,
)
from rstyle.functions.subscripts.sheet import Sheet, sheet_or_none
from rstyle.functions.vectors.indexing import rows_or_na
from rstyle.functions.vectors.items import Items

_NO_NA = "missing values are not allowed in subscripted assignments of data frames"


def column_value(x: Sheet, j: int) -> Any:
    return value_of(Cells.of(x.column(j)))


def columns_as_items(x: Sheet) -> Items:
    return Items([column_value(x, j) for j in range(len(x.names))], list(x.names))


def _from_one(places: Integers) -> Vector:
    return Vector(np.where(places < 0, np.nan, places + 1.0))


def _rows_to_read(x: Sheet, subscript: Vector) -> Integers:
    """The start of a row's name is enough."""
    places = to_read(subscript, x.rows, x.index)
    if subscript.kind == "character" and (places < 0).any():
        labels, wanted = labels_of(x.index), subscript.flat().strings()
        for i in np.flatnonzero(places < 0):
            found = by_start(wanted[i] or "", labels)
            places[i] = -1 if found is None else found
    return places


def _columns_to_read(x: Sheet, subscript: Subscript) -> list[int]:
    if subscript is None:
        return list(range(len(x.names)))
    places, _, absent = places_of(subscript, len(x.names), x.names)
    if absent:
        raise RError(f"undefined columns selected: no '{absent[0]}'{did_you_mean(absent[0], x.names)}")
    if ((places < 0) | (places >= len(x.names))).any():
        raise RError(f"undefined columns selected: there are {len(x.names)}")
    return list(places.tolist())


def _pair(subscripts: Sequence[Subscript]) -> tuple[Subscript, Subscript]:
    if len(subscripts) > 2:
        raise RError(f"incorrect number of dimensions: {len(subscripts)} subscripts for a data frame")
    return (subscripts[0] if len(subscripts) == 2 else None), subscripts[-1]


def _is_by_cell(subscripts: Sequence[Subscript]) -> bool:
    return len(subscripts) == 1 and subscripts[0] is not None and subscripts[0].is_matrix


def _rows_of_column(column: Vector, rows: Integers | None) -> Any:
    if rows is not None and not column.is_matrix:
        return unlabelled_value(rows_or_na(column, rows))
    cells = Cells.of(column)
    if rows is not None:
        cells = vectors.part(cells, [_from_one(rows), None], drop=False)
    return value_of(cells)


def part(x: Sheet, subscripts: Sequence[Subscript], drop: bool | None) -> Any:
    """Unless `drop` is given, one column becomes a vector, while one row stays a data frame."""
    if _is_by_cell(subscripts):
        return value_of(vectors.part(Cells.of(raw(as_matrix)(x.original)), subscripts))
    i, j = _pair(subscripts)
    if len(subscripts) == 1 and drop is not None:
        warn("'drop' argument will be ignored")
    rows, columns = None if i is None else _rows_to_read(x, i), _columns_to_read(x, j)
    drop = bool(drop) if isinstance(x.original, Tibble) else drop
    if len(subscripts) == 2 and drop is not False and len(columns) == 1:
        return _rows_of_column(x.column(columns[0]), rows)
    if j is not None:
        x.keep_columns(columns)
        x.names = make_unique(x.names)
    if rows is not None:
        x.keep_rows(rows)
    if len(subscripts) == 2 and drop and x.rows == 1 and columns:
        return make_list(*columns_as_items(x))
    return x.frame()


def single(x: Sheet, subscripts: Sequence[Subscript]) -> Any:
    i, j = _pair(subscripts)
    (place,), _, absent = one_place(j, len(x.names), x.names)
    if absent or place < 0:
        return None
    if place >= len(x.names):
        raise RError(f"subscript out of bounds: there are {len(x.names)} columns")
    if len(subscripts) == 1:
        return column_value(x, place)
    if i is not None and i.kind == "character":
        rows = _rows_to_read(x, i)
        i = _from_one(np.where(rows < 0, x.rows, rows))
    return value_of(vectors.single(Cells.of(x.column(place)), [i]))


def as_column(value: Any) -> Vector:
    """A vector without its names, or a matrix."""
    if items_or_none(value) is not None or sheet_or_none(value) is not None:
        raise Unsupported("a column of a data frame cannot be a list or a data frame")
    cells = cells_of(value, "the new column")
    if len(cells.shape) > 2:
        if set(cells.shape[2:]) != {1}:
            raise Unsupported("a column of a data frame cannot have more than two dimensions")
        cells = Cells(cells.vector.holding(cells.vector.values.reshape(cells.shape[:2])), cells.axes[:2])
    return cells.labelled() if len(cells.shape) == 2 else cells.vector


def _recycled(column: Vector, rows: int) -> Vector:
    """The rows of `column` over and over, if they go into `rows` evenly."""
    if len(column) == rows:
        return column
    if not 0 < len(column) < rows or rows % len(column) or column.is_matrix:
        raise RError(f"replacement has {len(column)} row{'s' * (len(column) != 1)}, data has {rows}")
    return column.take(np.arange(rows) % len(column))


def _without(x: Sheet, places: Integers) -> Any:
    x.keep_columns(sorted(set(range(len(x.names))) - set(places.tolist())))
    return x.frame()


def _columns_to_write(x: Sheet, subscript: Subscript) -> tuple[Places, list[str]]:
    """Also the names of all the columns, old and new."""
    count = len(x.names)
    chosen = to_write(subscript, count, x.names)
    if (chosen.places < 0).any() or "<NA>" in chosen.new_names:
        raise RError(_NO_NA)
    if "" in chosen.new_names:
        raise RError('column name "" cannot match any column')
    if len(new := set(chosen.places[chosen.places >= count].tolist())) <= max(new, default=-1) - count:
        raise RError("new columns would leave holes after existing columns")
    return chosen, x.names + (chosen.new_names or [f"V{j + 1}" for j in sorted(new)])


def with_single(x: Sheet, subscripts: Sequence[Subscript], value: Any) -> Any:
    """R's `x$name <- value` and `x[[...]] <- value`."""
    i, j = _pair(subscripts)
    (place,) = one_place(j, len(x.names), x.names).places
    if len(subscripts) == 2:
        if not 0 <= place < len(x.names):
            raise RError("replacing element in non-existent column")
        (row,) = one_place(i, x.rows, x.index).places
        if len(new := as_column(value)) != 1:
            raise RError(f"only a single element should be replaced, not {len(new)}")
        return changed(
            x, [i if row >= x.rows else _from_one(np.array([row])), _from_one(np.array([place]))], value
        )
    if value is None:
        return _without(x, np.array([place]))
    names = _columns_to_write(x, j)[1] if not 0 <= place < len(x.names) else x.names
    x.put(place, names[place], _recycled(as_column(value), x.rows))
    return x.frame()


def _rows_to_write(x: Sheet, subscript: Vector) -> Integers:
    """Rows past the last are added to `x`."""
    places, _, new_names = to_write(subscript, x.rows, x.index)
    if (places < 0).any() or "<NA>" in new_names:
        raise RError(_NO_NA)
    if np.count_nonzero(places >= x.rows) > len(new_names) > 0:
        raise Unsupported("a new row is named twice")
    rows = max(x.rows, int(places.max(initial=-1)) + 1)
    if rows > x.rows:
        if subscript.kind == "logical":
            raise RError("non-existent rows not allowed")
        index = pd.Index(np.arange(rows))
        if new_names or not (x.index.name is None and x.index.equals(index[: x.rows])):
            added = new_names or labels_of(index[x.rows :])
            index = pd.Index(make_unique([*labels_of(x.index), *added]))
        x.keep_rows(np.where(np.arange(rows) < x.rows, np.arange(rows), -1), index)
    return places


def _vector_by_column(value: Any, rows: int, count: int) -> list[Vector]:
    """The values of a vector or a matrix for `count` columns, filled one after another."""
    whole = as_column(value)
    if count == 1:
        return [whole]
    flat = whole.flat()
    if len(flat) < rows * count and (not len(flat) or rows * count % len(flat)):
        raise RError(f"replacement has {len(flat)} items, need {rows * count}")
    if len(flat) > rows * count > 0:
        warn(f"data length [{len(flat)}] is more than the {rows} x {count} cells to replace")
    if flat.kind == "factor":
        flat = Vector.of_strings(flat.strings())
    elif flat.is_time:
        flat = Vector(flat.values)
    places = np.arange(rows * count).reshape(count, rows) % max(len(flat), 1)
    return [flat.holding(flat.values[column]) for column in places]


def _new_columns(value: Any, rows: int, count: int) -> tuple[list[Vector | None], Sequence[str] | None]:
    """The new values for each of `count` columns, and their names."""
    if (sheet := sheet_or_none(value)) is not None:
        items = Items([sheet.column(j) for j in range(len(sheet.names))], sheet.names)
    elif (found := items_or_none(value)) is not None:
        items = found
    else:
        return [_recycled(column, rows) for column in _vector_by_column(value, rows, count)], None
    if len(items.values) > count:
        warn(f"provided {len(items.values)} variables to replace {count} variables")
    if not items.values:
        return [None] * count, None
    columns: list[Vector | None] = []
    for number, item in enumerate(items.values, 1):
        column = None if item is None else as_column(item)
        if column is not None and len(column) > rows > 0 and not column.is_matrix:
            warn(f"replacement element {number} has {len(column)} rows to replace {rows} rows")
        columns.append(
            None
            if column is None
            else _recycled(column if column.is_matrix else column.take(slice(rows)), rows)
        )
    order = [j % len(columns) for j in range(count)]
    return [columns[j] for j in order], items.names and [items.names[j] for j in order]


def _with_rows(old: Vector, rows: Integers, new: Vector) -> Vector:
    subscripts = [_from_one(rows), *[None] * old.is_matrix]
    return vectors.changed(Cells.of(old), subscripts, new.flat()).labelled()


def changed(x: Sheet, subscripts: Sequence[Subscript], value: Any) -> Any:
    """R's `x[...] <- value`. Without a row subscript, whole columns are replaced, type and all."""
    if _is_by_cell(subscripts):
        assert subscripts[0] is not None
        return _changed_cells(x, subscripts[0], as_column(value).flat())
    i, j = _pair(subscripts)
    if any(each is not None and each.kind == "factor" for each in subscripts):
        raise RError("a factor cannot be a subscript in an assignment to a data frame")
    if j is not None and j.kind in ("double", "integer") and (j.values == 0).any():
        raise RError("attempt to select less than one element: there is no column 0")
    known = len(x.names)
    chosen, names = _columns_to_write(x, j)
    if len(set(places := chosen.places.tolist())) < len(places):
        raise RError("duplicate subscripts for columns")
    if i is None and value is None:
        return _without(x, chosen.places)
    rows = None if i is None else _rows_to_write(x, i)
    if not places or (rows is not None and not len(rows) and len(names) == known):
        return x.frame()
    columns, given = _new_columns(value, x.rows if rows is None else len(rows), len(places))
    for k in np.argsort(places).tolist():
        place, new = places[k], columns[k]
        is_new = place >= known
        name = given[k] if is_new and given and not chosen.new_names else names[place]
        if new is None:
            if rows is not None or is_new:
                raise RError("replacement has length zero")
            continue
        if rows is not None:
            blank = new.holding(np.full((x.rows, *new.values.shape[1:]), new.na))
            new = _with_rows(blank if is_new else x.column(place), rows, new)
        x.put(place, name, new)
    if len(names) > known:
        x.names = make_unique(x.names)
    return _without(x, chosen.places[[new is None for new in columns]]) if None in columns else x.frame()


def _changed_cells(x: Sheet, subscript: Vector, new: Vector) -> Any:
    """For a logical matrix of the frame's shape, or a matrix of row and column numbers."""
    shape = (x.rows, len(x.names))
    if subscript.coded or (
        subscript.values.shape != shape if subscript.kind == "logical" else subscript.width != 2
    ):
        raise RError("unsupported matrix index in replacement")
    cells = places_of(cell_places(subscript, shape, [None, None]), shape[0] * shape[1]).places
    if len(new) != 1 and (cells < 0).any():
        raise RError("NAs are not allowed in subscripted assignments")
    cells = cells[cells >= 0]
    if len(cells) and (not len(new) or len(cells) % len(new)):
        raise RError("'value' is the wrong length")
    columns, rows = np.divmod(cells, max(x.rows, 1))
    for j in np.unique(columns).tolist():
        own = np.flatnonzero(columns == j)
        x.put(j, x.names[j], _with_rows(x.column(j), rows[own], new.take(own % len(new))))
    return x.frame()
