"""The parts of a linear model that R's generic functions give."""

from typing import Any

import numpy as np

from rstyle.base import generics
from rstyle.base.errors import match_arg
from rstyle.base.labelled import labelled
from rstyle.base.options import real_number
from rstyle.base.vector import Floats
from rstyle.models import influence
from rstyle.models.arguments import checked_number, checked_scale
from rstyle.models.coefficients import wald_intervals
from rstyle.models.influence import Influence, finite_or_nan
from rstyle.models.lm.fit import LinearModel
from rstyle.models.lm.summary import warn_if_perfect
from rstyle.models.per_row import per_row
from rstyle.models.prediction import TermPredictions
from rstyle.models.regression import covariance_matrix
from rstyle.models.scalars import LogLik
from rstyle.models.tables import unnamed


@generics.fitted.register
@per_row
def fitted(object: LinearModel) -> Any:
    return object.frame.labelled(object.raw_fitted, object.response_names)


@generics.residuals.register
@per_row
def residuals(object: LinearModel, type: str = "working") -> Any:
    type = match_arg(type, ("working", "response", "deviance", "pearson", "partial"), "type")
    if type == "partial":
        object.refuse_several_responses('type="partial"')
        terms = TermPredictions.of(object, object.frame)
        return terms.labelled(terms.values + object.raw_residuals[:, None])
    values = object.weighted_residuals if type in ("deviance", "pearson") else object.raw_residuals
    return object.frame.labelled(values, object.response_names)


@generics.weights.register
def weights(object: LinearModel) -> Any:
    return None if object.frame.weights is None else unnamed(*object.frame.restored(object.frame.weights))


def _by_response(fit: LinearModel, values: Floats) -> Any:
    if fit.responses == 1:
        return float(values[0])
    return labelled(values, fit.response_names) if fit.response_names else unnamed(values)


generics.deviance.register(LinearModel, lambda object: _by_response(object, object.rss))
generics.sigma.register(LinearModel, lambda object: _by_response(object, np.sqrt(object.variances)))


@generics.vcov.register
def vcov(object: LinearModel, complete: bool = True) -> Any:
    warn_if_perfect(object)
    return covariance_matrix(object, object.dispersion, complete)


@generics.confint.register
def confint(object: LinearModel, parm: Any = None, level: float = 0.95) -> Any:
    warn_if_perfect(object)
    return wald_intervals(object, parm, level, object.df_residual)


@generics.logLik.register
def log_likelihood(object: LinearModel, REML: bool = False) -> LogLik:
    value, df = object.log_likelihood(restricted=REML)
    return LogLik(value, df, object.cases - object.rank * REML)


def criterion(rss: Any, parameters: Any, rows: int, scale: float, k: float) -> Any:
    """The AIC up to a constant, or Mallows' Cp if the variance `scale` is known."""
    with np.errstate(all="ignore"):
        misfit = rss / scale - rows if checked_scale(scale) else rows * np.log(rss / rows)
    return misfit + real_number(k, "k") * parameters


@generics.extractAIC.register
def extract_aic(fit: LinearModel, scale: float = 0, k: float = 2) -> Any:
    fit.refuse_several_responses("extractAIC()")
    parameters = fit.frame.rows - fit.df_residual  # R counts each row of zero weight as one
    return unnamed([parameters, criterion(fit.rss[0], parameters, fit.frame.rows, scale, k)])


def _variance(fit: LinearModel, sd: float | None) -> Any:
    return fit.per_response(fit.variances[None, :]).T if sd is None else checked_number(sd, "sd", 0) ** 2


@influence.rstandard.register
def rstandard(model: LinearModel, *, sd: float | None = None, type: str = "sd.1") -> Any:
    result = Influence(model)
    if match_arg(type, ("sd.1", "predictive"), "type") == "predictive":
        return result.labelled(finite_or_nan(lambda: result.residuals / (1 - result.hat)))
    variance = _variance(model, sd)
    return result.labelled(finite_or_nan(lambda: result.residuals / np.sqrt(variance * (1 - result.hat))))


@influence.rstudent.register
def rstudent(model: LinearModel) -> Any:
    result = Influence(model)
    return result.labelled(result.studentised)


@influence.cooks_distance.register
def cooks_distance(model: LinearModel, *, sd: float | None = None) -> Any:
    result = Influence(model)
    return result.labelled(result.cooks_distance(result.residuals, _variance(model, sd)))
