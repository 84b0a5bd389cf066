"""Fitting a linear model."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rstyle.base.errors import RError, listed
from rstyle.base.labelled import labelled
from rstyle.base.vector import Floats, labels_of
from rstyle.formulas.design import Design
from rstyle.formulas.frame import ModelFrame
from rstyle.language.call import capture
from rstyle.models.least_squares import check_rows, factorise
from rstyle.models.model import Model, gather
from rstyle.models.tables import call_block, estimates_text
from rstyle.numerics.least_squares import LM_TOLERANCE, Solution, solve
from rstyle.printing.settings import fewer_digits
from rstyle.printing.text import lines


@dataclass(eq=False, repr=False)
class LinearModel(Model):
    """The result of `lm`. Its attributes are those of R's, with `_` for `.`."""

    triangle: Floats
    """The triangular factor of the weighted model matrix and the responses less the offset."""
    solution: Solution
    cases: int
    """The number of rows with positive weight."""

    @property
    def rank(self) -> int:
        return self.solution.rank

    @property
    def df_residual(self) -> int:
        return self.cases - self.rank

    @property
    def responses(self) -> int:
        return self.solution.coefficients.shape[1]

    @property
    def response_names(self) -> list[str] | None:
        """The column names of a matrix response, if it has any."""
        columns = self.design.variables[self.terms.names[0]].columns
        return list(columns) if columns and self.responses > 1 else None

    def per_response(self, values: Floats) -> Floats:
        """`values`, which have a column per response, as a vector if there is only one."""
        return values[:, 0] if self.responses == 1 else values

    def linear_predictor(self, frame: ModelFrame) -> Floats:
        values = self.design.matrix(frame).dot(self.per_response(self.solution.slopes))
        offset = self.design.offset(frame)
        return values if offset is None else (values.T + offset.T).T

    @cached_property
    def raw_residuals(self) -> Floats:
        """Unweighted and unlabelled, for the rows of the frame."""
        response = numeric_response(self.design, self.frame)
        values = self.linear_predictor(self.frame)
        np.subtract(response, values, out=values)
        if not self.df_residual:
            values[slice(None) if self.frame.weights is None else self.frame.weights > 0] = 0.0
        return values

    @property
    def raw_fitted(self) -> Floats:
        return self.linear_predictor(self.frame)

    @property
    def coefficients(self) -> Any:
        return labelled(
            self.per_response(self.solution.coefficients), self.design.column_names, self.response_names
        )

    @property
    def residuals(self) -> Any:
        return labelled(self.raw_residuals, self.frame.index, self.response_names)

    @property
    def fitted_values(self) -> Any:
        return labelled(self.raw_fitted, self.frame.index, self.response_names)

    def r_text(self, digits: int | None = None) -> str:  # type: ignore[override]
        if not self.design.column_names:
            return call_block(self.site.call) + lines("No coefficients", "")
        values = self.per_response(self.solution.coefficients)
        table = estimates_text(values, self.design.column_names, fewer_digits(digits), self.response_names)
        return call_block(self.site.call) + lines("Coefficients:") + table + "\n"


def numeric_response(design: Design, frame: ModelFrame) -> Floats:
    """A vector, or a matrix if there are several responses."""
    response = design.response(frame)
    if response.coded:
        kind = "a factor" if response.kind == "factor" else "text"
        raise RError(f"the response '{design.terms.names[0]}' must be numeric, but it is {kind}")
    return response.values.ravel() if response.width == 1 else response.values


def checked_weights(frame: ModelFrame) -> Floats | None:
    weights = frame.weights
    if weights is not None and not (weights >= 0).all():
        rows = listed(labels_of(frame.index[~(weights >= 0)][:3]))
        raise RError(f"missing or negative weights not allowed: see row {rows}")
    return weights


def linear_triangle(design: Design, frame: ModelFrame) -> Floats:
    response, offset = numeric_response(design, frame), design.offset(frame)
    if offset is not None:
        if offset.ndim > 1 and offset.shape != response.shape:
            raise RError(f"the offset has {offset.shape[1]} columns, which does not match the response")
        response = (response.T - offset.T).T
    return factorise(design, frame, response, checked_weights(frame))


def lm(
    formula: Any,
    data: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
    method: str = "qr",
    model: bool = True,
    x: bool = False,
    y: bool = False,
    qr: bool = True,
    singular_ok: bool = True,
    contrasts: Any = None,
    offset: Any = None,
    *,
    tol: float = LM_TOLERANCE,
    env: Any = None,
) -> LinearModel:
    """Fit a linear model, as R's `lm` does.

    `formula` is R text such as `"dist ~ speed"`. Its names are looked up in `data`, then in the caller's
    scope, or in `env` instead. `subset`, `weights` and `offset` are R text evaluated in the same way, or
    arrays.
    """
    site = capture(lm, locals())
    if method != "qr" or not model or not qr or x or y:
        raise RError("lm() supports only the defaults of method, model, x, y and qr; see model_matrix(fit)")
    site, terms, frame = gather(
        site, formula, data, subset=subset, na_action=na_action, weights=weights, offset=offset
    )
    check_rows(frame)
    design = Design.of(terms, frame, contrasts)
    triangle = linear_triangle(design, frame)
    cases = frame.rows if frame.weights is None else int(np.count_nonzero(frame.weights))
    if not cases:
        raise RError("0 (non-NA) cases: every weight is zero")
    solution = solve(triangle, design.response(frame).width, tolerance=tol)
    if not singular_ok and solution.rank < len(design.column_names):
        aliased = np.delete(np.array(design.column_names, dtype=object), solution.kept)
        raise RError(f"singular fit encountered: {listed(list(aliased))} cannot be estimated")
    return LinearModel(site, design, frame, triangle, solution, cases)
