"""Marginal means and trends: averages over a reference grid (Searle, Speed and Milliken, 1980)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Unpack

import numpy as np
import scipy

from rstyle.core.aliases import Unusual, VectorLike
from rstyle.core.checks import match_arg, one_string, real_number
from rstyle.core.errors import RError, did_you_mean
from rstyle.core.from_python import as_vector
from rstyle.core.keywords import refuse_unknown
from rstyle.core.vector import Floats, Vector
from rstyle.formulas.formula import Formula, as_formula
from rstyle.functions.control.conditions import message
from rstyle.inference.means.contrasts import contrast
from rstyle.inference.means.grid import Axis, EmmGrid, EmmList, Inference, as_grid, cells_of, names_in
from rstyle.inference.means.predictors import frame_at, term_predictors
from rstyle.inference.means.reference import Reference, predictions, reference_grid, shares_within_nests
from rstyle.inference.means.summary import with_options
from rstyle.language.deparse import deparse
from rstyle.language.recipe import columns_read
from rstyle.language.syntax import Chain, variable_names
from rstyle.models.model import Model

Specs = Formula | str | Sequence[str]
_STEP = 0.001  # of the range of a covariate: emtrends' documented default


class Options(Reference, Inference, total=False):
    """What `emmeans` takes besides its own arguments."""


class _Wanted(NamedTuple):
    names: list[str]
    by: list[str]
    contrasts: Any

    @classmethod
    def of(cls, specs: Any, by: Any, contrasts: Any) -> "_Wanted":
        groups = names_in(by, "by")
        if not (isinstance(specs, Formula) or (isinstance(specs, str) and "~" in specs)):
            names = names_in(specs, "specs")
            if any("~" in name for name in names):
                raise RError("'specs' takes one formula: call emmeans() for each")
            return cls([name for name in names if name != "1"], groups, contrasts)
        formula = as_formula(specs)
        right = formula.right
        if isinstance(right, Chain) and right.operators == ("|",):
            groups, right = variable_names(right.operands[1]), right.operands[0]
        return cls(
            variable_names(right), groups, deparse(formula.response) if formula.response else contrasts
        )


def _shares(grid: EmmGrid, averaged: list[str], weights: Any) -> Floats:
    """The weight of each row of the grid in its mean."""
    axes = [grid.axes[name] for name in averaged]
    cells = cells_of(axes, len(grid))[1]
    if isinstance(weights, str):
        weights = match_arg(weights, ("equal", "proportional", "outer", "cells", "flat"), "weights")
        if weights in ("cells", "flat"):
            return grid.counts if weights == "cells" else np.sign(grid.counts)
        if weights == "equal":
            return shares_within_nests(grid, averaged)
    if grid.nesting.keys() & set(averaged):
        raise RError('with nested factors, \'weights\' must be "equal", "cells" or "flat"')
    if isinstance(weights, str):
        margins = [cells] if weights == "proportional" else [axis.codes for axis in axes]
        return np.asarray(np.prod([np.bincount(codes, grid.counts)[codes] for codes in margins], axis=0))
    given = as_vector(weights, "'weights'").numbers("'weights'")
    if given.shape != (cells.max() + 1,) or not (given >= 0).all():
        raise RError(
            f"'weights' needs {cells.max() + 1} numbers of 0 or more: one for each level averaged over"
        )
    return given[cells]


def _averaged(grid: EmmGrid, wanted: _Wanted, weights: Any) -> EmmGrid:
    names = [name for name in grid.checked(wanted.names) if name not in wanted.by] + [
        *grid.checked(wanted.by)
    ]
    names = list(dict.fromkeys([*names, *(outer for name in names for outer in grid.nesting.get(name, ()))]))
    averaged = [name for name, axis in grid.axes.items() if name not in names and len(axis.levels) > 1]
    averaged.sort(key=lambda name: name not in grid.nesting)
    first, cells = cells_of([grid.axes[name] for name in names], len(grid))
    shares = _shares(grid, averaged, weights) if averaged else np.ones(len(grid))
    totals = np.bincount(cells, shares)
    means = scipy.sparse.csr_array((shares, (cells, np.arange(len(grid)))))
    means.eliminate_zeros()
    axes = {name: grid.axes[name].take(first) for name in names}
    with np.errstate(invalid="ignore"):  # a mean without any weight cannot be estimated
        combinations, offsets = means @ grid.combinations / totals[:, None], means @ grid.offsets / totals
    return replace(
        grid,
        axes=axes or {"1": Axis.of_labels(["overall"], first)},
        combinations=combinations,
        offsets=offsets,
        counts=np.bincount(cells, grid.counts).astype(float),
        by=tuple(wanted.by),
        averaged=(*grid.averaged, *averaged),
        nesting={name: outer for name, outer in grid.nesting.items() if name in names},
        is_pairwise=False,
    )


def _note_interactions(grid: EmmGrid, wanted: _Wanted, trend: set[str]) -> None:
    shown = {*wanted.names, *wanted.by} | trend
    terms = [term for term in term_predictors(grid.basis.design) if term >= trend]
    if any(term & shown - trend and term - shown for term in terms):
        message("NOTE: Results may be misleading due to involvement in interactions")


def _divided(options: Any) -> tuple[Any, Any]:
    """The arguments for the reference grid, and those for the summary."""
    refuse_unknown(options, Options.__annotations__)
    given = {name: value for name, value in options.items() if value is not None}
    reference = {name: given.pop(name) for name in Reference.__annotations__ if name in given}
    return reference, given


def _finished(means: EmmGrid, title: str, wanted: _Wanted, options: Any) -> EmmGrid | Unusual:
    if wanted.contrasts is None:
        return with_options(means, options)
    means = with_options(means, {name: value for name, value in options.items() if name != "adjust"})  # type: ignore[arg-type]
    return EmmList({title: means, "contrasts": contrast(means, wanted.contrasts, **options)})


def emmeans(
    object: Model | EmmGrid,
    specs: Specs,
    by: str | Sequence[str] | None = None,
    *,
    contr: str | None = None,
    weights: VectorLike = "equal",
    offset: VectorLike | None = None,
    **options: Unpack[Options],
) -> EmmGrid | Unusual:
    """Estimated marginal means: a fit's predictions, averaged over the levels of its other factors.

    Covariates are held at their means. One with only two values is treated as a factor.

    Parameters
    ----------
    object : fit or EmmGrid
        A fit with coefficients, such as from `lm`, `glm` or `aov`, or means to average further.
    specs : str, list of str or formula
        The variables to give means for, as in `"dose"` or `"~ dose | supp"`. A left side names contrasts to add,
        as in `"pairwise ~ dose"`.
    by : str or list of str, optional
        The variables that divide the table into groups, like those after `|`.
    contr : str, optional
        A family of contrasts to add, like the left side of a formula.
    weights : {"equal", "proportional", "outer", "cells", "flat"} or list of float
        How to weigh the levels that are averaged over.
    offset : float or list of float, optional
        The offset of each mean, in place of the fit's own. 0 gives rates per unit of exposure.
    **options
        `at` gives the values of predictors by name. `cov_reduce` is a function to use in place of the mean, and
        `cov_keep` names covariates that keep all their values. `vcov_` is another covariance of the coefficients,
        or a function of the fit that gives one. `data` is the data of a loaded fit. `lmer_df` is "kenward-roger",
        "satterthwaite" or "asymptotic". The rest are those of `summary`, such as `type="response"` and `adjust`.

    Returns
    -------
    EmmGrid
        It prints as a table, which `summary` gives as a DataFrame. With contrasts, the result is a list of
        `emmeans` and `contrasts`.

    Examples
    --------
    >>> from rstyle.packages.emmeans import emmeans
    >>> emmeans(lm("mpg ~ factor(cyl) + wt", data("mtcars")), "cyl")
     cyl emmean    SE df lower.CL upper.CL
       4   23.7 1.040 28     21.5     25.8
       6   19.4 0.969 28     17.4     21.4
       8   17.6 0.903 28     15.8     19.5
    <BLANKLINE>
    Confidence level used: 0.95
    """
    wanted, (reference, inference) = _Wanted.of(specs, by, contr), _divided(options)
    if not isinstance(object, EmmGrid | EmmList):
        grid = reference_grid(object, reference)[0]
        _note_interactions(grid, wanted, set())
    elif reference:
        raise RError(f"'{next(iter(reference))}' applies only to a fit, and these means are made already")
    else:
        grid = as_grid(object, "emmeans")
    means = _averaged(grid, wanted, weights)
    if offset is not None:
        means = replace(
            means, offsets=np.resize(as_vector(offset, "'offset'").numbers("'offset'"), len(means))
        )
    return _finished(means, "emmeans", wanted, inference)


def _slopes(
    grid: EmmGrid, var: str, columns: dict[str, Vector | None], delta: float | None
) -> tuple[EmmGrid, str]:
    """The grid of difference quotients, and the covariate that `var` is a function of."""
    design = grid.basis.design
    read = [var] if var in columns or var not in design.variables else [*columns_read(design.recipes[var])]
    name = read[0]
    if len(set(read)) > 1 or name not in columns or grid.axes[name].levels.coded:
        raise RError(f"'var' must be a numeric predictor of the fit, not '{var}'{did_you_mean(var, columns)}")
    if delta is None:
        if (column := columns[name]) is None:
            raise RError(
                f"the fit was loaded without its data, so '{name}' has no range: pass data= or delta_var="
            )
        delta = _STEP * float(np.ptp(column.values))
    if not real_number(delta, "delta.var"):
        raise RError("'delta.var' must not be 0")
    here = {each: axis.values for each, axis in grid.axes.items()}
    there = here | {
        name: Vector(here[name].values + delta, "double" if here[name].is_whole else here[name].kind)
    }
    ends = [predictions(design, values, len(grid)) for values in (here, there)]
    steps = np.full(len(grid), delta)
    if var != name:
        start, end = (frame_at(design, values, len(grid)).variables[var] for values in (here, there))
        if start.coded or start.width > 1:
            raise RError(f"'var' must be one column of numbers, which '{var}' is not: use '{name}'")
        steps = (end.values - start.values).ravel()
    combinations, offsets = (ends[1][0] - ends[0][0]) / steps[:, None], (ends[1][1] - ends[0][1]) / steps
    return replace(
        grid, combinations=combinations, offsets=offsets, scale=None, estimate_name=f"{var}.trend"
    ), name


def emtrends(
    object: Model,
    specs: Specs,
    var: str,
    delta_var: float | None = None,
    *,
    by: str | Sequence[str] | None = None,
    weights: VectorLike = "equal",
    **options: Unpack[Options],
) -> EmmGrid | Unusual:
    """The slope of a covariate at each level of other predictors, on the scale of the model.

    Parameters
    ----------
    object : fit
        A fit with coefficients, such as from `lm` or `glm`.
    specs, by, weights
        As for `emmeans`.
    var : str
        The covariate, or a function of it that the formula has, such as `"log(dose)"`.
    delta_var : float, optional
        The step of the difference quotient. The default is a thousandth of the covariate's range.
    **options
        Those of `emmeans`, such as `at`.

    Returns
    -------
    EmmGrid
        The slopes, which `pairs` and `contrast` compare. With contrasts, a list of `emtrends` and `contrasts`.

    Examples
    --------
    >>> from rstyle.packages.emmeans import emtrends
    >>> emtrends(lm("mpg ~ wt * factor(am)", data("mtcars")), "am", var="wt")
     am wt.trend    SE df lower.CL upper.CL
      0    -3.79 0.786 28     -5.4    -2.18
      1    -9.08 1.210 28    -11.6    -6.60
    <BLANKLINE>
    Confidence level used: 0.95
    """
    wanted, (reference, inference) = _Wanted.of(specs, by, None), _divided(options)
    grid, columns = reference_grid(object, reference)
    slopes, name = _slopes(grid, one_string(var, "var"), columns, delta_var)
    _note_interactions(slopes, wanted, {name})
    return _finished(_averaged(slopes, wanted, weights), "emtrends", wanted, inference)


def regrid(object: EmmGrid | EmmList) -> EmmGrid:
    """Move marginal means to the scale of the response, so that their contrasts are differences on that scale.

    Parameters
    ----------
    object : EmmGrid
        From `emmeans`, for a fit with a link or a transformed response.

    Returns
    -------
    EmmGrid
        The means transformed back, with standard errors by the delta method.

    Examples
    --------
    >>> from rstyle.packages.emmeans import emmeans, regrid
    >>> pairs(regrid(emmeans(glm("breaks ~ wool", poisson, data("warpbreaks")), "wool")))
     contrast estimate   SE  df z.ratio p.value
     A - B        5.78 1.44 Inf   4.001 <0.0001
    """
    grid = as_grid(object, "regrid")
    if grid.scale is None:
        return grid
    values, slopes = grid.scale.inverse(grid.combinations @ grid.basis.estimates + grid.offsets)
    tangents = grid.combinations * slopes[:, None]
    offsets = values - tangents @ grid.basis.estimates
    return replace(
        grid, combinations=tangents, offsets=offsets, scale=None, estimate_name=grid.scale.response_name
    )
