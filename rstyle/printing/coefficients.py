"""Tables of estimates and tests: R's `printCoefmat`, and the anova table built on it."""

import math
import textwrap
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rstyle.printing.layout import layout_matrix
from rstyle.printing.numbers import (
    EPSILON,
    format_number,
    format_numbers,
    format_p_values,
    is_not_a_number,
    round_half_even,
    zap_small,
)
from rstyle.printing.settings import fewer_digits, settings
from rstyle.printing.text import lines, pad_all

_LEGEND_TITLE = "Signif. codes:  "


def _stars(p: float) -> str:
    if not p <= 0.1:
        return " " if p == p else ""
    return "***" if p <= 0.001 else "**" if p <= 0.01 else "*" if p <= 0.05 else "."


def significance_legend() -> str:
    width = settings().width
    bounds = (format_number(bound) for bound in (0.001, 0.01, 0.05, 0.1))
    legend = "0 ‘***’ {} ‘**’ {} ‘*’ {} ‘.’ {} ‘ ’ 1".format(*bounds)
    pieces = ["  " + piece for piece in textwrap.wrap(legend, width - 5)] if width < len(legend) else [legend]
    rows, room = pieces[:1], width + 4 + max(len(piece.encode()) - len(piece) for piece in pieces)
    for piece in pieces[1:]:  # R lets short pieces share a line that runs a little past the width
        if len((rows[-1] + piece).encode()) > room:
            rows.append("")
        rows[-1] += piece
    # The title shares its line with the codes only when there is room for both.
    fits = len(_LEGEND_TITLE + legend) <= width
    return lines("---", _LEGEND_TITLE + ("" if fits else "\n") + "\n".join(rows))


def _estimate_cells(values: NDArray[np.float64], digits: int) -> list[list[str]]:
    """Estimates and standard errors share their decimals, set by the smallest of them."""
    smallest = np.abs(values).min(where=np.isfinite(values) & (values != 0), initial=np.inf)
    leading = 1 + math.floor(math.log10(smallest)) if smallest < np.inf else 1
    cells = format_numbers(round_half_even(values.T, max(1, digits - leading)), digits)
    rows = len(values)
    return [cells[start : start + rows] for start in range(0, len(cells), rows)]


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
    if zapped:
        values = values.copy()
        for j in zapped:
            values[:, j] = zap_small(values[:, j], digits)
    by_column: list[list[float]] = values.T.tolist()
    plain_count = len(by_column) - has_p_values

    cells: dict[int, list[str]] = {}
    if estimates and len(values):
        cells.update(zip(estimates, _estimate_cells(values[:, list(estimates)], digits), strict=True))
    for j in range(plain_count):
        if j not in cells and j not in statistics:
            cells[j] = format_numbers(by_column[j], digits)
    if statistics:
        rounded = round_half_even(values[:, list(statistics)].T, test_digits)
        together, rows = format_numbers(rounded, digits), len(values)
        cells.update({j: together[k * rows : (k + 1) * rows] for k, j in enumerate(statistics)})
    if has_p_values:
        cells[plain_count] = format_p_values(by_column[-1], test_digits, eps)

    columns = [cells[j] for j in range(len(by_column))]
    for i, j in np.argwhere(np.isnan(values)).tolist():
        columns[j][i] = "NaN" if is_not_a_number(by_column[j][i]) else na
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
    labels = list(enumerate(column_labels))
    statistics = [j for j, label in labels if label[1:7] == " value" or label in ("F", "Cp", "Chisq")]
    has_p_values = column_labels[-1].startswith(("Pr(", "P("))
    plain = labels[: len(labels) - has_p_values]
    zapped = [j for j, label in plain if j not in statistics and not label.endswith("Df")]
    return coefficient_table(
        values,
        row_labels,
        column_labels,
        digits=fewer_digits(digits, by=2),
        signif_stars=signif_stars,
        signif_legend=signif_legend,
        estimates=(),
        statistics=statistics,
        zapped=zapped,
        has_p_values=has_p_values,
        na="",
    )
