"""A fit's terms, model frame and model matrix."""

from typing import Any

from rstyle.base import generics
from rstyle.base.labelled import Frame, Matrix
from rstyle.formulas.display import frame_value, matrix_value
from rstyle.formulas.newdata import new_frame
from rstyle.models.model import Model

generics.terms.register(Model, lambda x: x.terms)


@generics.model_frame.register
def frame_of_fit(formula: Model, data: Any = None) -> Frame:
    if data is None:
        return frame_value(formula.frame)
    return frame_value(new_frame(formula.design, data, response=True, na_action=None))


@generics.model_matrix.register
def matrix_of_fit(object: Model, data: Any = None) -> Matrix:
    frame = object.frame if data is None else new_frame(object.design, data, na_action=None)
    return matrix_value(object.design, frame)
