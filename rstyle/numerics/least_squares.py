"""Least squares on the triangular factor of [X Y], with R's rule for aliased columns."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.columns import Floats
from rstyle.numerics.triangle import upper_factor, upper_inverse, upper_solve

LM_TOLERANCE = 1e-7


@dataclass(eq=False)
class Solution:
    """A fit of m responses. Arrays have a column per response, also when m is 1."""

    coefficients: Floats
    """One row for each column of X; NaN where it is aliased or was left out."""
    kept: NDArray[np.intp]
    """The columns of X that are in the fit, in the order that they entered."""
    factor: Floats
    """The triangular factor of the kept columns."""
    effects: Floats
    """Q'Y for the kept columns: the square of each is what its column adds to the explained sum of squares."""
    residual_factor: Floats
    """A small matrix whose cross-product is that of the residuals."""

    @property
    def rank(self) -> int:
        return len(self.kept)

    @property
    def rss(self) -> Floats:
        return np.array([np.vdot(column, column) for column in self.residual_factor.T])

    @property
    def slopes(self) -> Floats:
        """The coefficients with zero for NaN, to multiply X by."""
        if len(self.kept) == len(self.coefficients):
            return self.coefficients
        return np.where(np.isnan(self.coefficients), 0.0, self.coefficients)

    @property
    def pooled_effects(self) -> Floats:
        """As good as `effects` for the sums of squares of whole terms."""
        return self.effects

    @property
    def norms(self) -> Floats:
        """Of the kept columns."""
        return np.asarray(np.hypot.reduce(self.factor, axis=0, initial=0.0))

    def log_determinant(self) -> float:
        """Of the factor, without its sign."""
        return float(np.log(np.abs(self.factor.diagonal())).sum())

    def spread(self, values: Floats) -> Floats:
        """`values` for the kept columns, with zeros for the others."""
        out = np.zeros((len(self.coefficients), *values.shape[1:]))
        out[self.kept] = values
        return out

    def inverse_factor(self) -> Floats:
        return self._inverse

    @cached_property
    def _inverse(self) -> Floats:
        return upper_inverse(self.factor) if self.rank else self.factor

    def covariance_parts(self) -> tuple[Floats, Floats]:
        """U and d, where (X'X)^-1 is UU' with d added to its diagonal. Only a level's indicator can have a d."""
        return self.inverse_factor(), np.zeros(self.rank)

    def unit_errors(self) -> Floats:
        """The standard errors of the kept columns' coefficients, at a dispersion of 1."""
        return np.asarray(np.hypot.reduce(self.inverse_factor(), axis=1, initial=0.0))

    def unscaled_covariance(self) -> Floats:
        """(X'X)^-1 for the kept columns."""
        inverse = self.inverse_factor()
        return inverse @ inverse.T


def _skip_aliased(factor: Floats, thresholds: Floats) -> tuple[Floats, list[int]]:
    """Triangularise again, passing over each column that the kept ones before it account for."""
    factor, kept = factor.copy(), list[int]()
    for column, threshold in enumerate(thresholds.tolist()):
        row = len(kept)
        # Only these rows of a triangle's column can be other than zero.
        rest = factor[row : column + 1, column:]
        norm = float(np.hypot.reduce(rest[:, 0], initial=0.0))
        if norm <= threshold:
            continue
        kept.append(column)
        if len(rest) > 1:
            reflector = rest[:, 0] / norm
            reflector[0] += np.copysign(1.0, reflector[0])
            rest -= np.outer(reflector, reflector @ rest / abs(reflector[0]))
            rest[1:, 0] = 0.0
    return factor, kept


def solve(
    triangle: Floats,
    responses: int = 1,
    columns: NDArray[np.intp] | None = None,
    tolerance: float = LM_TOLERANCE,
    norms: Floats | None = None,
    iterating: bool = False,
) -> Solution:
    """Regress the last `responses` columns of `triangle` on `columns`, by default all the others.

    Columns enter in order. One whose norm, after projection on those kept before it, is below `tolerance`
    times its own norm, or its entry in `norms`, is aliased.
    """
    width = triangle.shape[1] - responses
    if columns is not None:
        triangle = upper_factor(
            np.concatenate([triangle[:, columns], triangle[:, width:]], axis=1), iterating
        )
    count = triangle.shape[1] - responses
    kept, factor = np.arange(width) if columns is None else columns, triangle[:count, :count]
    thresholds = tolerance * (np.hypot.reduce(factor, axis=0, initial=0.0) if norms is None else norms)
    if len(factor) < count or np.count_nonzero(abs(factor.diagonal()) > thresholds) < count:
        triangle, chosen = _skip_aliased(triangle, thresholds)
        kept, factor = kept[chosen], triangle[: len(chosen), chosen]
    effects = triangle[: len(kept), count:]
    coefficients = slopes = upper_solve(factor, effects, iterating)
    if len(kept) < width or columns is not None:
        coefficients = np.full((width, responses), np.nan)
        coefficients[kept] = slopes
    return Solution(coefficients, kept, factor, effects, triangle[len(kept) :, count:])
