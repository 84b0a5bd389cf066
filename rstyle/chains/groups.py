"""Running a function of columns on each group of rows."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.chains.tibbles import sheet_of
from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector
from rstyle.core.table import Table
from rstyle.core.vector import Floats, Integers, Vector
from rstyle.functions.frames.tabulation import group_rows
from rstyle.functions.subscripts.cells import Cells, unlabelled_value, value_of
from rstyle.functions.subscripts.frames import as_column
from rstyle.language.in_data import on_columns
from rstyle.numerics.sorting import crossed_ranks

_GROUP_SIZE: ContextVar[int] = ContextVar("group_size")


class WithColumns(NamedTuple):
    """For `across`: a function that reads other columns too, as `lambda wt: lambda x: x / wt` makes one."""

    maker: Callable[..., Callable[[Any], Any]]


OfValues = Callable[[Any], Any] | WithColumns


class OfOneColumn(NamedTuple):
    """A function of the column `name`, whatever its parameter is called."""

    function: OfValues
    name: str


OfColumns = Callable[..., Any] | OfOneColumn
"""A function whose parameters are named after columns, as for `with_`."""


def _prepared(function: OfColumns, variables: Table) -> Callable[[], Any]:
    if not isinstance(function, OfOneColumn):
        return on_columns(function, variables)
    given, name = function
    maker = on_columns(given.maker, variables) if isinstance(given, WithColumns) else lambda: given
    return lambda: maker()(variables.get(name))


class AsMet(list[str]):
    """The names of columns whose groups come in the order first met, as with dplyr's `.by`."""


def group_size() -> int:
    if (size := _GROUP_SIZE.get(None)) is None:
        raise RError("n() and row_number() must only be used inside a verb such as mutate() or summarise()")
    return size


def comparable(vector: Vector) -> Any:
    """Numbers that sort as dplyr sorts: a factor by its levels, and text by its code points."""
    if vector.kind != "character":
        return np.where(vector.missing(), np.nan, vector.values)
    places, count = np.full(len(vector.levels) + 1, np.nan), len(vector.levels)
    places[sorted(range(count), key=vector.levels.__getitem__)] = np.arange(count)
    return places[vector.values]


def sorted_codes(values: Floats) -> Integers:
    """Each value's place among the distinct ones, with NaN last."""
    codes, distinct = pd.factorize(values, sort=True)
    return np.where(codes < 0, len(distinct), codes)


def group_numbers(keys: Sequence[Vector], rows: int, sort: bool = True) -> Integers:
    """Each row's group, from 0. Missing keys form groups too, which sort last."""
    if not keys:
        return np.zeros(rows, np.intp)
    if sort:
        codes = [sorted_codes(comparable(key)) for key in keys]
    else:
        codes = [pd.factorize(key.values, use_na_sentinel=False)[0] for key in keys]
    return codes[0] if len(keys) == 1 else pd.factorize(crossed_ranks(codes), sort=sort)[0]


class Groups:
    """The rows of a data frame by the columns `by`. Without any, they are one group, even if it is empty."""

    def __init__(self, d: object, by: Sequence[str]) -> None:
        sheet = sheet_of(d)
        self.table, self.size = Table(sheet.names, sheet.column), sheet.rows
        self.keys = [(name, self.table.get(name)) for name in by]
        self.numbers = group_numbers([key for _, key in self.keys], self.size, not isinstance(by, AsMet))
        self.count = int(self.numbers.max(initial=-1)) + 1 if by else 1
        # Without a group, a function still runs once, to tell the type of its result.
        self.rows = group_rows(self.numbers, max(self.count, 1)) if by else [np.arange(self.size)]

    def run(self, function: OfColumns, summaries: dict[str, list[Vector]] | None = None) -> list[Vector]:
        """The result for each group. Earlier `summaries`, by group, hide the columns of their names."""
        earlier = summaries or {}
        names, results = list(dict.fromkeys([*self.table.names, *earlier])), list[Vector]()

        def read(j: int) -> Any:
            """In the group whose result comes next."""
            name, number = names[j], len(results)
            part = earlier[name][number] if name in earlier else self._part(self.table.get(name), number)
            return value_of(Cells.of(part)) if part.is_matrix or part.named else unlabelled_value(part)

        call, token = _prepared(function, variables := Table(names, read)), _GROUP_SIZE.set(0)
        try:
            for rows in self.rows:
                _GROUP_SIZE.set(len(rows))
                variables.forget()
                result = call()
                results.append(as_vector(result) if type(result) is float else as_column(result))
        finally:
            _GROUP_SIZE.reset(token)
        return results

    def _part(self, column: Vector, number: int) -> Vector:
        return column.take(self.rows[number]) if self.keys else column
