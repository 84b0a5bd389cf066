"""From a design and its rows to what a family makes of them."""

import operator
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from rstyle.core.errors import RError
from rstyle.core.labels import labels_of
from rstyle.core.vector import Floats
from rstyle.formulas.design import Design
from rstyle.formulas.frame import ModelFrame
from rstyle.models.linear.factorising import check_finite, check_width
from rstyle.models.linear.glm.family import Family
from rstyle.numerics.finite import all_finite
from rstyle.numerics.irls import Cases
from rstyle.numerics.variances import BERNOULLI, VARIANCES

T = TypeVar("T")

ETASTART, MUSTART = "(etastart)", "(mustart)"


def _refuse(bad: NDArray[np.bool_], message: str, name: str, frame: ModelFrame) -> None:
    if np.count_nonzero(bad):
        raise RError(f"{message}: see '{name}' in row {labels_of(frame.index[np.nonzero(bad)[0][:1]])[0]}")


def _response(design: Design, frame: ModelFrame, family: Family) -> tuple[Floats, Floats | None]:
    """The response as numbers, and the trials behind each if it was given as two columns."""
    response, name = design.response(frame), design.terms.names[0]
    if response.coded and not (family.takes_trials and response.kind == "factor"):
        fix = f": write factor({name}), whose first level is failure" if family.takes_trials else ""
        kind = "a factor" if response.kind == "factor" else "text"
        raise RError(f"the response '{name}' must be numeric, but it is {kind}{fix}")
    if response.missing().any() if response.coded else not all_finite(response.values):
        check_finite(design, frame)
    if response.width == 1:
        return (response.values > 0).astype(float) if response.coded else response.values.ravel(), None
    if not family.takes_trials:
        raise RError(f"the response '{name}' must be a single column for the '{family.family}' family")
    if response.width != 2:
        raise RError(
            f"for the '{family.family}' family, y must be a vector of 0 and 1's\n"
            "or a 2 column matrix where col 1 is no. successes and col 2 is no. failures"
        )
    _refuse(response.values < 0, "negative counts not allowed for the 'binomial' family", name, frame)
    successes, failures = response.values.T
    trials = successes + failures
    return successes / np.where(trials, trials, 1.0), trials


def _given_start(frame: ModelFrame, family: Family) -> Floats | None:
    if ETASTART in frame.variables:
        return frame.variables[ETASTART].flat().numbers("'etastart'")
    if MUSTART in frame.variables:
        return family.link_function.curve.forward(frame.variables[MUSTART].flat().numbers("'mustart'"))
    return None


@np.errstate(all="ignore")
def _cases(design: Design, frame: ModelFrame, family: Family, original: bool) -> tuple[Cases, Floats | None]:
    """The checked rows, and the trials of a two-column response."""
    check_width(design, frame.rows)
    (y, trials), prior, offset = _response(design, frame, family), frame.weights, design.offset(frame)
    if offset is not None and offset.ndim > 1:
        raise RError(f"the offset has {offset.shape[1]} columns, which does not match the response")
    if prior is not None:
        _refuse(~(prior >= 0), "missing or negative weights not allowed", "weights", frame)
        if trials is None and family.takes_trials:
            y = np.where(prior > 0, y, 0.0)
    invalid = np.atleast_1d(np.logical_not(family.valid_response(y)))
    _refuse(invalid, family.invalid_response_message, design.terms.names[0], frame)
    if trials is not None:
        prior = trials if prior is None else prior * trials
    start = _given_start(frame, family) if original else None
    if start is None:
        sizes = trials if original and trials is not None else prior
        start = family.link_function.curve.forward(family.first_means(y, sizes))
    variance = family.variance_function
    if variance is VARIANCES["mu(1-mu)"] and not np.count_nonzero(y * (1.0 - y)):
        variance = BERNOULLI
    return Cases(y, prior, family.link_function.curve, variance, design.matrix(frame), offset, start), trials


class _Totals(tuple[Any, ...]):
    """The results of several functions, each of which adds to its like."""

    def __add__(self, other: Any) -> "_Totals":
        return _Totals(map(operator.add, self, other))


class Rows:
    """The rows of a fit. All that is computed from them is a `total`, so that they may come in parts.

    Only the `original` fit starts where its call says: R starts the fits of its parts from the responses.
    """

    def __init__(self, design: Design, frame: ModelFrame, family: Family, original: bool = False) -> None:
        self.design, self.frame, self.family, self.original = design, frame, family, original

    @cached_property
    def _checked(self) -> tuple[Cases, Floats | None]:
        return _cases(self.design, self.frame, self.family, self.original)

    @property
    def cases(self) -> Cases:
        return self._checked[0]

    @property
    def trials(self) -> Floats | None:
        return self._checked[1]

    @np.errstate(all="ignore")
    def total(self, task: Callable[["Rows"], T], merge: Callable[[Any, Any], Any] = operator.add) -> T:
        """`task(self)`, whose results for separate rows combine with `merge`."""
        if self.frame.in_memory:
            return task(self)
        return self.frame.total(_of_part, self.design, self.family, self.original, task, merge=merge)

    def totals(self, *tasks: Callable[["Rows"], Any] | None) -> tuple[Any, ...]:
        """The `total` of each task, from one pass over the partitions. A task of None gives 0."""
        return self.total(partial(_each, tasks)) if any(tasks) else (0.0,) * len(tasks)


def _each(tasks: Sequence[Callable[[Rows], Any] | None], rows: Rows) -> _Totals:
    return _Totals(task(rows) if task else 0.0 for task in tasks)


def _of_part(
    frame: ModelFrame, design: Design, family: Family, original: bool, task: Callable[[Rows], T]
) -> T:
    return task(Rows(design, frame, family, original))


def _of_cases(function: Callable[..., T], arguments: Sequence[Any], rows: Rows) -> T:
    return function(rows.cases, *arguments)


def on_cases(function: Callable[..., T], *arguments: Any) -> Callable[[Rows], T]:
    """The task of applying `function` to the cases."""
    return partial(_of_cases, function, arguments)


def beyond_deviance(rows: Rows, slopes: Floats, dispersion: float) -> float:
    return rows.family.beyond_deviance(rows.cases, rows.trials, slopes, dispersion)


def response_warnings(rows: Rows) -> list[str]:
    counts = None if rows.trials is None else rows.design.response(rows.frame).values
    return rows.family.response_warnings(rows.cases, counts)


def check_values(rows: Rows) -> int:
    """Name a value that is not finite, if there is one."""
    check_finite(rows.design, rows.frame)
    return 0
