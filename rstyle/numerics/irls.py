"""One pass of iteratively reweighted least squares over some rows (Nelder and Wedderburn 1972)."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.columns import Columns, Deferred, Floats
from rstyle.numerics.links import Curve
from rstyle.numerics.triangle import is_tall, stack, triangular_factor
from rstyle.numerics.variances import Variance

_SPAN_WIDTH = 8  # about this many arrays are alive while a span's weights are worked out
_CLEARANCE = 1e-9  # far more than the rounding of a linear predictor, relative to the largest


@dataclass(eq=False, slots=True)
class Pass:
    """What a pass finds at given coefficients. The passes over separate rows add up."""

    deviance: float = 0.0
    lowest: float = np.inf
    highest: float = -np.inf
    """The range of the means."""
    linked: bool = True
    """Whether the link allows every linear predictor."""
    triangle: Floats | None = None
    """The factor of the model matrix and the part of the working response that the coefficients leave."""

    def __add__(self, other: "Pass") -> "Pass":
        first, second = self.triangle, other.triangle
        return Pass(
            self.deviance + other.deviance,
            np.minimum(self.lowest, other.lowest),
            np.maximum(self.highest, other.highest),
            self.linked and other.linked,
            None if first is None or second is None else stack(first, second),
        )


@dataclass(eq=False)
class Cases:
    """The rows of a generalised linear model. As `slopes`, None stands for the starting values."""

    matrix: Columns
    y: Floats
    prior: Floats | None
    offset: Floats | None
    start: Floats
    """The linear predictor to start from."""
    link: Curve
    variance: Variance

    def weighted(self, values: Floats, rows: slice = slice(None)) -> Floats:
        return values if self.prior is None else values * self.prior[rows]

    @cached_property
    def spans(self) -> list[slice]:
        return list(self.matrix.spans(_SPAN_WIDTH))

    def eta(self, slopes: Floats | None) -> Floats:
        if slopes is None:
            return self.start
        values = self.matrix.dot(slopes)
        return values if self.offset is None else np.add(values, self.offset, out=values)

    def mean(self, slopes: Floats | None) -> Floats:
        return self.link.backward(self.eta(slopes))[0]

    def deviances(self, mean: Floats, rows: slice = slice(None)) -> Floats:
        return self.weighted(self.variance.deviance(self.y[rows], mean), rows)

    def working_weights(self, mean: Floats, slope: Floats, rows: slice = slice(None)) -> Floats:
        return self.weighted(slope * slope / self.variance.at(mean), rows)

    def working_residuals(self, mean: Floats, slope: Floats, rows: slice = slice(None)) -> Floats:
        return (self.y[rows] - mean) / slope

    def residuals(self, mean: Floats, slope: Floats, type: str) -> Floats:
        if type == "working":
            return self.working_residuals(mean, slope)
        if type == "pearson":
            return (self.y - mean) * np.sqrt(self.weighted(1 / self.variance.at(mean)))
        if type == "response":
            return self.y - mean
        return np.copysign(np.sqrt(np.maximum(self.deviances(mean), 0)), self.y - mean)

    def working(self, slopes: Floats | None, previous: Floats | None) -> tuple[Floats, Floats]:
        """The residuals at `slopes`, and the weights of the step that led there from `previous`."""
        return self.working_residuals(*self.link.backward(self.eta(slopes))), self.weights_at(previous)

    def weights_at(self, slopes: Floats | None) -> Floats:
        return self.informative(self.working_weights(*self.link.backward(self.eta(slopes))))

    def informative(self, values: Floats, rows: slice = slice(None)) -> Floats:
        """`values`, with zero where the prior weight is zero, whatever the mean is there."""
        return values if self._counted is None else np.where(self._counted[rows], values, 0.0)

    @cached_property
    def _counted(self) -> NDArray[np.bool_] | None:
        return None if self.prior is None or (positive := self.prior > 0).all() else positive


class _Reweighting:
    """What a pass has found so far, with the weights and the working response if they are wanted."""

    def __init__(self, cases: Cases, factorise: bool) -> None:
        self.cases, self.factorise, rows = cases, factorise, len(cases.y) * factorise
        self.weights, self.response = np.zeros(rows), np.zeros(rows)
        self.parts: list[Pass] = []

    def at_predictor(self, rows: slice, eta: Floats) -> None:
        cases = self.cases
        mean, slope = cases.link.backward(eta)
        if rows.step is None:  # rows at intervals are a sample, and will come again
            deviance = float(cases.deviances(mean, rows).sum())
            lowest, highest = mean.item(mean.argmin()), mean.item(mean.argmax())  # quicker than min and max
            self.parts.append(Pass(deviance, lowest, highest, cases.link.allows(eta)))
        if self.factorise:
            self.weights[rows] = cases.informative(cases.working_weights(mean, slope, rows), rows)
            self.response[rows] = cases.informative(cases.working_residuals(mean, slope, rows), rows)

    def at_products(self, rows: slice, products: Floats) -> None:
        self.at_predictor(rows, products if self.cases.offset is None else products + self.cases.offset[rows])

    def found(self, triangle: Floats | None = None, linked: bool = True) -> Pass:
        total = sum(self.parts[1:], self.parts[0]) if self.parts else Pass()
        return Pass(total.deviance, total.lowest, total.highest, total.linked and linked, triangle)


def _is_clear_of_edge(cases: Cases, found: Pass) -> bool:
    """Whether the means would all be allowed still, had the linear predictors been rounded otherwise."""
    ends = cases.link.forward(np.array([found.lowest, found.highest]))
    margin = _CLEARANCE * max(np.abs(ends).max(), 1.0)
    nearby = np.concatenate([ends - margin, ends + margin])
    means = cases.link.backward(nearby)[0]
    return cases.link.allows(nearby) and cases.variance.allows(means.min(), means.max())


def _whole_pass(cases: Cases, slopes: Floats | None, factorise: bool) -> Pass:
    work = _Reweighting(cases, factorise)
    matrix = cases.matrix.beside(work.response) if factorise else None
    if matrix and slopes is not None and is_tall(matrix):
        # This reads the rows only once, but rounds the linear predictor otherwise than `Cases.eta` does.
        deferred = Deferred(np.append(slopes, 0.0), work.at_products)
        found = work.found(triangular_factor(matrix, work.weights, deferred))
        if _is_clear_of_edge(cases, found):
            return found
        work.parts.clear()
    eta = cases.eta(slopes)
    for rows in cases.spans:
        work.at_predictor(rows, eta[rows])
    if matrix and slopes is None:
        work.response += eta if cases.offset is None else eta - cases.offset
    usable = slopes is not None or bool(np.isfinite(eta).all())
    return work.found(triangular_factor(matrix, work.weights) if matrix else None, usable)


def reweigh(
    cases: Cases, slopes: Floats | None, factorise: bool, columns: NDArray[np.intp] | None = None
) -> Pass:
    """The deviance at `slopes`, and with `factorise` the least-squares problem for the next step.

    If that step will use only `columns`, others that have no slope may be left as zeros in the triangle.
    """
    if columns is None or slopes is None or not is_tall(cases.matrix):
        return _whole_pass(cases, slopes, factorise)
    wanted = slopes != 0
    wanted[columns] = True
    matrix, chosen = cases.matrix.covering(wanted)
    found = _whole_pass(replace(cases, matrix=matrix), slopes[chosen], factorise)
    if found.triangle is None:
        return found
    triangle = np.zeros((len(found.triangle), len(slopes) + 1))
    triangle[:, np.append(chosen, True)] = found.triangle
    return replace(found, triangle=triangle)


def constant_deviance(cases: Cases, mean: float) -> float:
    return sum(float(cases.deviances(np.full(1, mean), rows).sum()) for rows in cases.spans)


def pearson_statistic(cases: Cases, slopes: Floats, previous: Floats | None) -> float:
    residuals, weights = cases.working(slopes, previous)
    return float(weights @ cases.informative(residuals * residuals))


def score_factor(
    cases: Cases, slopes: Floats, previous: Floats | None, matrix: Columns | None = None
) -> Floats:
    """The factor of a model matrix and a fit's working residuals, which Rao's score test regresses."""
    residuals, weights = cases.working(slopes, previous)
    return triangular_factor((matrix or cases.matrix).beside(cases.informative(residuals)), weights)
