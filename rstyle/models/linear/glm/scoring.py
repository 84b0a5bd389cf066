"""Fisher scoring, with R's step halving and stopping rule."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from rstyle.core.checks import whole_number
from rstyle.core.errors import RError, warn
from rstyle.core.notation import format_number, undefined_as_nan
from rstyle.core.printable import RList
from rstyle.core.vector import Floats, Integers
from rstyle.models.linear.glm.rows import Rows, check_values, on_cases
from rstyle.numerics.finite import all_finite
from rstyle.numerics.irls import Pass, reweigh, score_factor
from rstyle.numerics.least_squares import Solution, solve
from rstyle.numerics.triangle import stack

_SCORE_TOLERANCE = 1e-11
_ROUNDING = 1e-12


def glm_control(epsilon: float = 1e-8, maxit: int = 25, trace: bool = False) -> RList:
    """When `glm` stops: at a relative change in deviance below `epsilon`, or after `maxit` iterations."""
    if not (isinstance(epsilon, Real) and epsilon > 0):
        raise RError("value of 'epsilon' must be > 0")
    if not (isinstance(maxit, Real) and maxit > 0):
        raise RError("maximum number of iterations must be > 0")
    return RList(epsilon=float(epsilon), maxit=whole_number(maxit, "maxit", 1), trace=bool(trace))


@dataclass(eq=False, slots=True)
class Point:
    """Coefficients, with zero where aliased, and what a pass finds there. None is the starting values."""

    slopes: Floats | None
    found: Pass


@dataclass(eq=False, slots=True)
class Scored:
    """Where the iterations ended."""

    slopes: Floats
    found: Pass
    previous: Floats | None
    """Where the last step began. Its weights are the fit's, as in R."""
    triangle: Floats
    solution: Solution
    iterations: int
    converged: bool
    boundary: bool
    """Whether the last step was halved."""

    @property
    def deviance(self) -> float:
        return self.found.deviance


@dataclass(eq=False)
class Scoring:
    """Fits of any of the columns of one model matrix."""

    rows: Rows
    control: Mapping[str, Any]

    def at(self, slopes: Floats | None, factorise: bool = True, columns: Integers | None = None) -> Point:
        return Point(slopes, self.rows.total(on_cases(reweigh, slopes, factorise, columns)))

    @cached_property
    def first(self) -> Point:
        return self.at(None)

    @property
    def tolerance(self) -> float:
        return min(1e-7, self.control["epsilon"] / 1000)

    def _allows(self, found: Pass, slack: float = 0.0) -> bool:
        variance = self.rows.family.variance_function
        return found.linked and variance.allows(found.lowest + slack, found.highest - slack)

    def _settled(self, change: float, deviance: float) -> bool:
        return abs(change) < self.control["epsilon"] * (abs(deviance) + 0.1)

    def _trace(self, template: str, point: Point, iteration: int = 0) -> None:
        if self.control["trace"]:
            print(template.format(format_number(float(undefined_as_nan(point.found.deviance))), iteration))

    def _fail(self, message: str) -> RError:
        self.rows.total(check_values)
        return RError(message)

    def _step(self, point: Point, columns: Integers | None, held: Floats) -> tuple[Floats, Solution, float]:
        """The weighted regression of the working response, and the change in deviance that it foretells."""
        found = self.at(point.slopes, True, columns).found if point.found.triangle is None else point.found
        triangle = found.triangle
        assert triangle is not None
        if not all_finite(triangle):
            raise self._fail(
                "NA/NaN/Inf in 'x': the working weights are not finite; try other starting values"
            )
        triangle, free = triangle.copy(), -held if point.slopes is None else point.slopes - held
        factor = triangle[:, :-1]
        triangle[:, -1] += factor.dot(free)
        solution = solve(triangle, 1, columns, self.tolerance, iterating=True)
        move = factor.dot(solution.slopes[:, 0] - free)
        return triangle, solution, float(move.dot(move))

    def _halve(
        self, point: Point, towards: Point | None, columns: Integers | None, out_of_bounds: bool
    ) -> Point:
        """Shorten a step until its deviance is finite, or until it is within bounds.

        The result is `towards` itself if that is so near the boundary that rounding takes any step across.
        """
        if towards is None or towards.slopes is None:
            raise self._fail("no valid set of coefficients has been found: please supply starting values")
        warn(
            "step size truncated: out of bounds" if out_of_bounds else "step size truncated due to divergence"
        )
        for _ in range(self.control["maxit"]):
            point = self.at((point.slopes + towards.slopes) / 2, False, columns)  # type: ignore[operator]
            if self._allows(point.found) if out_of_bounds else math.isfinite(point.found.deviance):
                self._trace("Step halved: new deviance = {}", point)
                return point
        if self._allows(point.found, _ROUNDING) and not self._allows(towards.found, -_ROUNDING):
            return towards
        raise self._fail(f"inner loop {1 + out_of_bounds}; cannot correct step size")

    def _without_columns(self, held: Floats) -> Scored:
        point = self.at(held, factorise=False)
        if not self._allows(point.found):
            what = "fitted means" if point.found.linked else "linear predictor values"
            raise self._fail(f"invalid {what} in empty model")
        triangle = np.zeros((0, len(held) + 1))
        return Scored(held, point.found, held, triangle, solve(triangle, 1, np.arange(0)), 0, True, True)

    @np.errstate(all="ignore")
    def fit(
        self,
        columns: Integers | None = None,
        start: Point | None = None,
        held: Floats | None = None,
        retreat: bool = False,
    ) -> Scored:
        """Estimate the coefficients of `columns`, by default all, with the others at `held` or zero.

        With `retreat`, a first step that fails is halved towards `start`, as later ones always are.
        """
        goes_on = held is not None  # a profile starts its next fit where this one ends
        held = np.zeros(len(self.rows.design.column_names)) if held is None else held
        if not len(held if columns is None else columns):
            return self._without_columns(held)
        point = start or self.first
        if not self._allows(point.found):
            raise self._fail("cannot find valid starting values: please specify some")
        for iteration in range(1, self.control["maxit"] + 1):
            triangle, solution, foretold = self._step(point, columns, held)
            before, towards = point, point if retreat or iteration > 1 else None
            # The last pass needs no factor, and is much the quicker without.
            last = not goes_on and self._settled(foretold / 2, before.found.deviance)
            point, boundary = self.at(solution.slopes[:, 0] + held, not last, columns), False
            self._trace("Deviance = {} Iterations - {}", point, iteration)
            if not math.isfinite(point.found.deviance):
                point, boundary = self._halve(point, towards, columns, out_of_bounds=False), True
            if not self._allows(point.found):
                point, boundary = self._halve(point, towards, columns, out_of_bounds=True), True
            stuck, deviance = point is before, point.found.deviance
            converged = not stuck and self._settled(deviance - before.found.deviance, deviance)
            if converged or stuck:
                break
        slopes = point.slopes
        assert slopes is not None
        solution.coefficients[solution.kept, 0] = slopes[solution.kept]  # which a halved step has moved
        result = Scored(
            slopes, point.found, before.slopes, triangle, solution, iteration, converged, boundary
        )
        self._warn_of(result)
        return result

    def score_triangle(self, slopes: Floats, previous: Floats | None) -> Floats:
        """The factor of the model matrix and a fit's working residuals."""
        return self.rows.total(on_cases(score_factor, slopes, previous), merge=stack)

    def _warn_of(self, result: Scored) -> None:
        if not result.converged:
            warn("glm.fit: algorithm did not converge")
        if result.boundary:
            warn("glm.fit: algorithm stopped at boundary value")
        for message in self.rows.family.edge_warnings(result.found.lowest, result.found.highest):
            warn(message)


def rao_score(triangle: Floats, columns: Integers | None, centred: bool) -> float:
    """What `columns` explain of the working residuals in `triangle`, beyond the intercept if `centred`."""
    effects = solve(triangle, 1, columns, _SCORE_TOLERANCE).effects[int(centred) :, 0]
    return float(effects @ effects)
