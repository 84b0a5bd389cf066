"""Public names."""

from rstyle.models.coefficients import confint_default
from rstyle.models.influence import (
    cooks_distance,
    covratio,
    dfbeta,
    dfbetas,
    dffits,
    hatvalues,
    influence,
    lm_influence,
    rstandard,
    rstudent,
    weighted_residuals,
)
from rstyle.models.likelihood import AIC, BIC
from rstyle.models.lm import anova, extractors, predict, several  # noqa: F401
from rstyle.models.lm.fit import lm
from rstyle.models.lm.summary import summary_lm

__all__ = [
    "AIC",
    "BIC",
    "confint_default",
    "cooks_distance",
    "covratio",
    "dfbeta",
    "dfbetas",
    "dffits",
    "hatvalues",
    "influence",
    "lm",
    "lm_influence",
    "rstandard",
    "rstudent",
    "summary_lm",
    "weighted_residuals",
]
