"""Fitting a generalised linear model."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from rstyle.core.aliases import Data, Env, Function, Unusual, VectorLike
from rstyle.core.errors import RError, listed, warn
from rstyle.core.from_python import as_vector
from rstyle.core.keywords import refuse_unknown
from rstyle.core.labelled import NamedVector, labelled
from rstyle.core.notation import NOT_A_NUMBER, format_number
from rstyle.core.pairing import refuse_other_order
from rstyle.core.printable import RList
from rstyle.core.settings import fewer_digits
from rstyle.core.vector import Floats
from rstyle.formulas.design import Design
from rstyle.formulas.frame import OFFSET
from rstyle.language.call import Site, capture
from rstyle.language.deparse import wrapped
from rstyle.models.gathering import check_rows, gather
from rstyle.models.linear.glm.families import as_family, gaussian
from rstyle.models.linear.glm.family import Family
from rstyle.models.linear.glm.likelihood import response_sums
from rstyle.models.linear.glm.rows import ETASTART, Rows, beyond_deviance, on_cases, response_warnings
from rstyle.models.linear.glm.scoring import Point, Scored, Scoring, glm_control
from rstyle.models.linear.regression import Regression
from rstyle.models.per_row import per_row
from rstyle.models.tables import estimates_text
from rstyle.numerics.irls import constant_deviance, pearson_statistic, reweigh
from rstyle.numerics.rounding import round_significant
from rstyle.printing.text import lines
from rstyle.saving.state import Parts

_DEFAULT_LIMITS = glm_control()

# What a saved fit holds, and the field that holds it here.
_SAVED = {
    "family": "family",
    "control": "limits",
    "coefficients": "slopes",
    "coefficients of the weights": "previous",
}
_SAVED |= {
    "deviance": "deviance",
    "null deviance": "null_deviance",
    "aic": "aic",
    "pearson statistic": "pearson",
}
_SAVED |= {
    "rows of zero weight": "unweighted",
    "iterations": "iter",
    "converged": "converged",
    "boundary": "boundary",
}


@dataclass(eq=False, repr=False)
class GeneralisedModel(Regression):
    """The result of `glm`. Its attributes are those of R's, with `_` for `.`."""

    family: Family
    limits: dict[str, Any]
    """The arguments of `glm_control`."""
    slopes: Floats
    """The coefficients, with zero where aliased."""
    previous: Floats | None
    """The coefficients that the working weights belong to; None for the starting values."""
    deviance: float
    null_deviance: float
    aic: float
    pearson: float | None
    """The Pearson statistic, where the dispersion is estimated from it."""
    unweighted: int
    """The number of rows with zero weight."""
    iter: int
    converged: bool
    boundary: bool

    method = "glm.fit"
    saved_as: ClassVar[str] = "glm"
    shape_parameters: ClassVar[int] = 0
    """Those of the family that were estimated too. `aic` counts them, and `extractAIC` does not."""

    _shown = (
        "family linear_predictors prior_weights deviance null_deviance df_null aic iter converged "
        "boundary control method"
    )

    def saved_parts(self) -> Parts:
        return super().saved_parts() | {meaning: getattr(self, name) for meaning, name in _SAVED.items()}

    @classmethod
    def restored_fields(cls, parts: Parts) -> dict[str, Any]:
        return super().restored_fields(parts) | {name: parts[meaning] for meaning, name in _SAVED.items()}

    @property
    def test_df(self) -> float | None:
        return None if self.family.has_known_dispersion else self.df_residual

    @cached_property
    def rows(self) -> Rows:
        return Rows(self.design, self.frame, self.family, original=True)

    def scoring(self) -> Scoring:
        """The means to fit some of this model's columns."""
        return Scoring(Rows(self.design, self.frame, self.family), self.limits)

    @property
    def control(self) -> RList:
        return RList(self.limits)

    @property
    def df_null(self) -> int:
        return self.cases - self.terms.intercept

    @property
    def dispersion(self) -> float:
        if self.pearson is None:
            return self.family.dispersion
        if self.unweighted and self.df_residual:
            warn("observations with zero weight not used for calculating dispersion")
        return self.pearson / self.df_residual if self.df_residual else NOT_A_NUMBER

    def dispersion_or(self, given: Any) -> float:
        """The fit's dispersion, unless another is given."""
        if given is None:
            return self.dispersion
        if not (isinstance(given, Real) and float(given) > 0):
            raise RError(f"'dispersion' must be a positive number, not {given!r}")
        return float(given)

    def log_likelihood(self) -> tuple[float, int]:
        df = self.rank + self.family.scale_parameters + self.shape_parameters
        return df - self.aic / 2, df

    @cached_property
    def eta(self) -> Floats:
        return self.rows.cases.eta(self.slopes)

    @cached_property
    @np.errstate(all="ignore")
    def mean_and_slope(self) -> tuple[Floats, Floats]:
        return self.rows.cases.link.backward(self.eta)

    @cached_property
    @np.errstate(all="ignore")
    def fit_weights(self) -> Floats:
        return self.rows.cases.weights_at(self.previous)

    @property
    def raw_prior(self) -> Floats:
        return self.rows.cases.weighted(np.ones(self.frame.rows))

    @np.errstate(all="ignore")
    def raw_residuals(self, type: str) -> Floats:
        """Unlabelled, for the rows of the frame."""
        if type == "deviance" and not self.df_residual:
            return np.zeros(self.frame.rows)
        return self.rows.cases.residuals(*self.mean_and_slope, type)

    @property
    def weighted_residuals(self) -> Floats:
        return self.raw_residuals("deviance")

    @property
    @per_row
    def residuals(self) -> NamedVector:
        """The working residuals, as in R. `residuals(fit)` gives the deviance residuals."""
        return labelled(self.raw_residuals("working"), self.frame.index)

    @property
    @per_row
    def fitted_values(self) -> NamedVector:
        return labelled(self.mean_and_slope[0], self.frame.index)

    @property
    @per_row
    def linear_predictors(self) -> NamedVector:
        return labelled(self.eta, self.frame.index)

    @property
    def weights(self) -> NamedVector:
        """The working weights, as in R. `weights(fit)` gives the prior weights."""
        return labelled(self.fit_weights, self.frame.index)

    @property
    def prior_weights(self) -> NamedVector:
        return labelled(self.raw_prior, self.frame.index)

    @property
    def y(self) -> NamedVector | Unusual:
        return labelled(self.rows.cases.y, self.frame.index) if self.keeps("y") else None

    def r_text(self, digits: int | None = None) -> str:
        return fit_text(self, digits)


def checked_limits(control: Any, dots: dict[str, Any]) -> dict[str, Any]:
    if control is not None and not isinstance(control, Mapping):
        raise RError("'control' must be the result of glm_control(), or a dict of its arguments")
    given = {**(control or {}), **dots}
    refuse_unknown(given, _DEFAULT_LIMITS)
    return dict(glm_control(**given) if given else _DEFAULT_LIMITS)


def checked_start(rows: Rows, start: Any) -> Floats | None:
    names = rows.design.column_names
    if start is None or ETASTART in rows.frame.sample.variables:
        return None
    refuse_other_order(start, "start", names, "the coefficients")
    values = as_vector(start, "'start'").flat().numbers("'start'")
    if len(values) != len(names):
        raise RError(
            f"length of 'start' should equal {len(names)} and correspond to initial coefs for {listed(names)}"
        )
    return values.copy()


def _has_constant_null(design: Design) -> bool:
    """Whether the null model's mean is that of the responses."""
    return design.terms.intercept and not design.terms.offsets and OFFSET not in design.variables


def _fitted_null_deviance(scoring: Scoring, fit: Scored) -> float:
    if not scoring.rows.design.terms.intercept:
        found = scoring.at(np.zeros(len(fit.slopes)), factorise=False).found
        if math.isnan(found.deviance) and found.lowest < 0:
            warn("NaNs produced: the null model's means are out of the family's range")
        return found.deviance
    null = scoring.fit(np.arange(1), Point(fit.slopes, fit.found))
    if not null.converged:
        warn("fitting to calculate the null deviance did not converge -- increase 'maxit'?")
    return null.deviance


def fit_rows(site: Site, rows: Rows, limits: dict[str, Any], start: Any) -> GeneralisedModel:
    # On Dask each total reads all the data, so they are taken together, before the iterations and after.
    family, slopes, scoring = rows.family, checked_start(rows, start), Scoring(rows, limits)
    sums, warnings, first = rows.totals(
        on_cases(response_sums), response_warnings, on_cases(reweigh, slopes, True)
    )
    if not sums.cases:
        raise RError("no observations informative: every weight is zero")
    if warnings:
        warn(warnings[0])
    fit = scoring.fit(start=Point(slopes, first), retreat=True)
    constant_null, estimated = _has_constant_null(rows.design), not family.has_known_dispersion
    count = family.observations(sums)
    dispersion = fit.deviance / count if estimated else family.dispersion
    null, pearson, rest = rows.totals(
        on_cases(constant_deviance, sums.weighted_response / sums.weight) if constant_null else None,
        on_cases(pearson_statistic, fit.slopes, fit.previous) if estimated else None,
        partial(beyond_deviance, slopes=fit.slopes, dispersion=dispersion) if family.has_likelihood else None,
    )
    if not constant_null:
        null = _fitted_null_deviance(scoring, fit)
    scaled_deviance = count if estimated else fit.deviance / dispersion
    aic = scaled_deviance + rest + 2 * (fit.solution.rank + family.scale_parameters)
    null, aic = (NOT_A_NUMBER if math.isnan(value) else float(value) for value in (null, aic))
    return GeneralisedModel(
        site,
        rows.design,
        rows.frame,
        fit.triangle,
        fit.solution,
        sums.cases,
        family=family,
        limits=limits,
        slopes=fit.slopes,
        previous=fit.previous,
        deviance=fit.deviance,
        null_deviance=null,
        aic=aic if family.has_likelihood else np.nan,
        pearson=pearson if estimated else None,
        unweighted=sums.rows - sums.cases,
        iter=fit.iterations,
        converged=fit.converged,
        boundary=fit.boundary,
    )


def glm(
    formula: Any,
    family: Family | Function = gaussian,
    data: Data | None = None,
    weights: VectorLike | None = None,
    subset: VectorLike | None = None,
    na_action: Function | None = None,
    start: VectorLike | None = None,
    etastart: VectorLike | None = None,
    mustart: VectorLike | None = None,
    offset: VectorLike | None = None,
    control: Mapping[str, Any] | None = None,
    model: bool = True,
    method: str = "glm.fit",
    x: bool = False,
    y: bool = True,
    singular_ok: bool = True,
    contrasts: Mapping[str, Any] | None = None,
    *,
    env: Env | None = None,
    **dots: Any,
) -> GeneralisedModel:
    """Fit a generalised linear model, such as a logistic or a Poisson regression.

    Parameters
    ----------
    formula : str or Formula
        The model as R text, such as `"am ~ wt + hp"`.
    family : function, Family or str
        The distribution of the response, and the link: `binomial`, `"poisson"`, `Gamma(link="log")`, or a
        `Family` of your own.
    data : data frame or dict, optional
        Where the formula's names are looked up first. Any others are the caller's variables.
    weights : str or vector, optional
        A weight for each row, or R text for it. For binomial proportions, the numbers of trials.
    subset, na_action, offset, contrasts, singular_ok, env : optional
        As in `lm`.
    start : vector, optional
        The coefficients to start the iteration from.
    etastart, mustart : str or vector, optional
        The linear predictor or the means to start from.
    control : dict, optional
        When to stop, from `glm_control`.
    model, x, y : bool
        These components of the fit are built when you read them. Passing False makes one None.
    method : {"glm.fit"}
        There is no other.
    **dots
        `epsilon`, `maxit` and `trace`, which go to `glm_control`.

    Returns
    -------
    GeneralisedModel
        Pass it to `summary`, `predict`, `anova`, `confint` and the like. R's components are its attributes, such
        as `coefficients`, `deviance` and `aic`.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> glm("am ~ wt", family=binomial, data=mtcars)

    Call:  glm(formula = am ~ wt, family = binomial, data = mtcars)

    Coefficients:
    (Intercept)           wt
         12.040       -4.024

    Degrees of Freedom: 31 Total (i.e. Null);  30 Residual
    Null Deviance:      43.23
    Residual Deviance: 19.18        AIC: 23.18
    """
    site = capture(glm, {name: value for name, value in locals().items() if name != "dots"} | dots)
    if method != "glm.fit":
        raise RError(f'method = {method!r} is not supported: use "glm.fit", or model_frame() for the frame')
    family, limits = as_family(family), checked_limits(control, dots)
    by_row = {"weights": weights, "etastart": etastart, "mustart": mustart, "offset": offset}
    site, terms, frame = gather(site, formula, data, subset=subset, na_action=na_action, **by_row)
    check_rows(frame)
    fit = fit_rows(
        site, Rows(Design.of(terms, frame, contrasts), frame, family, original=True), limits, start
    )
    if not singular_ok:
        fit.refuse_aliased()
    return fit


def missing_lines(fit: GeneralisedModel) -> str:
    return lines(f"  ({fit.frame.missing_note})") if fit.frame.missing_note else ""


def fit_text(fit: GeneralisedModel, digits: int | None) -> str:
    digits, names = fewer_digits(digits), fit.design.column_names
    if names:
        estimates = lines("Coefficients:") + estimates_text(fit.solution.coefficients[:, 0], names, digits)
    else:
        estimates = lines("No coefficients", "")
    figures = round_significant([fit.null_deviance, fit.deviance, fit.aic], digits)
    null, residual, aic = map(format_number, figures)
    return (
        lines("", f"Call:  {wrapped(fit.site.call)}", "")
        + estimates
        + lines("", f"Degrees of Freedom: {fit.df_null} Total (i.e. Null);  {fit.df_residual} Residual")
        + missing_lines(fit)
        + lines(f"Null Deviance:\t    {null} ", f"Residual Deviance: {residual} \tAIC: {aic}")
    )
