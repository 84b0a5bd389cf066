"""MASS's linear discriminant analysis."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.aliases import Data, Env, Flag, Function, Unusual, VectorLike
from rstyle.core.checks import checked_number, match_arg, whole_number
from rstyle.core.errors import RError, Unsupported, listed, warn
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.labelled import Matrix, NamedVector, labelled
from rstyle.core.labels import labels_of
from rstyle.core.pairing import refuse_other_order
from rstyle.core.positions import Integer
from rstyle.core.printable import RList
from rstyle.core.to_python import to_python
from rstyle.core.vector import Floats, Integers, Vector
from rstyle.functions.vectors.factors import used_levels
from rstyle.functions.vectors.items import has_columns
from rstyle.language.call import spell_arguments
from rstyle.language.deparse import deparse_lines
from rstyle.language.respell import spell_value
from rstyle.models.pls.classes import classes_from
from rstyle.numerics.discriminants import discriminants, left_out_distances, posterior, sphering
from rstyle.numerics.pls.single import column_squares
from rstyle.numerics.rounding import round_half_even
from rstyle.printing.display import r_text
from rstyle.printing.text import lines
from rstyle.saving.state import Parts
from rstyle.stats.multivariate.inputs import MatrixModel, finite_x, matrix_of, rows_of, site_of

_SAVED = {
    "has row names": "has_row_names",
    "levels": "levels",
    "sizes": "sizes",
    "prior": "weights",
    "means": "centres",
    "scaling": "directions",
    "singular values": "spreads",
    "grouping by position": "is_grouping_bare",
}


@dataclass(eq=False, repr=False)
class Discriminants(MatrixModel):
    """The result of `lda`."""

    levels: tuple[str, ...]
    sizes: Integers
    """Of each level. The groups are the levels that have rows."""
    weights: Floats
    centres: Floats
    directions: Floats
    spreads: Floats
    is_grouping_bare: bool
    """Whether the `Call:` line shows the grouping without its name."""

    saved_as = "lda"
    _shown = "prior counts means scaling lev svd N call coef predict plot update"

    def saved_parts(self) -> Parts:
        return {meaning: getattr(self, name) for meaning, name in _SAVED.items()}

    @classmethod
    def restored_fields(cls, parts: Parts) -> dict[str, Any]:
        return {name: parts[meaning] for meaning, name in _SAVED.items()}

    @property
    def groups(self) -> list[str]:
        return [level for level, size in zip(self.levels, self.sizes, strict=True) if size]

    @property
    def prior(self) -> NamedVector:
        return labelled(self.weights, self.groups)

    @property
    def counts(self) -> NamedVector:
        return labelled(self.sizes[self.sizes > 0], self.groups)

    @property
    def means(self) -> Matrix:
        numbers = [str(j + 1) for j in range(self.centres.shape[1])]
        return labelled(self.centres, self.groups, self.column_names or numbers)

    @property
    def scaling(self) -> Matrix:
        return matrix_of(self.directions, self.column_names, _names(len(self.spreads)))

    @property
    def lev(self) -> np.ndarray:
        return np.array(self.levels, dtype=object)

    @property
    def svd(self) -> Floats:
        return self.spreads.copy()

    @property
    def N(self) -> int:
        return Integer(self.frame.rows)

    def classified(self, probabilities: Floats, index: pd.Index, named: bool) -> RList:
        codes = np.append(np.flatnonzero(self.sizes), -1)[classes_from(probabilities)]
        classes = to_python(Vector(codes, "factor", self.levels, index=index))
        return RList({"class": classes, "posterior": matrix_of(probabilities, index, self.groups, named)})

    def r_text(self, digits: int | None = None) -> str:
        call, bare = self.ordered_call, 1 + self.is_grouping_bare
        written = deparse_lines(replace(call, names=("",) * bare + call.names[bare:]), 70)
        parts = {
            "Prior probabilities of groups:": self.prior,
            "Group means:": self.means,
            "Coefficients of linear discriminants:": self.scaling,
        }
        if len(self.spreads) > 1:
            shares = round_half_even(self.spreads**2 / (self.spreads @ self.spreads), 4)
            parts["Proportion of trace:"] = labelled(shares, _names(len(shares)))
        tables = (lines("", title) + r_text(part, digits=digits) for title, part in parts.items())
        return lines("Call:", *written) + "".join(tables)


def _names(count: int) -> list[str]:
    return [f"LD{a + 1}" for a in range(count)]


def _checked_prior(prior: VectorLike, groups: list[str]) -> Floats:
    if isinstance(prior, dict | pd.Series):  # whose keys may be the numbers that the groups are named after
        keyed = pd.Series(prior).rename(str)
        refuse_other_order(keyed, "prior", groups, "the groups")
    values = as_vector(prior, "'prior'").numbers("'prior'").ravel()
    if not ((values >= 0).all() and abs(values.sum() - 1) < 5e-6):
        raise RError("invalid 'prior': the probabilities must add up to 1, and none may be negative")
    if len(values) != len(groups):
        raise RError(f"'prior' is of incorrect length: it needs a probability for each of {listed(groups)}")
    return values


def predict(
    object: Discriminants, newdata: Any = None, prior: Any = None, dimen: Any = None, method: str = "plug-in"
) -> RList:
    if (method := match_arg(method, ("plug-in", "predictive", "debiased"), "method")) != "plug-in":
        raise Unsupported(f'predict() of an lda fit has only method "plug-in", not "{method}"')
    x, frame, named = (
        (object.raw_x, object.frame, object.has_row_names) if newdata is None else object.new_rows(newdata)
    )
    weights = object.weights if prior is None else _checked_prior(prior, object.groups)
    directions = object.directions[:, : None if dimen is None else whole_number(dimen, "dimen", 1)]
    origin = weights @ object.centres
    with np.errstate(all="ignore"):
        scores, centres = (x - origin) @ directions, (object.centres - origin) @ directions
        probabilities = posterior(np.vecdot(centres, centres) - 2 * scores @ centres.T, weights)
    found = object.classified(probabilities, frame.index, named)
    found["x"] = matrix_of(scores, frame.index, _names(scores.shape[1]), named)
    return found


def _grouping(response: Vector, index: pd.Index) -> tuple[tuple[str, ...], Integers]:
    """The levels, and each row's position among them."""
    if response.width > 1:
        raise RError("the grouping must be one column of classes, not a matrix")
    if (absent := response.missing()).any():
        raise RError(f"the grouping is missing in row {labels_of(index)[absent.argmax()]}")
    levels = response.levels if response.kind == "factor" else tuple(used_levels(response))
    return levels, response.recoded(levels).ravel()


def _was_named(argument: str) -> bool:
    """Whether the running call of `lda` has this keyword. After a data frame, R shows it as it was written."""
    return spell_arguments(lda, {argument: None}, ())[argument] != spell_value(None)


def lda(
    x: Any = None, grouping: VectorLike | None = None, prior: VectorLike | None = None, tol: float = 1e-4,
    method: str = "moment", CV: Flag = False, *, formula: Any = None, data: Data | None = None,
    subset: VectorLike | None = None, na_action: Function | None = None, env: Env | None = None,
) -> Discriminants | Unusual:  # fmt: skip
    """Find the linear combinations of some variables that best tell groups apart, and classify by them.

    Parameters
    ----------
    x, formula : str, matrix or data frame
        A formula such as `"group ~ a + b"`, or the numeric variables.
    grouping : vector
        The group of each row of `x`. After a formula, the second argument is `data` instead.
    prior : vector, optional
        The probability of each level, in their order. The default is their shares of the rows.
    tol : float
        A variable or a direction whose standard deviation within the groups is smaller counts as constant.
    method : {"moment", "mle"}
        Divide the covariances by their degrees of freedom, or by the number of rows.
    CV : bool
        In place of the fit, give each row's `class` and `posterior` while it is left out.
    data, subset, na_action, env : optional
        As in `lm`.

    Returns
    -------
    Discriminants
        It has `prior`, `counts`, `means`, `scaling` and `svd`. `predict` gives a list of the `class`, which is
        `class_` as an attribute, the `posterior` probabilities and the scores `x`.

    Examples
    --------
    >>> from rstyle.packages.MASS import lda
    >>> iris = data("iris")
    >>> fit = lda("Species ~ .", iris)
    >>> table(actual=iris["Species"], predicted=predict(fit, iris).class_)
                predicted
    actual       setosa versicolor virginica
      setosa         50          0         0
      versicolor      0         48         2
      virginica       0          1        49
    """
    site = site_of(lda, locals(), "grouping")
    if ("formula" in site.arguments) == (site.arguments.get("grouping") is not None):
        raise RError("lda() takes either a formula and its data, or 'x' and its 'grouping'")
    if (method := match_arg(method, ("moment", "mle", "mve", "t"), "method")) in ("mve", "t"):
        raise Unsupported(f'lda() has the methods "moment" and "mle", not "{method}"')
    site, design, frame, named = rows_of(site, "grouping")
    values, tol = finite_x(design, frame), checked_number(tol, "tol", 0)
    levels, codes = _grouping(design.response(frame), frame.index)
    sizes, rows = np.bincount(codes, minlength=len(levels)), frame.rows
    weights = (sizes / rows if prior is None else _checked_prior(prior, list(levels)))[sizes > 0]
    if empty := [level for level, size in zip(levels, sizes, strict=True) if not size]:
        warn(f"groups {' '.join(empty)} are empty" if len(empty) > 1 else f"group {empty[0]} is empty")
    groups, count = (np.cumsum(sizes > 0) - 1)[codes], len(weights)
    if not 1 < count < rows:
        raise RError(f"lda() needs two or more groups and more rows than groups, not {count} in {rows} rows")
    centres = np.array([values[groups == group].mean(axis=0) for group in range(count)])
    within, df = values - centres[groups], rows - count * (method == "moment")
    deviations = np.sqrt(column_squares(within) / (rows - 1))
    if constant := (np.flatnonzero(deviations <= tol) + 1).tolist():
        which = (
            f"variables {listed(constant)} appear" if len(constant) > 1 else f"variable {constant[0]} appears"
        )
        raise RError(f"{which} to be constant within groups: drop or rescale, or lower 'tol'")
    sphere = sphering(within, deviations, df, tol)
    if sphere.shape[1] < values.shape[1]:
        warn("variables are collinear")
    spreads, axes = discriminants(centres @ sphere, weights, rows / (count - (method == "moment")), tol)
    if not len(spreads):
        raise RError("group means are numerically identical")
    found = levels, sizes, weights, centres, sphere @ axes, spreads
    fit = Discriminants(site, design, frame, named, *found, has_columns(x) and not _was_named("grouping"))
    if not scalar(CV):
        return fit
    if lone := [f"'{level}'" for level, size in zip(levels, sizes, strict=True) if size == 1]:
        raise RError(f"CV=True needs two or more rows in each group, but there is only one of {listed(lone)}")
    distances = left_out_distances(values @ sphere, centres @ sphere, groups, df)
    left_out = fit.classified(posterior(distances, weights), frame.index, named)
    return RList(left_out | ({"terms": fit.terms} if fit.has_formula else {}) | {"call": fit.call})
