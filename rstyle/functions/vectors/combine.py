"""Putting vectors together: `c` and `list`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, chain
from typing import Any, NamedTuple, overload

import numpy as np
import pandas as pd

from rstyle.core.aliases import Flag, Values, VectorLike
from rstyle.core.errors import RError
from rstyle.core.from_python import as_typed, as_vector, is_bare, scalar
from rstyle.core.labelled import NamedVector
from rstyle.core.lists import ItemList, NamedItem, make_list
from rstyle.core.printable import Printable, RList
from rstyle.core.r_function import r_function
from rstyle.core.vector import DOUBLES, NA, Kind, Vector
from rstyle.functions.fits import is_result
from rstyle.functions.vectors.items import Items, has_columns, holds_items, items_of, names_of, prefixed
from rstyle.printing.display import DEEPEST_LIST


def named_arguments(args: Sequence[Any], kwargs: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """R's `...` with their names. A formula names `args` by `_names`, since R takes them in any order."""
    keywords = dict(kwargs)
    pairs = [*zip(keywords.pop("_names", None) or [""] * len(args), args, strict=True), *keywords.items()]
    pairs = [value if isinstance(value, NamedItem) else (name, value) for name, value in pairs]
    return [(name, value) for name, value in pairs if value is not None]


def as_vectors(pairs: Sequence[tuple[str, Any]]) -> list[tuple[str, Vector]]:
    return [(name, as_typed(value, f"'{name}'" if name else "an argument")) for name, value in pairs]


def as_filler(value: Any, what: str) -> Vector:
    """What `rep` or `matrix` repeats. NA or None alone holds a place for numbers, so it is a double."""
    if value is None or value is NA:
        return Vector(np.array([np.nan]))
    return as_typed(value, what).flat()


def common_kind(parts: Sequence[Vector]) -> Kind:
    """The type that holds them all; a factor among other types counts as its integer codes."""
    kinds = {part.kind for part in parts}
    if "logical" in kinds and len(kinds) > 1:  # a bare NA fits among dates too
        kinds = {part.kind for part in parts if part.kind != "logical" or not part.missing().all()}
    if len(kinds) == 1 and (kind := next(iter(kinds))) != "factor":
        return kind
    if all(part.kind == "factor" for part in parts):
        return "factor"
    if "character" in kinds:
        return "character"
    return "integer" if kinds <= {"logical", "integer", "factor"} else "double"


def as_numbers(x: Vector) -> np.ndarray:
    """Numbers as they are, and a factor's codes counted from 1."""
    return np.where(x.missing(), np.nan, x.values + 1.0) if x.kind == "factor" else x.numbers()


def unclassed(x: Vector) -> Vector:
    """A factor as its codes and a date as its number; anything else as it is."""
    if x.kind == "factor" or x.is_time:
        return x.like(as_numbers(x), "double" if x.is_time else "integer")
    return x


def concatenate(parts: Sequence[Vector]) -> Vector:
    if not parts:
        return as_vector(None)
    kind = common_kind(parts)
    if kind not in ("character", "factor"):
        values = np.concatenate([as_numbers(part) for part in parts])
        return Vector(values, kind, timezone=parts[0].timezone, from_numpy=any(p.from_numpy for p in parts))
    coded, ordered = list(map(Vector.as_codes, parts)), all(part.ordered for part in parts)
    if all(labels is coded[0][1] or labels == coded[0][1] for _, labels in coded):
        return Vector(
            np.concatenate([own for own, _ in coded], dtype=np.intp), kind, tuple(coded[0][1]), ordered
        )
    # Each part's labels follow a None, for its code -1.
    pooled = Vector.of_strings(chain.from_iterable((None, *labels) for _, labels in coded))
    starts = accumulate((len(labels) + 1 for _, labels in coded), initial=1)
    codes = [np.add(own, start, dtype=np.intp) for (own, _), start in zip(coded, starts, strict=False)]
    return Vector(pooled.values[np.concatenate(codes)], kind, pooled.levels)


def plain_doubles(values: Sequence[Any]) -> np.ndarray | None:
    """Numbers and vectors of doubles as one array, if they have no names and so nothing else needs deciding."""
    parts, any_double = list[Any](), False
    for value in values:
        if isinstance(value, (float, int, np.int64)) and not isinstance(value, Printable):
            any_double = any_double or type(value) is int or (isinstance(value, float) and value is not NA)
            parts.append((float(value),))
        elif is_bare(value) and value.dtype is DOUBLES and value.ndim == 1:
            any_double = True
            parts.append(np.asarray(value))
        else:
            return None
    return np.concatenate(parts) if any_double else None


@overload
def c(*args: str | float) -> np.ndarray: ...
@overload
def c(**kwargs: VectorLike) -> NamedVector: ...
@overload
def c(*args: VectorLike | None, **kwargs: VectorLike | None) -> Values: ...
def c(*args: VectorLike | None, **kwargs: VectorLike | None) -> Values:
    """Values joined into one vector of their common type; keywords give names. With a list, a list."""
    if not kwargs and (doubles := plain_doubles(args)) is not None:
        return doubles
    values = [*args, *kwargs.values()]
    # `found = c(found, x)` may start from None, as it does from NULL in R.
    starts_empty = len(args) > 0 and args[0] is None and (len(values) < 3 or not np.isscalar(values[1]))
    if any(value is None for value in values[starts_empty:]):
        raise RError("None in c() could be R's NA or its NULL: write NA for a missing value, or leave it out")
    items: dict[str, Any] = kwargs
    return combined(*args, **items)


def is_atomic_value(x: object) -> bool:
    """Whether R would hold `x` as NULL, a vector, a matrix or an array, and not as a list or a function."""
    if isinstance(x, (float, int, str, Vector, np.ndarray, pd.Series)):
        return True
    return not (holds_items(x) or has_columns(x) or is_result(x) or callable(x))


def _joined(parts: Sequence[Vector], labels: Sequence[str]) -> Vector:
    result = concatenate(parts)
    result.from_numpy = False  # `c(rows + 1)` is how to say that positions count from 1
    return result.with_names(labels) if any(labels) or any(part.named for part in parts) else result


class _Leaves(NamedTuple):
    parts: list[Vector]
    labels: list[str]
    """A name or "" for each value."""
    loose: int
    """How many values lie within no named item. Seen in R: only these decide whether names are numbered."""


def _leaves(name: str, value: Any, depth: int = 0) -> _Leaves:
    if depth > DEEPEST_LIST:
        raise RError(f"the list is nested more than {DEEPEST_LIST} deep")
    if is_atomic_value(value):
        part = as_typed(value, f"'{name}'" if name else "an argument").flat()
        found = [_Leaves([part] * (value is not None), names_of(part) or [""] * len(part), len(part))]
    else:
        found = [_leaves(inner, item, depth + 1) for inner, item in items_of(value).pairs()]
    loose = sum(each.loose for each in found)
    labels = prefixed(name, [label for each in found for label in each.labels], loose > 1)
    return _Leaves([part for each in found for part in each.parts], labels, 0 if name else loose)


def flattened(pairs: Sequence[tuple[str, Any]], use_names: bool = True) -> Vector | None:
    """R's `unlist`. Dates become numbers, as do factors among other values."""
    parts, labels, _ = _leaves("", ItemList([value for _, value in pairs], [name for name, _ in pairs]))
    if not all(part.kind == "factor" for part in parts):
        parts = list(map(unclassed, parts))
    if not parts:
        return None
    result = replace(_joined(parts, labels), ordered=False)
    return result if use_names else result.with_names(None)


def spliced(pairs: Sequence[tuple[str, Any]], use_names: bool = True) -> RList | ItemList:
    """One list of the items of all the values. A function or a formula is an item itself."""
    values, names = list[Any](), list[str]()
    for name, value in pairs:
        items = Items([value]) if callable(value) or hasattr(value, "expr") else items_of(value)
        values += items.values
        names += prefixed(name, items.names or [""] * len(items.values))
    return make_list(values, names if use_names else None)


@r_function("whole", "c", paired=False)
def combined(
    *args: object, recursive: Flag = False, use_names: Flag = True, **kwargs: object
) -> Vector | Values:
    pairs = named_arguments(args, kwargs)
    if not all(is_atomic_value(value) for _, value in pairs):
        return (flattened if scalar(recursive) else spliced)(pairs, scalar(use_names))
    parts = [(name, part.flat()) for name, part in as_vectors(pairs)]
    if not all(part.kind == "factor" for _, part in parts):
        parts = [(name, unclassed(part) if part.kind == "factor" else part) for name, part in parts]
    if not (scalar(use_names) and any(name or part.named for name, part in parts)):
        return _joined([part.holding(part.values) if part.named else part for _, part in parts], [])
    labels = [label for name, part in parts for label in prefixed(name, names_of(part) or [""] * len(part))]
    return _joined([part for _, part in parts], labels)


@r_function("rowwise")
def list_(*args: Any, _names: Sequence[str] = ()) -> dict[str, Any]:
    """R's `list` within a formula. An unnamed item goes by its position from 1."""
    names = _names or [""] * len(args)
    return {name or str(i): value for i, (name, value) in enumerate(zip(names, args, strict=True), 1)}
