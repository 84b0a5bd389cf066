"""The numbers behind a fit's diagnostic plots, for the rows that have weight."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.base import generics
from rstyle.base.convert import as_vector
from rstyle.base.errors import RError
from rstyle.base.vector import Floats, Integers, labels_of
from rstyle.models import influence
from rstyle.models.glm.fit import GeneralisedModel
from rstyle.models.regression import Regression


class Words(NamedTuple):
    fitted: str
    raw: str
    standardised: str
    quantile: str


@dataclass(eq=False)
class Cases:
    fit: Regression
    labels: Any

    words: ClassVar = Words("Fitted values", "Residuals", "Standardized residuals", "Standardized residuals")
    half_normal: ClassVar = False
    smooth_iterations: ClassVar = 3

    @cached_property
    def _influence(self) -> influence.Influence:
        return influence.Influence(self.fit)

    @cached_property
    def _rows(self) -> Integers:
        """Positions in the model frame."""
        rows: Any = np.arange(self.fit.frame.rows)
        return self._influence.of_rows(rows)  # type: ignore[return-value]

    @cached_property
    def _restored(self) -> NDArray[np.bool_]:
        return np.isnan(self._influence.rows(np.zeros(len(self._rows)))[0])

    def _diagnostic(self, values: Any) -> Floats:
        """Less the rows that `na_exclude` has put back."""
        return np.asarray(values)[~self._restored]

    def names(self, rows: Integers) -> list[str]:
        if self.labels is None:
            return labels_of(self.fit.frame.index[self._rows[rows]])
        return [str(name) for name in self.labels.take(self._rows[rows]).strings()]

    @cached_property
    def predicted(self) -> Floats:
        return self.fit.linear_predictor(self.fit.frame)[self._rows]

    @cached_property
    def residuals(self) -> Floats:
        return np.asarray(self._raw_residuals())[self._rows]

    def _raw_residuals(self) -> Any:
        values = np.asarray(generics.residuals(self.fit))
        return values[self.fit.frame.restored(np.ones(self.fit.frame.rows, bool), False)[0]]

    @cached_property
    def standardised(self) -> Floats:
        return self._diagnostic(influence.rstandard(self.fit))

    @property
    def quantile_residuals(self) -> Floats:
        return self.standardised

    @cached_property
    def cook(self) -> Floats:
        return self._diagnostic(influence.cooks_distance(self.fit))

    @cached_property
    def hat(self) -> Floats:
        """NaN where the leverage is one."""
        return np.where(self._influence.hat < 1, self._influence.hat, np.nan)

    @cached_property
    def factors(self) -> dict[str, tuple[Integers, tuple[str, ...]]]:
        """The codes and levels of each factor among the predictors."""
        variables = {name: self.fit.frame.variables[name] for name in self.fit.terms.names[1:]}
        return {name: (v.values[self._rows], v.levels) for name, v in variables.items() if v.coded}

    @property
    def is_balanced(self) -> bool:
        return bool(np.ptp(self.hat) <= 1e-10 * self.hat.mean() and self.factors)


class GeneralisedCases(Cases):
    fit: GeneralisedModel

    words = Words("Predicted values", "Pearson Residuals", "Std. Pearson resid.", "|Std. Deviance resid.|")
    half_normal = True
    smooth_iterations = 0

    def _raw_residuals(self) -> Any:
        return self.fit.raw_residuals("pearson")

    @cached_property
    def standardised(self) -> Floats:
        return self._diagnostic(influence.rstandard(self.fit, type="pearson"))

    @property
    def quantile_residuals(self) -> Floats:
        return np.abs(self._diagnostic(influence.rstandard(self.fit)))


def cases_of(fit: Regression, labels: Any) -> Cases:
    if fit.responses > 1:
        raise RError("'plot.mlm' is not implemented yet: fit and plot one response at a time")
    if labels is not None:
        labels = as_vector(labels, "'labels_id'")
        omitted = fit.frame.omitted
        if omitted is not None and len(labels) == len(omitted.index):
            labels = labels.take(np.delete(np.arange(len(labels)), omitted.positions))
        if len(labels) != fit.frame.rows:
            raise RError(f"'labels_id' has {len(labels)} labels for {fit.frame.rows} rows")
    return (GeneralisedCases if isinstance(fit, GeneralisedModel) else Cases)(fit, labels)
