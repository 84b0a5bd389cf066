"""Least squares with a factor of many levels, which is absorbed: each column is taken about its level means.

By the theorem of Frisch, Waugh and Lovell, what is left of the other columns gives their coefficients. A level's
coefficient is then its mean residual, so nothing grows with the square of the levels.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from rstyle.numerics.columns import Cells, Columns, Floats
from rstyle.numerics.elimination import DenseBorder, Integers
from rstyle.numerics.least_squares import LM_TOLERANCE, solve
from rstyle.numerics.triangle import from_products, rough_means, stack, triangular_factor


@dataclass(eq=False)
class _Deviations(Columns):
    """A matrix whose row i is less `means[levels[i]]`."""

    levels: Any = None
    means: Any = None

    def spans(self, width: int | None = None, least: int = 0) -> Iterator[slice]:
        """A product goes through all the levels' means, so it is given at least as many rows."""
        return super().spans(width, max(least, len(self.means)))

    def take(self, rows: slice | NDArray[Any]) -> Columns:
        return replace(super().take(rows), levels=self.levels[rows])  # type: ignore[call-arg]

    def block(self, rows: slice = slice(None)) -> Floats:
        return np.asarray(super().block(rows) - self.means[self.levels[rows]])

    def dot(self, coefficients: Floats) -> Floats:
        return np.asarray(super().dot(coefficients) - (self.means @ coefficients).take(self.levels, axis=0))

    def transpose_dot(self, values: Floats) -> Floats:
        totals = Cells(np.arange(0), self.levels, self.means).totals(values.T).T
        return np.asarray(super().transpose_dot(values) - self.means.T @ totals)


@dataclass(frozen=True, eq=False)
class Absorbed:
    """All that least squares needs of [X y], where some adjacent columns of X are the last levels' indicators."""

    start: int
    """The position of the first indicator."""
    count: int
    """Of the indicators. Under treatment contrasts the first level has none."""
    sizes: Floats
    """Each level's total weight."""
    means: Floats
    """Of the other columns, by level."""
    within: Floats
    """The triangular factor of the other columns' deviations from those means."""

    @classmethod
    def of(cls, matrix: Columns, factor: Cells, weights: Floats | None) -> "Absorbed":
        """A value that is not finite shows in `within`."""
        wanted, ones = np.ones(matrix.width, bool), int(matrix.has_intercept)
        wanted[factor.positions] = False
        wanted[:ones] = False  # the intercept has no deviations
        others = matrix.covering(wanted)[0]
        with np.errstate(all="ignore"):
            shift = rough_means(others, weights)
            others, sizes = replace(others, shift=shift), factor.totals(weights)
            # This array is by far the largest, so the totals turn into the means where they lie.
            means = np.empty((len(sizes), ones + others.width), order="F")
            means[:, :ones], by_level = 1.0, means[:, ones:]
            others.totals_by(factor, weights, by_level)
            products, inverses = others.cross_products(weights), 1 / np.where(sizes > 0, sizes, 1.0)
            left = products.copy()
            for span in Columns.of(by_level).spans():
                border = DenseBorder(by_level[None, span])
                left -= border.reduction(inverses[None, None, span]).reshape(left.shape)
            by_level *= inverses[:, None]
            deviations = _Deviations(**vars(others), levels=factor.cells, means=by_level)
            within = from_products(deviations, weights, left, products.diagonal())
            by_level += shift
        within = np.pad(within, [(0, 0), (ones, 0)])
        return cls(int(factor.positions[0]), len(factor.positions), sizes, means, within)

    @property
    def width(self) -> int:
        """Of X."""
        return self.count + self.means.shape[1] - 1

    def position_of(self, others: Integers) -> Integers:
        """In [X y], of some of the other columns."""
        return others + self.count * (others >= self.start)

    def indicator_of(self, levels: Integers) -> Integers:
        return levels + (self.start + self.count - len(self.sizes))

    def parts_of(self, columns: Integers) -> tuple[Floats, Floats]:
        """`within` and `means` for any columns of [X y], given in their order."""
        within, means = np.zeros((len(self.within), len(columns))), np.zeros((len(self.sizes), len(columns)))
        is_level = (columns >= self.start) & (columns < self.start + self.count)
        others = columns[~is_level] - self.count * (columns[~is_level] >= self.start)
        within[:, ~is_level], means[:, ~is_level] = self.within[:, others], self.means[:, others]
        means[columns[is_level] - self.indicator_of(np.arange(1)), is_level] = 1.0
        return within, means

    def rows(self, within: Floats, means: Floats, levels: Any = slice(None)) -> Floats:
        """Rows with the cross-products that columns have, once all levels but `levels` are taken out of them."""
        return np.concatenate([within, means[levels] * np.sqrt(self.sizes[levels])[:, None]])


def _last_independent_rows(matrix: Floats) -> list[int]:
    """Going up from the last row, those that are no combination of the rows below. Columns are independent."""
    rows, columns = [], matrix.T
    while len(columns):
        columns = columns / np.abs(columns).max(axis=1, keepdims=True)
        rows.append(int(np.flatnonzero(np.abs(columns).max(axis=0) > LM_TOLERANCE)[-1]))
        pivot = int(np.abs(columns[:, rows[-1]]).argmax())
        chosen, columns = columns[pivot, : rows[-1] + 1], np.delete(columns[:, : rows[-1] + 1], pivot, axis=0)
        columns = (columns - np.outer(columns[:, -1] / chosen[-1], chosen))[:, :-1]
    return rows


class Elimination:
    """The fit of y on X, with the columns that R's rule keeps as it goes through them in order."""

    def __init__(self, absorbed: Absorbed) -> None:
        self.absorbed, sizes, means = absorbed, absorbed.sizes, absorbed.means
        roots, first = np.sqrt(sizes), [*range(absorbed.start), -1]
        between = [scipy.linalg.norm(column * roots, check_finite=False) for column in means.T]
        self.norms = np.hypot.reduce([*absorbed.within, between])
        earlier = Columns.of(means[:, : absorbed.start]).beside(means[:, -1])
        self.before = solve(stack(absorbed.within[:, first], triangular_factor(earlier, sizes)))
        """The fit of the columns before the factor alone."""
        self.has_own = (np.arange(len(sizes)) >= len(sizes) - absorbed.count) & (sizes > 0)
        """Which levels have a coefficient."""
        self.has_own[self._aliased_levels()] = False
        later = np.arange(absorbed.start, means.shape[1] - 1)
        norms = np.append(np.zeros(self.before.rank), self.norms[later])
        self.others = solve(self._reduced(), 1, np.append(self.before.kept, later), norms=norms)
        """The fit of the other columns beside those levels."""

    def _reduced(self) -> Floats:
        return self.absorbed.rows(self.absorbed.within, self.absorbed.means, ~self.has_own)

    def _aliased_levels(self) -> Integers:
        """Each combination of earlier columns that the levels account for costs the last level that it needs."""
        reduced, kept = self._reduced(), self.before.kept
        # The rule is about what is left of one indicator, whose share of such a column is that of its level.
        norms = self.norms[kept] / np.sqrt(len(self.has_own))
        free = solve(reduced, 1, kept, norms=norms).kept
        bound = np.setdiff1d(kept, free)
        if not len(bound):
            return bound
        slopes = solve(reduced[:, [*free, *bound]], len(bound), np.arange(len(free)), 0.0).slopes
        means = self.absorbed.means[self.has_own, : self.absorbed.start]
        return np.flatnonzero(self.has_own)[_last_independent_rows(means[:, bound] - means[:, free] @ slopes)]

    @cached_property
    def levels(self) -> Integers:
        """The positions in X of the indicators that are kept."""
        return self.absorbed.indicator_of(np.flatnonzero(self.has_own))

    def merged(self, of_others: NDArray[Any], of_levels: NDArray[Any]) -> NDArray[Any]:
        """Values for the other columns and for the levels that are kept, in the order of X."""
        return np.concatenate([of_others[: self.before.rank], of_levels, of_others[self.before.rank :]])

    def means_times(self, values: Floats, levels: slice = slice(None)) -> Floats:
        """The means of the other columns that are kept, times a matrix with a row for each of those."""
        return self.absorbed.means[levels, :-1] @ self.others.spread(values)

    def regressed(self, columns: Integers) -> Floats:
        """The coefficients of some columns of [X y] on those that are kept."""
        within, means = self.absorbed.parts_of(columns)
        both = [self._reduced()[:, self.others.kept], self.absorbed.rows(within, means, ~self.has_own)]
        fit = solve(np.hstack(both), len(columns), np.arange(self.others.rank), 0.0)
        return self.merged(fit.slopes, (means - self.means_times(fit.slopes))[self.has_own])
