"""One pass of iteratively reweighted least squares over some rows (Nelder and Wedderburn 1972)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from rstyle.numerics.columns import Columns, Floats
from rstyle.numerics.links import Curve
from rstyle.numerics.triangle import stack, triangular_factor
from rstyle.numerics.variances import Variance

_SPAN_WIDTH = 8  # about this many arrays are alive while a span's weights are worked out


@dataclass(frozen=True, eq=False)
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
        both = self.triangle is not None and other.triangle is not None
        return Pass(
            self.deviance + other.deviance,
            np.minimum(self.lowest, other.lowest),
            np.maximum(self.highest, other.highest),
            self.linked and other.linked,
            stack(self.triangle, other.triangle) if both else None,  # type: ignore[arg-type]
        )


@dataclass(frozen=True, eq=False)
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

    def spans(self) -> Iterator[slice]:
        return self.matrix.spans(_SPAN_WIDTH)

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

    def working(self, slopes: Floats | None, previous: Floats | None) -> tuple[Floats, Floats]:
        """The residuals at `slopes`, and the weights of the step that led there from `previous`."""
        return self.working_residuals(*self.link.backward(self.eta(slopes))), self.weights_at(previous)

    def weights_at(self, slopes: Floats | None) -> Floats:
        return self.informative(self.working_weights(*self.link.backward(self.eta(slopes))))

    def informative(self, values: Floats, rows: slice = slice(None)) -> Floats:
        """`values`, with zero where the prior weight is zero, whatever the mean is there."""
        return values if self.prior is None else np.where(self.prior[rows] > 0, values, 0.0)


def reweigh(cases: Cases, slopes: Floats | None, factorise: bool) -> Pass:
    """The deviance at `slopes`, and with `factorise` the least-squares problem for the next step."""
    eta, parts = cases.eta(slopes), list[Pass]()
    weights, response = np.empty((2, len(eta) * factorise))
    for rows in cases.spans():
        mean, slope = cases.link.backward(eta[rows])
        deviance = float(cases.deviances(mean, rows).sum())
        parts.append(Pass(deviance, mean.min(), mean.max(), cases.link.allows(eta[rows])))
        if factorise:
            weights[rows] = cases.informative(cases.working_weights(mean, slope, rows), rows)
            response[rows] = cases.informative(cases.working_residuals(mean, slope, rows), rows)
    total = sum(parts[1:], parts[0]) if parts else Pass()
    if not factorise:
        return total
    if slopes is None:
        response += eta if cases.offset is None else eta - cases.offset
        total = replace(total, linked=total.linked and bool(np.isfinite(eta).all()))
    return replace(total, triangle=triangular_factor(cases.matrix.beside(response), weights))


def constant_deviance(cases: Cases, mean: float) -> float:
    return sum(float(cases.deviances(np.full(1, mean), rows).sum()) for rows in cases.spans())


def pearson_statistic(cases: Cases, slopes: Floats, previous: Floats | None) -> float:
    residuals, weights = cases.working(slopes, previous)
    return float(weights @ cases.informative(residuals * residuals))


def score_pass(cases: Cases, slopes: Floats, previous: Floats | None, matrix: Columns | None = None) -> Pass:
    """The factor of a model matrix and a fit's working residuals, which Rao's score test regresses."""
    residuals, weights = cases.working(slopes, previous)
    return Pass(
        triangle=triangular_factor((matrix or cases.matrix).beside(cases.informative(residuals)), weights)
    )
