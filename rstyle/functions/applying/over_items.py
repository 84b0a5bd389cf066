"""A function applied to each item of a list, each column of a data frame or each value of a vector."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.core.aliases import Count, Flag, Function, Values, VectorLike
from rstyle.core.catalogue import CATALOGUE
from rstyle.core.checks import count_of
from rstyle.core.errors import RError, warn
from rstyle.core.from_python import as_typed, as_vector, scalar
from rstyle.core.lists import ItemList, NamedItem
from rstyle.core.printable import RList
from rstyle.core.to_python import to_python
from rstyle.core.vector import Vector
from rstyle.functions.applying.calling import caller_of, match_fun
from rstyle.functions.applying.simplifying import joined, simplified, size_of
from rstyle.functions.dimensions import shaped, spelled_axes
from rstyle.functions.frames.data_frames import part_of
from rstyle.functions.subscripts.cells import cells_of
from rstyle.functions.vectors.combine import is_atomic_value
from rstyle.functions.vectors.items import Items, has_columns, holds_items, items_of
from rstyle.functions.vectors.shapes import is_vector

_WIDENING = ("logical", "integer", "double")
_NOTHING: Any = object()


def _results(X: Any, FUN: Function, args: tuple[Any, ...], dots: dict[str, Any]) -> Items:
    function, (values, names) = match_fun(FUN), items_of(X)
    return Items([function(value, *args, **dots) for value in values], names)


def _own_names(X: Any, names: Any) -> Any:
    """Text without names is its own names."""
    if names is not None or not is_atomic_value(X) or (text := as_vector(X).flat()).kind != "character":
        return names
    return ["<NA>" if name is None else name for name in text.strings()]


def _simplified(results: Items, simplify: Any) -> Any:
    how = scalar(simplify)
    return simplified(results, how == "array") if how else results.as_list()


def lapply(X: VectorLike, FUN: Function, *args: object, **dots: object) -> RList | ItemList:
    """A list of `FUN` of each item of `X`, under the names of `X`. Further arguments go to `FUN`.

    >>> lapply(data("cars"), median)["dist"]
    36.0
    """
    return _results(X, FUN, args, dots).as_list()


def sapply(
    X: VectorLike,
    FUN: Function,
    *args: object,
    simplify: Flag | str = True,
    USE_NAMES: Flag = True,
    **dots: object,
) -> Values:
    """As `lapply`, but single values make a vector, and vectors of one length the columns of a matrix.

    With `simplify="array"`, matrices make an array. With `USE_NAMES`, text in `X` names the results.

    >>> sapply(data("cars"), range_)
         speed dist
    [1,]     4    2
    [2,]    25  120
    """
    values, names = _results(X, FUN, args, dots)
    return _simplified(Items(values, _own_names(X, names) if scalar(USE_NAMES) else names), simplify)


def _as_promised(result: Any, position: int, size: int, kind: str) -> None:
    if (found := size_of(result)) != size:
        raise RError(f"values must be length {size}, but FUN(X[[{position}]]) result is length {found}")
    given: str = as_typed(result).kind if is_atomic_value(result) else "list"
    given = {"factor": "integer", "date": "double", "datetime": "double"}.get(given, given)
    if given != kind and not (kind in _WIDENING and given in _WIDENING[: _WIDENING.index(kind)]):
        raise RError(f"values must be type '{kind}', but FUN(X[[{position}]]) result is type '{given}'")


def vapply(
    X: VectorLike, FUN: Function, FUN_VALUE: VectorLike, *args: object, USE_NAMES: Flag = True, **dots: object
) -> Values:
    """As `sapply`, where each result must have the length and the type of `FUN_VALUE`."""
    pattern, (values, names) = cells_of(FUN_VALUE), _results(X, FUN, args, dots)
    size, kind = pattern.vector.values.size, pattern.vector.kind
    names = _own_names(X, names) if scalar(USE_NAMES) else None
    if (size, kind) == (1, "double") and set(map(type, values)) == {float}:  # each is just what was promised
        return to_python(Vector(np.array(values)).with_names(names))
    for position, result in enumerate(values, 1):
        _as_promised(result, position, size, kind)
    flat = joined(Items([pattern.flat().picked(slice(0)), *values]), use_names=False)
    if size == 1:
        return to_python(flat.with_names(names))
    axes = pattern.axes if scalar(USE_NAMES) else [None] * len(pattern.shape)
    if scalar(USE_NAMES) and values and not any(spelled_axes(pattern)):
        axes = first.axes if (first := cells_of(values[0])).shape == pattern.shape else axes
    return shaped(flat, (*pattern.shape, len(values)), [*axes, names])


def mapply(
    FUN: Function,
    *args: object,
    MoreArgs: VectorLike | None = None,
    SIMPLIFY: Flag | str = True,
    USE_NAMES: Flag = True,
    **dots: object,
) -> Values:
    """`FUN` of the first items of all the arguments, then of their second items, and so on.

    Short arguments are recycled, and each call also gets the items of `MoreArgs`. The results are put together
    as by `sapply`, under the names of the first argument.

    >>> mapply(lambda base, power: base**power, c(a=2, b=3), c(3, 2))
    a b
    8 9
    """
    given = [*(arg if isinstance(arg, NamedItem) else ("", arg) for arg in args), *dots.items()]
    lists, more = [items_of(value) for _, value in given], items_of(MoreArgs).pairs()
    sizes = [len(items.values) for items in lists]
    count = max(sizes) if sizes and all(sizes) else 0
    if count and any(count % size for size in sizes):
        warn("longer argument not a multiple of length of shorter")
    call = caller_of(FUN, [name for name, _ in (*given, *more)])
    fixed = [value for _, value in more]
    values = [call([*(items.values[i % len(items.values)] for items in lists), *fixed]) for i in range(count)]
    names = _own_names(given[0][1], lists[0].names) if count and scalar(USE_NAMES) else None
    return _simplified(Items(values, names and [*names, *["<NA>"] * (count - len(names))]), SIMPLIFY)


def Map(f: Function, *args: object, **dots: Any) -> RList | ItemList:
    """As `mapply`, with the results left as a list."""
    return mapply(f, *args, SIMPLIFY=False, **dots)


def replicate(n: Count, expr: Callable[[], Any], simplify: Flag | str = "array") -> Values:
    """The results of calling `expr` `n` times, put together as by `sapply`.

    >>> from rstyle import replicate
    >>> set_seed(1)
    >>> rprint(replicate(3, lambda: mean(rnorm(10))))
    [1]  0.1322028  0.2488450 -0.1336732
    """
    if not callable(expr):
        raise RError("'expr' must be a function, so that it can run again: write lambda: before it")
    return _simplified(Items([expr() for _ in range(count_of(n, "n"))]), simplify)


def Filter(f: Function, x: VectorLike) -> Values:
    """The items, values or columns of `x` for which `f` is true."""
    if x is None:
        return None
    results = _results(x, f, (), {})
    truths = as_vector(joined(results, use_names=False)).truths("Filter()")
    if len(truths) != len(results.values):
        raise RError("'f' must give one TRUE or FALSE for each item")
    kept = np.flatnonzero(truths == 1).tolist()
    if has_columns(x) and results.names is not None:
        return part_of(x, slice(None), [results.names[j] for j in kept])
    return (
        items_of(x).picked(kept).as_list()
        if holds_items(x)
        else to_python(as_typed(x).flat().picked(np.array(kept, np.intp)))
    )


def Reduce(
    f: Function,
    x: VectorLike,
    init: object = _NOTHING,
    right: Flag = False,
    accumulate: Flag = False,
    simplify: Flag = True,
) -> Any:
    """The items of `x` combined by `f`, two at a time, from the left or from the `right`.

    With `accumulate`, the result holds each step.

    >>> rprint(Reduce("+", c(1, 2, 3), accumulate=True))
    [1] 1 3 6
    """
    order = -1 if scalar(right) else 1
    values = [*([] if init is _NOTHING else [init]), *items_of(x).values[::order]]
    function = match_fun(f)
    # R's `cbind` and `rbind` name a vector after its variable, which here is `init`.
    binds = any(function is CATALOGUE[name].public for name in ("cbind", "rbind"))
    plain, naming = caller_of(function, ["", ""]), caller_of(function, ["init" * binds, ""][::order])
    steps = values[:1]
    for value in values[1:]:
        step = (naming if binds and is_vector(steps[-1]) else plain)([steps[-1], value][::order])
        if not scalar(accumulate):
            steps.clear()
        steps.append(step)
    if not scalar(accumulate):
        return steps[-1] if steps else None
    results = Items(steps[::order])
    return simplified(results) if scalar(simplify) and set(map(size_of, steps)) == {1} else results.as_list()
