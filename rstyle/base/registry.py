"""R's functions by name. One definition serves both Python and formulas."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, ParamSpec

import numpy as np

from rstyle.base.convert import to_python

P = ParamSpec("P")

Role = Literal["rowwise", "transform", "summary", "whole"]
"""How a result depends on the rows of the arguments.

rowwise: each row of the result comes from that row alone.
transform: likewise, once given the arguments in the result's `learned`.
summary: the result describes all the rows, and prediction reuses its training value.
whole: anything else, such as `cumsum`.
"""


@dataclass(frozen=True)
class RFunction:
    run: Callable[..., Any]
    """Takes Python values or `Vector`s, and may return a `Vector`."""
    role: Role


FUNCTIONS: dict[str, RFunction] = {}


def r_function(role: Role, *names: str) -> Callable[[Callable[P, Any]], Callable[P, Any]]:
    """Offer a function to formulas under R's `names` (by default its own, with dots for underscores).

    The decorated name is the Python interface, which returns numpy and pandas values. `raw(name)` is the
    function as written.
    """

    def register(function: Callable[P, Any]) -> Callable[P, Any]:
        for name in names or [function.__name__.strip("_").replace("_", ".")]:
            FUNCTIONS[name] = RFunction(function, role)

        @functools.wraps(function)
        def for_python(*args: P.args, **kwargs: P.kwargs) -> Any:
            with np.errstate(all="ignore"):
                return to_python(function(*args, **kwargs))

        return for_python

    return register


def raw(function: Callable[..., Any]) -> Callable[..., Any]:
    """An `r_function` as written, for code that goes on working with its `Vector`."""
    return function.__wrapped__  # type: ignore[attr-defined]
