"""Tables of estimates and tests: R's `printCoefmat`, and the anova table built on it.

The legend and the kinds of anova column are read off R's output, as tests/printing/test_rules.py repeats.
"""

import itertools
import math
import re
import textwrap
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from rstyle.core.notation import EPSILON, format_number, is_not_a_number
from rstyle.core.settings import fewer_digits, settings
from rstyle.numerics.rounding import rounded_for_print
from rstyle.printing.layout import layout_matrix
from rstyle.printing.numbers import format_numbers, format_p_values, zapped_for_print
from rstyle.printing.text import lines, pad_all

_MARKS = {0.001: "***", 0.01: "**", 0.05: "*", 0.1: ".", 1: " "}  # each for p-values up to its key

_P_VALUE_NAME = re.compile(r"Pr?\(")
_STATISTIC_NAME = re.compile(r". value|(F|Cp|Chisq)$")


def _stars(p: float) -> str:
    for level, mark in _MARKS.items():
        if p <= level:
            return mark
    return ""


@cache
def _codes(scipen: int) -> str:
    """The marks between their levels, which turn scientific under a negative `scipen`."""
    zero, *levels = (format_number(level, 1, scipen=scipen) for level in (0, *_MARKS))
    return zero + "".join(f" ‘{mark}’ {level}" for mark, level in zip(_MARKS.values(), levels, strict=True))


def _folded(codes: str, width: int) -> list[str]:
    """The codes as indented lines, for a console that is too narrow for them."""
    parts = ["  " + part for part in textwrap.wrap(codes, width - 5)]
    # Below a width of 23 R puts some of these on one line, by a measure that counts bytes.
    room = width + 4 + max(len(part.encode()) - len(part) for part in parts)
    rows = parts[:1]
    for part in parts[1:]:
        if len((rows[-1] + part).encode()) <= room:
            rows[-1] += part
        else:
            rows.append(part)
    return rows


def significance_legend() -> str:
    title, codes, width = "Signif. codes:  ", _codes(settings().scipen), settings().width
    if len(title + codes) <= width:
        return lines("---", title + codes)
    return lines("---", title, *([codes] if len(codes) <= width else _folded(codes, width)))


def _estimate_decimals(values: list[float], digits: int) -> int:
    """Estimates and standard errors share their decimals, set by the smallest of them."""
    smallest = min(filter(math.isfinite, filter(None, map(abs, values))), default=1.0)
    return max(1, digits - 1 - math.floor(math.log10(smallest)))


def coefficient_table(
    values: NDArray[np.float64],
    row_labels: Sequence[str] | range,
    column_labels: Sequence[str] | None,
    *,
    digits: int | None = None,
    signif_stars: bool | None = None,
    signif_legend: bool = True,
    estimates: Sequence[int] = (0, 1),
    statistics: Sequence[int] = (2,),
    zapped: Sequence[int] = (),
    has_p_values: bool = True,
    eps: float = EPSILON,
    na: str = "NA",
    test_digits: int | None = None,
) -> str:
    """R's `printCoefmat`. The sequences give the positions of each kind of column; p-values come last."""
    digits = fewer_digits(digits, by=2)
    test_digits = test_digits or max(1, min(5, digits - 1))
    by_column: list[list[float]] = values.T.tolist()
    for j in zapped:
        by_column[j] = zapped_for_print(by_column[j], digits)

    rows, cells = len(values), dict[int, list[str]]()
    for group in filter(None, (estimates, statistics)):  # the columns of each are formatted together
        joined = [value for j in group for value in by_column[j]]
        decimals = test_digits if group is statistics else _estimate_decimals(joined, digits)
        together = format_numbers(rounded_for_print(joined, decimals), digits)
        for k, j in enumerate(group):
            cells[j] = together[k * rows : (k + 1) * rows]
    if has_p_values:
        cells[len(by_column) - 1] = format_p_values(by_column[-1], test_digits, eps)

    columns = []
    for j, column in enumerate(by_column):
        columns.append(cells[j] if j in cells else format_numbers(column, digits))
        if math.isnan(sum(column)):
            for i in itertools.compress(range(rows), map(math.isnan, column)):
                columns[j][i] = "NaN" if is_not_a_number(column[i]) else na
    wants_stars = settings().show_signif_stars if signif_stars is None else signif_stars
    if not (has_p_values and wants_stars and any(p < 0.1 for p in by_column[-1])):
        return layout_matrix(columns, row_labels, column_labels)
    columns.append(pad_all(map(_stars, by_column[-1])))
    table = layout_matrix(columns, row_labels, [*(column_labels or [""] * len(by_column)), ""])
    return table + significance_legend() if signif_legend else table


def anova_table(
    values: NDArray[np.float64],
    row_labels: Sequence[str],
    column_labels: Sequence[str],
    *,
    digits: int | None = None,
    signif_stars: bool | None = None,
    signif_legend: bool = True,
) -> str:
    """The body of R's `print.anova`, which tells the kinds of column by their names."""
    ends_in_p = bool(_P_VALUE_NAME.match(column_labels[-1]))
    names = dict(enumerate(column_labels[:-1] if ends_in_p else column_labels))
    statistics = [j for j, name in names.items() if _STATISTIC_NAME.match(name)]
    # All but statistics and degrees of freedom are amounts, which show as 0 where they are negligible.
    amounts = [j for j, name in names.items() if j not in statistics and not name.endswith("Df")]
    return coefficient_table(
        values,
        row_labels,
        column_labels,
        digits=digits,
        signif_stars=signif_stars,
        signif_legend=signif_legend,
        estimates=(),
        statistics=statistics,
        zapped=amounts,
        has_p_values=ends_in_p,
        na="",
    )
