"""Joining and binding data frames, with dplyr's order of rows and its types."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import Literal

import numpy as np
import pandas as pd

from rstyle.chains.groups import group_numbers
from rstyle.chains.tibbles import (
    Columns,
    as_tibble,
    columns_of,
    distinct_names,
    frame_like,
    recycled,
    refuse_matrix,
    renumbered,
)
from rstyle.core.aliases import Data, VectorLike
from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector
from rstyle.core.labelled import Frame, Matrix, Tibble
from rstyle.core.labels import holds_positions, labels_of
from rstyle.core.lists import NamedItem
from rstyle.core.recycling import check_length
from rstyle.core.table import Table
from rstyle.core.vector import Integers, Vector
from rstyle.functions.vectors.combine import concatenate
from rstyle.functions.vectors.indexing import rows_or_na
from rstyle.functions.vectors.items import holds_items, items_of
from rstyle.numerics.sorting import stable_order

Join = Literal["inner", "left", "right", "full", "semi", "anti"]


def combined(parts: Sequence[Vector], name: str) -> Vector:
    """Unlike R's `c`, the tidyverse never turns numbers into text."""
    is_typed = [part.kind != "logical" or not part.missing().all() for part in parts]
    typed = list(compress(parts, is_typed)) or parts[:1]
    if len({part.kind if part.is_time else part.coded for part in typed}) > 1 or any(
        p.is_matrix for p in parts
    ):
        raise RError(f"can't combine '{name}': it is {' and '.join(dict.fromkeys(p.kind for p in typed))}")
    blank = typed[0].holding(np.array([typed[0].na]))
    return concatenate(
        [
            part if stays else recycled(blank, len(part), name)
            for part, stays in zip(parts, is_typed, strict=True)
        ]
    )


def _key_names(x: Table, y: Table, by: VectorLike | None) -> list[tuple[str, str]]:
    if by is None:
        if not (shared := [(name, name) for name in x.names if name in y]):
            raise RError("`by` must be supplied when `x` and `y` have no common variables")
        return shared
    given = as_vector(by, "'by'")
    labels = labels_of(given.index) if given.named and given.index is not None else [""] * len(given)
    return [(label or name, name) for label, name in zip(labels, given.strings(), strict=True)]


def _matches(numbers: Integers, rows: int, how: Join) -> tuple[Integers, Integers]:
    """The rows of x and of y, with -1 for none. They follow x, and those of y alone come last."""
    x, y = numbers[:rows], numbers[rows:]
    in_x, in_y = (np.bincount(side, minlength=numbers.max(initial=0) + 1) for side in (x, y))
    counts = np.maximum(in_y[x], how in ("left", "full"))
    check_length(int(counts.sum()))
    # A row of x without a partner points past the rows of y, at the -1.
    first = np.where(in_y, in_y.cumsum() - in_y, len(y))[x]
    places = np.arange(counts.sum()) + (first - (counts.cumsum() - counts)).repeat(counts)
    i, j = np.arange(rows).repeat(counts), np.append(stable_order(y), -1)[places]
    alone = np.flatnonzero(in_x[y] == 0) if how in ("right", "full") else j[:0]
    return np.append(i, np.full(len(alone), -1)), np.append(j, alone)


def joined(
    x: pd.DataFrame, y: Data, how: Join, by: VectorLike | None = None, suffix: VectorLike = (".x", ".y")
) -> pd.DataFrame:
    """For `pipe`: one of dplyr's joins. In `by`, `c(a="b")` matches column `a` of `x` with `b` of `y`."""
    left, right = Table.of(dict(columns_of(x))), Table.of(dict(columns_of(y)))
    pairs = _key_names(left, right, by)
    keys = {a: combined([left.get(a), right.get(b)], a) for a, b in pairs}
    numbers = group_numbers(list(keys.values()), 0, sort=False)
    if how in ("semi", "anti"):
        return renumbered(x[np.isin(numbers[: len(x)], numbers[len(x) :]) == (how == "semi")])
    i, j = _matches(numbers, len(x), how)
    added = [name for name in right.names if name not in [b for _, b in pairs]]
    of_x, of_y = as_vector(suffix).strings()
    own = [
        (name, keys[name].take(np.where(i < 0, len(x) + j, i)))
        if name in keys
        else (name + of_x * (name in added), rows_or_na(left.get(name), i))
        for name in left.names
    ]
    return frame_like(x, own + [(n + of_y * (n in left), rows_or_na(right.get(n), j)) for n in added], len(i))


def _labelled(args: Sequence[object], kwargs: Mapping[str, object]) -> list[tuple[str, object]]:
    return [(str(x[0]), x[1]) if isinstance(x, NamedItem) else ("", x) for x in args] + list(kwargs.items())


def _frames(args: Sequence[object], kwargs: Mapping[str, object]) -> list[tuple[str, pd.DataFrame]]:
    """Each with its name. Named values are one row, or columns, and any other list stands for its items."""
    found = []
    for name, value in _labelled(args, kwargs):
        if isinstance(value, pd.DataFrame):
            found.append((name, value))
        elif value is not None:
            items = items_of(value)
            if items.names and not any(map(_has_own_names, items.values)):
                found.append((name, bind_cols(**dict(items.pairs()))))
            elif holds_items(value):
                found += [pair for label, item in items.pairs() for pair in _frames([], {label: item})]
            else:
                raise RError("an argument must be a data frame, a list or a vector with names")
    return found


def _has_own_names(value: object) -> bool:
    return value is None or isinstance(value, pd.DataFrame) or holds_items(value) or as_vector(value).named


def _row_names(frame: pd.DataFrame) -> list[str]:
    """Those that the tidyverse keeps, which numbers are not."""
    return [""] * len(frame) if holds_positions(frame.index) else labels_of(frame.index)


def _with_row_names(frame: Frame, names: list[str]) -> Frame:
    if any(names) and not isinstance(frame, Tibble):
        frame.index = pd.Index(distinct_names(names))
    return frame


def bind_rows(*args: Data | None, _id: str | None = None, **kwargs: Data | None) -> Frame:
    """Data frames one above the other, with NA where one lacks a column. `_id` names a column for their names."""
    frames = _frames(args, kwargs)
    tables, sizes = [dict(columns_of(frame)) for _, frame in frames], [len(frame) for _, frame in frames]
    blanks = [Vector(np.full(size, np.nan), "logical") for size in sizes]
    stacked: Columns = [
        (name, combined([table.get(name, blank) for table, blank in zip(tables, blanks, strict=True)], name))
        for name in dict.fromkeys(name for table in tables for name in table)
    ]
    if _id is not None:
        is_named = all(name for name, _ in frames)
        labels = [name if is_named else str(number) for number, (name, _) in enumerate(frames, 1)]
        stacked.insert(0, (_id, Vector.of_strings(np.repeat(np.array(labels, object), sizes))))
    result = frame_like(frames[0][1] if frames else Tibble(), stacked, sum(sizes))
    if all(holds_positions(frame.index) for _, frame in frames):
        return result
    return _with_row_names(result, [name for _, frame in frames for name in _row_names(frame)])


def bind_cols(*args: Data | VectorLike | None, **kwargs: VectorLike) -> Frame:
    """Data frames, matrices and vectors side by side. A repeated name gets its position, as in `x...2`."""
    frames, parts, pending = list[pd.DataFrame](), Columns(), _labelled(args, kwargs)[::-1]
    while pending:
        name, value = pending.pop()
        if isinstance(value, pd.DataFrame):
            frames.append(as_tibble(value) if isinstance(value, Matrix) else value)
            parts += columns_of(frames[-1])
        elif holds_items(value):
            pending += items_of(value).pairs()[::-1]
        elif value is not None:
            parts.append(
                (name, refuse_matrix(replace(as_vector(value), index=None, named=False), "a column"))
            )
    rows = max((len(vector) for _, vector in parts), default=0)
    names = distinct_names([name for name, _ in parts])
    filled = [
        (name, recycled(vector, rows, f"'{name}'")) for name, (_, vector) in zip(names, parts, strict=True)
    ]
    named = (frame for frame in frames if len(frame) == rows and not holds_positions(frame.index))
    row_names = next(filter(any, map(_row_names, named)), [])
    return _with_row_names(frame_like(frames[0] if frames else Tibble(), filled, rows), row_names)
