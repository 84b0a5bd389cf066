"""Between a factor's levels and pandas' categories.

Each part of a factor has all its levels, so converting them for each part would make a loop over the parts
quadratic. Many levels are therefore remembered for as long as pandas holds the categories, if it lets nobody
change those. Before version 3 it does.
"""

from collections.abc import Callable
from functools import cached_property
from weakref import WeakValueDictionary

import pandas as pd

from rstyle.core.stored import index_of, labels_are_read_only

_MANY = 500
_RIDER = "_r_levels"


class _Levels:
    """It rides on the categories."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        _BY_ID[id(names)] = self

    @cached_property
    def categories(self) -> pd.Index:
        index = index_of(list(self.names))
        setattr(index, _RIDER, self)
        return index


_BY_ID = WeakValueDictionary[int, _Levels]()


def _are_remembered(levels: tuple[str, ...]) -> bool:
    return len(levels) >= _MANY and labels_are_read_only()


def levels_of(categories: pd.Index, spell: Callable[[], tuple[str, ...]]) -> tuple[str, ...]:
    if known := vars(categories).get(_RIDER):
        return known.names
    levels = spell()
    # The spelling of other types can depend on the options.
    if _are_remembered(levels) and categories.inferred_type in ("string", "integer"):
        setattr(categories, _RIDER, _Levels(levels))
    return levels


def categories_of(levels: tuple[str, ...]) -> pd.Index:
    """Other factors may have the same object."""
    if not _are_remembered(levels):
        return index_of(list(levels))
    return (_BY_ID.get(id(levels)) or _Levels(levels)).categories
