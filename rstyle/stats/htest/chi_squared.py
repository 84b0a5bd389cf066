"""Pearson's chi-squared tests of independence and of given probabilities."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.aliases import Values, VectorLike
from rstyle.core.errors import RError, warn
from rstyle.core.from_python import as_vector
from rstyle.core.labelled import labelled
from rstyle.core.notation import undefined_as_nan
from rstyle.core.to_python import to_python
from rstyle.core.vector import Floats
from rstyle.functions.frames.tabulation import TABLES, table_of, titles_of
from rstyle.functions.random.tables import random_counts, random_tables
from rstyle.models.scalars import NamedNumber
from rstyle.numerics.tails import CHI_SQUARED
from rstyle.printing.display import has_titles
from rstyle.stats.htest.counts import (
    counts_of,
    crossed,
    is_two_way,
    refuse_other_categories,
    simulated,
    warn_if_few,
    ways,
)
from rstyle.stats.htest.result import HypothesisTest
from rstyle.stats.htest.samples import sample, spelled


@dataclass(eq=False, repr=False, kw_only=True)
class ChiSquaredTest(HypothesisTest):
    """Pearson's test, with its counts and residuals in the shape of the table."""

    observed: Values
    expected: Values
    residuals: Values
    stdres: Values
    components: str = "statistic parameter p.value method data.name observed expected residuals stdres"

    _shown = "observed expected residuals stdres"


def _probabilities(p: Any, cells: int, rescale: bool) -> Floats:
    if cells < 2:
        raise RError("'x' must at least have 2 elements")
    if p is None:
        return np.full(cells, 1 / cells)
    shares = sample(p, "p")
    if len(shares) != cells:
        raise RError(f"'x' and 'p' must have the same number of elements, not {cells} and {len(shares)}")
    if not (shares >= 0).all():
        raise RError("probabilities must be non-negative.")
    if abs(shares.sum() - 1) <= 1.5e-8:  # seen in R
        return shares
    if not rescale:
        raise RError("probabilities must sum to 1. Pass rescale_p=True to have them divided by their sum")
    return np.asarray(shares / shares.sum())


def _random_counts(counts: Floats, expected: Floats, replicates: int) -> Iterator[Any]:
    if (counts % 1).any():
        raise RError("a p-value can be simulated only for whole counts")
    if counts.ndim == 2:
        return random_tables(counts.sum(1).astype(int), counts.sum(0).astype(int), replicates)
    return random_counts(int(counts.sum()), expected / counts.sum(), replicates)


def _shaped_like(x: Any, values: Floats, as_table: bool = True) -> Any:
    if ways(x) != values.ndim:  # a matrix of one row or column
        return values
    if isinstance(x, TABLES) and as_table:
        return table_of(values, x.axes, titles_of(x))
    if isinstance(x, pd.DataFrame) and has_titles(x):
        return labelled(values, *x.axes)
    return to_python(as_vector(x).like(values))


def chisq_test(
    x: VectorLike,
    y: VectorLike | None = None,
    correct: bool = True,
    p: VectorLike | None = None,
    rescale_p: bool = False,
    simulate_p_value: bool = False,
    B: int = 2000,
) -> ChiSquaredTest:
    """Pearson's chi-squared test that rows and columns are independent, or that counts fit given probabilities.

    Parameters
    ----------
    x : table, matrix or vector
        Counts. With `y`, the first of two variables.
    y : vector, optional
        The variable to cross with `x`. Rows with a missing value are left out.
    correct : bool
        Apply Yates' continuity correction to a 2 by 2 table.
    p : vector, optional
        The probability of each count in a vector `x`. By default all are equal.
    rescale_p : bool
        Divide `p` by its sum.
    simulate_p_value : bool
        Find the p-value from random tables, drawn from R's stream.
    B : int
        The number of those tables.

    Returns
    -------
    ChiSquaredTest
        Besides `statistic` and `p_value`, it has `observed`, `expected`, `residuals` and `stdres`.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> chisq_test(mtcars["vs"], mtcars["am"])

            Pearson's Chi-squared test with Yates' continuity correction

    data:  mtcars$vs and mtcars$am
    X-squared = 0.34754, df = 1, p-value = 0.5555
    """
    names = spelled(chisq_test, x=x, y=None if is_two_way(x) else y)
    if "y" in names:
        x = crossed(x, y, names.values())
    counts = counts_of(x)
    if not (n := counts.sum()):
        raise RError("at least one entry of 'x' must be positive")
    if is_two_way(counts):
        if p is not None:
            raise RError("'p' is for a vector of counts, but this is a test of a two-way table")
        method, rows, columns = "Pearson's Chi-squared test", counts.sum(1), counts.sum(0)
        expected, free = np.outer(rows, columns) / n, np.outer(1 - rows / n, 1 - columns / n)
        df = (len(rows) - 1) * (len(columns) - 1)
        if simulate_p_value and not expected.all():
            warn("cannot compute simulated p-value with zero marginals")
            simulate_p_value = False
    else:
        refuse_other_categories(x=x, p=p)
        method, counts = "Chi-squared test for given probabilities", counts.ravel()
        shares = _probabilities(p, len(counts), rescale_p)
        expected, free, df = n * shares, 1 - shares, len(counts) - 1
    gaps = np.abs(counts - expected)
    if correct and counts.shape == (2, 2) and not simulate_p_value and gaps.min() > 0:
        method, gaps = f"{method} with Yates' continuity correction", gaps - min(0.5, gaps.min())
    with np.errstate(all="ignore"):
        statistic = float(undefined_as_nan((gaps**2 / expected).sum()))
        residuals = undefined_as_nan((counts - expected) / np.sqrt(expected))
        standardised = undefined_as_nan(residuals / np.sqrt(free))
        if simulate_p_value:
            draw = partial(_random_counts, counts, expected)
            p_value, words = simulated(draw, lambda cells: (cells - expected) ** 2 / expected, counts, B)
        else:
            p_value, words = float(CHI_SQUARED.above(statistic, df)), ""
            warn_if_few(expected)
    return ChiSquaredTest(
        method + words,
        " and ".join(names.values()),
        NamedNumber(statistic, "X-squared"),
        p_value,
        NamedNumber(np.nan if simulate_p_value else df, "df"),
        observed=_shaped_like(x, counts.copy() if (counts % 1).any() else counts.astype(np.int64)),
        expected=_shaped_like(x, expected, as_table=False),
        residuals=_shaped_like(x, residuals),
        stdres=_shaped_like(x, standardised),
    )
