"""What linear and generalised linear fits share: coefficients solved from one triangular factor."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np

from rstyle.core import generics
from rstyle.core.aliases import Unusual
from rstyle.core.errors import RError, listed
from rstyle.core.labelled import Frame, Matrix, NamedVector, labelled
from rstyle.core.labels import distinct_labels, labels_of
from rstyle.core.notation import undefined_as_nan
from rstyle.core.printable import RList
from rstyle.core.vector import Floats, Integers
from rstyle.formulas.frame import ModelFrame
from rstyle.models.linear.many_levels import AbsorbedSolution
from rstyle.models.protocol import CoefficientModel
from rstyle.models.tables import unnamed
from rstyle.numerics.columns import Columns
from rstyle.numerics.least_squares import Solution, solve
from rstyle.numerics.leverage import leverages
from rstyle.numerics.reflections import compact_form
from rstyle.printing.layout import layout_named
from rstyle.printing.numbers import format_numbers, zapped_for_print
from rstyle.printing.text import escape
from rstyle.saving.state import Parts

_MOST_DF_LISTING_RESIDUALS = 5


@dataclass(eq=False, repr=False)
class Regression(CoefficientModel):
    """A subclass supplies `dispersion`, `weighted_residuals` and `log_likelihood`."""

    stored_triangle: Floats | None
    """None if the solution builds it on demand."""
    solution: Solution
    cases: int
    """The number of rows with positive weight."""

    _shown = "residuals fitted_values weights offset assign xlevels contrasts na_action model x y qr"

    def saved_parts(self) -> Parts:
        fitted = {
            "triangular factor": self.stored_triangle,
            "solution": self.solution,
            "observations": self.cases,
        }
        return fitted | {"steps": self.path, "kept by step": self.keep}

    @classmethod
    def restored_fields(cls, parts: Parts) -> dict[str, Any]:
        fitted = {
            "stored_triangle": parts["triangular factor"],
            "solution": parts["solution"],
            "cases": parts["observations"],
        }
        return fitted | {"path": parts["steps"], "keep": parts["kept by step"]}

    @property
    def triangle(self) -> Floats:
        """The triangular factor of the weighted model matrix and the responses less the offset."""
        if isinstance(self.solution, AbsorbedSolution):
            return self.solution.triangle
        assert self.stored_triangle is not None
        return self.stored_triangle

    def aliases(self) -> Floats:
        """How the kept columns combine to give each aliased one."""
        aliased = self.aliased_columns
        if isinstance(self.solution, AbsorbedSolution):
            return self.solution.parts.regressed(aliased)
        both = self.triangle[:, [*self.solution.kept, *aliased]]
        return solve(both, len(aliased), np.arange(self.rank), 0.0).slopes

    def estimates(self) -> Floats:
        self.refuse_several_responses("this function")
        return self.solution.coefficients[:, 0]

    def covariance(self) -> Floats:
        return self.covariance_at(self.dispersion)

    def unit_errors(self) -> Floats:
        """The standard errors of the coefficients that are not aliased, at a dispersion of 1."""
        return self.solution.unit_errors()

    def standard_errors(self) -> Floats:
        """From the factor itself, since their squares can overflow."""
        errors = np.full(len(self.design.column_names), np.nan)
        errors[self.solution.kept] = self.unit_errors() * math.sqrt(self.dispersion)
        return errors

    @property
    def observations(self) -> int:
        return self.cases

    @cached_property
    def fit_weights(self) -> Floats | None:
        """The weights that went into `triangle`."""
        return self.frame.weights

    @property
    def dispersion(self) -> float:
        """What the inverse of X'WX is multiplied by to give the coefficients' covariance."""
        raise NotImplementedError

    @property
    def weighted_residuals(self) -> Floats:
        """The residuals that deletion diagnostics start from, for each row of the frame."""
        raise NotImplementedError

    @property
    def rank(self) -> int:
        return len(self.solution.kept)

    @property
    def responses(self) -> int:
        return self.solution.coefficients.shape[1]

    @property
    def response_names(self) -> list[str] | None:
        """The column names of several responses, if they have any."""
        columns = self.design.variables[self.design.terms.names[0]].columns
        return list(columns) if columns and self.responses > 1 else None

    @property
    def kept_names(self) -> list[str]:
        """The names of the coefficients that are not aliased."""
        return list(map(self.design.column_names.__getitem__, self.solution.kept.tolist()))

    @property
    def aliased_columns(self) -> Integers:
        return np.delete(np.arange(len(self.design.column_names)), self.solution.kept)

    def refuse_several_responses(self, what: str) -> None:
        if self.responses > 1:
            raise RError(f"{what} does not support multiple responses: fit them one at a time")

    def refuse_aliased(self) -> None:
        if aliased := [self.design.column_names[j] for j in self.aliased_columns]:
            raise RError(f"singular fit encountered: {listed(aliased)} cannot be estimated")

    def per_response(self, values: Floats) -> Floats:
        """`values`, which have a column per response, as a vector if there is only one."""
        return values[:, 0] if self.responses == 1 else values

    def linear_predictor(self, frame: ModelFrame) -> Floats:
        values = self.design.matrix(frame).dot(self.per_response(self.solution.slopes))
        offset = self.design.offset(frame)
        return values if offset is None else (values.T + offset.T).T

    def residuals_in(self, response: int, frame: ModelFrame) -> Floats:
        values = self.on(frame).weighted_residuals
        return values if values.ndim == 1 else values[:, response]

    def _labelled_residuals_in(self, frame: ModelFrame, response: int) -> list[tuple[str, float]]:
        return list(
            zip(distinct_labels(frame.index), self.residuals_in(response, frame).tolist(), strict=True)
        )

    def residuals_text(self, digits: int, response: int = 0, gap: int = 1) -> str:
        """A summary's residuals: all of them if there are few degrees of freedom, else their quartiles."""
        local = self.on(self.frame.sample)
        if self.df_residual <= _MOST_DF_LISTING_RESIDUALS:
            labels, values = zip(*self.frame.total(local._labelled_residuals_in, response), strict=True)
            return layout_named(format_numbers(values, digits), [escape(label) for label in labels], gap)
        key = self.solution.coefficients[:, response].tobytes()
        quartiles = self.frame.quartiles(partial(local.residuals_in, response), key).tolist()
        cells = format_numbers(zapped_for_print(quartiles, digits + 1), digits)
        return layout_named(cells, ["Min", "1Q", "Median", "3Q", "Max"], gap)

    @cached_property
    def inverse_factor(self) -> Floats:
        """The inverse of the triangular factor, with a row of zeros for each aliased column."""
        return self.solution.spread(self.solution.inverse_factor())

    @cached_property
    def hat(self) -> Floats:
        """The leverage of each row of the frame."""
        return leverages(self.design.matrix(self.frame), self.fit_weights, self.solution)

    def covariance_at(self, dispersion: float, complete: bool = True) -> Floats:
        """Of the coefficients; `complete` gives NA rows and columns to the aliased ones."""
        values = undefined_as_nan(self.solution.unscaled_covariance() * dispersion)
        if not complete:
            return values
        full = np.full((len(self.solution.coefficients),) * 2, np.nan)
        full[np.ix_(self.solution.kept, self.solution.kept)] = values
        return full

    @property
    def coefficients(self) -> NamedVector:
        values = self.per_response(self.solution.coefficients)
        if not values.size:
            return unnamed([])
        return labelled(values, self.design.column_names, self.response_names)

    @property
    def assign(self) -> NamedVector:
        return unnamed(self.design.assign)

    @property
    def xlevels(self) -> RList | Unusual:
        if len(self.terms.names) == 1:
            return None
        variables = [(name, self.design.variables[name]) for name in self.terms.names[1:]]
        return RList({name: list(v.levels) for name, v in variables if v.kind in ("character", "factor")})

    @property
    def contrasts(self) -> RList | Unusual:
        """By factor, the name of its contrasts, or their matrix."""
        no_rows = self.on(self.frame.sample.take(slice(0)))
        chosen = generics.model_matrix(no_rows).attributes.get("contrasts")
        return RList(chosen) if chosen else None

    def keeps(self, component: str) -> bool:
        """A component is built when it is read, unless the call declined it, as `model=False` does."""
        return bool(self.site.arguments.get(component, True))

    @property
    def model(self) -> Frame | Unusual:
        return generics.model_frame(self) if self.keeps("model") else None

    @property
    def x(self) -> Matrix | Unusual:
        return generics.model_matrix(self) if self.keeps("x") else None

    def weighted_block(self, columns: Columns) -> Floats:
        """Written out and multiplied by the roots of the weights, less the rows of zero weight."""
        block, weights = columns.block(), self.fit_weights
        return block if weights is None else (block * np.sqrt(weights)[:, None])[weights > 0]

    @property
    def qr(self) -> RList | Unusual:
        """The decomposition of the weighted model matrix in R's compact form, with the aliased columns last."""
        if not (self.keeps("qr") and self.rank):
            return None
        pivot, weights = np.append(self.solution.kept, self.aliased_columns), self.fit_weights
        rows = self.frame.index if weights is None else self.frame.index[weights > 0]
        compact, leads = compact_form(self.weighted_block(self.design.matrix(self.frame))[:, pivot])
        matrix = labelled(compact, rows, [self.design.column_names[j] for j in pivot])
        return RList(qr=matrix, qraux=unnamed(leads), pivot=unnamed(pivot + 1), rank=self.rank)

    @property
    def offset(self) -> NamedVector | Unusual:
        values = self.design.offset(self.frame)
        return None if values is None else unnamed(values, self.frame.index)

    @property
    def na_action(self) -> NamedVector | Unusual:
        """The numbers of the rows that were dropped for missing values, from 1, or None."""
        if (omitted := self.frame.omitted) is None:
            return None
        rows = NamedVector(omitted.positions + 1, index=labels_of(omitted.index[omitted.positions]))
        return rows.with_attributes({"class": "exclude" if omitted.restore else "omit"})


def check_fit(value: Any, what: str, single: bool = False) -> None:
    """Refuse anything but a regression, and with `single` one of several responses."""
    if not isinstance(value, Regression):
        raise RError(f"{what} needs an lm, aov or glm fit, not {type(value).__name__}")
    if single:
        value.refuse_several_responses(what)


def covariance_matrix(fit: Regression, dispersion: float, complete: bool) -> Any:
    names = fit.design.column_names if complete else fit.kept_names
    return labelled(fit.covariance_at(dispersion, complete), names, names)


def columns_of(assign: Integers, count: int) -> Sequence[Integers]:
    """For the intercept and then for each of `count` terms, the positions in `assign` that are its own."""
    ends = np.searchsorted(assign, np.arange(count + 2)).tolist()
    return [np.arange(start, stop) for start, stop in pairwise(ends)]


def coefficients(object: Regression, complete: bool = True) -> Any:
    return object.coefficients if complete else object.coefficients.iloc[object.solution.kept]


def vcov(object: Regression, complete: bool = True) -> Any:
    return covariance_matrix(object, object.dispersion, complete)
