"""Counts by group: `table`, `prop_table` and `addmargins`."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, overload

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.core.aliases import Shaped, Unusual, Values, VectorLike
from rstyle.core.array import Array
from rstyle.core.checks import match_arg, whole_number
from rstyle.core.errors import RError, listed
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.labelled import Matrix, NamedVector, axis_of, labelled
from rstyle.core.labels import labels_of
from rstyle.core.notation import undefined_as_nan
from rstyle.core.r_function import r_function, raw
from rstyle.core.recycling import check_length
from rstyle.core.settings import settings
from rstyle.core.table import table_or_none
from rstyle.core.to_python import plain_values
from rstyle.core.vector import Integers, Vector
from rstyle.functions.vectors.combine import named_arguments
from rstyle.functions.vectors.factors import as_factor, excluded_labels, factor, missing_as_level
from rstyle.printing.display import array_text, format_cells, list_items, matrix_text, vector_text
from rstyle.printing.text import lines, pad_all


def _title(axis: pd.Index) -> str:
    return "" if axis.name is None else str(axis.name)


def _cells(values: NDArray[Any], zero_print: str) -> NDArray[np.object_]:
    """A table's values share one format, and missing ones are left blank."""
    flat = as_vector(values.ravel())
    cells = np.array(pad_all(format_cells(flat), right=True), dtype=object)
    cells[flat.missing()] = settings().na_print or ""
    if zero_print != "0":
        cells[flat.values == 0] = zero_print
    return cells.reshape(values.shape)


def _empty_text(shape: Sequence[int]) -> str:
    return lines(f"< table of extent {' x '.join(map(str, shape))} >")


class GroupVector(NamedVector):
    """One value for each group, like R's one-way array. The index's name is its title."""

    is_one_way = True

    def r_text(self, *args: Any, **options: Any) -> str:
        text = super().r_text(*args, **options)
        return text if self.index.name is None or self.empty else lines(_title(self.index)) + text


class OneWayTable(NamedVector):
    """Counts by the levels of one factor."""

    is_one_way = True

    def r_text(self, zero_print: str = "0") -> str:
        if self.empty:
            return _empty_text(self.shape)
        cells = Vector.of_strings(_cells(self.to_numpy(), zero_print))
        cells.index, cells.named = self.index, True
        return lines(_title(self.index)) * (self.index.name is not None) + vector_text(cells, quote=False)


class TwoWayTable(Matrix):
    """Counts by the levels of two factors."""

    def r_text(self, zero_print: str = "0") -> str:
        if self.empty:
            return _empty_text(self.shape)
        if any(dtype.kind not in "iuf" for dtype in self.dtypes):
            return super().r_text()
        cells = Vector.of_strings(_cells(self.to_numpy(), zero_print))
        cells.index, cells.named, cells.columns = self.index, True, tuple(labels_of(self.columns))
        untitled = self.index.name is None and self.columns.name is None
        titles = None if untitled else (_title(self.index), _title(self.columns))
        return matrix_text(cells, quote=False, right=True, titles=titles)


class ManyWayTable(Array):
    """Counts by the levels of three or more factors."""

    def r_text(self, zero_print: str = "0") -> str:
        if not self.values.size:
            return _empty_text(self.shape)
        return array_text(Array(_cells(self.values, zero_print), self.axes, self.titles), False, True)

    def _flat_part(self, values: NDArray[Any], axes: Sequence[Any], titles: Sequence[str]) -> Any:
        return labelled(values, *axes) if len(axes) == 1 else table_of(values, axes, titles)


TABLES = (OneWayTable, TwoWayTable, ManyWayTable)


def table_of(values: NDArray[Any], axes: Sequence[Any], titles: Sequence[str] | None) -> Any:
    """`values` as a table of their number of ways. Without `titles`, it prints no line for them."""
    if values.ndim > 2:
        return ManyWayTable(values, axes, titles)
    indexes = [axis if isinstance(axis, pd.Index) else pd.Index(axis) for axis in map(axis_of, axes)]
    for index, title in zip(indexes, titles or (), strict=False):
        index.name = index.name if title is None else title
    return (OneWayTable if values.ndim == 1 else TwoWayTable)(values, *indexes)


def groupings(value: Any) -> list[tuple[str, Any]]:
    """One factor, or the several in a list or a data frame, each with its title."""
    if not isinstance(value, Matrix) and (frame := table_or_none(value)) is not None:
        return list(frame.items())
    return [(name or "", item) for name, item in list_items(value) or [("", value)]]


def group_rows(codes: Integers, count: int) -> list[Integers]:
    """The rows that hold each code from 0 to `count` - 1."""
    shifted = np.add(codes, 1, dtype=np.intp)
    order = shifted.astype(np.min_scalar_type(count)).argsort(kind="stable")  # short integers sort by radix
    ends = np.bincount(shifted, minlength=count + 1).cumsum().tolist()
    return [order[start:stop] for start, stop in pairwise(ends)]


def cell_numbers(factors: Sequence[Vector]) -> tuple[Integers, tuple[int, ...]]:
    """Each row's cell in the crossing of `factors`, or -1, and the crossing's shape."""
    if len({len(f) for f in factors}) != 1:
        raise RError(f"all arguments must have the same length, not {listed([len(f) for f in factors])}")
    shape = tuple(len(f.levels) for f in factors)
    check_length(math.prod(shape))
    cells, absent = factors[0].values.astype(np.intp), factors[0].missing()
    for f in factors[1:]:
        cells = cells * len(f.levels) + f.values
        absent |= f.missing()
    cells[absent] = -1
    return cells, shape


@overload
def table(
    x: VectorLike,
    /,
    *,
    exclude: VectorLike | None = np.nan,
    useNA: str | None = None,
    dnn: VectorLike | None = None,
) -> OneWayTable | Unusual: ...
@overload
def table(
    x: VectorLike,
    y: VectorLike,
    /,
    *,
    exclude: VectorLike | None = np.nan,
    useNA: str | None = None,
    dnn: VectorLike | None = None,
) -> TwoWayTable: ...
@overload
def table(
    *args: VectorLike,
    exclude: VectorLike | None = np.nan,
    useNA: str | None = None,
    dnn: VectorLike | None = None,
    **kwargs: VectorLike,
) -> Any: ...
@r_function("summary")
def table(
    *args: VectorLike,
    exclude: VectorLike | None = np.nan,
    useNA: str | None = None,
    dnn: VectorLike | None = None,
    **kwargs: VectorLike,
) -> OneWayTable | TwoWayTable | ManyWayTable:
    """Count the rows at each level of a factor, or at each combination of several.

    Parameters
    ----------
    *args : vector or data frame
        The values to count by. A variable or a data frame's column gives its name to its dimension.
    exclude : vector, optional
        Values to leave out, by default NA. None leaves out nothing.
    useNA : {"no", "ifany", "always"}, optional
        Whether missing values get a count of their own.
    dnn : list of str, optional
        The titles of the dimensions.
    **kwargs : vector
        More values to count by, with their keywords as titles.

    Returns
    -------
    OneWayTable, TwoWayTable or ManyWayTable
        A Series of counts for one factor, a DataFrame for two, and an `Array` for more.

    Examples
    --------
    >>> d = data("mtcars")
    >>> table(cyl=d.cyl, am=d.am)
       am
    cyl  0  1
      4  3  8
      6  4  3
      8 12  2
    """
    pairs = named_arguments(args, kwargs)
    if not pairs:
        raise RError("nothing to tabulate")
    if len(args) == 1 and kwargs.keys() <= {"_names"}:
        several = groupings(args[0])
        pairs = several if len(several) > 1 or several[0][0] else [(pairs[0][0], several[0][1])]
    excluded = excluded_labels(exclude)
    default = "no" if None in excluded else "ifany"
    use_na = match_arg(default if useNA is None else scalar(useNA), ("no", "ifany", "always"), "useNA")
    factors = []
    for _, value in pairs:
        f = raw(as_factor)(as_vector(value).flat())
        if use_na == "always" or (use_na == "ifany" and f.missing().any()):
            f = missing_as_level(f)
        if unwanted := excluded.intersection(f.levels):
            f = raw(factor)(f, levels=[level for level in f.levels if level not in unwanted])
        factors.append(f)
    titles = [name for name, _ in pairs] if dnn is None else list(as_vector(dnn).strings())
    if len(titles) != len(factors):
        raise RError(f"'dnn' must have one title for each of the {len(factors)} factors")
    cells, shape = cell_numbers(factors)
    counts = np.bincount(cells + 1, minlength=math.prod(shape) + 1)[1:]
    return table_of(counts.reshape(shape), [list(f.levels) for f in factors], titles)


def titles_of(x: Any) -> list[str]:
    if isinstance(x, Array):
        return list(x.titles or [""] * x.ndim)
    return [_title(axis) for axis in x.axes] if isinstance(x, pd.Series | pd.DataFrame) else []


def _margins(x: Any, margin: Any, ways: int) -> list[int]:
    """The dimensions that `margin` numbers from 1 or names, counted from 0."""
    titles = titles_of(x)
    return [
        titles.index(item) if item in titles else whole_number(item, "margin", 1, ways) - 1
        for item in plain_values(as_vector(margin)).tolist()
    ]


def _numbers(x: Any) -> NDArray[Any]:
    return np.asarray(x) if isinstance(x, Array | np.ndarray) else as_vector(x).numbers("a table's margins")


@overload
def prop_table(x: Shaped, margin: VectorLike | None = None) -> Shaped: ...
@overload
def prop_table(x: VectorLike, margin: VectorLike | None = None) -> Values: ...
@r_function("whole", "prop.table", "proportions")
def prop_table(x: VectorLike, margin: VectorLike | None = None) -> Vector | pd.DataFrame | Values:
    """Shares of the total, or of each row (`margin=1`) or column (`margin=2`)."""
    values = _numbers(x)
    kept = [] if margin is None else _margins(x, margin, values.ndim)
    summed = tuple(d for d in range(values.ndim) if d not in kept)
    shares = values / values.sum(axis=summed, keepdims=True)
    shares = shares if np.isnan(values).any() else undefined_as_nan(shares)
    if isinstance(x, TABLES) and (shares.size or shares.ndim < 3):  # an empty one loses its class in R
        return table_of(shares, x.axes, titles_of(x))
    if isinstance(x, Array):
        return Array(shares, x.axes, x.titles)
    return shares if shares.ndim > 2 else as_vector(x).like(shares)


@overload
def addmargins(A: pd.Series, margin: VectorLike | None = None) -> OneWayTable: ...
@overload
def addmargins(A: pd.DataFrame, margin: VectorLike | None = None) -> TwoWayTable: ...
@overload
def addmargins(A: Array, margin: VectorLike | None = None) -> ManyWayTable: ...
def addmargins(
    A: pd.Series | pd.DataFrame | Array, margin: VectorLike | None = None
) -> OneWayTable | TwoWayTable | ManyWayTable:
    """The table with a `Sum` added to each dimension in `margin`, by default to all."""
    if not isinstance(A, Array | pd.Series | pd.DataFrame):
        raise RError("'A' must be an array or table")
    values, axes = _numbers(A), [labels_of(axis) for axis in A.axes]
    for d in range(values.ndim) if margin is None else _margins(A, margin, values.ndim):
        values = np.concatenate([values, values.sum(axis=d, keepdims=True)], axis=d)
        axes[d].append("Sum")
    return table_of(values.astype(float), axes, titles_of(A))
