"""Reading and replacing parts of vectors, matrices and arrays."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from rstyle.core.errors import RError, warn
from rstyle.core.labels import labels_of
from rstyle.core.r_function import raw
from rstyle.core.recycling import stretched
from rstyle.core.stored import taken
from rstyle.core.vector import NA_LEVEL, Integers, Vector
from rstyle.functions.subscripts.cells import Axis, Cells
from rstyle.functions.subscripts.places import (
    Places,
    Subscript,
    cell_places,
    in_bounds,
    one_place,
    spelled,
    to_read,
    to_write,
)
from rstyle.functions.vectors.combine import concatenate, unclassed
from rstyle.functions.vectors.dates import as_Date, as_POSIXct
from rstyle.functions.vectors.indexing import rows_or_na

UNEVEN = "number of items to replace is not a multiple of replacement length"


def _names_at(names: Axis, places: Integers) -> Axis:
    if names is None:
        return None
    if not np.count_nonzero(places < 0):
        return taken(names, places)
    return pd.Index(np.array([*labels_of(names), "<NA>"], dtype=object)[places].tolist())


def _by_dimension(x: Cells, subscripts: Sequence[Subscript]) -> list[Integers]:
    if len(subscripts) != len(x.shape):
        raise RError(f"incorrect number of dimensions: {len(subscripts)} subscripts for {len(x.shape)}")
    return [in_bounds(*each) for each in zip(subscripts, x.shape, x.axes, strict=True)]


def _as_one(x: Cells, subscript: Subscript) -> Subscript:
    return cell_places(subscript, x.shape, x.axes) if x.is_array else subscript


def dropped(x: Cells) -> Cells:
    """Without the dimensions of length one. A single value keeps a name if only one dimension has names."""
    kept = [d for d, length in enumerate(x.shape) if length != 1]
    if len(kept) == len(x.shape):
        return x
    vector = x.vector.holding(x.vector.values.reshape([x.shape[d] for d in kept] or [1]))
    axes = [x.axes[d] for d in kept]
    if len(kept) > 1:
        return Cells(vector, axes, x.titles and [x.titles[d] for d in kept], x.is_table)
    named = [axis for axis in x.axes if axis is not None]
    return Cells(vector, axes or [named[0] if len(named) == 1 else None])


def part(x: Cells, subscripts: Sequence[Subscript], drop: bool = True) -> Cells:
    if len(subscripts) == 1:
        places = to_read(_as_one(x, subscripts[0]), x.size, x.names)
        result = Cells(rows_or_na(x.flat(), places), [_names_at(x.names, places)])
        if len(x.shape) == 1 and x.is_array and (len(places) > 1 or not drop):
            return replace(result, titles=x.titles, is_table=x.is_table)
        return result
    vector, axes = x.vector, []
    for d, places in enumerate(_by_dimension(x, subscripts)):
        if subscripts[d] is not None:
            vector = rows_or_na(vector.holding(vector.values.swapaxes(0, d)), places)
            vector = vector.holding(vector.values.swapaxes(0, d))
        axes.append(_names_at(x.axes[d], places) if len(places) or x.is_table else None)
    result = Cells(vector, axes, x.titles, x.is_table)
    return dropped(result) if drop else result


def _one_cell(x: Cells, subscripts: Sequence[Subscript]) -> Vector:
    """The position from 1 of the cell that has one subscript in each dimension."""
    if len(subscripts) != len(x.shape):
        raise RError(f"incorrect number of subscripts: {len(subscripts)} for {len(x.shape)} dimensions")
    places = [one_place(*each).places[0] for each in zip(subscripts, x.shape, x.axes, strict=True)]
    if not all(0 <= place < length for place, length in zip(places, x.shape, strict=True)):
        raise RError("subscript out of bounds")
    return Vector(np.array([np.ravel_multi_index(places, x.shape, order="F") + 1.0]))


def single(x: Cells, subscripts: Sequence[Subscript]) -> Cells:
    """R's `[[`."""
    subscript = subscripts[0] if len(subscripts) == 1 else _one_cell(x, subscripts)
    places = one_place(subscript, x.size, x.names).places
    if places[0] >= x.size:
        raise RError(f"subscript out of bounds: there are {x.size} elements")
    return Cells(rows_or_na(x.flat(), places), [None])


def _as_type_of(x: Vector, new: Vector) -> Vector:
    """A factor or a date gives new values its own class, and any other vector takes theirs away."""
    if x.kind == "factor":
        codes = new.recoded(x.levels)
        if ((codes < 0) & ~new.missing()).any():
            warn("invalid factor level, NA generated")
        if NA_LEVEL in x.levels:
            codes = np.where(new.missing(), x.levels.index(NA_LEVEL), codes)
        return x.holding(codes)
    if not x.is_time:
        return unclassed(new)
    if new.kind == "logical" and not new.missing().all():
        raise RError("do not know how to convert 'value' to class “Date”")
    if new.coded or new.is_time:
        new = raw(as_Date)(new) if x.kind == "date" else raw(as_POSIXct)(new, x.timezone or "")
    return x.holding(new.values)


def put(x: Vector, places: Integers, new: Vector, length: int) -> Vector:
    """`x`, lengthened to `length` with NA, with `new` recycled over `places`, in a type that holds both."""
    if len(places) and not len(new):
        raise RError("replacement has length zero")
    if (places < 0).any():
        if len(new) > 1:
            raise RError("NAs are not allowed in subscripted assignments")
        places = places[places >= 0]
    new = _as_type_of(x, new)
    if x.kind == new.kind and x.levels == new.levels:
        pooled = x.holding(np.concatenate([x.values, new.values]))
    else:
        pooled = concatenate([x, new])
    values, given = pooled.values[: len(x)], pooled.values[len(x) :]
    if length > len(x):
        values = np.concatenate([values, np.full(length - len(x), pooled.na)])
    if len(places):
        values[places] = stretched(given, places.shape)
    return pooled.holding(values)


def longer_names(names: Axis | Sequence[str], length: int, chosen: Places) -> list[str] | None:
    """The names of a vector or a list of `length` that an assignment has made longer."""
    if names is None and not chosen.new_names:
        return None
    old = [""] * length if names is None else spelled(names)
    return old + (chosen.new_names or [""] * (chosen.length - length))


def changed(x: Cells, subscripts: Sequence[Subscript], new: Vector) -> Cells:
    """R's `x[...] <- new`."""
    if len(subscripts) > 1:
        return _changed_block(x, _by_dimension(x, subscripts), new)
    chosen = to_write(_as_one(x, subscripts[0]), x.size, x.names)
    flat = put(x.flat(), chosen.places, new, chosen.length)
    if len(chosen.places) % max(len(new), 1):
        warn(UNEVEN)
    # Seen in R: a one-way table loses its title if it is assigned to by name.
    by_name = len(x.shape) == 1 and subscripts[0] is not None and subscripts[0].kind == "character"
    if chosen.length == x.size and not by_name:
        return x.filled(flat)
    names = longer_names(x.names, x.size, chosen)
    return Cells(flat, [None if names is None else pd.Index(names)], is_table=x.is_table)


def _changed_block(x: Cells, by_dimension: list[Integers], new: Vector) -> Cells:
    count = math.prod(map(len, by_dimension))
    if len(new) and count % len(new):
        raise RError(UNEVEN)
    if len(new) > 1 and any((places < 0).any() for places in by_dimension):
        raise RError("NAs are not allowed in subscripted assignments")
    if count and not len(new):
        raise RError("replacement has length zero")
    grid = np.ix_(*(places[places >= 0] for places in by_dimension))
    places = np.ravel(np.ravel_multi_index(grid, x.shape, order="F"), order="F") if count else np.arange(0)
    return x.filled(put(x.flat(), places, new, x.size))


def with_single(x: Cells, subscripts: Sequence[Subscript], new: Vector) -> Cells:
    """R's `x[[...]] <- new`."""
    if not len(new):
        raise RError("replacement has length zero")
    if len(new) != 1:
        raise RError("more elements supplied than there are to replace")
    subscript = subscripts[0] if len(subscripts) == 1 else _one_cell(x, subscripts)
    chosen = one_place(subscript, x.size, x.names)
    if chosen.places[0] < 0:
        raise RError("[[ ]] with missing subscript")
    return changed(x, [subscript if chosen.new_names else Vector(chosen.places + 1.0)], new)
