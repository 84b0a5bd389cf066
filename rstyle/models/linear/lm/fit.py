"""Fitting a linear model."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from rstyle.core.aliases import Data, Env, Function, Unusual, VectorLike
from rstyle.core.checks import checked_number
from rstyle.core.errors import RError, listed
from rstyle.core.labelled import NamedVector, labelled
from rstyle.core.labels import labels_of
from rstyle.core.notation import NOT_A_NUMBER
from rstyle.core.settings import fewer_digits
from rstyle.core.vector import Floats
from rstyle.formulas.design import Design
from rstyle.formulas.frame import ModelFrame
from rstyle.formulas.terms import Terms
from rstyle.language.call import Site, capture
from rstyle.models.gathering import check_rows, gather
from rstyle.models.linear.factorising import factorise
from rstyle.models.linear.many_levels import absorbed_solution
from rstyle.models.linear.regression import Regression
from rstyle.models.per_row import per_row
from rstyle.models.tables import call_block, estimates_text, unnamed
from rstyle.numerics.least_squares import LM_TOLERANCE, Solution, solve
from rstyle.numerics.reflections import rotated
from rstyle.numerics.triangle import stack
from rstyle.printing.text import lines
from rstyle.saving.state import Parts


@dataclass(eq=False, repr=False)
class LinearModel(Regression):
    """The result of `lm`. Its attributes are those of R's, with `_` for `.`."""

    log_weights: float
    """The sum of the logs of the positive weights."""
    unequal_weights: bool

    saved_as: ClassVar[str] = "lm"

    _shown = "effects"

    def saved_parts(self) -> Parts:
        weights = {"sum of log weights": self.log_weights, "has unequal weights": self.unequal_weights}
        return super().saved_parts() | weights

    @classmethod
    def restored_fields(cls, parts: Parts) -> dict[str, Any]:
        weights = {
            "log_weights": parts["sum of log weights"],
            "unequal_weights": parts["has unequal weights"],
        }
        return super().restored_fields(parts) | weights

    @property
    def test_df(self) -> float:
        return self.df_residual

    @property
    def rss(self) -> Floats:
        """The weighted residual sum of squares of each response."""
        return self.solution.rss if self.df_residual else np.zeros(self.responses)

    @property
    def variances(self) -> Floats:
        """The residual variance of each response."""
        return self.rss / self.df_residual if self.df_residual else np.full(self.responses, NOT_A_NUMBER)

    @property
    def dispersion(self) -> float:
        self.refuse_several_responses("this function")
        return float(self.variances[0])

    def log_likelihood(self, restricted: bool = False) -> tuple[float, float]:
        self.refuse_several_responses("'logLik.lm'")
        count = self.cases - self.rank * restricted
        with np.errstate(all="ignore"):
            value = -count / 2 * (np.log(2 * np.pi * self.rss[0] / count) + 1) + self.log_weights / 2
        if restricted:
            value -= self.solution.log_determinant()
        return float(value), self.rank + 1

    def __reduce__(self) -> tuple[Any, ...]:
        if not self.frame.in_memory and self.df_residual:
            for response in range(self.responses):  # the partitions are not saved, and a summary needs these
                self.residuals_text(digits=7, response=response)
        return super().__reduce__()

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
    def weighted_residuals(self) -> Floats:
        weights = self.frame.weights
        return self.raw_residuals if weights is None else (self.raw_residuals.T * np.sqrt(weights)).T

    @property
    def weights(self) -> NamedVector | Unusual:
        return None if self.frame.weights is None else unnamed(self.frame.weights, self.frame.index)

    @property
    def y(self) -> NamedVector | Unusual:
        values = numeric_response(self.design, self.frame)
        return labelled(values, self.frame.index, self.response_names) if self.keeps("y") else None

    @property
    def effects(self) -> NamedVector:
        """Q'y for every row of positive weight."""
        response = adjusted_response(self.design, self.frame)
        block = self.weighted_block(self.design.matrix(self.frame).beside(response))
        values = self.per_response(rotated(block[:, self.solution.kept], block[:, -self.responses :]))
        return labelled(values, self.kept_names + [""] * self.df_residual, self.response_names)

    @property
    @per_row
    def residuals(self) -> NamedVector:
        return labelled(self.raw_residuals, self.frame.index, self.response_names)

    @property
    @per_row
    def fitted_values(self) -> NamedVector:
        return labelled(self.raw_fitted, self.frame.index, self.response_names)

    def r_text(self, digits: int | None = None) -> str:
        if not self.design.column_names:
            return call_block(self.site.call) + lines("No coefficients", "")
        values = self.per_response(self.solution.coefficients)
        table = estimates_text(values, self.design.column_names, fewer_digits(digits), self.response_names)
        return call_block(self.site.call) + lines("Coefficients:") + table + "\n"


@dataclass(eq=False, repr=False)
class MultipleLinearModel(LinearModel):
    """The result of `lm` with several responses."""

    saved_as = "mlm"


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


def adjusted_response(design: Design, frame: ModelFrame) -> Floats:
    """The response less the offset."""
    response, offset = numeric_response(design, frame), design.offset(frame)
    if offset is not None:
        if offset.ndim > 1 and offset.shape != response.shape:
            raise RError(f"the offset has {offset.shape[1]} columns, which does not match the response")
        response = (response.T - offset.T).T
    return response


@dataclass(eq=False, slots=True)
class _Sums:
    """All that a fit takes from some rows."""

    triangle: Any
    """None where a factor is absorbed."""
    cases: int
    log_weights: float = 0.0
    weight_range: tuple[float, float] = (1.0, 1.0)

    def __add__(self, other: "_Sums") -> "_Sums":
        ends = self.weight_range + other.weight_range
        return _Sums(
            stack(self.triangle, other.triangle),
            self.cases + other.cases,
            self.log_weights + other.log_weights,
            (min(ends), max(ends)),
        )


def _sums(frame: ModelFrame, design: Design, absorbed: bool = False) -> _Sums:
    weights = checked_weights(frame)
    triangle = None if absorbed else factorise(design, frame, adjusted_response(design, frame), weights)
    if weights is None:
        return _Sums(triangle, frame.rows)
    positive = weights[weights > 0]
    return _Sums(triangle, len(positive), float(np.log(positive).sum()), (weights.min(), weights.max()))


def linear_triangle(design: Design, frame: ModelFrame) -> Floats:
    return np.asarray(frame.total(_sums, design).triangle)


def fit_linear(
    kinds: tuple[type[LinearModel], type[LinearModel]],
    site: Site,
    terms: Terms,
    frame: ModelFrame,
    contrasts: Any = None,
    singular_ok: bool = True,
    tol: float = LM_TOLERANCE,
) -> LinearModel:
    """`kinds` are the classes for one response and for several."""
    check_rows(frame)
    design = Design.of(terms, frame, contrasts, many_levels=frame.in_memory)
    tol, responses = checked_number(tol, "tol", 0), design.response(frame.sample).width
    solution: Solution | None = None
    if design.has_many_levels and frame.in_memory and responses == 1 and tol == LM_TOLERANCE:
        solution = absorbed_solution(design, frame, adjusted_response(design, frame), checked_weights(frame))
    sums = frame.total(_sums, design, solution is not None)
    if not sums.cases:
        raise RError("0 (non-NA) cases: every weight is zero")
    solution = solution or solve(sums.triangle, responses, tolerance=tol)
    unequal = bool(sums.weight_range[0] < sums.weight_range[1])
    kind = kinds[responses > 1]
    fit = kind(site, design, frame, sums.triangle, solution, sums.cases, sums.log_weights, unequal)
    if not singular_ok:
        fit.refuse_aliased()
    return fit


def lm(
    formula: Any,
    data: Data | None = None,
    subset: VectorLike | None = None,
    weights: VectorLike | None = None,
    na_action: Function | None = None,
    method: str = "qr",
    model: bool = True,
    x: bool = False,
    y: bool = False,
    qr: bool = True,
    singular_ok: bool = True,
    contrasts: Mapping[str, Any] | None = None,
    offset: VectorLike | None = None,
    *,
    tol: float = LM_TOLERANCE,
    env: Env | None = None,
) -> LinearModel:
    """Fit a linear model by least squares.

    Parameters
    ----------
    formula : str or Formula
        The model as R text, such as `"mpg ~ wt + factor(cyl)"`. `"cbind(y1, y2) ~ x"` fits several responses.
    data : data frame or dict, optional
        Where the formula's names are looked up first. Any others are the caller's variables.
    subset : str or vector, optional
        The rows to use: R text such as `"cyl > 4"`, booleans, an index of labels, or positions from 1.
    weights : str or vector, optional
        A weight for each row, or R text such as `"1/hp"`.
    na_action : function or str, optional
        What to do with rows that have missing values. By default they are dropped. `na_exclude` also keeps
        their places, as NA, in the residuals and the fitted values. `na_fail` refuses them.
    method : {"qr"}
        There is no other.
    model, x, y, qr : bool
        These components of the fit are built when you read them. Passing False makes one None.
    singular_ok : bool
        Allow columns that depend on earlier ones, and give them the coefficient NA.
    contrasts : dict, optional
        The contrasts of some factors, as in `{"group": "contr.sum"}`.
    offset : str or vector, optional
        A part of the prediction whose coefficient is known to be 1.
    tol : float
        A column depends on earlier ones if they leave less than this share of its length.
    env : dict, optional
        The variables that are not in `data`, in place of the caller's.

    Returns
    -------
    LinearModel
        Pass it to `summary`, `predict`, `anova`, `plot` and the like. R's components are its attributes, such
        as `coefficients` and `fitted_values`.

    Examples
    --------
    >>> cars = data("cars")
    >>> lm("dist ~ speed", data=cars)

    Call:
    lm(formula = dist ~ speed, data = cars)

    Coefficients:
    (Intercept)        speed
        -17.579        3.932
    """
    site = capture(lm, locals())
    if method != "qr":
        raise RError(f'method = {method!r} is not supported: use "qr", or model_frame() for the frame')
    site, terms, frame = gather(
        site, formula, data, subset=subset, na_action=na_action, weights=weights, offset=offset
    )
    return fit_linear((LinearModel, MultipleLinearModel), site, terms, frame, contrasts, singular_ok, tol)
