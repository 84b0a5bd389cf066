"""The one guard against pairing, by position, two values whose labels say that they pair otherwise."""

import functools
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, ParamSpec, TypeVar

import numpy as np
import pandas as pd

from rstyle.core.errors import RError

P = ParamSpec("P")
T = TypeVar("T")

_MOST_ITEMS = 100  # a longer list holds numbers, not columns
_UNLABELLED = (float, int, str, np.ndarray, np.generic, type(None))
_PANDAS = (pd.Series, pd.DataFrame)


def is_reordered(first: pd.Index, second: pd.Index) -> bool:
    """Whether the two hold the same labels in another order."""
    if len(first) != len(second) or first.nlevels != second.nlevels or first.equals(second):
        return False
    return bool(first.isin(second).all() and second.isin(first).all())


def labels_differ(first: str, second: str, how: str = "differ from those of") -> RError:
    return RError(
        f"the row labels of {second} {how} {first}: align them with .reindex(), "
        "or pair them by position with .to_numpy()"
    )


class _Labels(NamedTuple):
    owner: str
    rows: pd.Index | None
    columns: pd.Index | None


def _labels_in(name: str, value: object) -> Iterator[_Labels]:
    if isinstance(value, pd.Series | pd.DataFrame):
        yield _Labels(name, value.index, value.columns if value.ndim == 2 else None)
    elif isinstance(axes := getattr(value, "axes", None), list):  # an array of three dimensions
        yield _Labels(name, axes[0], axes[1])
    elif isinstance(value, Mapping | list | tuple) and len(value) <= _MOST_ITEMS:
        for item in value.values() if isinstance(value, Mapping) else value:
            if isinstance(item, pd.Series | pd.DataFrame):
                yield from _labels_in(name, item)


def refuse_reordered(arguments: Iterable[tuple[str, object]], by_columns: bool = False) -> None:
    """Refuse named `arguments` of which two have the same labels in another order.

    Rows are compared with rows, and a vector also with a table's columns. With `by_columns`, so are the
    columns of two tables.
    """
    seen: list[_Labels] = []
    for later in (labels for name, value in arguments for labels in _labels_in(name, value)):
        for earlier in seen:
            pairs = [(earlier.rows, later.rows)]
            if (earlier.columns is None) != (later.columns is None):
                vector, table = (earlier, later) if earlier.columns is None else (later, earlier)
                if vector.rows is not None and not vector.rows.equals(table.rows):
                    pairs.append((vector.rows, table.columns))
            elif by_columns:
                pairs.append((earlier.columns, later.columns))
            if any(a is not None and b is not None and is_reordered(a, b) for a, b in pairs):
                raise labels_differ(earlier.owner, later.owner, "are in another order than those of")
        if all(later.rows is not other.rows or later.columns is not other.columns for other in seen):
            seen.append(later)


def _may_hold_two(values: tuple[object, ...]) -> bool:
    """Whether there may be two sets of labels to compare. Most calls in a loop have none."""
    count = 0
    for value in values:
        if not isinstance(value, _UNLABELLED):
            count += 1 if isinstance(value, _PANDAS) else 2
    return count > 1


def pairs_by_position(function: Callable[P, T], by_columns: bool = False) -> Callable[P, T]:
    """`function`, guarded by `refuse_reordered` over all its arguments."""
    parameters = inspect.signature(function).parameters.values()
    names = [f"'{p.name}'" for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD]

    @functools.wraps(function)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        if _may_hold_two((*args, *kwargs.values())):
            named = [(names[i] if i < len(names) else f"argument {i + 1}", x) for i, x in enumerate(args)]
            refuse_reordered([*named, *((f"'{name}'", x) for name, x in kwargs.items())], by_columns)
        return function(*args, **kwargs)

    return guarded


def refuse_other_order(value: object, name: str, labels: Sequence[str] | pd.Index, owner: str) -> None:
    """Refuse the argument `name` if it has the `labels` of `owner`, such as a fit's rows, in another order."""
    if isinstance(value, pd.Series | pd.DataFrame):
        refuse_reordered([(owner, pd.Series(index=labels, dtype=float)), (f"'{name}'", value)])
