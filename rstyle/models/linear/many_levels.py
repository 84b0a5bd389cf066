"""The solution of a linear model whose largest factor is absorbed."""

from functools import cached_property

import numpy as np

from rstyle.core.errors import RError
from rstyle.core.vector import Floats
from rstyle.formulas.design import Design
from rstyle.formulas.frame import ModelFrame
from rstyle.models.linear.factorising import MAX_FACTOR_VALUES, refuse_not_finite
from rstyle.numerics.absorption import Absorbed, Elimination
from rstyle.numerics.columns import Columns
from rstyle.numerics.least_squares import Solution, solve
from rstyle.numerics.triangle import upper_factor
from rstyle.saving.state import Parts


class AbsorbedSolution(Solution):
    """What has a row and a column for each coefficient is built only when something asks for it."""

    saved_as = "absorbed least squares"

    def __init__(self, absorbed: Absorbed) -> None:
        self.absorbed, self.parts = absorbed, Elimination(absorbed)
        others = self.parts.others
        kept = self.parts.merged(absorbed.position_of(others.kept), self.parts.levels)
        coefficients = np.full((absorbed.width, 1), np.nan)
        coefficients[kept] = self.parts.regressed(np.array([absorbed.width]))
        vars(self).update(coefficients=coefficients, kept=kept, residual_factor=others.residual_factor)

    def saved(self) -> Parts:
        a = self.absorbed
        place = {"first indicator": a.start, "indicators": a.count}
        return place | {"level weights": a.sizes, "level means": a.means, "factor within levels": a.within}

    @classmethod
    def restored(cls, parts: Parts) -> "AbsorbedSolution":
        by_level = parts["level weights"], parts["level means"], parts["factor within levels"]
        return cls(Absorbed(parts["first indicator"], parts["indicators"], *by_level))

    def _check_square(self) -> None:
        if self.absorbed.width**2 > MAX_FACTOR_VALUES:
            raise RError(
                f"this needs a matrix with a row and a column for each of {self.absorbed.width:,} coefficients, "
                "too many to fit in memory"
            )

    @cached_property
    def triangle(self) -> Floats:
        """Of [X y]."""
        self._check_square()
        return upper_factor(self.absorbed.rows(*self.absorbed.parts_of(np.arange(self.absorbed.width + 1))))

    @cached_property
    def _written_out(self) -> Solution:
        return solve(self.triangle, 1, None if self.rank == self.absorbed.width else self.kept, 0.0)

    @property
    def factor(self) -> Floats:  # type: ignore[override]
        return self._written_out.factor

    @property
    def effects(self) -> Floats:  # type: ignore[override]
        return self._written_out.effects

    @property
    def pooled_effects(self) -> Floats:
        before, others, count = self.parts.before, self.parts.others, len(self.parts.levels)
        later = others.effects[before.rank :]
        gain = max(float(before.rss[0] - others.rss[0] - np.vdot(later, later)), 0.0)
        return np.concatenate([before.effects, np.full((count, 1), (gain / max(count, 1)) ** 0.5), later])

    @property
    def norms(self) -> Floats:
        sizes = self.absorbed.sizes[self.parts.has_own]
        return self.parts.merged(self.parts.norms[self.parts.others.kept], np.sqrt(sizes))

    @cached_property
    def _root(self) -> Floats:
        inverse = self.parts.others.inverse_factor()
        return self.parts.merged(inverse, self.parts.means_times(-inverse)[self.parts.has_own])

    def unit_errors(self) -> Floats:
        # A level's variance has no units of the columns, so its square is safe. `_root` is never held whole.
        parts, own = self.parts, self.parts.has_own
        inverse, spans = parts.others.inverse_factor(), Columns.of(self.absorbed.means).spans()
        roots = (parts.means_times(inverse, span) for span in spans)
        shared = np.concatenate([np.vecdot(root, root) for root in roots])
        return parts.merged(parts.others.unit_errors(), np.sqrt(shared[own] + 1 / self.absorbed.sizes[own]))

    def covariance_parts(self) -> tuple[Floats, Floats]:
        sizes = self.absorbed.sizes[self.parts.has_own]
        return self._root, self.parts.merged(np.zeros(self.parts.others.rank), 1 / sizes)

    def unscaled_covariance(self) -> Floats:
        self._check_square()
        root, own = self.covariance_parts()
        covariance = root @ root.T
        covariance[np.diag_indices(self.rank)] += own
        return covariance

    def log_determinant(self) -> float:
        sizes = self.absorbed.sizes[self.parts.has_own]
        return self.parts.others.log_determinant() + float(np.log(sizes).sum()) / 2


def absorbed_solution(
    design: Design, frame: ModelFrame, response: Floats, weights: Floats | None
) -> AbsorbedSolution | None:
    """None unless a term is a factor with many levels, coded by indicators."""
    columns = design.matrix(frame).beside(response)
    alone = [term for term, coding in enumerate(design.codings, 1) if len(coding) == 1]
    factors = [g for g in columns.cells if g.is_sparse and design.assign[g.positions[0]] in alone]
    if not factors:
        return None
    factor = max(factors, key=lambda group: len(group.positions))
    others = columns.width - len(factor.positions)
    if max(others, len(factor.positions)) * others > MAX_FACTOR_VALUES:
        return None
    absorbed = Absorbed.of(columns, factor, weights)
    if not (np.isfinite(absorbed.within).all() and np.isfinite(factor.coding.data).all()):
        refuse_not_finite(frame, design)
    return AbsorbedSolution(absorbed)
