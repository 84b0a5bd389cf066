"""What the tests of counts share: their table, and p-values by simulation."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.checks import whole_number
from rstyle.core.errors import RError, warn
from rstyle.core.from_python import as_vector
from rstyle.core.labels import labels_of
from rstyle.core.notation import EPSILON, format_number
from rstyle.core.pairing import refuse_reordered
from rstyle.core.r_function import raw
from rstyle.core.vector import Floats
from rstyle.formulas.formula import Formula
from rstyle.functions.frames.tabulation import table
from rstyle.functions.vectors.factors import factor

_MARGINS = {"All", "Sum", "Total"}  # as pandas, addmargins and people label them
_LONGEST_TITLE = 30  # seen in R
_MOST_REPLICATES = 10**7


def ways(x: Any) -> int:
    """The number of dimensions of a value of any library."""
    return int(x.ndim if hasattr(x, "ndim") else as_vector(x, "'x'").values.ndim)


def counts_of(x: Any) -> Floats:
    """A vector or a matrix of counts."""
    if ways(x) > 2:
        raise RError(f"invalid 'x': it has {ways(x)} dimensions, and the test takes one or two")
    vector = as_vector(x, "'x'")
    if vector.coded:
        raise RError(
            "'x' must hold counts, but it is text or a factor: count its values with table(), or give 'y'"
        )
    if not ((vector.values >= 0) & (vector.values < np.inf)).all():
        raise RError("all entries of 'x' must be nonnegative and finite")
    if isinstance(x, pd.DataFrame) and x.size and {x.index[-1], x.columns[-1]} <= _MARGINS:
        raise RError(
            f"'x' has its totals in the row and column '{x.index[-1]}': test the table without its margins"
        )
    return vector.values


def refuse_other_categories(**arguments: Any) -> None:
    """Refuse values for the same categories in another order, be those dict keys, numbers or text."""
    indexes = {name: as_vector(value).index for name, value in arguments.items() if value is not None}
    refuse_reordered(
        (f"'{name}'", pd.Series(0, labels_of(index.to_flat_index().rename(name))))
        for name, index in indexes.items()
        if index is not None
    )


def is_two_way(x: Any) -> bool:
    return ways(x) == 2 and min(as_vector(x, "'x'").values.shape) > 1


def crossed(x: Any, y: Any, names: Iterable[str]) -> pd.DataFrame:
    """The table of two variables, without the rows in which either is missing."""
    if isinstance(x, str | Formula):
        raise RError("this test takes no formula: give it two variables, or their table from xtabs()")
    refuse_reordered([("'x'", x), ("'y'", y)])
    first, second = as_vector(x, "'x'").flat(), as_vector(y, "'y'").flat()
    if len(first) != len(second):
        raise RError(f"'x' and 'y' must have the same length, not {len(first)} and {len(second)}")
    complete = ~(first.missing() | second.missing())
    factors = [raw(factor)(each.holding(each.values[complete])) for each in (first, second)]
    if min(len(each.levels) for each in factors) < 2:
        raise RError("'x' and 'y' must have at least 2 levels")
    return raw(table)(*factors, dnn=[name if len(name) <= _LONGEST_TITLE else "" for name in names])


def warn_if_few(expected: Floats) -> None:
    if (expected < 5).any():
        warn("Chi-squared approximation may be incorrect")


def simulated(
    draw: Callable[[int], Iterator[Any]], term: Callable[[Floats], Floats], counts: Any, B: Any
) -> tuple[float, str]:
    """The p-value from `B` random tables, and the words for the title.

    `draw` gives them in blocks. The statistic is the sum of a `term` for each cell.
    """
    count, reached = whole_number(B, "B", 1, _MOST_REPLICATES), 1
    least = term(counts).sum() * (1 - 64 * EPSILON)
    for block in draw(count):
        reached += int((term(block).reshape(len(block), -1).sum(1) >= least).sum())
    return reached / (
        count + 1
    ), f" with simulated p-value\n\t (based on {format_number(count, 15)} replicates)"
