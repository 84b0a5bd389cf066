"""What the generic functions do with a generalised linear model."""

import math

from rstyle.core import generics
from rstyle.core.generics import Methods
from rstyle.functions.classes import classes_of
from rstyle.functions.vectors.items import item_names
from rstyle.models.anatomy import present
from rstyle.models.linear.glm import anova, extractors, predict, profile, summary
from rstyle.models.linear.glm.families import SAVED_FAMILY, gaussian
from rstyle.models.linear.glm.family import Family
from rstyle.models.linear.glm.fit import GeneralisedModel
from rstyle.models.linear.glm.link import StandardLink
from rstyle.models.linear.regression import Regression


def _of_glm(fit: GeneralisedModel) -> list[str]:
    y = "y" if fit.site.arguments.get("y", True) else ""
    return present(
        fit,
        "coefficients residuals fitted.values effects R rank qr family linear.predictors deviance aic "
        f"null.deviance iter weights prior.weights df.residual df.null {y} converged boundary model? na.action? "
        "x? call formula terms data offset control method contrasts xlevels anova?",
    )


def _of_glm_summary(result: summary.GeneralisedSummary) -> list[str]:
    return present(
        result,
        "call terms family deviance aic contrasts df.residual null.deviance df.null iter na.action? "
        "deviance.resid coefficients aliased dispersion df cov.unscaled cov.scaled "
        + "correlation symbolic.cor"
        * result.with_correlation,
    )


METHODS: Methods = {
    Family: {classes_of: lambda _: ("family",)},
    Regression: {generics.family: lambda object: gaussian()},
    GeneralisedModel: {
        generics.summary: summary.summarise,
        generics.anova: anova.anova,
        generics.predict: predict.predict,
        generics.confint: profile.confint,
        generics.fitted: extractors.fitted,
        generics.residuals: extractors.residuals,
        generics.weights: extractors.weights,
        generics.vcov: extractors.vcov,
        generics.logLik: extractors.log_likelihood,
        generics.extractAIC: extractors.extract_aic,
        generics.family: lambda object: object.family,
        generics.deviance: lambda object: object.deviance,
        generics.sigma: lambda object: math.sqrt(object.dispersion),
        classes_of: lambda _: ("glm", "lm"),
        item_names: _of_glm,
    },
    summary.GeneralisedSummary: {classes_of: lambda _: ("summary.glm",), item_names: _of_glm_summary},
}
SAVED = [GeneralisedModel, SAVED_FAMILY, StandardLink]
