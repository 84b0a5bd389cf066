"""The parts and the single figures of a mixed model."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.core.aliases import Unusual, VectorLike
from rstyle.core.checks import checked_number, match_arg, one_string
from rstyle.core.errors import RError, Unsupported, listed, warn
from rstyle.core.labelled import Matrix, NamedVector, axis_of, labelled
from rstyle.core.vector import Floats
from rstyle.formulas.as_values import matrix_value
from rstyle.formulas.design import Design
from rstyle.formulas.formula import Formula
from rstyle.formulas.layout import Layout, shape_of
from rstyle.formulas.newdata import new_frame
from rstyle.formulas.predvars import fitted_terms
from rstyle.formulas.terms import Terms, expand
from rstyle.functions.vectors.factors import nlevels
from rstyle.models import protocol
from rstyle.models.mixed.bars import ONE, parted, with_bars
from rstyle.models.mixed.generalised import GeneralisedMixedModel
from rstyle.models.mixed.linear import LinearMixedModel
from rstyle.models.mixed.model import SINGULAR_TOLERANCE, MixedModel, check_mixed
from rstyle.models.mixed.variances import VarianceComponents
from rstyle.models.scalars import LogLik
from rstyle.models.tables import unnamed
from rstyle.printing.display import plain_text
from rstyle.printing.text import lines

_RESIDUALS = ("response", "pearson", "deviance", "working")


class CovarianceMatrix(Matrix):
    """It prints under its class in R's package Matrix. What is computed from it is a plain `Matrix`."""

    @property
    def _constructor(self) -> Callable[..., Any]:
        return Matrix

    def r_text(self) -> str:
        return lines(f'{len(self)} x {len(self)} Matrix of class "dpoMatrix"') + plain_text(Matrix(self))


def covariance_matrix(values: Floats, names: list[str]) -> Matrix:
    return CovarianceMatrix(values.copy(), index=axis_of(names), columns=axis_of(names))


def vcov(object: MixedModel, *, use_hessian: bool | None = None) -> Matrix:
    return covariance_matrix(object.kept_covariance(use_hessian), object.names)


def fixef(object: MixedModel, add_dropped: bool = False) -> NamedVector:
    """The fixed effects of a mixed model.

    Parameters
    ----------
    object : fit
        From `lmer` or `glmer`.
    add_dropped : bool
        Keep the coefficients that cannot be estimated, as NA.

    Returns
    -------
    NamedVector
        A Series by name.

    Examples
    --------
    >>> from rstyle.packages.lme4 import *
    >>> fixef(lmer("yield ~ N + (1 | block)", data("npk")))
    (Intercept)          N1
      52.066667    5.616667
    """
    check_mixed(object, "fixef()")
    return labelled(object.estimates(), object.design.column_names) if add_dropped else object.coefficients


def VarCorr(x: MixedModel) -> VarianceComponents:
    """The standard deviations and correlations of the random effects.

    Parameters
    ----------
    x : fit
        From `lmer` or `glmer`.

    Returns
    -------
    VarianceComponents
        A dict with the covariance matrix of each term. `as_data_frame` turns it into a table, and
        `rprint(result, comp="Variance")` shows the variances.

    Examples
    --------
    >>> from rstyle.packages.lme4 import *
    >>> VarCorr(lmer("yield ~ N + (1 | block)", data("npk")))
     Groups   Name        Std.Dev.
     block    (Intercept) 3.4798
     Residual             4.4970
    """
    check_mixed(x, "VarCorr()")
    return VarianceComponents(x.covariances, x.sigma if x.has_scale else None)


def isSingular(object: MixedModel, tol: float = SINGULAR_TOLERANCE) -> bool:
    """Whether some combination of the random effects has no variance, as with a correlation of 1.

    Parameters
    ----------
    object : fit
        From `lmer` or `glmer`.
    tol : float
        A standard deviation below this share of the residual one counts as none.

    Returns
    -------
    bool

    Examples
    --------
    >>> from rstyle.packages.lme4 import *
    >>> isSingular(lmer("yield ~ N + (1 | block)", data("npk")))
    False
    """
    check_mixed(object, "isSingular()")
    return object.is_singular(checked_number(tol, "tol", 0))


def ngrps(object: MixedModel | VectorLike) -> NamedVector | Unusual:
    """The number of levels of each grouping factor of a mixed model, or of one factor."""
    if not isinstance(object, MixedModel):
        return nlevels(object)
    groupings = object.random.groupings
    return labelled([float(grouping.count) for grouping in groupings.values()], list(groupings))


def isREML(x: MixedModel) -> bool:
    """Whether a mixed model was fitted by REML."""
    check_mixed(x, "isREML()")
    return x.is_restricted


def isLMM(x: MixedModel) -> bool:
    """Whether a mixed model comes from `lmer`."""
    check_mixed(x, "isLMM()")
    return isinstance(x, LinearMixedModel)


def isGLMM(x: MixedModel) -> bool:
    """Whether a mixed model comes from `glmer`."""
    return not isLMM(x)


def refitML(x: MixedModel) -> MixedModel:
    """The same mixed model, fitted by maximum likelihood in place of REML."""
    check_mixed(x, "refitML()")
    return x.by_likelihood if isinstance(x, LinearMixedModel) else x


def _criterion(fit: MixedModel, reml: bool | None) -> float:
    """Another criterion than the fit's own is taken at the fit's estimates, as in lme4."""
    if reml is None or bool(reml) == fit.is_restricted:
        return fit.criterion
    if not isinstance(fit, LinearMixedModel):
        raise RError("can't compute REML deviance for a non-LMM")
    criterion, theta = fit.criterion_at_estimates(bool(reml))
    return criterion.value(theta)


def REMLcrit(object: MixedModel) -> float:
    """The REML criterion of a linear mixed model: -2 times its restricted log-likelihood."""
    check_mixed(object, "REMLcrit()")
    return _criterion(object, True)


def log_likelihood(object: MixedModel, REML: bool | None = None) -> LogLik:
    return LogLik(-_criterion(object, REML) / 2, object.parameters, object.observations)


def deviance(object: MixedModel, REML: bool | None = None) -> float:
    if isinstance(object, GeneralisedMixedModel) and not REML:
        return float(np.square(object.raw_residuals("deviance")).sum())
    if REML is None and object.is_restricted:
        warn(
            "deviance() is deprecated for REML fits; use REMLcrit for the REML criterion or "
            "deviance(.,REML=FALSE) for deviance calculated at the REML fit"
        )
    return _criterion(object, REML)


def extract_aic(fit: MixedModel, scale: float = 0, k: float = 2) -> Any:
    return protocol.extractAIC(refitML(fit), scale, k)


def fitted(object: MixedModel) -> NamedVector:
    return object.frame.labelled(object.distribution.link_function.curve.backward(object.eta)[0])


def residuals(object: MixedModel, type: str | None = None, scaled: bool = False) -> NamedVector:
    kind = match_arg(type or ("response" if object.has_scale else "deviance"), _RESIDUALS, "type")
    return object.frame.labelled(object.raw_residuals(kind) / (object.sigma if scaled else 1))


def weights(object: MixedModel, type: str = "prior") -> NamedVector:
    is_working, values = match_arg(type, ("prior", "working"), "type") == "working", object.frame.weights
    if isinstance(object, GeneralisedMixedModel):
        cases = object.rows.cases
        values = cases.working_weights(*cases.link.backward(object.eta)) if is_working else cases.prior
    return unnamed(*object.frame.restored(np.ones(object.frame.rows) if values is None else values))


def formula(x: MixedModel, fixed_only: bool = False, random_only: bool = False) -> Formula:
    if fixed_only and random_only:
        raise RError("can't specify 'only fixed' and 'only random' terms")
    parts = parted(x.whole)
    random = with_bars(Formula(x.whole.response, ONE), list(parts.bars))
    return replace(parts.fixed if fixed_only else random if random_only else x.whole, scope=x.site.scope)


def terms(x: MixedModel, fixed_only: bool = True) -> Terms:
    if fixed_only:
        return x.terms
    every = expand(parted(x.whole).variables)
    shapes = {name: shape_of(x.frame.variables[name]) for name in every.names}
    return fitted_terms(Design(Layout(every, shapes, {}, ()), x.frame.recipes), x.frame)


def model_matrix(object: MixedModel, data: Any = None) -> Matrix:
    """Without the columns that were dropped, so that it matches `fixef`."""
    frame = object.frame if data is None else new_frame(object.design, data, na_action=None)
    matrix = matrix_value(object.design, frame)
    return matrix.iloc[:, object.kept].with_attributes(
        matrix.attributes | {"assign": object.design.assign[object.kept]}
    )


def _theta(fit: MixedModel) -> NamedVector:
    pairs = [
        (".".join([term.group, *dict.fromkeys([term.names[i], term.names[j]])]), root[i, j])
        for term, root in zip(fit.random.terms, fit.roots, strict=True)
        for j, i in zip(*np.triu_indices(len(root)), strict=True)
    ]
    return labelled([value for _, value in pairs], [name for name, _ in pairs])


_PARTS: dict[str, Callable[[MixedModel], Any]] = {
    "theta": _theta,
    "beta": lambda fit: fit.slopes.copy(),
    "fixef": fixef,
    "sigma": lambda fit: fit.sigma,
    "X": model_matrix,
    "y": lambda fit: fit.raw_residuals("response") + fit.distribution.linkinv(fit.eta),
    "mu": lambda fit: fit.distribution.linkinv(fit.eta.copy()),
    "n": lambda fit: fit.frame.rows,
    "p": lambda fit: len(fit.kept),
    "q": lambda fit: sum(modes.size for modes in fit.modes),
    "is_REML": isREML,
}


def getME(object: MixedModel, name: str) -> NamedVector | Unusual:
    """A part of a mixed model: "theta", "beta", "fixef", "sigma", "X", "y", "mu", "n", "p", "q" or "is_REML"."""
    check_mixed(object, "getME()")
    if one_string(name, "name") not in _PARTS:
        raise Unsupported(f"getME() has no '{name}', only {listed(list(_PARTS), len(_PARTS))}")
    return _PARTS[name](object)
