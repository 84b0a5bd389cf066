"""The fitted model and its cross-validation, with R's components as attributes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rstyle.core.aliases import Unusual
from rstyle.core.array import Array
from rstyle.core.labelled import Frame, Matrix, NamedVector, labelled
from rstyle.core.results import Result
from rstyle.core.vector import Floats
from rstyle.formulas.as_values import matrix_value
from rstyle.formulas.frame import ModelFrame
from rstyle.language.deparse import deparse_lines
from rstyle.models.model import generics
from rstyle.models.per_row import per_row
from rstyle.models.pls.matrices import predictor_names, response_names, responses
from rstyle.models.pls.segments import Partition, SegmentList
from rstyle.models.pls.subspace import Subspace
from rstyle.models.pls.values import component_names, loading_matrix, model_names, score_matrix
from rstyle.numerics.pls.analysis import spread_of
from rstyle.numerics.pls.components import NIPALS_METHODS, PRINCIPAL_METHODS, Components, Method
from rstyle.numerics.pls.principal import first_axes
from rstyle.numerics.pls.results import Errors
from rstyle.partitioned.frame import refuse_rows
from rstyle.printing.display import list_text
from rstyle.printing.text import lines

_ALGORITHMS = {
    "kernelpls": "kernel",
    "widekernelpls": "wide kernel",
    "simpls": "simpls",
    "oscorespls": "orthogonal scores",
    "nipalspls": "NIPALS",
    "cppls": "cppls",
    "svdpc": "singular value decomposition",
    "nipalspc": "nipals algorithm",
}


@dataclass(frozen=True, eq=False)
class Validated:
    partition: Partition
    errors: Errors
    jackknife: bool

    @property
    def sentence(self) -> str:
        return f"Cross-validated using {len(self.partition.segments)} {self.partition.type} segments."


@dataclass(frozen=True, eq=False)
class Totals:
    """What summaries need to know of the rows."""

    rows: int
    y_squares: Floats
    """Each response's variance times `rows - 1`."""
    y_counts: Floats
    """Each response's number of values, which is less than `rows` only under NIPALS."""
    residual_squares: Floats
    """Components by responses."""
    omitted: int

    @property
    def observed_squares(self) -> Floats:
        """Each response's sum of squares about its mean, over the values that it has."""
        return self.y_squares * ((self.y_counts - 1) / (self.rows - 1))


@dataclass(eq=False, repr=False)
class Mvr(Subspace):
    """The result of `plsr`, `pcr` or `cppls`. Its attributes are those of R's, with `_` for `.`."""

    algorithm: Method
    parts: Components
    totals: Totals
    validated: Validated | None = None

    jack_test = generics.jack_test

    _shown = (
        "coefficients scores loadings loading_weights Yscores Yloadings projection Xmeans Ymeans "
        "fitted_values residuals Xvar Xtotvar ncomp method center scale validation model x y gammas "
        "canonical_correlations A jack_test"
    )

    @property
    def attributes(self) -> dict[str, Any]:
        return {"class": "mvr"}

    @cached_property
    def predictor_names(self) -> list[str]:
        return predictor_names(self.design)

    @cached_property
    def response_names(self) -> list[str]:
        return response_names(self.design)

    @property
    def raw_y(self) -> Floats:
        return responses(self.design, self.frame)

    @property
    def takes_holes(self) -> bool:
        """Whether a missing predictor counts as its column's mean, in the fit and in new rows."""
        return self.method in NIPALS_METHODS

    def scores_of(self, x: Floats) -> Floats:
        return self.parts.scores(x, self.takes_holes)

    @cached_property
    def signs(self) -> Floats:
        """What turns each component to R's sign. That takes a whole decomposition, so it waits until needed."""
        if not self.parts.any_sign:
            return np.ones(self.ncomp)
        axes = first_axes(self.parts.standardised(self.raw_x), self.ncomp)
        return np.where(np.vecdot(axes, self.parts.loadings) < 0, -1.0, 1.0)

    @property
    def signed_parts(self) -> Components:
        return self.parts.stretched(self.signs)

    @cached_property
    def raw_scores(self) -> Floats:
        """The scores that predictions rest on. Under NIPALS with missing values, `scores` differs."""
        return self.scores_of(self.raw_x)

    def x_matrix(self, frame: ModelFrame, scale: Any = 1.0) -> Any:
        """R's model matrix of some rows, which has no intercept."""
        full, first = matrix_value(self.design, frame), int(self.terms.intercept)
        matrix = labelled(full.to_numpy()[:, first:] / scale, frame.index, self.predictor_names)
        return matrix.with_attributes(full.attributes | {"assign": full.attributes["assign"][first:]})

    def by_model(self, values: Floats, rows: Any, counts: Any = None) -> Array:
        """Values held as rows by models by responses, in R's order of axes."""
        names = model_names(range(1, self.ncomp + 1) if counts is None else counts)
        return Array(values.swapaxes(1, 2).copy(), [rows, self.response_names, names])

    @property
    def method(self) -> str:
        return self.algorithm.name

    @property
    def center(self) -> bool:
        return self.algorithm.center

    @property
    def nobj(self) -> int:
        return self.totals.rows

    @property
    def scale(self) -> NamedVector | Unusual:
        scale = self.parts.scale
        if scale is None:
            return None
        return labelled(scale, self.predictor_names) if self.algorithm.scale is True else scale.copy()

    def _means(self, values: Floats, names: list[str]) -> Any:
        return labelled(values, names) if self.method == "svdpc" and self.center else values.copy()

    @property
    def Xmeans(self) -> NamedVector | Unusual:
        scale = 1.0 if self.parts.scale is None else self.parts.scale
        return self._means(self.parts.x_means / scale, self.predictor_names)

    @property
    def Ymeans(self) -> NamedVector | Unusual:
        return self._means(self.parts.y_means, self.response_names)

    @property
    def Xvar(self) -> NamedVector | Unusual:
        explained = self.parts.x_explained
        return explained if self.method == "nipalspls" else labelled(explained, component_names(self.ncomp))

    @property
    def Xtotvar(self) -> float:
        return float(self.parts.x_total)

    @property
    def explained(self) -> NamedVector | Unusual:
        return 100 * self.Xvar / self.Xtotvar

    @property
    def raw_coefficients(self) -> Floats:
        """Predictors by components by responses."""
        return np.cumsum(self.parts.projection.T[:, :, None] * self.parts.y_loadings, axis=1)

    @property
    def coefficients(self) -> Array:
        return self.by_model(self.raw_coefficients, self.predictor_names)

    @property
    @per_row
    def fitted_values(self) -> Array:
        return self.by_model(self.parts.predictions(self.raw_scores), self.frame.index)

    @property
    @per_row
    def residuals(self) -> Array:
        return self.by_model(
            self.raw_y[:, None, :] - self.parts.predictions(self.raw_scores), self.frame.index
        )

    @property
    @per_row
    def scores(self) -> Matrix:
        extras = self.parts.extras
        return score_matrix(
            extras["scores"].T if "scores" in extras else self.raw_scores * self.signs, self.frame.index
        )

    @property
    def loadings(self) -> Matrix:
        return loading_matrix(self.signed_parts.loadings, self.predictor_names)

    @property
    def loading_weights(self) -> Matrix | Unusual:
        return (
            None if self.parts.weights is None else loading_matrix(self.parts.weights, self.predictor_names)
        )

    @property
    def Yloadings(self) -> Matrix:
        return loading_matrix(self.signed_parts.y_loadings, self.response_names)

    @property
    def projection(self) -> Matrix:
        return labelled(self.signed_parts.projection.T, self.predictor_names, component_names(self.ncomp))

    @property
    def Yscores(self) -> Matrix | Unusual:
        """Y, less what earlier components explain, times the Y loadings; each algorithm has its own length."""
        if self.method in PRINCIPAL_METHODS:
            return None
        if "Yscores" in self.parts.extras:
            return score_matrix(self.parts.extras["Yscores"].T, self.frame.index)
        slopes, scores = self.parts.y_loadings, self.raw_scores
        values = (self.raw_y - self.parts.y_means) @ slopes.T - scores @ np.triu(slopes @ slopes.T, 1)
        if self.method == "oscorespls" and slopes.shape[1] == 1:
            values /= slopes.T
        elif self.method != "simpls":
            values /= np.square(slopes).sum(axis=1)
        if self.method == "cppls":
            values[:, 1:] -= scores[:, 1:]
            return values
        return score_matrix(values, self.frame.index)

    def _extra(self, name: str) -> Floats | None:
        return self.parts.extras[name].T.copy() if name in self.parts.extras else None

    @property
    def gammas(self) -> Floats | None:
        return self._extra("gammas")

    @property
    def canonical_correlations(self) -> Floats | None:
        return self._extra("canonical.correlations")

    @property
    def A(self) -> Matrix | Unusual:
        mixes = self._extra("A")
        return None if mixes is None else labelled(mixes, None, component_names(self.ncomp))

    @property
    def x(self) -> Matrix:
        """The model matrix, scaled as in the fit."""
        return self.x_matrix(self.frame, 1.0 if self.parts.scale is None else self.parts.scale)

    @property
    def model(self) -> Frame:
        return generics.model_frame(self)

    @property
    def y(self) -> Matrix:
        return labelled(self.raw_y, self.frame.index, self.response_names)

    @property
    def validation(self) -> "Validation | Unusual":
        return None if self.validated is None else Validation(self, self.validated)

    @property
    def title(self) -> str:
        if self.method in PRINCIPAL_METHODS:
            return "Principal component regression"
        if self.method == "cppls":
            return "Canonical powered partial least squares"
        return "Partial least squares regression"

    def r_text(self) -> str:
        return lines(
            f"{self.title}, fitted with the {_ALGORITHMS[self.method]} algorithm.",
            *([self.validated.sentence] if self.validated else []),
            "Call:",
            "".join(deparse_lines(self.site.call)),
        )


class PlsDa(Mvr):
    """The result of `plsda`: a PLS regression of a 0/1 column for each class."""

    title = "Partial least squares discriminant analysis"


@dataclass(frozen=True, eq=False, repr=False)
class Validation(Result):
    """R's `fit$validation`. The large arrays are computed when they are asked for."""

    fit: Mvr
    validated: Validated
    method = "CV"

    _shown = "method pred coefficients gammas PRESS0 PRESS adj segments ncomp"

    @property
    def ncomp(self) -> int:
        return self.fit.ncomp

    @property
    def segments(self) -> SegmentList:
        if not self.fit.frame.in_memory:
            refuse_rows()
        return self.validated.partition.as_list()

    @property
    def raw_predictions(self) -> Floats:
        """Rows by components by responses."""
        errors = self.validated.errors
        if errors.predictions is not None:
            return errors.predictions
        x, out = self.fit.raw_x, np.empty((self.fit.nobj, *errors.press.shape))
        for number, rows in enumerate(self.validated.partition.segments):
            out[rows] = errors.predict(number, x[rows])
        return out

    @property
    def pred(self) -> Array:
        return self.fit.by_model(self.raw_predictions, self.fit.frame.index)

    @property
    def coefficients(self) -> Array | Unusual:
        """The jackknife replicates, as predictors by responses by models by segments."""
        if not self.validated.jackknife:
            return None
        fit, counts = self.fit, range(1, self.ncomp + 1)
        values = np.stack([self.validated.errors.coefficients(count).T for count in counts], axis=2)
        segments = [f"Seg {number + 1}" for number in range(values.shape[3])]
        return Array(values, [fit.predictor_names, fit.response_names, model_names(counts), segments])

    @property
    def gammas(self) -> list[Floats] | None:
        gammas = self.validated.errors.gammas
        return None if gammas is None else list(gammas.copy())

    @property
    def spread(self) -> tuple[Floats, Floats]:
        """Of each response's values that were predicted: the sum of squares about their mean, and how many."""
        predictions, totals = self.validated.errors.predictions, self.fit.totals
        if predictions is None or not (unpredicted := np.isnan(predictions[:, -1])).any():
            return totals.observed_squares, totals.y_counts
        return spread_of(np.where(unpredicted, np.nan, self.fit.raw_y))

    @property
    def raw_press0(self) -> Floats:
        """The errors of the mean alone, always as if one row were left out at a time."""
        squares, counts = self.spread
        return squares * (counts / (counts - 1)) ** 2

    @property
    def PRESS0(self) -> NamedVector:
        return labelled(self.raw_press0, self.fit.response_names)

    def _by_response(self, values: Floats) -> Any:
        return labelled(values.T, self.fit.response_names, model_names(range(1, self.ncomp + 1)))

    @property
    def PRESS(self) -> Matrix:
        return self._by_response(self.validated.errors.press)

    @property
    def adj(self) -> Matrix:
        return self._by_response(self.validated.errors.adj)

    def _contents(self) -> dict[str, object]:
        names = ("method", "pred", "coefficients", "gammas", "PRESS0", "PRESS", "adj", "segments", "ncomp")
        return {name: getattr(self, name) for name in names}

    def r_text(self) -> str:
        *arrays, _, ncomp = self._contents().items()
        segments = lines("$segments") + self.segments.r_text("$segments") + "\n"
        return list_text(arrays) + segments + list_text([ncomp])
