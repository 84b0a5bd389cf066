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
from rstyle.models.influence_table import influence_measures
from rstyle.models.likelihood import AIC, BIC
from rstyle.models.lm import anova, extractors, predict, selection, several  # noqa: F401
from rstyle.models.lm.fit import lm
from rstyle.models.lm.simulate import simulate
from rstyle.models.lm.summary import summary_lm
from rstyle.models.names import case_names, dummy_coef, variable_names
from rstyle.models.scope import add1, drop1
from rstyle.models.step import step

__all__ = [
    "AIC",
    "BIC",
    "add1",
    "case_names",
    "confint_default",
    "cooks_distance",
    "covratio",
    "dfbeta",
    "dfbetas",
    "dffits",
    "drop1",
    "dummy_coef",
    "hatvalues",
    "influence",
    "influence_measures",
    "lm",
    "lm_influence",
    "rstandard",
    "rstudent",
    "simulate",
    "step",
    "summary_lm",
    "variable_names",
    "weighted_residuals",
]
