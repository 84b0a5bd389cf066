"""The steps that evaluate R's expressions in the data: dplyr's filter, mutate, arrange, slice and summarise."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.chains.groups import Groups, OfColumns, comparable, sorted_codes
from rstyle.chains.selecting import Across, Chosen, selection
from rstyle.chains.tibbles import frame_like, recycled, refuse_matrix, sheet_of
from rstyle.core.aliases import Count, VectorLike
from rstyle.core.checks import one_string, whole_number
from rstyle.core.errors import RError, Unsupported
from rstyle.core.from_python import scalar
from rstyle.core.labelled import Frame
from rstyle.core.lists import NamedItem
from rstyle.core.to_python import column_values
from rstyle.core.vector import Integers, Vector
from rstyle.functions.subscripts.places import to_read
from rstyle.functions.vectors.combine import concatenate
from rstyle.language.by_name import get
from rstyle.language.in_data import COLUMNS_IN_HAND
from rstyle.numerics.sorting import crossed_ranks, first_positions, stable_order

Step = Callable[[pd.DataFrame], Any]


def _for_each_row(groups: Groups, function: OfColumns) -> Vector:
    parts = [
        recycled(part, len(rows), "the result")
        for part, rows in zip(groups.run(function), groups.rows, strict=True)
    ]
    if len(parts) == 1:
        return parts[0]
    places = np.empty(groups.size, np.intp)
    places[np.concatenate(groups.rows)] = np.arange(groups.size)
    return replace(concatenate(parts), columns=parts[0].columns).take(places)


def column(function: OfColumns, by: Sequence[str] = ()) -> Step:
    """For `assign`: a function of columns, run on each group. Its values go to the rows by position."""
    return lambda d: column_values(refuse_matrix(_for_each_row(Groups(d, by), function), "the new column"))


def column_named(name: VectorLike) -> Any:
    """Within a function of columns: the column whose name is computed, or else such a variable, as R's `get`."""
    text, variables = one_string(scalar(name), "name"), COLUMNS_IN_HAND.get(None)
    return variables.get(text) if variables is not None and text in variables else get(text)


def rows_complete(chosen: Chosen) -> Step:
    """For `loc`: the rows without NA in the `chosen` columns."""
    return lambda d: d[list(selection(d, chosen))].notna().all(axis="columns").to_numpy()


def rows_where(*conditions: OfColumns, by: Sequence[str] = ()) -> Step:
    """For `loc`: the rows for which all the functions of columns are TRUE. NA leaves a row out."""

    def chosen(d: pd.DataFrame) -> NDArray[np.bool_]:
        groups, kept = Groups(d, by), np.ones(len(d), bool)
        for condition in conditions:
            if (truths := _for_each_row(groups, condition)).kind != "logical" or truths.width > 1:
                raise RError(f"a condition of filter() must be a logical vector, not {truths.kind}")
            kept &= truths.values.ravel() == 1
        return kept

    return chosen


def rows_at(positions: OfColumns, by: Sequence[str] = ()) -> Step:
    """For `iloc`: the rows at some positions of each group. These count from 1, and negative ones leave out."""

    def chosen(d: pd.DataFrame) -> Integers:
        groups, found = Groups(d, by), []
        for wanted, rows in zip(groups.run(positions), groups.rows, strict=True):
            wanted.numbers("slice")
            places = to_read(wanted, len(rows), None)
            found.append(rows[places[places >= 0]])
        return np.concatenate(found)

    return chosen


def rows_lowest(key: OfColumns, n: Count, by: Sequence[str] = (), with_ties: bool = True) -> Step:
    """For `iloc`: the `n` rows of each group with the lowest `key`, in order, and any that tie with the last."""
    count = whole_number(n, "n", 0)

    def chosen(d: pd.DataFrame) -> Integers:
        groups = Groups(d, by)
        keys = crossed_ranks([groups.numbers, sorted_codes(comparable(_for_each_row(groups, key)))])
        order = stable_order(keys)
        keys, numbers = keys[order], groups.numbers[order]
        places = keys.searchsorted(keys) if with_ties else np.arange(len(keys))
        return order[places - numbers.searchsorted(numbers) < count]

    return chosen


def ordered_by(*keys: OfColumns) -> Step:
    """For `iloc`: the rows in the order of some functions of columns, with NA last."""
    return lambda d: np.lexsort(
        [comparable(refuse_matrix(_for_each_row(Groups(d, ()), key), "a key")) for key in keys[::-1]]
    )


def _named_functions(
    d: object, by: Sequence[str], items: Sequence[Across | NamedItem], named: dict[str, OfColumns]
) -> Iterator[tuple[str, OfColumns]]:
    for item in items:
        yield from item.expanded(d, by) if isinstance(item, Across) else [cast(tuple[str, OfColumns], item)]
    yield from named.items()


def with_columns(
    d: pd.DataFrame, by: Sequence[str], /, *items: Across | NamedItem, **named: OfColumns
) -> Frame:
    """For `pipe`: what `assign` cannot add. That is a matrix, or the results of `across`, computed together."""
    sheet, groups = sheet_of(d), Groups(d, by)
    for name, function in _named_functions(d, by, items, named):
        place = sheet.names.index(name) if name in sheet.names else len(sheet.names)
        sheet.put(place, name, _for_each_row(groups, function))
    return sheet.frame()


def summarised(
    d: pd.DataFrame, by: Sequence[str], /, *items: Across | NamedItem, **named: OfColumns
) -> Frame:
    """For `pipe`: a row for each group of the columns `by`, with one value of each function of columns."""
    groups, summaries = Groups(d, by), dict[str, list[Vector]]()
    for name, function in _named_functions(d, by, items, named):
        results = groups.run(function, summaries)
        if any(result.values.size != 1 for result in results):
            raise Unsupported(f"'{name}' must be one value for each group")
        summaries[name] = [result.flat() for result in results]
    first = first_positions(groups.numbers)
    keys = [(name, key.take(first)) for name, key in groups.keys]
    values = [(name, concatenate(parts).take(slice(groups.count))) for name, parts in summaries.items()]
    return frame_like(d, keys + values, groups.count)
