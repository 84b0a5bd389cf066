"""R's `[`, `[[` and `$`, and the assignments to them. Positions count from 1, and no argument is changed."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.checks import one_string
from rstyle.core.errors import RError, Unsupported, warn
from rstyle.core.from_python import is_bare, scalar
from rstyle.core.labelled import Tibble, is_pandas_frame
from rstyle.core.lists import make_list
from rstyle.core.printable import Printable
from rstyle.core.r_function import raw
from rstyle.core.vector import DOUBLES
from rstyle.functions.fits import is_result
from rstyle.functions.statistics.summaries import FrameSummary, VectorSummary
from rstyle.functions.subscripts import direct, frames, in_place, lists, vectors
from rstyle.functions.subscripts.cells import Cells, cells_of, like, value_of
from rstyle.functions.subscripts.in_place import CopyOnce
from rstyle.functions.subscripts.lists import items_of_cells, items_or_none
from rstyle.functions.subscripts.places import Subscript, as_subscript, by_start
from rstyle.functions.subscripts.results import component_of, names_at
from rstyle.functions.subscripts.sheet import Sheet, sheet_or_none
from rstyle.functions.vectors.factors import droplevels
from rstyle.functions.vectors.items import Items, item_names
from rstyle.functions.vectors.time_difference import TimeDifference


def _subscripts(key: Any) -> list[Subscript]:
    if type(key) is tuple and len(key) < 2:
        raise RError("a subscript that R leaves empty is a colon here: write [i, :] for R's [i, ]")
    return [as_subscript(each) for each in (key if type(key) is tuple else (key,))]


def is_fit(x: Any) -> bool:
    """Whether `x` is a fit, a summary or the like."""
    return is_result(x) and not isinstance(x, (float, list, str))


def parts_of(x: Any) -> Cells | Items | Sheet:
    """Anything but a fit, in the form that fits its kind."""
    if isinstance(x, (float, int, pd.Series)) or (isinstance(x, np.ndarray) and not x.dtype.names):
        return cells_of(x)
    if is_fit(x):
        raise Unsupported(f"a {type(x).__name__} can only be read, one component at a time")
    if callable(x):
        raise RError("object of type 'closure' is not subsettable")
    if isinstance(x, FrameSummary):
        raise Unsupported(f"R holds a {type(x).__name__} as a table of text, whose parts rstyle lacks")
    return items_or_none(x) or sheet_or_none(x) or cells_of(x)


def refuse_own_class(x: Any) -> None:
    if isinstance(x, Printable) and type(x).r_text is not Printable.r_text:
        raise Unsupported(f"a {type(x).__name__} can only be read, one element at a time")


def _part(x: Any, subscripts: Sequence[Subscript], drop: bool | None) -> Any:
    if x is None or (len(subscripts) == 1 and subscripts[0] is None):
        return x.copy() if isinstance(x, np.ndarray | pd.Series | pd.DataFrame) else x
    if is_fit(x) and len(subscripts) == 1 and (wanted := subscripts[0]) is not None:
        names = names_at(x, wanted)
        values = [component_of(x, name, exact=True) for name in names]
        return make_list(values, [n if n in (item_names(x) or ()) else "<NA>" for n in names])
    parts = parts_of(x)
    if isinstance(parts, Sheet):
        return frames.part(parts, subscripts, drop)
    if isinstance(parts, Items):
        if isinstance(x, dict):
            refuse_own_class(x)
        return lists.part(parts, subscripts).as_list()
    result = vectors.part(parts, subscripts, drop is not False)
    if isinstance(x, VectorSummary):  # seen in R: a part of a summary is a table, and prints all its digits
        result.is_table = result.size > 0 and result.vector.kind == "double"
    if drop and result.vector.kind == "factor":
        result.vector = raw(droplevels)(result.vector)
    return like(x, result) if isinstance(x, TimeDifference) else value_of(result)


class Reader:
    """What `at` returns. Index it."""

    __slots__ = ("_drop", "_name", "_x")
    __iter__ = None  # or Python would count up from 0 for ever

    def __init__(self, x: object, name: str | None, drop: bool | None) -> None:
        self._x: Any = x
        self._name, self._drop = name, drop

    def __getitem__(self, key: object) -> Any:
        x = self._x
        if self._name is not None:
            if (
                self._drop is None
                and is_pandas_frame(x)
                and (found := direct.of_column(x, self._name, key)) is not None
            ):
                return found
            x = component(x, self._name)
        if self._drop is None and (found := direct.part_of(x, key)) is not None:
            return found
        return _part(x, _subscripts(key), self._drop)


def at(x: object, name: str | None = None, *, drop: bool | None = None) -> Reader:
    """R's `x[...]`, written `at(x)[...]`, for a vector, matrix, table, array, list or data frame.

    A subscript is positions from 1, negative positions to leave out, logicals or names. `:` stands for one
    that R leaves empty. A single value without a name comes back as a Python scalar.

    Parameters
    ----------
    x
        The value to take a part of.
    name
        For R's `x$name[...]`. It reads one value of a column without copying the others.
    drop
        False keeps a matrix or a data frame where only one row or column is left.

    Examples
    --------
    >>> from rstyle import at
    >>> at(data("cars"))[[1, 50], :]
       speed dist
    1      4    2
    50    25   85
    >>> at(c(a=1, b=2, c=3))[-1]
    b c
    2 3
    """
    return Reader(
        x, None if name is None else one_string(name, "name"), None if drop is None else bool(scalar(drop))
    )


def _as_items(value: Any) -> list[Any] | None:
    if value is None:
        return None
    if is_fit(value) or callable(value):
        raise Unsupported("put a fit or a function into a list with with_element(), or wrap it in list_()")
    parts = parts_of(value)
    if isinstance(parts, Sheet):
        return frames.columns_as_items(parts).values
    return (parts if isinstance(parts, Items) else items_of_cells(parts)).values


def _changed(x: Any, subscripts: Sequence[Subscript], value: Any) -> Any:
    parts = parts_of(x)
    if isinstance(parts, Sheet):
        return frames.changed(parts, subscripts, value)
    if isinstance(parts, Items):
        refuse_own_class(x)
    elif isinstance(new := parts_of(value), Cells):
        if x is None and not new.size:
            return None
        return like(x, vectors.changed(parts, subscripts, new.flat()))
    elif parts.is_array or parts.vector.kind == "factor" or parts.vector.is_time:
        raise Unsupported("a matrix, factor or date cannot hold a list: use unlist() on the value")
    else:
        parts = items_of_cells(parts)
    return lists.changed(parts, subscripts, _as_items(value)).as_list()


def _assigned(x: Any, key: Any, value: Any, copy: CopyOnce | None) -> Any:
    if copy is not None and copy.made(x):
        done = in_place.with_part(x, key, value)
    else:  # numpy's copy is the quickest
        is_plain = is_bare(x) and x.dtype is DOUBLES and x.size > 1
        done = in_place.in_array(np.array(x), key, value) if is_plain else None
    if done is None:
        done = _changed(x, _subscripts(key), value)
    return done if copy is None or done is x else copy.noted(done, x)


def _assigned_within(x: Any, name: str, key: Any, value: Any, copy: CopyOnce | None) -> Any:
    is_cell = copy is not None and isinstance(key, direct.NUMBERS) and is_pandas_frame(x) and copy.made(x)
    if is_cell and in_place.in_row(x, key, name, value) is not None:
        return x
    # The start of a name reads another item, which must stay as it is.
    is_exact = isinstance(x, dict) and name in x
    return with_element(
        x, name, _assigned(component(x, name), key, value, copy if is_exact else None), copy=copy
    )


class Assignment:
    """What `change(x)[...]` returns."""

    __slots__ = ("_key", "_target")

    def __init__(self, target: "Changer", key: object) -> None:
        self._target, self._key = target, key

    def to(self, value: object) -> Any:
        """A copy of `x` with `value` in the chosen places."""
        x, name, copy = self._target.given
        if name is None:
            return _assigned(x, self._key, value, copy)
        return _assigned_within(x, one_string(name, "name"), self._key, value, copy)


class Changer:
    """What `change` returns. Index it, and call `to`."""

    __slots__ = ("given",)
    __iter__ = None

    def __init__(self, x: object, name: str | None, copy: CopyOnce | None) -> None:
        self.given = x, name, copy

    def __getitem__(self, key: object) -> Assignment:
        return Assignment(self, key)


def change(x: object, name: str | None = None, *, copy: CopyOnce | None = None) -> Changer:
    """R's `x[...] <- value`, written `x = change(x)[...].to(value)`. The result is a changed copy.

    The subscripts are those of `at`. As in R, the value is recycled, the type widens to hold it, and a vector,
    list or data frame grows to reach a place past its end.

    Parameters
    ----------
    x
        The value to change a part of.
    name
        For R's `x$name[...] <- value`.
    copy
        What `copy_once` gave, so that a loop does not copy `x` at each step.

    Examples
    --------
    >>> from rstyle import change
    >>> rprint(change(c(1, 2))[4].to(0.5))
    [1] 1.0 2.0  NA 0.5
    """
    return Changer(x, name, copy)


def element(x: object, *subscripts: object) -> Any:
    """R's `x[[i]]` or `x[[i, j]]`: one item, column, component or value, by position from 1 or full name.

    A name that a list or a data frame lacks gives None.

    Examples
    --------
    >>> from rstyle import element
    >>> element(data("cars"), 50, "dist")
    85.0
    """
    if x is None:
        return None
    if len(subscripts) == 1:
        if (place := direct.item_place(x, key := subscripts[0])) is not None:
            return x[place]  # type: ignore[index]
        if is_bare(x) and isinstance(key, direct.NUMBERS) and (found := direct.part_of(x, key)) is not None:
            return found
    chosen = [as_subscript(subscript) for subscript in subscripts] or [None]
    first = chosen[0]
    if is_fit(x) and len(chosen) == 1 and first is not None and len(found := names_at(x, first)) == 1:
        return component_of(x, found[0], exact=True)
    parts = parts_of(x)
    if isinstance(parts, Cells):
        return value_of(vectors.single(parts, chosen))
    if len(chosen) == 1 and first is not None and len(first) > 1:  # a path into nested lists
        if (inner := element(x, first.take(slice(1)))) is None:
            raise RError("subscript out of bounds")
        return element(inner, first.take(slice(1, None)))
    return frames.single(parts, chosen) if isinstance(parts, Sheet) else lists.single(parts, chosen)


def component(x: object, name: str) -> Any:
    """R's `x$name`, for a list, a data frame, a fit or any other result.

    `name` has R's spelling, and its start is enough if no other name starts so. The result is None where R's
    is NULL. A component that R's result has and rstyle's lacks is an error.

    Examples
    --------
    >>> from rstyle import component
    >>> component(lm("dist ~ speed", data("cars")), "df.res")
    48
    """
    name = one_string(name, "name")
    if x is None:
        return None
    if is_fit(x):
        return component_of(x, name, exact=False)
    parts = parts_of(x)
    if isinstance(parts, Cells):
        raise RError("$ operator is invalid for atomic vectors")
    if isinstance(x, Tibble) and name not in (parts.names or []):
        warn(f"Unknown or uninitialised column: `{name}`.")
        return None
    if (place := by_start(name, parts.names or [])) is None:
        return None
    return frames.column_value(parts, place) if isinstance(parts, Sheet) else parts.values[place]


def with_element(x: object, *subscripts_and_value: object, copy: CopyOnce | None = None) -> Any:
    """R's `x$name <- value` and `x[[i]] <- value`, written `x = with_element(x, i, value)`.

    The result is a changed copy. A new name adds a column or an item, and None for the value removes one.
    `copy` is as for `change`.

    Examples
    --------
    >>> from rstyle import with_element
    >>> head(with_element(data("cars"), "fast", False), 1)
      speed dist  fast
    1     4    2 FALSE
    """
    if len(subscripts_and_value) < 2:
        raise RError("with_element() needs a subscript and a value")
    *subscripts, value = subscripts_and_value
    if copy is None:
        return _with_element(x, subscripts, value)
    if (
        copy.made(x)
        and len(subscripts) == 1
        and (done := in_place.with_item(x, subscripts[0], value)) is not None
    ):
        return done if done is x else copy.noted(done, x)
    return copy.noted(_with_element(x, subscripts, value), x)


def _with_element(x: Any, subscripts: Sequence[object], value: object) -> Any:
    if x is None and value is None:
        return None
    if len(subscripts) == 1 and (frame := direct.with_column(x, subscripts[0], value)) is not None:
        return frame
    chosen = [as_subscript(subscript) for subscript in subscripts]
    parts = Items([], None) if x is None else parts_of(x)
    if isinstance(parts, Sheet):
        return frames.with_single(parts, chosen, value)
    if isinstance(parts, Items):
        changed = lists.with_single(parts, chosen, value).as_list()
        kind: Any = type(x)
        if getattr(kind, "may_be_changed", False):  # as a histogram may
            return kind(changed)
        refuse_own_class(x)
        return changed
    if is_fit(value) or not isinstance(new := parts_of(value), Cells):
        raise Unsupported("a vector cannot hold a list or a fit: start from list_() in place of the vector")
    return like(x, vectors.with_single(parts, chosen, new.flat()))
