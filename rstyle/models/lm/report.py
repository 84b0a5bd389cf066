"""The summary of a linear model: its text."""

from typing import TYPE_CHECKING

import numpy as np
import scipy

from rstyle.base.vector import labels_of
from rstyle.models.tables import call_block
from rstyle.numerics.quantiles import quantiles
from rstyle.printing.coefficients import coefficient_table
from rstyle.printing.layout import layout_named
from rstyle.printing.numbers import format_g, format_number, format_numbers, format_p_values, zap_small
from rstyle.printing.settings import fewer_digits
from rstyle.printing.text import escape, lines

if TYPE_CHECKING:
    from rstyle.models.lm.summary import LinearSummary

_MOST_DF_LISTING_RESIDUALS = 5


def _residuals_text(summary: "LinearSummary", digits: int) -> str:
    fit, weights = summary.fit, summary.fit.frame.weights
    title = lines("Weighted Residuals:" if weights is not None and np.ptp(weights) else "Residuals:")
    if not fit.df_residual:
        return title + lines(f"ALL {fit.rank} residuals are 0: no residual degrees of freedom!")
    if fit.df_residual <= _MOST_DF_LISTING_RESIDUALS:
        names = [escape(label) for label in labels_of(fit.frame.index)]
        return title + layout_named(format_numbers(summary.weighted_residuals, digits), names)
    quartiles = zap_small(quantiles(summary.weighted_residuals), digits + 1)
    return title + layout_named(format_numbers(quartiles, digits), ["Min", "1Q", "Median", "3Q", "Max"])


def _coefficients_text(summary: "LinearSummary", digits: int, signif_stars: bool | None) -> str:
    names, kept = summary.fit.design.column_names, summary.fit.solution.kept
    if not names:
        return lines("", "No Coefficients")
    table = np.full((len(names), 4), np.nan)
    table[kept] = summary.table
    aliased = len(names) - len(kept)
    note = f" ({aliased} not defined because of singularities)" if aliased else ""
    return lines("", f"Coefficients:{note}") + coefficient_table(
        table, [escape(name) for name in names], summary.COLUMNS, digits=digits, signif_stars=signif_stars
    )


def _overall_text(summary: "LinearSummary", digits: int) -> str:
    fit = summary.fit
    sigma = format_number(float(f"{summary.sigma:.{digits}g}") if fit.df_residual else summary.sigma)
    parts = ["", f"Residual standard error: {sigma} on {fit.df_residual} degrees of freedom"]
    if note := fit.frame.missing_note:
        parts.append(f"  ({note})")
    if summary.model_df:
        p = scipy.special.fdtrc(summary.model_df, fit.df_residual, summary.f_value)
        parts += [
            f"Multiple R-squared:  {format_g(summary.r_squared, digits)},"
            f"\tAdjusted R-squared:  {format_g(summary.adj_r_squared, digits)} ",
            f"F-statistic: {format_g(summary.f_value, digits)} on {summary.model_df} and {fit.df_residual} DF,"
            f"  p-value: {format_p_values([p], digits)[0]}",
        ]
    return lines(*parts)


def summary_text(summary: "LinearSummary", digits: int | None, signif_stars: bool | None) -> str:
    digits = fewer_digits(digits)
    return (
        call_block(summary.fit.site.call)
        + _residuals_text(summary, digits)
        + _coefficients_text(summary, digits, signif_stars)
        + _overall_text(summary, digits)
        + "\n"
    )
