"""Principal component analysis."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from rstyle.core.aliases import Count, Data, Env, Flag, Function, Unusual, VectorLike
from rstyle.core.checks import checked_number, whole_number
from rstyle.core.errors import RError
from rstyle.core.labelled import Matrix, NamedVector, labelled
from rstyle.core.labels import is_default
from rstyle.core.notation import undefined_as_nan
from rstyle.core.pairing import refuse_other_order
from rstyle.core.r_function import raw
from rstyle.core.results import Result
from rstyle.core.settings import fewer_digits, settings, temporarily
from rstyle.core.vector import Floats, Vector
from rstyle.formulas.scaling import scale
from rstyle.models.pls.subspace import Subspace
from rstyle.models.pls.values import BareScores, Loadings, Scores
from rstyle.numerics.pls.components import NOISE, Components
from rstyle.numerics.pls.principal import singular_axes
from rstyle.numerics.rounding import round_half_even
from rstyle.printing.display import r_text
from rstyle.printing.text import lines
from rstyle.saving.state import Parts
from rstyle.stats.multivariate.inputs import (
    MatrixModel,
    finite_x,
    matrix_of,
    names_of_columns,
    rows_of,
    site_of,
)


@dataclass(eq=False, repr=False)
class PrincipalComponents(MatrixModel, Subspace):
    """The result of `prcomp`."""

    deviations: Floats
    """Of every component, including those that `axes` leaves out."""
    axes: Floats
    """Components by variables."""
    means: Floats | None
    divisors: Floats | None

    saved_as = "prcomp"
    _shown = "sdev rotation center scale x summary predict plot update"

    def saved_parts(self) -> Parts:
        found = {"standard deviations": self.deviations, "axes": self.axes}
        return found | {"centre": self.means, "scale": self.divisors, "has row names": self.has_row_names}

    @classmethod
    def restored_fields(cls, parts: Parts) -> dict[str, Any]:
        found = {"deviations": parts["standard deviations"], "axes": parts["axes"]}
        return found | {
            "means": parts["centre"],
            "divisors": parts["scale"],
            "has_row_names": parts["has row names"],
        }

    @cached_property
    def parts(self) -> Components:  # type: ignore[override]
        """Without the components that are rounding error, along which a distance would mean nothing."""
        axes = self.axes[: np.count_nonzero(self.deviations > NOISE * self.deviations[0])]
        squares = self.deviations[: len(axes)] ** 2 * (self.nobj - 1)
        means = np.zeros(axes.shape[1]) if self.means is None else self.means
        return Components(axes, axes, np.empty((len(axes), 0)), squares, x_means=means, scale=self.divisors)

    @property
    def component_names(self) -> list[str]:
        return [f"PC{a + 1}" for a in range(len(self.axes))]

    @property
    def explained(self) -> Floats:
        with np.errstate(invalid="ignore"):
            return undefined_as_nan(100 * self.deviations**2 / (self.deviations @ self.deviations))

    @property
    def sdev(self) -> Floats:
        return self.deviations.copy()

    @property
    def rotation(self) -> Matrix:
        return matrix_of(self.axes.T, self.column_names, self.component_names)

    def _by_variable(self, values: Floats | None) -> Any:
        if values is None:
            return False
        return labelled(values, self.column_names) if self.column_names else values.copy()

    @property
    def center(self) -> NamedVector | Unusual:
        return self._by_variable(self.means)

    @property
    def scale(self) -> NamedVector | Unusual:
        return self._by_variable(self.divisors)

    def rotated(self, x: Floats) -> Floats:
        return replace(self.parts, projection=self.axes).scores(x)

    @property
    def keeps_scores(self) -> bool:
        return bool(self.site.arguments.get("retx", True))

    @property
    def x(self) -> Matrix | Unusual:
        """The scores, unless the call had `retx=False`."""
        if not self.keeps_scores:
            return None
        return matrix_of(
            *self.frame.restored(self.rotated(self.raw_x)), self.component_names, self.has_row_names
        )

    @property
    def scores(self) -> Matrix:
        kind = Scores if self.has_row_names else BareScores
        return kind(predict(self)).with_attributes({"class": "scores"})

    @property
    def loadings(self) -> Matrix:
        return Loadings(self.rotation).with_attributes({"class": "loadings"})

    def r_text(self, print_x: bool = False, digits: int | None = None) -> str:
        with temporarily(digits=digits or settings().digits):
            text = lines(f"Standard deviations (1, .., p={len(self.deviations)}):") + r_text(self.deviations)
            text += lines("", "Rotation (n x k) = ({} x {}):".format(*self.axes.T.shape)) + r_text(
                self.rotation
            )
            if print_x and (scores := self.x) is not None:
                text += lines("", "Rotated variables:") + r_text(scores)
        return text


@dataclass(frozen=True, eq=False, repr=False)
class PrincipalSummary(Result):
    """`summary` of principal components, which also has their `sdev`, `rotation` and so on."""

    fit: PrincipalComponents

    _shown = "importance sdev rotation center scale x"

    def __getattr__(self, name: str) -> Any:
        if name not in self._shown.split():
            raise AttributeError(f"the summary has no component '{name}'")
        return getattr(self.fit, name)

    @property
    def importance(self) -> Matrix:
        shares, names = self.fit.explained / 100, self.fit.component_names
        values = np.array(
            [self.fit.deviations, round_half_even(shares, 5), round_half_even(shares.cumsum(), 5)]
        )
        rows = ["Standard deviation", "Proportion of Variance", "Cumulative Proportion"]
        return labelled(values[:, : len(names)], rows, names)

    def r_text(self, digits: int | None = None) -> str:
        kept, count = len(self.fit.axes), len(self.fit.deviations)
        which = f"first k={kept} (out of {count}) " if kept < count else ""
        return lines(f"Importance of {which}components:") + r_text(
            self.importance, digits=fewer_digits(digits)
        )


def predict(object: PrincipalComponents, newdata: Any = None) -> Any:
    if newdata is None:
        if (scores := object.x) is None:
            raise RError("no scores are available: refit with 'retx=TRUE'")
        return scores
    x, frame, named = object.new_rows(newdata)
    named = named and not (object.has_formula and is_default(frame.index))
    return matrix_of(object.rotated(x), frame.index, object.component_names, named)


def prcomp(
    x: Any = None, retx: Flag | Data = True, center: Flag | VectorLike = True, scale_: Flag | VectorLike = False,
    tol: float | None = None, rank_: Count | None = None, *, formula: Any = None, data: Data | None = None,
    subset: VectorLike | None = None, na_action: Function | None = None, env: Env | None = None,
) -> PrincipalComponents:  # fmt: skip
    """Find the principal components: the uncorrelated directions in which the data vary most.

    Parameters
    ----------
    x, formula : matrix, data frame or str
        The numeric variables, or a formula without a response, such as `"~ a + b"` or `"~ msc(NIR)"`.
    retx : bool
        Give the scores as the component `x`. After a formula, the second argument is `data` instead.
    center : bool or vector
        Subtract each column's mean, or these values.
    scale_ : bool or vector
        Divide each column by its standard deviation, or by these values. R calls it `scale.`.
    tol : float, optional
        Leave out components whose standard deviation is at most this share of the first one's.
    rank_ : int, optional
        The most components to keep. R calls it `rank.`.
    data, subset, na_action, env : optional
        With a formula: as in `lm`.

    Returns
    -------
    PrincipalComponents
        It has `sdev`, `rotation`, `center`, `scale` and the scores `x`. Pass it to `summary`, `predict`, `biplot`,
        `screeplot` and `outlierplot`.

    Examples
    --------
    >>> summary(prcomp(data("trees"), scale_=True))
    Importance of components:
                              PC1    PC2     PC3
    Standard deviation     1.5525 0.7494 0.16758
    Proportion of Variance 0.8034 0.1872 0.00936
    Cumulative Proportion  0.8034 0.9906 1.00000
    """
    site, design, frame, named = rows_of(site_of(prcomp, locals(), "retx"))
    if design.terms.has_response:
        raise RError('response not allowed in formula: write it as "~ a + b"')
    if factors := list(design.contrasts):
        raise RError(f"PCA applies only to numerical variables, and '{factors[0]}' is not one")
    values, names = finite_x(design, frame), names_of_columns(site, design)
    for name, given in (("center", center), ("scale_", scale_)):
        refuse_other_order(given, name, names or (), "the variables")
    with np.errstate(all="ignore"):
        standardised = raw(scale)(Vector(values), center, scale_)
    means, divisors = (
        None if each is False else each.values.copy() for each in standardised.learned.values()
    )
    if divisors is not None and not divisors.all():
        column = int(np.argmin(divisors != 0))
        where = f"'{names[column]}'" if names else f"column {column + 1}"
        raise RError(f"cannot rescale a constant/zero column to unit variance: drop {where}")
    if not np.isfinite(standardised.values).all():
        raise RError("infinite or missing values in 'center' or 'scale_'")
    sizes, axes = singular_axes(standardised.values)
    count = len(sizes) if rank_ is None else whole_number(rank_, "rank_", 1)
    if tol is not None:
        count = min(count, int(np.sum(sizes > sizes[0] * checked_number(tol, "tol", 0))))
    deviations = sizes / np.sqrt(max(1, frame.rows - 1))
    return PrincipalComponents(site, design, frame, named, deviations, axes[:count], means, divisors)
