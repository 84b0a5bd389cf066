"""Sorting, ranking and looking up values. Positions count from 1, as in R."""

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.core.aliases import Flag, Number, Unusual, Values, VectorLike
from rstyle.core.checks import match_arg
from rstyle.core.errors import RError, Unsupported
from rstyle.core.from_python import as_typed, as_vector, scalar
from rstyle.core.labelled import Matrix, NamedVector
from rstyle.core.labels import labels_of
from rstyle.core.r_function import r_function, raw
from rstyle.core.recycling import repeated
from rstyle.core.strings import Strings, as_strings, first_places
from rstyle.core.to_python import plain_values
from rstyle.core.vector import Floats, Integers, Vector
from rstyle.functions.frames.data_frames import part_of
from rstyle.functions.frames.tabulation import GroupVector, OneWayTable
from rstyle.functions.vectors.combine import concatenate
from rstyle.functions.vectors.factors import used_levels
from rstyle.functions.vectors.items import holds_items, items_of
from rstyle.functions.vectors.shapes import dim, frame_or_none
from rstyle.numerics.sorting import crossed_ranks
from rstyle.printing.display import has_titles


def sort_key(x: Vector) -> Floats:
    """Numbers that order as the values of `x` do, with NaN for NA."""
    if not x.coded:
        return x.values
    codes = x.recoded(used_levels(x))
    return np.where(codes < 0, np.nan, codes)


def ranks(values: Floats, ties: str = "average") -> Floats:
    """Ranks from 1, with NaN for NaN."""
    if ties == "last":
        return ranks(values[::-1], "first")[::-1]
    known, result = np.count_nonzero(~np.isnan(values)), np.full(len(values), np.nan)
    rising = (_stable_order(values) if ties == "first" else values.argsort())[:known]
    in_order = values[rising]
    starts = np.flatnonzero(np.append(True, (in_order[1:] != in_order[:-1]) | (ties == "first")))
    sizes = np.append(starts[1:], known) - starts
    within = {"average": (sizes + 1) / 2, "max": sizes}.get(ties, 1)
    result[rising] = (starts + within).repeat(sizes)
    return result


def _one_dimensional(x: Any) -> Vector:
    if frame_or_none(x) is not None:
        raise RError("cannot sort or search a data frame: give one of its columns")
    return as_typed(x).flat()


def _like_table(x: Any, result: Vector) -> Any:
    """A table stays one, and so does a one-way array."""
    kind = next((kind for kind in (OneWayTable, GroupVector) if isinstance(x, kind)), None)
    return result if kind is None else kind(plain_values(result), result.index)


def _stable_order(key: Floats) -> Integers:
    """numpy's unstable sort is much the quickest, and gives the same order where nothing is tied."""
    if len(key) > 1000 and len(pd.unique(key[:1000])) == 1000:
        chosen = key.argsort()
        if (np.diff(key[chosen]) > 0).all():
            return chosen
    return key.argsort(kind="stable")


def _permutation(vectors: list[Vector], decreasing: Any, na_last: Any) -> Integers:
    if len({len(vector) for vector in vectors}) != 1:
        raise RError("argument lengths differ")
    falling, na_last = as_vector(decreasing).truths("'decreasing'"), scalar(na_last)
    if len(falling) not in (1, len(vectors)) or np.isnan(falling).any():
        raise RError("'decreasing' must be TRUE or FALSE, once or for each argument")
    signs = repeated(1 - 2 * falling, len(vectors))
    keys = [sign * sort_key(vector) for sign, vector in zip(signs, vectors, strict=True)]
    if na_last is False:
        keys = [part for key in keys for part in (~np.isnan(key), key)]
    chosen = np.lexsort(keys[::-1]) if len(keys) > 1 else _stable_order(keys[0])
    return chosen[~np.isnan(np.array(keys)[:, chosen]).any(axis=0)] if pd.isna(na_last) else chosen


@r_function("whole")
def order(
    *args: VectorLike, na_last: Flag | float | None = True, decreasing: Flag | VectorLike = False
) -> Vector | np.ndarray:
    """The positions that would sort some vectors.

    Parameters
    ----------
    *args : vector
        The values to sort by. Later vectors break the ties in earlier ones.
    na_last : bool or NA
        Put missing values last or first. NA leaves them out.
    decreasing : bool or list of bool
        Start from the greatest. Give one value, or one for each vector.

    Returns
    -------
    ndarray
        Positions that count from 1, so pandas takes them as `d.iloc[order(d.x) - 1]`.

    Examples
    --------
    >>> rprint(order([30, 10, 20]))
    [1] 2 3 1
    """
    return Vector(_permutation(list(map(_one_dimensional, args)), decreasing, na_last) + 1.0, "integer")


@overload
def sort(x: NamedVector, decreasing: Flag = False, na_last: Flag | float | None = None) -> NamedVector: ...
@overload
def sort(x: VectorLike, decreasing: Flag = False, na_last: Flag | float | None = None) -> Values: ...
@r_function("whole")
def sort(x: VectorLike, decreasing: Flag = False, na_last: Flag | float | None = None) -> Vector | Values:
    """The values in order, without the missing ones unless `na_last` places them."""
    vector = _one_dimensional(x)
    if vector.kind == "double" and not vector.named and na_last is None:
        rising = np.sort(vector.values[~vector.missing()])
        return Vector(rising[::-1] if scalar(decreasing) else rising)
    return _like_table(x, vector.picked(_permutation([vector], decreasing, na_last)))


@overload
def rev(x: NamedVector) -> NamedVector: ...
@overload
def rev(x: VectorLike) -> Values: ...
@r_function("whole")
def rev(x: VectorLike) -> Vector | Values:
    """The values, a list's items or a data frame's columns in reverse."""
    if x is None:
        return None
    if (frame := frame_or_none(x)) is not None:
        return part_of(x, slice(None), frame.names[::-1])
    if holds_items(x):
        items = items_of(x)
        return items.picked(reversed(range(len(items.values)))).as_list()
    return _like_table(x, _one_dimensional(x).picked(slice(None, None, -1)))


@r_function("whole")
def rank(
    x: VectorLike, na_last: Flag | float | str | None = True, ties_method: str = "average"
) -> Vector | Values:
    """The rank of each value. `na_last="keep"` leaves missing values missing."""
    x, na_last = _one_dimensional(x), scalar(na_last)
    ties = match_arg(scalar(ties_method), ("average", "first", "last", "max", "min"), "ties.method")
    values, absent = ranks(sort_key(x), ties), x.missing()
    if na_last is True:
        values[absent] = np.arange((~absent).sum(), len(x)) + 1
    elif na_last is False:
        values += absent.sum()
        values[absent] = np.arange(absent.sum()) + 1
    result = x.like(values, "double" if ties == "average" else "integer")
    return result.picked(~absent) if pd.isna(na_last) else result


def _repeats(columns: Sequence[Vector]) -> NDArray[np.bool_]:
    lines = [line for column in columns for line in np.atleast_2d(column.values.T)]
    if len(lines) > 1:
        lines = [crossed_ranks([pd.factorize(line, use_na_sentinel=False)[0] for line in lines])]
    return pd.Index(lines[0] if lines else [], copy=False).duplicated()


@r_function("whole")
def duplicated(x: VectorLike) -> Vector | Values:
    """Whether each value, or each row of a matrix or data frame, has occurred before."""
    if texts := as_strings(x):
        return Vector(texts.repeats().astype(float), "logical", index=texts.index)
    frame = frame_or_none(x)
    columns = [as_vector(x)] if frame is None else [column for _, column in frame.items()]
    if frame is not None and not columns:  # so all its rows are alike
        columns = [Vector(np.zeros(0 if frame.index is None else len(frame.index)), index=frame.index)]
    return Vector(_repeats(columns).astype(float), "logical", index=columns[0].index)


@overload
def unique(x: pd.DataFrame) -> pd.DataFrame: ...
@overload
def unique(x: VectorLike) -> np.ndarray | Unusual: ...
@r_function("whole")
def unique(x: VectorLike) -> Vector | pd.DataFrame | np.ndarray | Unusual:
    """The distinct values, or rows of a matrix or data frame, in order of first appearance."""
    if texts := as_strings(x):
        return texts.distinct()
    if frame_or_none(x) is not None:
        return part_of(x, raw(duplicated)(x).values == 0)
    x = as_vector(x)
    first = ~_repeats([x])
    return x.take(first) if x.is_matrix else x.holding(x.values[first])


def _positions(x: Vector, chosen: Integers) -> Vector:
    names = x.index[chosen] if x.named and x.index is not None else None
    return Vector(chosen + 1.0, "integer", index=names, named=x.named)


@overload
def which(x: NamedVector) -> NamedVector: ...
@overload
def which(x: VectorLike, arr_ind: Flag = False) -> Values: ...
@r_function("whole")
def which(x: VectorLike, arr_ind: Flag = False) -> Vector | Values:
    """The positions, from 1, of the true values; with `arr_ind`, their rows and columns in a matrix."""
    flat = _one_dimensional(x)
    if flat.kind != "logical":
        raise RError("argument to 'which' is not logical")
    found = np.flatnonzero(flat.values == 1)
    if not scalar(arr_ind) or raw(dim)(x) is None:
        return _positions(flat, found)
    if not (matrix := as_vector(x)).is_matrix or (isinstance(x, Matrix) and has_titles(x)):
        raise Unsupported("'arr_ind' needs a matrix without titles")
    columns, rows = np.divmod(found, len(matrix))
    places = Vector(np.column_stack([rows, columns]) + 1.0, "integer", columns=("row", "col"))
    return places.with_names(
        labels_of(matrix.index[rows]) if matrix.named and matrix.index is not None else None
    )


def _first_least(x: Vector, values: Floats) -> Any:
    found = _positions(x, np.flatnonzero(values == np.nanmin(values, initial=np.inf))[:1])
    return found if x.named or not len(found) else found.item()


@overload
def which_min(x: NamedVector) -> NamedVector: ...
@overload
def which_min(x: VectorLike) -> int | Unusual: ...
@r_function("summary")
def which_min(x: VectorLike) -> int | NamedVector | Unusual:
    """The position, from 1, of the first least value."""
    x = _one_dimensional(x)
    return _first_least(x, x.numbers("which.min"))


@overload
def which_max(x: NamedVector) -> NamedVector: ...
@overload
def which_max(x: VectorLike) -> int | Unusual: ...
@r_function("summary")
def which_max(x: VectorLike) -> int | NamedVector | Unusual:
    """The position, from 1, of the first greatest value."""
    x = _one_dimensional(x)
    return _first_least(x, -x.numbers("which.max"))


def _places(x: Vector, table: Vector) -> Integers:
    """Where each value first stands in `table`, or -1."""
    if x.kind == table.kind == "character":
        return first_places([*x.levels, None], table.strings().tolist())[x.values]
    sought, known = x.values, table.values
    if x.coded or table.coded:
        known, labels = table.as_codes()
        sought = x.recoded(labels)
        sought = np.where((sought < 0) & ~x.missing(), len(labels), sought)
    first = np.flatnonzero(~pd.Index(known).duplicated())
    return np.append(first, -1)[pd.Index(known[first]).get_indexer(sought)]


def _text_table(table: Any) -> Strings | None:
    if texts := as_strings(table):
        return texts
    vector = _one_dimensional(table)
    return Strings(vector.strings(), None) if vector.kind == "character" else None


@r_function("rowwise", fixed=("table", "nomatch"), paired=False)
def match(x: VectorLike, table: VectorLike, nomatch: Number = np.nan) -> Vector | Values:
    """For each value, its first position in `table`, from 1."""
    if (texts := as_strings(x)) and (known := _text_table(table)):
        found, index = texts.places_in(known), texts.index
    else:
        x = _one_dimensional(x)
        found, index = _places(x, _one_dimensional(table)), x.index
    return Vector(np.where(found < 0, scalar(nomatch), found + 1.0).astype(float), "integer", index=index)


@r_function("rowwise", "%in%", "is.element", fixed=("table",), paired=False)
def is_in(x: VectorLike, table: VectorLike) -> Vector | Values:
    found = raw(match)(x, table, 0)
    return found.like(np.sign(found.values), "logical")


def _distinct_among(x: Any, y: Any, found: bool) -> Vector:
    x = _one_dimensional(x)
    return raw(unique)(x.holding(x.values[raw(is_in)(x, y).values == found]))


@r_function("whole", paired=False)
def intersect(x: VectorLike, y: VectorLike) -> Vector | np.ndarray | Unusual:
    """The distinct values of `x` that are in `y`."""
    return _distinct_among(x, y, True)


@r_function("whole", paired=False)
def setdiff(x: VectorLike, y: VectorLike) -> Vector | np.ndarray | Unusual:
    """The distinct values of `x` that are not in `y`."""
    return _distinct_among(x, y, False)


@r_function("whole", paired=False)
def union(x: VectorLike, y: VectorLike) -> Vector | np.ndarray | Unusual:
    """The distinct values of both."""
    return raw(unique)(concatenate([_one_dimensional(x), _one_dimensional(y)]))
