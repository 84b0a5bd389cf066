"""Predictions from a linear model."""

from typing import Any

from rstyle.base import generics
from rstyle.formulas.newdata import new_frame
from rstyle.models.lm.fit import LinearModel


@generics.predict.register
def predict(object: LinearModel, newdata: Any = None) -> Any:
    frame = object.frame if newdata is None else new_frame(object.design, newdata)
    return frame.labelled(object.linear_predictor(frame), object.response_names)
