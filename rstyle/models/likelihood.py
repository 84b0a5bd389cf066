"""The log-likelihood and the information criteria."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from rstyle.base import generics
from rstyle.base.errors import RError, warn
from rstyle.base.labelled import Frame, Printable
from rstyle.language.call import spell_arguments
from rstyle.language.deparse import deparse
from rstyle.models.regression import Regression
from rstyle.printing.numbers import format_number


def _keeping_class(operation: Callable[..., float]) -> Any:
    def method(self: "LogLik", *other: Any) -> Any:
        value = operation(self, *other)
        return value if value is NotImplemented else LogLik(value, self.df, self.nobs)

    return method


class LogLik(Printable, float):
    """A float with `df` and `nobs`. As in R, it keeps them through arithmetic."""

    df: float
    nobs: int

    def __new__(cls, value: float, df: float = 0, nobs: int = 0) -> "LogLik":
        self = super().__new__(cls, value)
        self.df, self.nobs = df, nobs
        return self

    __add__ = __radd__ = _keeping_class(float.__add__)
    __mul__ = __rmul__ = _keeping_class(float.__mul__)
    __sub__ = _keeping_class(float.__sub__)
    __rsub__ = _keeping_class(float.__rsub__)
    __truediv__ = _keeping_class(float.__truediv__)
    __neg__ = _keeping_class(float.__neg__)

    def r_text(self, digits: int | None = None) -> str:
        return f"'log Lik.' {format_number(self, digits)} (df={format_number(self.df)})\n"


generics.logLik.register(LogLik, lambda object: object)
generics.nobs.register(LogLik, lambda object: object.nobs)


@generics.logLik.register
def _(object: Regression) -> LogLik:
    return LogLik(*object.log_likelihood(), object.cases)


def _criterion(function: Callable[..., Any], fits: Sequence[Any], penalty: Callable[[int], float]) -> Any:
    likelihoods = [generics.logLik(fit) for fit in fits]
    values = [-2 * float(each) + penalty(each.nobs) * each.df for each in likelihoods]
    if len(fits) == 1:
        return values[0]
    if len({each.nobs for each in likelihoods}) > 1:
        warn("models are not all fitted to the same number of observations")
    by_position = {str(position): fit for position, fit in enumerate(fits)}
    names = [deparse(expr) for expr in spell_arguments(function, by_position, tuple(by_position)).values()]
    if len(set(names)) < len(names):
        names = [str(position + 1) for position in range(len(fits))]
    return Frame({"df": [each.df for each in likelihoods], function.__name__: values}, index=names)


def AIC(object: Any, *others: Any, k: float = 2) -> Any:
    """Akaike's criterion, with a penalty of `k` for each parameter. Several fits give a table."""
    return _criterion(AIC, (object, *others), lambda _: checked_penalty(k))


def BIC(object: Any, *others: Any) -> Any:
    """Schwarz's Bayesian criterion. Several fits give a table."""
    return _criterion(BIC, (object, *others), math.log)


def checked_penalty(k: Any) -> float:
    try:
        return float(k)
    except (TypeError, ValueError):
        raise RError(f"'k' must be one number, such as 2 or np.log(n), not {k!r}") from None
