"""Elementwise mathematics."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.convert import as_vector, scalar
from rstyle.base.errors import warn
from rstyle.base.registry import FUNCTIONS, RFunction, r_function
from rstyle.base.vector import Floats, Vector
from rstyle.printing.numbers import NOT_A_NUMBER


def elementwise(x: Any, function: Callable[[Floats], Floats]) -> Vector:
    """`function` of each number, with R's warning where it is undefined."""
    x = as_vector(x)
    values = function(x.numbers())
    if (absent := np.isnan(values)).any() and (undefined := absent & ~x.missing()).any():
        warn("NaNs produced")
        values[undefined] = NOT_A_NUMBER
    return x.like(values)


def _register(name: str, function: Callable[[Floats], Floats]) -> None:
    FUNCTIONS[name] = RFunction(lambda x: elementwise(x, function), "rowwise")


for _name in ("abs", "sqrt", "exp", "expm1", "log1p", "log2", "log10", "floor", "trunc", "sign"):
    _register(_name, getattr(np, _name))
for _name in ("sin", "cos", "tan", "sinh", "cosh", "tanh"):
    _register(_name, getattr(np, _name))
    _register(f"a{_name}", getattr(np, f"arc{_name}"))
_register("ceiling", np.ceil)


@r_function("rowwise")
def log(x: Any, base: Any = None) -> Vector:
    if base is None:
        return elementwise(x, np.log)
    base = scalar(base)
    exact = {2: np.log2, 10: np.log10}.get(base)
    return elementwise(x, exact or (lambda values: np.log(values) / np.log(base)))


@r_function("rowwise", "I", "offset", "identity")
def identity(x: Any) -> Any:
    return x
