"""The fit without, or with, each group of columns, all from one triangular factor of [X y]."""

from collections.abc import Sequence

import numpy as np
import scipy
from numpy.typing import NDArray

from rstyle.numerics.columns import Floats
from rstyle.numerics.least_squares import LM_TOLERANCE, Solution, solve
from rstyle.numerics.triangle import upper_factor

Positions = NDArray[np.intp]


def without_each(
    triangle: Floats, columns: Positions, solution: Solution, groups: Sequence[Positions]
) -> tuple[Floats, Floats]:
    """The rank lost and the rise in the residual sum of squares. `solution` is the fit on `columns`."""
    if solution.rank < len(columns):  # an aliased column may take a dropped one's place
        fits = [solve(triangle, 1, columns[~np.isin(columns, group)]) for group in groups]
        lost = np.array([solution.rank - fit.rank for fit in fits], dtype=float)
        return lost, np.where(lost, [fit.rss[0] - solution.rss[0] for fit in fits], 0.0)
    # The Wald form b' V^-1 b, where V is the group's block of (X'X)^-1.
    inverse, slopes = np.zeros((len(solution.coefficients), solution.rank)), solution.slopes[:, 0]
    inverse[columns] = solution.inverse_factor()
    with np.errstate(invalid="ignore"):
        alone = (slopes / np.hypot.reduce(inverse, axis=1, initial=0.0)) ** 2

    def rise(group: Positions) -> float:
        if len(group) < 2:
            return float(alone[group[0]]) if len(group) else 0.0
        scaled = scipy.linalg.lapack.dtrtrs(upper_factor(inverse[group].T), slopes[group], trans=1)[0]
        return float(scaled @ scaled)

    lost = np.array([len(group) for group in groups], dtype=float)
    return lost, np.array([rise(group) for group in groups])


def with_each(
    triangle: Floats, base: Positions, groups: Sequence[Positions]
) -> tuple[int, float, Floats, Floats]:
    """The rank and residual sum of squares of `base`; then for each group the rank gained and the new sum."""
    new = np.concatenate([np.arange(0), *groups])
    fit = solve(triangle[:, [*base, *new, -1]], len(new) + 1, np.arange(len(base)))
    left, residuals = fit.residual_factor[:, :-1], fit.residual_factor[:, -1]
    rss, explained = float(residuals @ residuals), np.hypot.reduce(fit.effects, axis=0, initial=0.0)

    norms = np.hypot.reduce(left, axis=0, initial=0.0)
    counts = norms > LM_TOLERANCE * np.hypot(norms, explained[:-1])
    directions = left / np.where(counts, norms, np.inf)
    alone = np.square(residuals[:, None] - directions * (residuals @ directions)).sum(axis=0)

    # One row and one column stand in for `base`, which keeps the norms that decide on aliasing.
    reduced = np.block(
        [[np.ones((1, 1)), explained[None, :]], [np.zeros((len(left), 1)), fit.residual_factor]]
    )
    gained, sums, start = np.zeros(len(groups)), np.full(len(groups), rss), 0
    for position, group in enumerate(groups):
        if len(group) == 1 and counts[start]:
            gained[position], sums[position] = 1, alone[start]
        elif len(group) > 1:
            larger = solve(reduced, 1, np.append(0, np.arange(len(group)) + start + 1))
            if larger.rank > 1:
                gained[position], sums[position] = larger.rank - 1, larger.rss[0]
        start += len(group)
    return fit.rank, rss, gained, sums
