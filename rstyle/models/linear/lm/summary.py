"""The summary of a linear model: its numbers."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rstyle.core.aliases import Unusual
from rstyle.core.errors import RError, warn
from rstyle.core.labelled import NamedVector, labelled
from rstyle.core.notation import NOT_A_NUMBER, format_number
from rstyle.core.settings import fewer_digits
from rstyle.core.vector import Floats
from rstyle.formulas.formula import Code
from rstyle.language.syntax import Chain, Symbol
from rstyle.models.linear.lm.fit import LinearModel
from rstyle.models.linear.summary import CoefficientSummary
from rstyle.models.tables import call_block
from rstyle.numerics.tails import FISHER
from rstyle.printing.numbers import format_g, format_p_values
from rstyle.printing.text import lines


@dataclass(eq=False, repr=False)
class LinearSummary(CoefficientSummary):
    """`summary` of an `lm` fit. Its attributes are those of R's, with `_` for `.`."""

    fit: LinearModel
    response: int = 0
    response_name: str | None = None
    """Given if the fit has several responses."""

    _shown = "sigma r_squared adj_r_squared fstatistic residuals weights"

    @property
    def call(self) -> Code:
        call = self.fit.site.call
        formula = call.arguments[0]
        if self.response_name is None or not isinstance(formula, Chain):
            return Code(call)
        formula = replace(formula, operands=(Symbol(self.response_name), *formula.operands[1:]))
        return Code(replace(call, arguments=(formula, *call.arguments[1:])))

    @property
    def estimates(self) -> Floats:
        return self.fit.solution.coefficients[self.fit.solution.kept, self.response]

    @cached_property
    def rss(self) -> float:
        return float(self.fit.rss[self.response])

    @cached_property
    def explained(self) -> float:
        effects = self.fit.solution.pooled_effects[self.fit.design.terms.intercept :, self.response]
        return float(effects @ effects)

    @property
    def dispersion(self) -> float:
        return self.rss / self.fit.df_residual if self.fit.df_residual else NOT_A_NUMBER

    @property
    def sigma(self) -> float:
        return math.sqrt(self.dispersion)

    @property
    def model_df(self) -> int:
        return self.fit.rank - self.fit.design.terms.intercept

    @property
    def r_squared(self) -> float:
        return _ratio(self.explained, self.explained + self.rss) if self.model_df else 0.0

    @property
    def adj_r_squared(self) -> float:
        total_df = self.fit.cases - self.fit.design.terms.intercept
        return 1 - _ratio((1 - self.r_squared) * total_df, self.fit.df_residual) if self.model_df else 0.0

    @property
    def f_value(self) -> float:
        return _ratio(self.explained / self.model_df, self.dispersion)

    @property
    def fstatistic(self) -> NamedVector | Unusual:
        if not self.model_df:
            return None
        return labelled([self.f_value, self.model_df, self.fit.df_residual], ["value", "numdf", "dendf"])

    @property
    def residuals(self) -> NamedVector:
        return labelled(self.fit.residuals_in(self.response, self.fit.frame), self.fit.frame.index)

    @property
    def weights(self) -> NamedVector | Unusual:
        return self.fit.weights

    def r_text(
        self,
        digits: int | None = None,
        symbolic_cor: bool | None = None,
        signif_stars: bool | None = None,
        signif_legend: bool = True,
    ) -> str:
        return summary_text(
            self, digits, symbolic_cor, signif_stars=signif_stars, signif_legend=signif_legend
        )


def _ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom else NOT_A_NUMBER if not top or math.isnan(top) else math.inf


def warn_if_perfect(fit: LinearModel, response: int = 0) -> None:
    effects = fit.solution.pooled_effects[:, response]
    if fit.rank and fit.variances[response] < 1e-30 * float(effects @ effects) / fit.cases:
        warn("essentially perfect fit: summary may be unreliable")


def summary_lm(object: LinearModel, correlation: bool = False, symbolic_cor: bool = False) -> LinearSummary:
    """The regression summary of a linear model, also of one fitted by `aov`.

    Parameters
    ----------
    object : fit
        From `lm` or `aov`, with one response.
    correlation, symbolic_cor : bool
        Also show the correlations of the coefficients, as numbers or as symbols.

    Returns
    -------
    LinearSummary

    Examples
    --------
    >>> summary_lm(aov("weight ~ group", data("PlantGrowth"))).coefficients
                Estimate Std. Error   t value     Pr(>|t|)
    (Intercept)    5.032  0.1971284 25.526514 1.936575e-20
    grouptrt1     -0.371  0.2787816 -1.330791 1.943879e-01
    grouptrt2      0.494  0.2787816  1.771996 8.768168e-02
    """
    if not isinstance(object, LinearModel):
        raise RError(f"summary_lm() needs an lm or aov fit, not {type(object).__name__}: use summary()")
    object.refuse_several_responses("summary_lm()")
    warn_if_perfect(object)
    return LinearSummary(object, correlation, symbolic_cor)


def _residuals_block(summary: LinearSummary, digits: int) -> str:
    fit = summary.fit
    title = lines("Weighted Residuals:" if fit.unequal_weights else "Residuals:")
    if not fit.df_residual:
        return title + lines(f"ALL {fit.rank} residuals are 0: no residual degrees of freedom!")
    return title + fit.residuals_text(digits, summary.response)


def _overall_text(summary: LinearSummary, digits: int) -> str:
    fit = summary.fit
    model_df, df = summary.model_df, fit.df_residual
    sigma = format_number(float(f"{summary.sigma:.{digits}g}") if df else summary.sigma)
    parts = [f"Residual standard error: {sigma} on {df} degrees of freedom"]
    if fit.rank and (note := fit.frame.missing_note):
        parts.append(f"  ({note})")
    if model_df:
        p = FISHER.above(f_value := summary.f_value, model_df, df)
        parts += [
            f"Multiple R-squared:  {format_g(summary.r_squared, digits)},"
            f"\tAdjusted R-squared:  {format_g(summary.adj_r_squared, digits)} ",
            f"F-statistic: {format_g(f_value, digits)} on {model_df} and {df} DF,"
            f"  p-value: {format_p_values([p], digits)[0]}",
        ]
    return lines(*parts)


def summary_text(summary: LinearSummary, digits: int | None, symbolic_cor: bool | None, **stars: Any) -> str:
    digits = fewer_digits(digits)
    correlations = summary.correlation_text(digits, symbolic_cor)
    parts = [
        call_block(summary.call.expr) + _residuals_block(summary, digits),
        summary.coefficients_text(digits, **stars),
        _overall_text(summary, digits),
        *([correlations] if correlations else []),
    ]
    return lines(*parts)
