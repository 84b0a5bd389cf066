"""One pass of iteratively reweighted least squares over some rows (Nelder and Wedderburn 1972)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.columns import Columns, Deferred, Floats
from rstyle.numerics.finite import all_finite
from rstyle.numerics.links import Curve
from rstyle.numerics.triangle import is_tall, stack, triangular_factor, upper_factor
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
class Responses:
    """What the link and the variance make of each row's response."""

    y: Floats
    prior: Floats | None
    link: Curve
    variance: Variance

    def __post_init__(self) -> None:
        is_counted = None if self.prior is None else self.prior > 0
        self._counted = None if is_counted is None or is_counted.all() else is_counted

    def part(self, rows: slice) -> "Responses":
        return Responses(
            self.y[rows], None if self.prior is None else self.prior[rows], self.link, self.variance
        )

    def weighted(self, values: Floats) -> Floats:
        return values if self.prior is None else values * self.prior

    def informative(self, values: Floats) -> Floats:
        """`values`, with zero where the prior weight is zero, whatever the mean is there."""
        return values if self._counted is None else np.where(self._counted, values, 0.0)

    def deviances(self, mean: Floats) -> Floats:
        return self.weighted(self.variance.deviance(self.y, mean))

    def working_weights(self, mean: Floats, slope: Floats) -> Floats:
        return self.informative(self.weighted(slope * slope / self.variance.at(mean)))

    def working_residuals(self, mean: Floats, slope: Floats) -> Floats:
        return (self.y - mean) / slope

    def residuals(self, mean: Floats, slope: Floats, type: str) -> Floats:
        if type == "working":
            return self.working_residuals(mean, slope)
        if type == "pearson":
            return (self.y - mean) * np.sqrt(self.weighted(1 / self.variance.at(mean)))
        if type == "response":
            return self.y - mean
        return np.copysign(np.sqrt(np.maximum(self.deviances(mean), 0)), self.y - mean)

    def found_at(self, eta: Floats, mean: Floats) -> Pass:
        deviance = float(np.add.reduce(self.deviances(mean)))
        lowest, highest = mean.item(mean.argmin()), mean.item(mean.argmax())  # quicker than min and max
        return Pass(deviance, lowest, highest, self.link.allows(eta))


@dataclass(eq=False)
class Cases(Responses):
    """The rows of a generalised linear model. As `slopes`, None stands for the starting values."""

    matrix: Columns
    offset: Floats | None
    start: Floats
    """The linear predictor to start from."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.written = None if is_tall(self.matrix) else self.matrix.block().T
        """The transposed matrix, where that is small enough to write out once for all passes."""

    def spans(self) -> Iterator[slice]:
        return self.matrix.spans(_SPAN_WIDTH)

    def eta(self, slopes: Floats | None) -> Floats:
        if slopes is None:
            return self.start
        values = self.matrix.dot(slopes) if self.written is None else slopes.dot(self.written)
        return values if self.offset is None else np.add(values, self.offset, out=values)

    def mean(self, slopes: Floats | None) -> Floats:
        return self.link.backward(self.eta(slopes))[0]

    def working(self, slopes: Floats | None, previous: Floats | None) -> tuple[Floats, Floats]:
        """The residuals at `slopes`, and the weights of the step that led there from `previous`."""
        return self.working_residuals(*self.link.backward(self.eta(slopes))), self.weights_at(previous)

    def weights_at(self, slopes: Floats | None) -> Floats:
        return self.working_weights(*self.link.backward(self.eta(slopes)))

    def unexplained_start(self) -> Floats:
        """The part of the first working response that no coefficients stand for."""
        return self.start if self.offset is None else self.start - self.offset


def _short_pass(cases: Cases, written: Floats, slopes: Floats | None, factorise: bool) -> Pass:
    if not len(cases.y):  # an empty partition
        return Pass(triangle=np.zeros((0, len(written) + 1)) if factorise else None)
    mean, slope = cases.link.backward(eta := cases.eta(slopes))
    found = cases.found_at(eta, mean)
    if factorise:
        response = cases.informative(cases.working_residuals(mean, slope))
        if slopes is None:
            response += cases.unexplained_start()
        block = np.concatenate([written, response[None]])
        block *= np.sqrt(cases.working_weights(mean, slope))
        found.triangle = upper_factor(block.T, iterating=True)
    return found


class _Reweighting:
    """What a pass has found so far, with the weights and the working response if they are wanted."""

    def __init__(self, cases: Cases, factorise: bool) -> None:
        self.cases, self.factorise, rows = cases, factorise, len(cases.y) * factorise
        self.weights, self.response, self.found = np.zeros(rows), np.zeros(rows), Pass()

    def at_predictor(self, rows: slice, eta: Floats) -> None:
        part = self.cases.part(rows)
        mean, slope = part.link.backward(eta)
        if rows.step is None:  # rows at intervals are a sample, and will come again
            self.found += part.found_at(eta, mean)
        if self.factorise:
            self.weights[rows] = part.working_weights(mean, slope)
            self.response[rows] = part.informative(part.working_residuals(mean, slope))

    def at_products(self, rows: slice, products: Floats) -> None:
        self.at_predictor(rows, products if self.cases.offset is None else products + self.cases.offset[rows])


def _is_clear_of_edge(cases: Cases, found: Pass) -> bool:
    """Whether the means would all be allowed still, had the linear predictors been rounded otherwise."""
    ends = cases.link.forward(np.array([found.lowest, found.highest]))
    margin = _CLEARANCE * max(np.abs(ends).max(), 1.0)
    nearby = np.concatenate([ends - margin, ends + margin])
    means = cases.link.backward(nearby)[0]
    return cases.link.allows(nearby) and cases.variance.allows(means.min(), means.max())


def _tall_pass(cases: Cases, slopes: Floats | None, factorise: bool) -> Pass:
    """A span of rows at a time, while they are in the cache."""
    work = _Reweighting(cases, factorise)
    matrix = cases.matrix.beside(work.response) if factorise else None
    if matrix and slopes is not None and is_tall(matrix):
        # This reads the rows only once, but rounds the linear predictor otherwise than `Cases.eta` does.
        triangle = triangular_factor(matrix, work.weights, Deferred(np.append(slopes, 0.0), work.at_products))
        if _is_clear_of_edge(cases, work.found):
            return replace(work.found, triangle=triangle)
        work.found = Pass()
    eta = cases.eta(slopes)
    for rows in cases.spans():
        work.at_predictor(rows, eta[rows])
    if matrix and slopes is None:
        work.response += cases.unexplained_start()
    return replace(work.found, triangle=triangular_factor(matrix, work.weights) if matrix else None)


def reweigh(
    cases: Cases, slopes: Floats | None, factorise: bool, columns: NDArray[np.intp] | None = None
) -> Pass:
    """The deviance at `slopes`, and with `factorise` the least-squares problem for the next step.

    If that step will use only `columns`, others that have no slope may be left as zeros in the triangle.
    """
    if cases.written is not None:
        found = _short_pass(cases, cases.written, slopes, factorise)
    elif columns is None or slopes is None:
        found = _tall_pass(cases, slopes, factorise)
    else:
        found = _pass_over_some(cases, slopes, factorise, columns)
    if slopes is None and not all_finite(cases.start):
        found.linked = False
    return found


def _pass_over_some(cases: Cases, slopes: Floats, factorise: bool, columns: NDArray[np.intp]) -> Pass:
    wanted = slopes != 0
    wanted[columns] = True
    matrix, chosen = cases.matrix.covering(wanted)
    found = reweigh(replace(cases, matrix=matrix), slopes[chosen], factorise)
    if found.triangle is None:
        return found
    triangle = np.zeros((len(found.triangle), len(slopes) + 1))
    triangle[:, np.append(chosen, True)] = found.triangle
    return replace(found, triangle=triangle)


def constant_deviance(cases: Cases, mean: float) -> float:
    parts = map(cases.part, cases.spans()) if cases.written is None else [cases]
    return sum(float(part.deviances(np.array([mean])).sum()) for part in parts)


def pearson_statistic(cases: Cases, slopes: Floats, previous: Floats | None) -> float:
    residuals, weights = cases.working(slopes, previous)
    return float(weights @ cases.informative(residuals * residuals))


def score_factor(
    cases: Cases, slopes: Floats, previous: Floats | None, matrix: Columns | None = None
) -> Floats:
    """The factor of a model matrix and a fit's working residuals, which Rao's score test regresses."""
    residuals, weights = cases.working(slopes, previous)
    return triangular_factor((matrix or cases.matrix).beside(cases.informative(residuals)), weights)
