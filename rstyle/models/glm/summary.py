"""The summary of a generalised linear model: its numbers."""

from dataclasses import dataclass
from typing import Any

from rstyle.base import generics
from rstyle.models.coefficients import CoefficientSummary
from rstyle.models.glm.fit import GeneralisedModel
from rstyle.models.glm.report import summary_text
from rstyle.models.regression import covariance_matrix


def _of_fit(name: str) -> Any:
    return property(lambda self: getattr(self.fit, name))


@dataclass(eq=False, repr=False)
class GeneralisedSummary(CoefficientSummary):
    """`summary` of a `glm` fit. Its attributes are those of R's, with `_` for `.`."""

    fit: GeneralisedModel
    dispersion: float = 1.0
    is_estimated: bool = False

    family = _of_fit("family")
    deviance = _of_fit("deviance")
    aic = _of_fit("aic")
    df_residual = _of_fit("df_residual")
    null_deviance = _of_fit("null_deviance")
    df_null = _of_fit("df_null")
    contrasts = _of_fit("contrasts")
    iter = _of_fit("iter")

    @property
    def test_df(self) -> float | None:
        return self.fit.df_residual if self.is_estimated else None

    @property
    def deviance_resid(self) -> Any:
        return generics.residuals(self.fit)

    @property
    def cov_scaled(self) -> Any:
        return covariance_matrix(self.fit, self.dispersion, complete=False)

    def r_text(
        self,
        digits: int | None = None,
        symbolic_cor: bool | None = None,
        signif_stars: bool | None = None,
        show_residuals: bool = False,
        signif_legend: bool = True,
    ) -> str:
        stars = {"signif_stars": signif_stars, "signif_legend": signif_legend}
        return summary_text(self, digits, symbolic_cor, show_residuals, **stars)


@generics.summary.register
def summarise(
    object: GeneralisedModel, dispersion: Any = None, correlation: bool = False, symbolic_cor: bool = False
) -> GeneralisedSummary:
    is_estimated = dispersion is None and not object.family.has_known_dispersion
    return GeneralisedSummary(
        object, correlation, symbolic_cor, object.dispersion_or(dispersion), is_estimated
    )
