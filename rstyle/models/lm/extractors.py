"""The parts of a linear model that R's generic functions give."""

from typing import Any

from rstyle.base import generics
from rstyle.models.lm.fit import LinearModel

generics.coef.register(LinearModel, lambda object: object.coefficients)
generics.nobs.register(LinearModel, lambda object: object.cases)


@generics.fitted.register
def fitted(object: LinearModel) -> Any:
    return object.frame.labelled(object.raw_fitted, object.response_names)


@generics.residuals.register
def residuals(object: LinearModel) -> Any:
    return object.frame.labelled(object.raw_residuals, object.response_names)
