"""Coefficients, predictions, scores, loadings and names of a fit."""

from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.core.aliases import Data, Unusual, VectorLike
from rstyle.core.array import Array
from rstyle.core.checks import match_arg
from rstyle.core.errors import RError, warn
from rstyle.core.foreign import is_dask
from rstyle.core.labelled import Matrix, NamedVector, labelled
from rstyle.core.labels import labels_of
from rstyle.core.vector import Floats
from rstyle.formulas.frame import ModelFrame
from rstyle.formulas.newdata import new_frame
from rstyle.models.per_row import per_row
from rstyle.models.pls.arguments import component_numbers
from rstyle.models.pls.fit import naming_columns, per_row_values
from rstyle.models.pls.matrices import new_predictors
from rstyle.models.pls.model import Mvr, Validated
from rstyle.models.pls.subspace import Subspace, as_subspace
from rstyle.models.pls.values import model_names, score_matrix
from rstyle.numerics.pls.single import fit_rows
from rstyle.printing.numbers import format_numbers


def as_mvr(object: Any) -> Mvr:
    if not isinstance(object, Mvr):
        raise RError(f"'object' must be a fit from plsr, pcr or cppls, not {type(object).__name__}")
    return object


def validation_of(fit: Mvr) -> Validated:
    if fit.validated is None:
        raise RError('`object\' has no `validation\' component: fit with validation="CV" or "LOO"')
    return fit.validated


def model_sizes(fit: Subspace, ncomp: Any) -> list[int]:
    """An `ncomp` argument whose default is every model."""
    return list(range(1, fit.ncomp + 1)) if ncomp is None else component_numbers(ncomp, "ncomp", fit.ncomp)


def positions_of(fit: Mvr, comps: Any) -> list[int]:
    return [number - 1 for number in component_numbers(comps, "comps", fit.ncomp)]


def coef(object: Mvr, ncomp: Any = None, comps: Any = None, intercept: bool = False) -> Array:
    parts, names = object.parts, object.predictor_names
    if comps is not None:
        chosen = positions_of(object, comps)
        values = parts.projection[chosen].T[:, None, :] * parts.y_loadings[chosen].T
        return Array(values, [names, object.response_names, [f"Comp {a + 1}" for a in chosen]])
    counts = model_sizes(object, object.ncomp if ncomp is None else ncomp)
    values = np.stack([parts.coefficients(count) for count in counts], axis=2)
    if intercept:
        constants = parts.y_means[:, None] - np.tensordot(np.asarray(object.Xmeans), values, 1)
        values, names = np.concatenate([constants[None], values]), ["(Intercept)", *names]
    return Array(values, [names, object.response_names, model_names(counts)])


@per_row
def fitted(object: Mvr) -> Array:
    return object.by_model(*object.frame.restored(object.parts.predictions(object.raw_scores)))


@per_row
def residuals(object: Mvr) -> Array:
    values = object.raw_y[:, None, :] - object.parts.predictions(object.raw_scores)
    return object.by_model(*object.frame.restored(values))


def _labelled_rows(values: Floats, frame: ModelFrame, named: bool) -> tuple[Floats, Any]:
    values, index = frame.restored(values)
    return values, index if named else None


@per_row
def predict(
    object: Mvr,
    newdata: Any = None,
    ncomp: Any = None,
    comps: Any = None,
    type: str = "response",
    na_action: Any = "na.pass",
) -> Any:
    type, parts = match_arg(type, ("response", "scores"), "type"), object.parts
    counts = model_sizes(object, ncomp)
    chosen = [count - 1 for count in counts] if comps is None else positions_of(object, comps)
    if newdata is None:
        frame, named = object.frame, True
        scores = np.asarray(object.scores) if type == "scores" else object.raw_scores
    else:
        x, frame, named = new_predictors(object.design, newdata, na_action)
        frame = replace(frame, omitted=None)  # as in R, only the rows of the fit are ever put back
        with np.errstate(all="ignore"):
            scores = object.scores_of(x) * (object.signs if type == "scores" else 1.0)
    if type == "scores":
        values, index = _labelled_rows(scores[:, chosen], frame, named)
        if len(chosen) > 1:
            return labelled(values, index, [f"Comp {a + 1}" for a in chosen])
        if newdata is None:
            return labelled(values[:, 0], index)
        return values if index is None else labelled(values, index)
    # Which components each model sums, as components by models.
    members: Any = np.arange(object.ncomp)[:, None] <= chosen
    if comps is not None:
        members = np.bincount(chosen, minlength=object.ncomp)[:, None]
    slopes = (parts.y_loadings[:, :, None] * members[:, None, :]).reshape(object.ncomp, -1)
    with np.errstate(all="ignore"):
        values = (scores @ slopes).reshape(len(scores), len(parts.y_means), members.shape[1])
    values += parts.y_means[:, None]
    values, index = _labelled_rows(values, frame, named)
    if comps is not None:
        return labelled(values[:, :, 0], index, object.response_names)
    return Array(values, [index, object.response_names, model_names(counts)])


def _with_explained(matrix: Any, percentages: Any) -> Any:
    return matrix.with_attributes(matrix.attributes | {"explvar": percentages})


def _cross_validated_scores(fit: Mvr) -> tuple[Floats, Floats]:
    """Each row's scores in the model without its segment, and the share of X that they reconstruct."""
    segments, x, y = validation_of(fit).partition.segments, fit.raw_x, fit.raw_y
    by_row = per_row_values(fit.frame)
    scores, left = np.zeros((len(x), fit.ncomp)), np.zeros(fit.ncomp + 1)
    for number, rows in enumerate(segments):
        training = segments.outside(number)
        extra: dict[str, Any] = {name: values[training] for name, values in by_row.items()}
        with naming_columns(fit.design):
            parts = fit_rows(x[training], y[training], fit.ncomp, fit.algorithm, **extra)
        scores[rows, : parts.ncomp] = parts.scores(x[rows], fit.takes_holes)
        rest = fit.parts.standardised(x[rows])
        for a in range(fit.ncomp + 1):
            left[a] += np.nansum(rest**2)
            if a < parts.ncomp:
                rest -= np.outer(scores[rows, a], parts.loadings[a])
    return scores, -np.diff(left) / left[0]


def scores(object: Any, estimate: str | None = None, newdata: Data | None = None) -> Matrix:
    """The X scores: where each row lies along each component.

    Parameters
    ----------
    object : fit
        From `plsr`, `pcr` or `cppls`. The result of `prcomp` gives its own scores only.
    estimate : {"train", "CV", "test"}, optional
        The scores in the fit, those of each row while it is left out, or those of `newdata`. The default is
        "test" if there is `newdata`, and else "train".
    newdata : data frame or matrix, optional
        New rows.

    Returns
    -------
    Matrix
        A column for each component.

    Examples
    --------
    >>> fit = plsr("octane ~ NIR", ncomp=3, data=data("gasoline"))
    >>> rprint(scores(fit).loc[0])
         Comp 1      Comp 2      Comp 3
    -0.05724029 -0.09009031 -0.01673221
    """
    default = "train" if newdata is None else "test"
    estimate = match_arg(estimate or default, ("train", "CV", "test"), "estimate")
    if estimate == "train":
        own = as_subspace(object).scores
        return _with_explained(own, explvar(object)) if object.frame.in_memory else own
    fit = as_mvr(object)
    if estimate == "CV":
        values, shares = _cross_validated_scores(fit)
        return _with_explained(score_matrix(values, fit.frame.index), labelled(100 * shares, compnames(fit)))
    if newdata is None:
        raise RError("Missing `newdata'.")
    if is_dask(newdata):
        return predict(fit, newdata, type="scores")
    x, frame, _ = new_predictors(fit.design, newdata)
    with np.errstate(all="ignore"):
        values = fit.scores_of(x) * fit.signs
        explained = np.nansum(values**2, axis=0) * np.square(fit.parts.loadings).sum(axis=1)
        shares = explained / np.nansum(fit.parts.standardised(x) ** 2)
    return _with_explained(score_matrix(values, frame.index), labelled(100 * shares, compnames(fit)))


def loadings(object: Any) -> Matrix:
    """The X loadings of a PLS, PCR or PCA fit: a row for each predictor, and a column for each component."""
    return _with_explained(as_subspace(object).loadings, explvar(object))


def loading_weights(object: Mvr) -> Matrix | Unusual:
    """The loading weights of a PLS fit, as predictors by components. SIMPLS and PCR give None."""
    return as_mvr(object).loading_weights


def Yscores(object: Mvr) -> Matrix | Unusual:
    """The Y scores of a PLS fit, as rows by components. PCR gives None."""
    return as_mvr(object).Yscores


def Yloadings(object: Mvr) -> Matrix:
    """The Y loadings of a PLS or PCR fit: a row for each response, and a column for each component."""
    return as_mvr(object).Yloadings


def explvar(object: Subspace | Matrix) -> NamedVector | Unusual:
    """The percentage of X's variance that each component explains, from a fit or its scores or loadings."""
    if isinstance(object, Matrix):
        return object.attributes.get("explvar")
    return as_subspace(object).explained


def compnames(object: Subspace | Matrix, comps: VectorLike | None = None, explvar: bool = False) -> list[str]:
    """The names of the components, with the variance that they explain if `explvar`."""
    matrix = object if isinstance(object, Matrix) else loadings(object)
    names, shares = labels_of(matrix.columns), matrix.attributes.get("explvar")
    chosen = range(1, len(names) + 1) if comps is None else component_numbers(comps, "comps", len(names))
    if not explvar or shares is None:
        return [names[number - 1] for number in chosen]
    cells = format_numbers([np.asarray(shares)[number - 1] for number in chosen], 2)
    return [f"{names[number - 1]} ({cell.strip()} %)" for number, cell in zip(chosen, cells, strict=True)]


def prednames(object: Mvr, intercept: bool = False) -> list[str]:
    """The names of the predictors of a PLS or PCR fit."""
    return ["(Intercept)"] * intercept + as_mvr(object).predictor_names


def respnames(object: Mvr) -> list[str]:
    """The names of the responses of a PLS or PCR fit."""
    return list(as_mvr(object).response_names)


def vcov(object: Mvr, ncomp: int | None = None) -> Any:
    if object.method != "svdpc":
        raise RError("For 'mvr' objects, only method 'svdpc' has a 'vcov' definition. See var_jack")
    if len(object.response_names) > 1:
        raise RError("vcov() needs a fit with one response: fit each on its own, or see var_jack")
    if ncomp is None:
        warn(f"Missing parameter 'ncomp', defaulting to maximum: {object.ncomp}")
    count, parts = model_sizes(object, ncomp)[-1], object.parts
    variance = object.totals.residual_squares[count - 1, 0] / (object.nobj - count - object.center)
    axes = parts.loadings[:count] / np.sqrt(parts.squares[:count, None])
    return labelled(variance * (axes.T @ axes), object.predictor_names, object.predictor_names)


def model_matrix(object: Mvr, data: Any = None) -> Any:
    return object.x_matrix(object.frame if data is None else new_frame(object.design, data, na_action=None))
