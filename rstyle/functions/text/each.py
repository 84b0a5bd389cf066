"""Work on each string, or on each row of several vectors, without doing it again for the repeats."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.from_python import as_vector
from rstyle.core.notation import format_number
from rstyle.core.recycling import repeated
from rstyle.core.strings import InArrow, Strings, as_strings
from rstyle.core.vector import NA_LEVEL, Integers, Vector, spell

_FEW = 50  # below this, finding the repeats takes longer than writing them


def text_of(x: Any) -> Strings | Vector:
    return as_strings(x) or as_vector(x)


def each_distinct(x: Any, change: Callable[[str], str], in_arrow: InArrow | None = None) -> Any:
    """The changed text: a `Vector` if `x` is one, and else that or what users get."""
    if type(x) is str:
        return change(x)
    if texts := as_strings(x):
        return texts.changed(change, in_arrow)
    x = as_vector(x)
    codes, labels = x.as_codes()
    changed: list[str | None] = list(map(change, labels))
    if x.kind == "factor" and NA_LEVEL in labels:
        changed[labels.index(NA_LEVEL)] = None
    result = Vector.of_codes(codes, changed)
    result.index, result.named, result.columns = x.index, x.named, x.columns
    return result


def measured(x: Strings | Vector, measure: Callable[[str], float], in_arrow: InArrow | None = None) -> Vector:
    """A number for each string, and NA for NA."""
    if isinstance(x, Strings):
        return Vector(x.measured(measure, in_arrow), index=x.index)
    codes, labels = x.as_codes()
    return x.like(np.array([*map(measure, labels), np.nan])[codes])


def _distinct_rows(parts: Sequence[Vector], columns: list[np.ndarray]) -> tuple[Integers, Integers] | None:
    """Which distinct row each row is, and one row of each. None if that saves little."""
    size = len(columns[0])
    if size < _FEW or any(part.kind == "character" and 2 * len(part.levels) > size for part in parts):
        return None
    cells = np.zeros(size, np.intp)
    for part, column in zip(parts, columns, strict=True):
        if len(part) > 1:  # by their bits, so that NA and NaN stay apart
            codes = np.add(column, 1, dtype=np.intp) if part.coded else pd.factorize(column.view(np.int64))[0]
            cells, distinct = pd.factorize(cells * (codes.max() + 1) + codes)
            if 2 * len(distinct) > size:
                return None
    rows = np.empty(cells.max() + 1, np.intp)
    rows[cells] = np.arange(size)
    return cells, rows


def _recycled(x: Vector, size: int) -> Vector:
    return x.holding(x.values.repeat(size) if len(x.values) == 1 else repeated(x.values, size))


def by_combination(parts: Sequence[Vector], write: Callable[..., Iterable[str | None]]) -> Vector:
    """Text for each row of the recycled `parts`. `write` gets them, perhaps without the rows that repeat."""
    lengths = [len(part.values) for part in parts]
    size = max(lengths) if all(lengths) else 0
    full = [part if len(part.values) == size else _recycled(part, size) for part in parts]
    if found := _distinct_rows(parts, [part.values for part in full]):
        cells, rows = found
        result = Vector.of_codes(cells, write(*(part.holding(part.values[rows]) for part in full)))
    else:
        result = Vector.of_strings(write(*full))
    result.index = next((p.index for p in full if p.index is not None and not p.named), None)
    return result


def written_out(x: Vector) -> list[str]:
    """`as.character`, with missing values spelled too."""
    if x.kind == "character":
        return np.array([*x.levels, "NA"], object)[x.values].tolist()
    # Short of 1e15, and of NA, a number is spelled the same whatever the others are.
    is_quick = x.kind == "integer" or (x.kind == "double" and len(x) < _FEW)
    if is_quick and np.count_nonzero(np.abs(x.values) < 1e15) == len(x):
        return spell(x.values, x.kind)
    texts = x.strings()
    absent = pd.isna(texts) if x.kind == "factor" else x.missing()
    texts[absent] = [format_number(v) for v in x.values[absent].tolist()] if x.kind == "double" else "NA"
    return list(texts.tolist())
