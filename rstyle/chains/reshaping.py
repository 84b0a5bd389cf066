"""tidyr's long and wide forms."""

import re

import numpy as np
import pandas as pd

from rstyle.chains.groups import group_numbers
from rstyle.chains.joins import combined
from rstyle.chains.selecting import Chosen, columns, selection
from rstyle.chains.tibbles import Columns, columns_of, frame_like
from rstyle.core.aliases import Flag, VectorLike
from rstyle.core.errors import RError, Unsupported
from rstyle.core.from_python import as_typed, as_vector
from rstyle.core.labelled import Frame
from rstyle.core.vector import Vector
from rstyle.functions.frames.ordering import sort_key
from rstyle.functions.vectors.indexing import rows_or_na
from rstyle.numerics.sorting import first_positions


def _name_parts(name: str, count: int, sep: str | None, pattern: str | None) -> list[str]:
    if pattern is not None:
        parts = list(found.groups()) if (found := re.search(pattern, name)) else []
    else:
        parts = [name] if sep is None else re.split(sep, name)
    if len(parts) != count:
        raise Unsupported(f"the name '{name}' does not split into the {count} parts of 'names_to'")
    return parts


def longer(
    d: pd.DataFrame,
    cols: Chosen,
    names_to: VectorLike = "name",
    values_to: str = "value",
    *,
    names_prefix: str = "",
    names_sep: str | None = None,
    names_pattern: str | None = None,
    values_drop_na: Flag = False,
    cols_vary: str = "fastest",
) -> Frame:
    """For `pipe`: tidyr's `pivot_longer` of the columns `cols`.

    With `cols_vary="slowest"`, all of a column comes before the next, as from `gather`.
    """
    table, chosen, titles = dict(columns_of(d)), list(selection(d, cols)), list(as_vector(names_to).strings())
    if not chosen:
        raise RError("`cols` must select at least one column")
    sources: dict[str, dict[tuple[str, ...], Vector]] = {}
    keys: dict[tuple[str, ...], None] = {}
    for name in chosen:
        parts = _name_parts(re.sub(f"^{names_prefix}", "", name), len(titles), names_sep, names_pattern)
        by_title = dict(zip(titles, parts, strict=True))
        target, key = by_title.pop(".value", values_to), tuple(by_title.values())
        if key in sources.setdefault(target, {}):
            raise Unsupported(f"the name '{name}' gives the same parts as another")
        sources[target][key], keys[key] = table[name], None
    order = (
        np.arange(len(d) * len(keys)).reshape(len(keys), len(d)).ravel("F" if cols_vary == "fastest" else "C")
    )
    blank = Vector(np.full(len(d), np.nan), "logical")
    values = [(name, combined([own.get(key, blank) for key in keys], name)) for name, own in sources.items()]
    if values_drop_na:
        order = order[~np.logical_and.reduce([vector.missing() for _, vector in values])[order]]
    key_of, row_of = np.divmod(order, max(len(d), 1))
    result: Columns = [(name, vector.take(row_of)) for name, vector in table.items() if name not in chosen]
    for place, title in enumerate(title for title in titles if title != ".value"):
        result.append((title, Vector.of_strings(key[place] for key in keys).take(key_of)))
    return frame_like(d, result + [(name, vector.take(order)) for name, vector in values], len(order))


def wider(
    d: pd.DataFrame,
    names_from: Chosen = "name",
    values_from: Chosen = "value",
    *,
    id_cols: Chosen | None = None,
    names_prefix: str = "",
    names_sep: str = "_",
    values_fill: VectorLike | None = None,
    sort: bool = False,
) -> Frame:
    """For `pipe`: tidyr's `pivot_wider`.

    Rows and new columns come in the order first met or, with `sort=True`, sorted as from `spread`.
    """
    table, naming, valued = (
        dict(columns_of(d)),
        list(selection(d, names_from)),
        list(selection(d, values_from)),
    )
    ids = list(selection(d, id_cols or columns("everything()"), left_out=naming + valued))

    def numbers(names: list[str]) -> np.ndarray:
        return group_numbers([Vector(sort_key(table[name])) for name in names], len(d), sort)

    rows, cells = numbers(ids), numbers(naming)
    source = np.full((rows.max(initial=-1) + 1, cells.max(initial=-1) + 1), -1)
    source[rows, cells] = np.arange(len(d))
    if (source >= 0).sum() < len(d):
        raise Unsupported("the values are not uniquely identified, and a column cannot hold lists of them")
    parts = zip(*(table[name].take(first_positions(cells)).strings() for name in naming), strict=True)
    na = "<NA>" if sort else "NA"
    labels = [names_prefix + names_sep.join(na if part is None else part for part in each) for each in parts]
    result: Columns = [(name, table[name].take(first_positions(rows))) for name in ids]
    for name in valued:
        values = table[name]
        if values_fill is not None:
            values = combined([values, as_typed(values_fill)], name)
            values.kind = table[name].kind if values.values[-1] % 1 == 0 else values.kind
        places = source if values_fill is None else np.where(source < 0, len(d), source)
        for label, column in zip(labels, places.T, strict=True):
            result.append((f"{name}{names_sep}{label}" if valued[1:] else label, rows_or_na(values, column)))
    return frame_like(d, result, len(source))
