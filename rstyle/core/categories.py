"""Between a factor's levels and pandas' categories.

Each part of a factor has all its levels, so converting them for each part would make a loop over the parts
quadratic. Many levels are therefore converted once, and remembered for as long as pandas holds the categories.
"""

from functools import cached_property
from weakref import WeakValueDictionary

import pandas as pd

from rstyle.core.errors import RError
from rstyle.core.stored import index_of, stored_labels

_MANY = 500
_RIDER = "_r_levels"


class _Levels:
    """It rides on the categories, which pandas does not let change."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        _BY_ID[id(names)] = self

    @cached_property
    def categories(self) -> pd.Index:
        index = index_of(list(self.names))
        setattr(index, _RIDER, self)
        return index


_BY_ID = WeakValueDictionary[int, _Levels]()


def distinct_levels(levels: tuple[str, ...], what: str) -> tuple[str, ...]:
    if len(set(levels)) < len(levels):
        raise RError(f"factor level is duplicated in {what}: two categories are spelled alike")
    return levels


def is_spelled_by_python(categories: pd.Index) -> bool:
    """Whole numbers are among these, since as R's doubles long ids would run together."""
    return categories.dtype.kind in "iu" or categories.inferred_type.startswith(
        ("string", "interval", "mixed")
    )


def levels_of(categories: pd.Index, what: str) -> tuple[str, ...]:
    """For categories that are spelled by Python."""
    if known := vars(categories).get(_RIDER):
        return known.names
    levels = tuple(map(str, stored_labels(categories)))
    if categories.dtype.kind not in "iu":
        distinct_levels(levels, what)
    if len(levels) >= _MANY:
        setattr(categories, _RIDER, _Levels(levels))
    return levels


def categories_of(levels: tuple[str, ...]) -> pd.Index:
    """Other factors may have the same object."""
    if len(levels) < _MANY:
        return index_of(list(levels))
    return (_BY_ID.get(id(levels)) or _Levels(levels)).categories
