"""The summary of a linear model: its numbers."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import scipy

from rstyle.base import generics
from rstyle.base.errors import warn
from rstyle.base.labelled import Printable, labelled
from rstyle.base.vector import Floats
from rstyle.models.lm.fit import LinearModel
from rstyle.models.lm.report import summary_text
from rstyle.printing.numbers import NOT_A_NUMBER, undefined_as_nan


@dataclass(eq=False, repr=False)
class LinearSummary(Printable):
    """`summary` of an `lm` fit. Its attributes are those of R's, with `_` for `.`."""

    fit: LinearModel

    COLUMNS = ("Estimate", "Std. Error", "t value", "Pr(>|t|)")

    @cached_property
    def rss(self) -> float:
        return float(self.fit.solution.rss[0]) if self.fit.df_residual else 0.0

    @cached_property
    def explained(self) -> float:
        effects = self.fit.solution.effects[self.fit.terms.intercept :, 0]
        return float(effects @ effects)

    @property
    def variance(self) -> float:
        return self.rss / self.fit.df_residual if self.fit.df_residual else NOT_A_NUMBER

    @property
    def sigma(self) -> float:
        return math.sqrt(self.variance)

    @property
    def model_df(self) -> int:
        return self.fit.rank - self.fit.terms.intercept

    @property
    def r_squared(self) -> float:
        return _ratio(self.explained, self.explained + self.rss) if self.model_df else 0.0

    @property
    def adj_r_squared(self) -> float:
        total_df = self.fit.cases - self.fit.terms.intercept
        return 1 - _ratio((1 - self.r_squared) * total_df, self.fit.df_residual) if self.model_df else 0.0

    @property
    def f_value(self) -> float:
        return _ratio(self.explained / self.model_df, self.variance)

    @property
    def fstatistic(self) -> Any:
        if not self.model_df:
            return None
        return labelled([self.f_value, self.model_df, self.fit.df_residual], ["value", "numdf", "dendf"])

    @cached_property
    def table(self) -> Floats:
        """The coefficient table of the columns that are not aliased."""
        solution = self.fit.solution
        estimates = solution.coefficients[solution.kept, 0]
        with np.errstate(all="ignore"):
            errors = np.hypot.reduce(solution.inverse_factor(), axis=1, initial=0.0) * self.sigma
            t = estimates / errors
        return undefined_as_nan(
            np.array([estimates, errors, t, 2 * scipy.special.stdtr(self.fit.df_residual, -np.abs(t))]).T
        )

    @property
    def _kept_names(self) -> list[str]:
        return [self.fit.design.column_names[j] for j in self.fit.solution.kept]

    @property
    def coefficients(self) -> Any:
        return labelled(self.table, self._kept_names, list(self.COLUMNS))

    @property
    def cov_unscaled(self) -> Any:
        return labelled(self.fit.solution.unscaled_covariance(), self._kept_names, self._kept_names)

    @property
    def weighted_residuals(self) -> Floats:
        weights = self.fit.frame.weights
        return self.fit.raw_residuals if weights is None else self.fit.raw_residuals * np.sqrt(weights)

    def r_text(self, digits: int | None = None, signif_stars: bool | None = None) -> str:  # type: ignore[override]
        return summary_text(self, digits, signif_stars)


def _ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom else NOT_A_NUMBER if not top or math.isnan(top) else math.inf


@generics.summary.register
def summarise(object: LinearModel) -> LinearSummary:
    result = LinearSummary(object)
    effects = object.solution.effects
    if object.rank and result.variance < 1e-30 * float(np.vdot(effects, effects)) / object.cases:
        warn("essentially perfect fit: summary may be unreliable")
    return result


generics.coef.register(LinearSummary, lambda object: object.coefficients)
