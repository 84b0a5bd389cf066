"""What the generic functions do with a linear model."""

from rstyle.core import generics
from rstyle.core.errors import Unsupported
from rstyle.core.generics import Methods
from rstyle.functions.classes import classes_of
from rstyle.functions.vectors.items import item_names
from rstyle.models.anatomy import present
from rstyle.models.linear import regression
from rstyle.models.linear.lm import anova, extractors, multiple_responses, predict, summary
from rstyle.models.linear.lm.fit import LinearModel, MultipleLinearModel
from rstyle.models.linear.many_levels import AbsorbedSolution
from rstyle.models.linear.regression import Regression
from rstyle.models.linear.summary import CoefficientSummary, summary_vcov


def _of_lm(fit: LinearModel) -> list[str]:
    if not fit.design.column_names:
        raise Unsupported(
            "rstyle cannot tell the names that R has for the parts of a fit without coefficients"
        )
    solved = "effects rank fitted.values" if fit.weights is None else "fitted.values effects weights rank"
    levels = "xlevels" if fit.design.terms.term_labels else ""
    rest = f"assign qr? df.residual na.action? offset? contrasts? {levels} call terms model? x? y? anova?"
    return present(fit, f"coefficients residuals {solved} {rest}")


def _of_lm_summary(result: summary.LinearSummary) -> list[str]:
    fit = "r.squared adj.r.squared fstatistic" if result.fstatistic is not None else "adj.r.squared r.squared"
    correlation = "correlation symbolic.cor" * result.with_correlation
    table = "call terms weights? residuals coefficients aliased sigma df"
    return present(result, f"{table} {fit} cov.unscaled {correlation} na.action?")


METHODS: Methods = {
    Regression: {generics.coef: regression.coefficients, generics.vcov: regression.vcov},
    CoefficientSummary: {generics.coef: lambda object: object.coefficients, generics.vcov: summary_vcov},
    LinearModel: {
        generics.summary: summary.summary_lm,
        generics.anova: anova.anova,
        generics.predict: predict.predict,
        generics.fitted: extractors.fitted,
        generics.residuals: extractors.residuals,
        generics.weights: extractors.weights,
        generics.deviance: extractors.deviance,
        generics.sigma: extractors.sigma,
        generics.vcov: extractors.vcov,
        generics.confint: extractors.confint,
        generics.logLik: extractors.log_likelihood,
        generics.extractAIC: extractors.extract_aic,
        classes_of: lambda _: ("lm",),
        item_names: _of_lm,
    },
    MultipleLinearModel: {
        generics.summary: multiple_responses.summaries,
        generics.vcov: multiple_responses.covariance,
        generics.confint: multiple_responses.intervals,
        classes_of: lambda _: ("mlm", "lm"),
    },
    multiple_responses.ByResponse: {
        generics.coef: multiple_responses.coefficient_tables,
        classes_of: lambda _: ("listof",),
    },
    summary.LinearSummary: {classes_of: lambda _: ("summary.lm",), item_names: _of_lm_summary},
}
SAVED = [LinearModel, MultipleLinearModel, AbsorbedSolution]
