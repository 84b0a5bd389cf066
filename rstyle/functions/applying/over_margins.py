"""A function applied to the rows, columns or cells of an array: `apply`, `sweep` and `outer`."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.core.aliases import Flag, Function, Values, VectorLike
from rstyle.core.errors import RError, Unsupported, warn
from rstyle.core.from_python import as_typed, as_vector, scalar
from rstyle.core.labels import labels_of
from rstyle.core.positions import Integer
from rstyle.core.r_function import r_function, raw
from rstyle.core.recycling import check_length, repeated
from rstyle.core.to_python import to_python
from rstyle.core.vector import Vector
from rstyle.functions.applying.calling import match_fun, on_parts
from rstyle.functions.applying.simplifying import joined, size_of
from rstyle.functions.dimensions import chosen_dimensions, permuted, shaped, spelled_axes
from rstyle.functions.matrices import frame_as_matrix
from rstyle.functions.subscripts.cells import Cells, cells_of
from rstyle.functions.vectors.combine import is_atomic_value
from rstyle.functions.vectors.items import Items, names_of
from rstyle.functions.vectors.shapes import dim, frame_or_none


def _slices(cells: Cells, kept: int) -> list[Any]:
    """The part of an array under each cell of its first `kept` dimensions."""
    inner, axes = cells.shape[kept:] or (1,), cells.axes[kept:] or [None]
    parts = cells.vector.values.reshape((math.prod(cells.shape[:kept]), math.prod(inner)), order="F")
    if len(inner) > 1:
        titles = cells.titles and cells.titles[kept:]
        return [shaped(cells.vector.holding(part), inner, axes, titles) for part in parts]
    line = cells.vector.with_names(None if axes[0] is None else labels_of(axes[0]))
    lines = [line.copy() for _ in parts]
    for each, part in zip(lines, parts, strict=True):
        each.values = part
    return lines


def _margin_first(cells: Cells, margin: Any) -> tuple[list[int], list[int]]:
    """The dimensions in `margin`, and all of them with those first."""
    kept = chosen_dimensions(cells, margin, "MARGIN")
    return kept, [*kept, *(d for d in range(len(cells.shape)) if d not in kept)]


def _inner_names(results: list[Any]) -> list[str] | None:
    """The names of the results, if they all have the same."""
    first, *others = (names_of(as_vector(result)) for result in results)
    return first if all(names == first for names in others) else None


@r_function("whole")
def apply(
    X: VectorLike, MARGIN: VectorLike, FUN: Function, *args: object, simplify: Flag = True, **dots: object
) -> Vector | Values:
    """Apply a function to each row or each column of a matrix.

    Parameters
    ----------
    X : matrix, array or data frame
        The values.
    MARGIN : int or list of int
        1 for rows and 2 for columns. For an array of more dimensions, those to keep.
    FUN : function or str
        What to compute from one row or column, such as `sd`. It gets a named vector if there are names, and
        otherwise a numpy array.
    *args, **dots
        Passed on to `FUN`.
    simplify : bool
        If false, give a list whatever the results are.

    Returns
    -------
    vector, matrix or list
        One value for each row or column, under its name. Longer results become the columns of a matrix,
        or a list if their lengths differ.

    Examples
    --------
    >>> apply(data("cars"), 2, sd)
        speed      dist
     5.287644 25.769377
    """
    function, source = on_parts(FUN, X), X if frame_or_none(X) is None else frame_as_matrix(X)
    if len((cells := cells_of(source)).shape) < 2:
        raise RError("dim(X) must have a positive length")
    kept, order = _margin_first(cells, MARGIN)
    cells, ways = permuted(cells, order), len(kept)
    results = [function(part, *args, **dots) for part in _slices(cells, ways)]
    results = [Integer(result) if type(result) is int else result for result in results]
    shape, axes = cells.shape[:ways], cells.axes[:ways]
    if not (scalar(simplify) and all(map(is_atomic_value, results))) or len({*map(size_of, results)}) > 1:
        if ways > 1:
            raise Unsupported("with several margins, 'FUN' must give vectors of one length")
        return Items(list(map(to_python, results)), spelled_axes(cells)[0]).as_list()
    flat = joined(Items(results), use_names=False) if results else as_vector(None)
    if flat is None or not len(flat):
        return flat
    flat = Vector.of_strings(flat.strings()) if flat.kind == "factor" else flat
    titles = cells.titles and cells.titles[:ways]
    if len(flat) > len(results):
        names = _inner_names(results)
        if cells.titles and titles:
            fits = len(cells.shape) == ways + 1 and len(names or ()) == cells.shape[-1]
            titles = [cells.titles[-1] if fits else "", *titles]
        return shaped(flat, (size_of(results[0]), *shape), [names, *axes], titles)
    if order == [0, 1] and ways == 1:  # a data frame's rows keep their labels
        rows = as_vector(source)
        return replace(flat, index=rows.index, named=rows.named)
    return shaped(flat, shape, axes, titles)


@r_function("whole")
def sweep(
    x: VectorLike,
    MARGIN: VectorLike,
    STATS: VectorLike,
    FUN: Function = "-",
    check_margin: Flag = True,
    **dots: object,
) -> Vector | Values:
    """`x` less one value of `STATS` for each row (`MARGIN` 1) or column (2). `FUN` gives another operation.

    >>> rprint(sweep(matrix(c(1, 2, 30, 40), 2), 2, c(1, 10), "/"))
         [,1] [,2]
    [1,]    1    3
    [2,]    2    4
    """
    stats, shape = cells_of(STATS).flat(), raw(dim)(x)
    if shape is None or len(shape) < 2:
        raise RError("'x' must be a matrix, an array or a data frame")
    sizes = shape.values.astype(int)
    kept, order = _margin_first(cells_of(x), MARGIN)
    if scalar(check_margin) and (size := sizes[kept].prod()) % max(len(stats), 1):
        fault = (
            "is longer than the extent of 'dim(x)[MARGIN]'"
            if len(stats) > size
            else "does not recycle exactly across MARGIN"
        )
        warn(f"STATS {fault}")
    laid = repeated(stats.values, sizes.prod()).reshape(sizes[order], order="F").transpose(np.argsort(order))
    spread = shaped(stats.holding(laid.ravel(order="F")), laid.shape, [None] * laid.ndim)
    return match_fun(FUN)(to_python(x), spread, **dots)


@r_function("whole", "outer", "%o%", paired=False)
def outer(
    X: VectorLike, Y: VectorLike, FUN: Function = "*", *args: object, **dots: object
) -> Vector | Values:
    """`FUN`, by default the product, of each value of `X` with each of `Y`. It is called once, on all pairs.

    >>> from rstyle import outer
    >>> rprint(outer(c(1, 2), c(10, 20, 30)))
         [,1] [,2] [,3]
    [1,]   10   20   30
    [2,]   20   40   60
    """
    left, right = cells_of(X), cells_of(Y)
    x, y = left.flat(), right.flat()
    check_length(len(x) * len(y))
    pairs = x.holding(np.tile(x.values, len(y))), y.holding(y.values.repeat(len(x)))
    flat = as_typed(match_fun(FUN)(*map(to_python, pairs), *args, **dots)).flat()
    if len(flat) != len(x) * len(y):
        raise RError(f"dims [product {len(x) * len(y)}] do not match the length of object [{len(flat)}]")
    if isinstance(FUN, str) and FUN == "*":
        flat = replace(flat, kind="double")
    titles = [title for cells in (left, right) for title in cells.titles or [""] * len(cells.shape)]
    return shaped(
        flat,
        left.shape + right.shape,
        [*left.axes, *right.axes],
        titles if left.titles or right.titles else None,
    )
