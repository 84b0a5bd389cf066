"""`smooth_spline`: a cubic smoothing spline through points."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from rstyle.core.aliases import VectorLike
from rstyle.core.checks import checked_number, real_number, whole_number
from rstyle.core.errors import RError, warn
from rstyle.core.from_python import as_vector
from rstyle.core.notation import format_number
from rstyle.core.pairing import refuse_reordered
from rstyle.core.printable import RList
from rstyle.core.results import Result
from rstyle.core.settings import settings
from rstyle.core.to_python import to_python
from rstyle.core.vector import Floats, Vector
from rstyle.formulas.formula import Code
from rstyle.language.call import capture
from rstyle.language.deparse import wrapped
from rstyle.language.syntax import Call, Symbol
from rstyle.numerics.quantiles import quantiles
from rstyle.numerics.smoothing_spline import PenalisedSpline, Solution
from rstyle.numerics.sorting import first_positions
from rstyle.printing.text import lines
from rstyle.stats.lowess import coordinates


@dataclass(eq=False, repr=False)
class SmoothSpline(Result):
    """The result of `smooth_spline`: its height `y` at each distinct `x`."""

    x: Floats
    y: Floats
    w: Floats
    yin: Floats
    data: RList
    no_weights: bool
    lev: Floats
    cv: bool
    cv_crit: float
    pen_crit: float
    df: float
    spar: float
    lambda_: float
    fit: RList
    call: Code
    iterations: int
    index: Any
    """The labels of the points, for their fitted values."""

    _shown = "x y w yin data no_weights n lev cv cv_crit pen_crit df spar lambda_ call"

    @property
    def n(self) -> int:
        return len(self.data.x)

    def r_text(self, digits: int | None = None) -> str:
        spar, penalty, df, squares, score = (
            format_number(value, digits or settings().digits)
            for value in (self.spar, self.lambda_, self.df, self.pen_crit, self.cv_crit)
        )
        return lines(
            "Call:",
            wrapped(self.call.expr),
            "",
            f"Smoothing Parameter  spar= {spar}  lambda= {penalty}"
            + f" ({self.iterations} iterations)" * bool(self.iterations),
            f"Equivalent Degrees of Freedom (Df): {df}",
            f"Penalized Criterion ({'RSS' if self.no_weights else 'weighted RSS'}): {squares}",
            f"{'PRESS(l.o.o. CV)' if self.cv else 'GCV'}: {score}",
        )

    def at(self, points: Floats, deriv: int = 0) -> Floats:
        """Beyond the data, the spline goes on as a straight line."""
        curve = scipy.interpolate.BSpline(self.fit.knot, self.fit.coef, 3)
        scaled = (points - self.fit["min"]) / self.fit["range"]
        inside = scaled.clip(0, 1)
        values = curve(inside, deriv)
        if deriv == 0:
            values += (scaled - inside) * curve(inside, 1)
        return np.where((deriv > 1) & (np.abs(scaled - inside) > 0), 0, values / self.fit["range"] ** deriv)


def predict(object: SmoothSpline, x: VectorLike | None = None, deriv: int = 0) -> RList:
    if (vector := as_vector(object.x if x is None else x, "'x'")).width != 1:
        raise RError(f"'x' must be one vector of new values, not {vector.width} columns")
    points = vector.numbers("predict").flatten()
    return RList(x=points, y=object.at(points, whole_number(deriv, "deriv", 0, 3)))


def fitted(object: SmoothSpline) -> Any:
    return to_python(Vector(object.at(object.data.x), index=object.index))


def residuals(object: SmoothSpline) -> Any:
    return object.data.y - fitted(object)


def _knot_count(distinct: int) -> int:
    """Seen in R: it rises geometrically through these values."""
    if distinct >= 3200:
        return int(200 + (distinct - 3200) ** 0.2)
    logs = [math.log2(count) for count in (50, 100, 140, 200)]
    return distinct if distinct < 50 else int(2 ** float(np.interp(distinct, (50, 200, 800, 3200), logs)))


def _points(x: Any, y: Any, w: Any) -> RList:
    refuse_reordered([("'x'", x), ("'y'", y), ("'w'", w)])
    x, y = coordinates(x, y, "smooth.spline")
    weights = np.ones(len(x)) if w is None else as_vector(w, "'w'").flat().numbers("smooth.spline")
    if not len(x) == len(y) == len(weights):
        raise RError(f"'x' and 'y' lengths differ, or that of 'w': {len(x)}, {len(y)} and {len(weights)}")
    if not np.isfinite(x + y + weights).all():
        raise RError("missing or infinite values in inputs are not allowed")
    if (weights < 0).any() or not weights.any():
        raise RError("all weights should be non-negative, and some positive")
    return RList(x=x.copy(), y=y.copy(), w=weights * (np.count_nonzero(weights) / weights.sum()))


@np.errstate(all="ignore")  # a curve through every point scores 0 / 0
def _searched(
    solve: Callable[[float], Solution], score: Callable[[Solution], float]
) -> tuple[float, float, int]:
    """The best `spar`, the last that was tried, and how many were. Seen in R: the fit is that of the last."""
    tried = []

    def at(spar: float) -> float:
        tried.append(spar)
        return score(solve(spar))

    best = scipy.optimize.fminbound(at, -1.5, 1.5, xtol=1e-4)  # the range and the tolerance of ?smooth.spline
    return float(best), float(tried[-1]), len(tried)


def smooth_spline(
    x: VectorLike,
    y: VectorLike | None = None,
    w: VectorLike | None = None,
    df: float | None = None,
    spar: float | None = None,
    lambda_: float | None = None,
    cv: bool = False,
    all_knots: bool = False,
    nknots: int | None = None,
    *,
    tol: float | None = None,
) -> SmoothSpline:
    """Fit a cubic smoothing spline.

    Parameters
    ----------
    x, y : vector
        The points. Without `y`, `x` is a table of two columns, or a series to smooth in order.
    w : vector, optional
        The weight of each point.
    df, spar, lambda_ : float, optional
        How smooth the curve is: its degrees of freedom, a scale-free parameter that usually lies from 0 to 1,
        or the factor of the penalty. Without any of them, cross-validation chooses.
    cv : bool
        Leave out one point at a time, in place of generalised cross-validation.
    all_knots, nknots : bool, int
        Put a knot at every distinct `x`, or at so many. By default, there are fewer from 50 values on.
    tol : float, optional
        Values of `x` this close count as one. The default is a millionth of their interquartile range.

    Returns
    -------
    SmoothSpline
        It has the curve in `x` and `y`, and `df` and `lambda_`. It works with `predict`, `fitted`, `residuals`
        and `lines`.

    Examples
    --------
    >>> cars = data("cars")
    >>> rprint(predict(smooth_spline(cars["speed"], cars["dist"], df=5), [10, 20]).y, digits=4)
    [1] 21.56 56.84
    """
    call = capture(smooth_spline, locals()).call
    points = _points(x, y, w)
    tol = 1e-6 * float(np.ptp(quantiles(points.x, (0.25, 0.75)))) if tol is None else real_number(tol, "tol")
    if not 0 < tol < math.inf:
        raise RError(
            "'tol' must be strictly positive and finite: give one, since most values of 'x' are tied"
        )
    which = np.unique(np.round((points.x - points.x.mean()) / tol), return_inverse=True)[1]
    firsts = first_positions(which)
    distinct, weights = points.x[firsts], np.bincount(which, points.w).astype(float)
    if (count := len(distinct)) < 4:
        raise RError("need at least four unique 'x' values")
    means = np.bincount(which, points.w * points.y) / np.where(weights > 0, weights, 1)
    if cv and count < len(which):
        warn("cross-validation with non-unique 'x' values seems doubtful")
    scaled = (distinct - distinct[0]) / np.ptp(distinct)
    inner = (
        count
        if all_knots
        else _knot_count(count)
        if nknots is None
        else whole_number(nknots, "nknots", 2, count)
    )
    knots = np.pad(scaled[np.linspace(1, count, inner).astype(np.intp) - 1], 3, "edge")
    spline, within = PenalisedSpline(scaled, means, weights, knots), points.w @ (points.y - means[which]) ** 2

    total = weights.sum()

    def penalty_at(spar: float) -> float:
        return float(spline.ratio * 256 ** (3 * spar - 1))

    def solve(penalty: float) -> Solution:
        if (found := spline.solve(penalty)) is None:
            raise RError("the smoothing parameter is too small or too large for these points")
        return found

    def score(found: Solution) -> float:
        if df is not None:
            return 3 + (df - found.df) ** 2
        if cv:
            return float(weights @ ((means - found.fitted) / (1 - found.leverages)) ** 2 + within) / count
        return float((weights @ (means - found.fitted) ** 2 + within) / (1 - found.df / total) ** 2 / total)

    if sum(given is not None for given in (df, spar, lambda_)) > 1:
        raise RError("give only one of 'df', 'spar' and 'lambda'")
    if df is not None and not 1 < real_number(df, "df") <= count:
        raise RError(f"invalid df: must have 1 < df <= {count}, the number of unique 'x' values")
    if lambda_ is not None:
        spar, penalty, steps = math.nan, checked_number(lambda_, "lambda", 0, 1e300), 0
    elif spar is not None:
        penalty, steps = penalty_at(checked_number(spar, "spar", -40, 40)), 0
    else:
        spar, last, steps = _searched(lambda spar: solve(penalty_at(spar)), score)
        penalty = penalty_at(last)
    found = solve(penalty)
    heights, freedom = found.fitted, float(found.leverages.sum())
    errors = points.y - heights[which]
    own = (
        found.leverages[which] * points.w / np.where(weights > 0, weights, 1)[which]
        if cv
        else freedom / len(which)
    )
    with np.errstate(all="ignore"):
        criterion = float(np.average((errors / (1 - own)) ** 2, weights=points.w))
    return SmoothSpline(
        distinct,
        heights,
        weights,
        means,
        points,
        w is None,
        found.leverages,
        bool(cv),
        criterion,
        float(weights @ (means - heights) ** 2),
        freedom,
        spar,
        penalty,
        RList(knot=knots, nk=inner + 2, min=distinct[0], range=np.ptp(distinct), coef=found.coefficients),
        Code(Call(Symbol("smooth.spline"), call.arguments, call.names)),
        steps,
        as_vector(x if y is None else y).index if not isinstance(x, dict) else None,
    )
