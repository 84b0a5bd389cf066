"""Inference on coefficients from their standard errors: the summary's table, correlations and intervals."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rstyle.core.aliases import Unusual
from rstyle.core.labelled import Matrix, NamedVector, labelled
from rstyle.core.notation import undefined_as_nan
from rstyle.core.results import Result
from rstyle.core.vector import Floats
from rstyle.formulas.formula import Code
from rstyle.formulas.terms import Terms
from rstyle.models.linear.regression import Regression, covariance_matrix
from rstyle.models.tables import unnamed
from rstyle.numerics.rounding import round_half_even
from rstyle.numerics.tails import NORMAL, STUDENT
from rstyle.printing.coefficients import coefficient_table
from rstyle.printing.layout import layout_matrix
from rstyle.printing.numbers import format_numbers
from rstyle.printing.text import escape, lines

_SYMBOLS, _CUTS = " .,+*B", (0.3, 0.6, 0.8, 0.9, 0.95)
_SYMBOL_LEGEND = "[1] 0 ‘ ’ 0.3 ‘.’ 0.6 ‘,’ 0.8 ‘+’ 0.9 ‘*’ 0.95 ‘B’ 1"


@dataclass(eq=False, repr=False)
class CoefficientSummary(Result):
    """The part of a summary that is about coefficients. A subclass supplies `dispersion` and `test_df`."""

    fit: Regression
    with_correlation: bool = False
    symbolic_cor: bool = False

    _shown = "call terms coefficients aliased df cov_unscaled correlation symbolic_cor na_action"

    @property
    def dispersion(self) -> float:
        return self.fit.dispersion

    @property
    def test_df(self) -> float | None:
        """The degrees of freedom of the t tests, or None for z tests."""
        return self.fit.df_residual

    @property
    def estimates(self) -> Floats:
        return self.fit.solution.coefficients[self.fit.solution.kept, 0]

    @property
    def column_labels(self) -> list[str]:
        letter = "z" if self.test_df is None else "t"
        return ["Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)"]

    @cached_property
    def table(self) -> Floats:
        """The coefficient table of the columns that are not aliased."""
        estimates, df = self.estimates, self.test_df
        with np.errstate(all="ignore"):
            errors = self.fit.unit_errors() * math.sqrt(self.dispersion)
            ratios = estimates / errors
        tail = NORMAL.above(abs(ratios)) if df is None else STUDENT.above(abs(ratios), df)
        return undefined_as_nan(np.array([estimates, errors, ratios, 2 * tail]).T)

    @property
    def full_table(self) -> Floats:
        """With a row of NA for each aliased column."""
        if len(self.table) == (count := len(self.fit.design.column_names)):
            return self.table
        table = np.full((count, 4), np.nan)
        table[self.fit.solution.kept] = self.table
        return table

    @property
    def call(self) -> Code:
        return self.fit.call

    @property
    def terms(self) -> Terms:
        return self.fit.terms

    @property
    def na_action(self) -> NamedVector | Unusual:
        return self.fit.na_action

    @property
    def coefficients(self) -> Matrix:
        return labelled(self.table, self.fit.kept_names, self.column_labels)

    @property
    def aliased(self) -> NamedVector:
        return labelled(np.isnan(self.fit.solution.coefficients[:, 0]), self.fit.design.column_names)

    @property
    def df(self) -> NamedVector:
        return unnamed([self.fit.rank, self.fit.df_residual, len(self.fit.design.column_names)])

    @property
    def cov_unscaled(self) -> Matrix:
        return labelled(self.fit.solution.unscaled_covariance(), self.fit.kept_names, self.fit.kept_names)

    @property
    def _correlations(self) -> Floats:
        directions = self.fit.solution.inverse_factor() / self.fit.unit_errors()[:, None]
        return undefined_as_nan(directions @ directions.T * (1.0 if self.dispersion > 0 else np.nan))

    @property
    def correlation(self) -> Matrix | Unusual:
        names = self.fit.kept_names
        return labelled(self._correlations, names, names) if self.with_correlation else None

    def coefficients_text(self, digits: int, **stars: Any) -> str:
        """From the line `Coefficients:` to the legend of the stars."""
        names = self.fit.design.column_names
        if not names:
            return lines("No Coefficients")
        aliased = len(names) - self.fit.rank
        note = f" ({aliased} not defined because of singularities)" if aliased else ""
        rows = [escape(name) for name in names]
        body = coefficient_table(self.full_table, rows, self.column_labels, digits=digits, **stars)
        return lines(f"Coefficients:{note}") + body

    def correlation_text(self, digits: int, symbolic: bool | None = None) -> str:
        """The lower triangle under its title, or nothing if it was not asked for."""
        if not self.with_correlation or self.fit.rank < 2:
            return ""
        names, values = [escape(name) for name in self.fit.kept_names], self._correlations
        if self.symbolic_cor if symbolic is None else symbolic:
            body = _symbols_text(values, names)
        else:
            size = len(names)
            cells = format_numbers(round_half_even(values, 2), digits, nsmall=2)
            columns = [
                [cells[i * size + j] if i > j else "" for i in range(1, size)] for j in range(size - 1)
            ]
            body = layout_matrix(columns, names[1:], names[:-1], right=False)
        return lines("Correlation of Coefficients:") + body


def _symbols_text(correlations: Floats, names: list[str]) -> str:
    sizes = np.abs(correlations)
    symbols = np.array(list(_SYMBOLS))[np.searchsorted(_CUTS, sizes)]
    symbols[sizes >= 1 - 1e-5] = "1"
    symbols[np.isnan(sizes)] = "?"
    symbols[np.triu_indices(len(names), 1)] = " "
    table = layout_matrix(symbols.T.tolist(), names, [""] * len(names), right=False)
    return table + lines('attr(,"legend")', _SYMBOL_LEGEND)


def summary_vcov(object: CoefficientSummary, complete: bool = True) -> Any:
    return covariance_matrix(object.fit, object.dispersion, complete)
