"""Text as the user stores it, for functions that treat each string by itself.

A `Vector` codes its text, so that such a function runs once for each distinct string. Where few strings repeat,
the coding takes several times as long as the function, and gains nothing.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.core.from_python import has_names
from rstyle.core.numbering import row_labels
from rstyle.core.vector import Floats, Integers, Kind

InArrow = Callable[[Any, Any], Any]
"""The same work as a function of `pyarrow.compute` and an Arrow array."""

_MOST_REPEATS = 32
_FEW = 100  # up to here a plain loop is quickest


@dataclass(slots=True)
class Strings:
    stored: Any
    """A numpy array of strings with None for NA, or pandas' array of text in Arrow."""
    index: pd.Index | None
    kind: ClassVar[Kind] = "character"

    def __len__(self) -> int:
        return len(self.stored)

    @property
    def in_arrow(self) -> bool:
        return not isinstance(self.stored, np.ndarray)

    def objects(self) -> NDArray[np.object_]:
        return self.stored.to_numpy(object, na_value=None) if self.in_arrow else self.stored

    def _by_arrow(self, work: InArrow) -> Any:
        import pyarrow.compute

        return work(pyarrow.compute, pyarrow.array(self.stored))

    def _each(self, work: Callable[[str], object], absent: object, dtype: type) -> NDArray[Any]:
        texts = self.objects().tolist()
        if all(texts):  # the quickest proof that none is missing
            return np.fromiter(map(work, texts), dtype, len(texts))
        return np.fromiter([absent if text is None else work(text) for text in texts], dtype, len(texts))

    def measured(self, measure: Callable[[str], float], in_arrow: InArrow | None) -> Floats:
        """A number for each string, and NaN for NA."""
        if self.in_arrow and in_arrow:
            return np.asarray(self._by_arrow(in_arrow).cast("double"))
        return self._each(measure, np.nan, float)

    def changed(self, change: Callable[[str], str], in_arrow: InArrow | None) -> Any:
        if self.in_arrow and in_arrow:
            return self.like(pd.array(self._by_arrow(in_arrow), self.stored.dtype))
        return self.like(self._each(change, None, object))

    def like(self, values: Any) -> Any:
        """Other text with the same labels, as `to_python` would give it."""
        return values if self.index is None else pd.Series(values, self.index, name="", copy=False)

    def picked(self, rows: Integers) -> NDArray[Any]:
        return Strings(self.stored[rows], None).objects() if len(rows) else np.empty(0, str)

    def repeats(self) -> NDArray[np.bool_]:
        """Whether each has occurred before."""
        return pd.Series(self.stored, dtype=self.stored.dtype, copy=False).duplicated().to_numpy()

    def distinct(self) -> NDArray[np.object_]:
        if self.in_arrow:
            return self.stored.unique().to_numpy(object, na_value=None)
        return np.fromiter(dict.fromkeys(self.stored.tolist()), object)

    def places_in(self, table: "Strings") -> Integers:
        """Where each first stands in `table`, or -1."""
        if not self.in_arrow:
            return first_places(self.stored.tolist(), table.objects().tolist())
        import pyarrow

        known = pyarrow.array(table.stored, pyarrow.large_string())
        return np.asarray(self._by_arrow(lambda arrow, texts: arrow.index_in(texts, known)).fill_null(-1))


def first_places(sought: Iterable[str | None], known: Sequence[str | None]) -> Integers:
    places = dict(zip(reversed(known), reversed(range(len(known))), strict=True))
    return np.fromiter(map(places.get, sought, repeat(-1)), np.intp)


def _mostly_distinct(stored: Any) -> bool:
    """Judged by 4√n of the strings, among which about 8k repeat if each occurs k + 1 times in all."""
    if len(stored) <= _FEW:
        return True
    some = [text for text in stored[:: math.isqrt(len(stored)) // 4 + 1].tolist() if isinstance(text, str)]
    return len(some) > _MOST_REPEATS > len(some) - len(set(some))


def as_strings(x: Any) -> Strings | None:
    """`x`, if it is an array or a column of text that has few repeats."""
    if type(x) is np.ndarray:
        stored: Any = x
    elif type(x) is pd.Series:
        stored = x.to_numpy() if isinstance(x.dtype, np.dtype) else x.array
    else:
        return None
    dtype = stored.dtype
    may_be_text = dtype.kind in "OU" if isinstance(dtype, np.dtype) else isinstance(dtype, pd.StringDtype)
    if not (may_be_text and stored.ndim == 1 and len(stored) and _mostly_distinct(stored)):
        return None
    index = row_labels(x) if isinstance(x, pd.Series) else None
    if index is not None and has_names(x, index):
        return None
    if getattr(dtype, "storage", "") == "pyarrow" and dtype.na_value is np.nan and len(stored) > _FEW:
        return Strings(stored, index)
    objects = np.asarray(stored, object)
    if pd.api.types.infer_dtype(objects, skipna=False) != "string":
        if pd.api.types.infer_dtype(objects) != "string":
            return None
        objects = np.where(pd.isna(objects), np.array(None), objects)
    return Strings(objects, index)
