"""The fit and its cross-validation for data in memory, each by the quickest route that is accurate."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from rstyle.numerics.columns import Floats
from rstyle.numerics.pls.components import MOST_LOSS, NIPALS_METHODS, Components, Method
from rstyle.numerics.pls.moments import Moments, fit_moments, validate_moments
from rstyle.numerics.pls.principal import suits_lanczos
from rstyle.numerics.pls.refits import refit_each, refit_each_from_triangles
from rstyle.numerics.pls.results import Errors, Integers, Segments
from rstyle.numerics.pls.single import fit_rows
from rstyle.numerics.pls.tally import Progress, Tally
from rstyle.numerics.pls.validation import runs_all_at_once, validate_all_at_once

KERNEL_METHODS = ("kernelpls", "widekernelpls", "oscorespls", "simpls")
_FEWEST_VALUES_FOR_MOMENTS = 200_000
_MOST_SEGMENTS_FOR_MOMENTS = 100
_FEWEST_REFITS_FOR_TRIANGLES = 20


def is_accurate(parts: Components, loss: float) -> bool:
    """Whether a fit from moments kept its digits, and stayed clear of the rank of X."""
    return bool(loss < MOST_LOSS and parts.x_explained[:-1].sum() < (1 - 1e-9) * parts.x_total)


def has_cancelled(parts: Components, residual: Floats) -> bool:
    """Whether residual sums of squares are too small to have been found by subtraction."""
    return not (residual * 1e5 > parts.squares @ parts.y_loadings**2).all()


def spread_of(y: Floats) -> tuple[Floats, Floats]:
    """Each column's sum of squares about its mean, and its number of values. Missing ones are left out."""
    present = ~np.isnan(y)
    counts = present.sum(axis=0)
    return np.square(y - y.sum(axis=0, where=present) / counts).sum(axis=0, where=present), counts


@dataclass(eq=False)
class Problem:
    x: Floats
    y: Floats
    method: Method
    per_row: dict[str, Floats]
    """The `y_add` and `weights` of CPPLS."""
    segments: Segments | None = None
    x_of: Callable[[Integers], Floats] | None = None
    """Gives all of X as it would be computed from some training rows, if it depends on them."""
    _moments: Moments | None = None

    def _suits_moments(self, ncomp: int, groups: int) -> bool:
        """Whether the moments of so many groups are smaller than the data, and quicker to use."""
        n, p = self.x.shape
        width = p + self.y.shape[1]
        large = self.x.size >= _FEWEST_VALUES_FOR_MOMENTS and p < 100 * ncomp
        return large and groups <= _MOST_SEGMENTS_FOR_MOMENTS and 2 * groups * width <= n

    def _segment_moments(self, ncomp: int) -> Moments | None:
        if self._moments is None and self.segments and self._suits_moments(ncomp, len(self.segments)):
            self._moments = Moments.of(self.x, self.y, self.segments.homes(), len(self.segments))
        return self._moments

    def fit(self, ncomp: int) -> tuple[Components, Floats]:
        """The fit to all rows, and its residual sums of squares as components by responses."""
        x, y, method = self.x, self.y, self.method
        if method.name in KERNEL_METHODS and self._suits_moments(ncomp, 1):
            moments = self._segment_moments(ncomp) or Moments.of(x, y)
            parts, residual, loss = fit_moments(moments.total(), ncomp, method)
            if is_accurate(parts, loss):
                return parts, self._accurate(parts, residual)
        parts = fit_rows(x, y, ncomp, method, any_sign=suits_lanczos(min(x.shape), ncomp), **self.per_row)
        explained = np.cumsum(parts.y_loadings**2 * parts.squares[:, None], axis=0)
        return parts, self._accurate(parts, np.square(y - parts.y_means).sum(axis=0) - explained)

    def _accurate(self, parts: Components, residual: Floats) -> Floats:
        """`residual`, found by subtraction, or the same from the rows if that has cancelled or does not apply."""
        holes = self.method.name in NIPALS_METHODS
        if not holes and not has_cancelled(parts, residual):
            return residual
        scores, left, out = parts.scores(self.x, holes), self.y - parts.y_means, np.empty_like(residual)
        for a in range(parts.ncomp):
            left -= np.outer(scores[:, a], parts.y_loadings[a])
            out[a] = np.nansum(left**2, axis=0)
        return out

    def response_spread(self) -> tuple[Floats, Floats]:
        """Each response's sum of squares about its mean, as if it had every row, and its number of values."""
        squares, counts = spread_of(self.y)
        return squares * (len(self.y) - 1) / np.maximum(counts - 1, 1), counts

    def _refit(self, tally: Tally, pending: Integers, holes: bool, progress: Progress) -> None:
        x, method = self.x, self.method
        # The powers of CPPLS rest on deviations from the means, which only a centred fit keeps apart.
        needs_rows = holes or "weights" in self.per_row or ("lower" in method.options and not method.center)
        if (
            needs_rows
            or len(pending) < _FEWEST_REFITS_FOR_TRIANGLES
            or len(x) < 20 * (x.shape[1] + self.y.shape[1])
        ):
            refit_each(tally, pending, lambda _: x, method, self.per_row, progress)
        else:
            refit_each_from_triangles(tally, pending, x, method, self.per_row.get("y_add"), progress)

    def validate(self, whole: Components, jackknife: bool, progress: Progress) -> Errors:
        """Cross-validate as many components as the fit to all rows has."""
        assert self.segments is not None
        x, y, method, ncomp = self.x, self.y, self.method, whole.ncomp
        tally, pending = Tally(y, self.segments, ncomp, jackknife), np.arange(len(self.segments))
        if self.x_of is not None:
            refit_each(tally, pending, self.x_of, method, self.per_row, progress)
            return tally.errors()
        holes = method.name in NIPALS_METHODS and bool(np.isnan(x).any() or np.isnan(y).any())
        if self.per_row or holes or not runs_all_at_once(method, y.shape[1]):
            self._refit(tally, pending, holes, progress)
            return tally.errors()
        gammas = np.full((len(pending), ncomp), 0.5) if method.name == "cppls" else None
        if (moments := self._segment_moments(ncomp)) is not None:
            errors, loss = validate_moments(moments, ncomp, method)
            if loss < MOST_LOSS:
                return replace(errors, gammas=gammas)
        pending = validate_all_at_once(tally, x, whole, method, progress)
        self._refit(tally, pending, holes, progress)
        return replace(tally.errors(), gammas=gammas)
