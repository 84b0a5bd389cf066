"""The places that a subscript selects, counted from 0. -1 stands for NA, and a place may lie past the end."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from rstyle.core.errors import RError, listed
from rstyle.core.from_python import as_typed, as_vector, is_bare
from rstyle.core.labels import labels_of
from rstyle.core.recycling import check_length
from rstyle.core.vector import Integers, Vector
from rstyle.functions.subscripts.cells import cells_of
from rstyle.functions.vectors.indexing import EVERYTHING, numbered
from rstyle.functions.vectors.shapes import frame_or_none
from rstyle.printing.display import list_items

Names: TypeAlias = Sequence[str] | pd.Index | None
Subscript = Vector | None
"""None is one that was left out."""


def as_subscript(given: Any) -> Subscript:
    if isinstance(given, slice):
        if given != EVERYTHING:
            raise RError("a slice counts from 0: write colon(2, 5) for R's 2:5, and : alone for everything")
        return None
    if isinstance(given, (int, str)) or (is_bare(given) and given.ndim == 1 and given.dtype.kind in "fib"):
        subscript = as_typed(given, "a subscript")
        subscript.from_numpy = False
        return subscript
    if isinstance(given, pd.Index) and given.dtype.kind in "iu":
        raise RError("an Index holds row labels, and a subscript positions from 1: use .loc for labels")
    if given is None:
        return Vector(np.empty(0), "integer")
    if list_items(given) is not None or (
        isinstance(given, pd.DataFrame) and frame_or_none(given) is not None
    ):
        raise RError("invalid subscript type 'list'")
    cells = cells_of(given, "a subscript")
    return cells.vector if len(cells.shape) <= 2 else cells.flat()


def spelled(names: Names) -> list[str]:
    return labels_of(names) if isinstance(names, pd.Index) else list(names or ())


class Places(NamedTuple):
    places: Integers
    length: int
    """The length that an assignment to them leaves."""
    new_names: list[str]
    """Those of the places past the end, if the subscript names them."""


def _named(wanted: Vector, length: int, names: Names) -> Places:
    known = spelled(names)
    found: dict[str | None, int] = dict(zip(reversed(known), range(len(known) - 1, -1, -1), strict=True))
    places, new_names = [], list[str]()
    for name in wanted.strings().tolist():
        if not name or name not in found:  # "" and NA match nothing
            found[name] = length + len(new_names)
            new_names.append("<NA>" if name is None else name)
        places.append(found[name])
    return Places(np.array(places, np.intp), length + len(new_names), new_names)


def places_of(subscript: Subscript, length: int, names: Names = None) -> Places:
    if subscript is None:
        return Places(np.arange(length), length, [])
    subscript = subscript.flat()
    if subscript.kind == "character":
        return _named(subscript, length, names)
    places = numbered(subscript, length)
    end = len(subscript) if subscript.kind == "logical" else int(places.max(initial=-1)) + 1
    return Places(places, max(length, end), [])


def to_read(subscript: Subscript, length: int, names: Names = None) -> Integers:
    """With -1 for what lies past the end."""
    places, needed, _ = places_of(subscript, length, names)
    return places if needed == length else np.where(places < length, places, -1)


def to_write(subscript: Subscript, length: int, names: Names = None) -> Places:
    chosen = places_of(subscript, length, names)
    check_length(chosen.length)
    return chosen


def in_bounds(subscript: Subscript, length: int, names: Names = None) -> Integers:
    """Along one dimension of an array, which cannot grow."""
    places, needed, new_names = places_of(subscript, length, names)
    if new_names:
        raise RError(f"subscript out of bounds: there is no {listed([repr(name) for name in new_names])}")
    if needed > length and subscript is not None and subscript.kind == "logical":
        raise RError(f"(subscript) logical subscript too long: {needed} values for {length}")
    if needed > length:
        raise RError(f"subscript out of bounds: {needed} of {length}")
    return places


def one_place(subscript: Subscript, length: int, names: Names = None) -> Places:
    """For `[[`, where TRUE is 1."""
    if subscript is None:
        raise RError("invalid subscript type 'symbol': [[ needs a subscript")
    if subscript.kind == "logical":
        subscript = Vector(subscript.values)
    chosen = places_of(subscript, length, names)
    if subscript.values.size != 1 or len(chosen.places) != 1:
        many = max(subscript.values.size, len(chosen.places)) > 1
        raise RError(f"attempt to select {'more' if many else 'less'} than one element")
    return chosen


def cell_places(subscript: Subscript, shape: tuple[int, ...], axes: Sequence[Names]) -> Subscript:
    """A matrix with a column for each dimension gives a cell in each row. Any other subscript stays as it is."""
    if (
        subscript is None
        or not subscript.is_matrix
        or subscript.kind == "logical"
        or subscript.width != len(shape)
    ):
        return subscript
    numbers, step = np.ones(len(subscript)), 1
    settled = np.zeros(len(subscript), bool)  # by a 0 or an NA in an earlier column
    for column, length, names in zip(subscript.values.T, shape, axes, strict=True):
        along = np.trunc(column)
        if subscript.coded:
            along = np.full(len(column), np.nan)
            along[column >= 0] = in_bounds(subscript.holding(column[column >= 0]), length, names) + 1
        if (along[~settled] < 0).any():
            raise RError("negative values are not allowed in a matrix subscript")
        if (along[~settled] > length).any():
            raise RError(f"subscript out of bounds: {np.nanmax(along):.0f} of {length}")
        numbers = np.where(settled, numbers, np.where(along == 0, 0, numbers + (along - 1) * step))
        settled |= ~(along > 0)
        step *= length
    return Vector(numbers)


def by_start(name: str, names: Sequence[str]) -> int | None:
    """The place of `name`, or else of the one name that starts with it."""
    if name in names:
        return names.index(name)
    found = [place for place, each in enumerate(names) if name and each.startswith(name)]
    return found[0] if len(found) == 1 else None


def text_of(value: Any) -> list[str]:
    """Any vector as names."""
    return ["<NA>" if text is None else text for text in as_vector(value).flat().strings().tolist()]
