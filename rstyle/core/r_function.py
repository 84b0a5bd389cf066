"""One definition of a function for both Python and formulas."""

import functools
import inspect
import operator
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, get_args

import numpy as np

from rstyle.core.array import Array
from rstyle.core.catalogue import FUNCTIONS, Named, RFunction, Role
from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector
from rstyle.core.names import python_name, r_name
from rstyle.core.pairing import pairs_by_position
from rstyle.core.positions import Integer
from rstyle.core.to_python import plain_values, to_python
from rstyle.core.vector import Vector

P = ParamSpec("P")
T = TypeVar("T")


_RESHAPING = frozenset(
    {"as_numeric", "as_integer", "as_logical", "as_character", "as_vector_", "as_matrix"}
    | {"cbind", "complete_cases", "match", "paste", "paste0", "sprintf", "setNames", "grepl"}
)


_SCALAR_KINDS = ("integer", "logical", "character")
_SCALARS = (float, int, str, np.generic, type(None))
_TYPED = frozenset({int, list, tuple, dict})
"""These may hold Python's own ints, which are doubles to R."""


def _gives_scalar(result: Vector, arguments: list[Any]) -> bool:
    """Python scalars in, a Python scalar out."""
    return (
        result.values.shape == (1,)
        and (result.kind == "double" or (result.kind in _SCALAR_KINDS and not result.missing().any()))
        and all(isinstance(value, _SCALARS) for value in arguments)
    )


_COUNTS = frozenset({"as_integer", "length", "NROW", "NCOL", "match", "nchar", "which_max", "which_min"})
"""These give integers whatever they are given."""


def _keeps_dimensions(function: Callable[..., Any], first: Any, result: Vector) -> bool:
    """An array of three or more dimensions reaches a function as its values, and gets its shape back."""
    return (
        isinstance(first, (np.ndarray, Array))
        and first.ndim > 2
        and result.values.size == np.prod(first.shape)
        and function.__name__ not in _RESHAPING
    )


def _shaped_like(array: Any, result: Vector) -> Any:
    values = np.asarray(plain_values(result)).reshape(array.shape, order="F")
    return Array(values, array.axes, array.titles) if isinstance(array, Array) else values


def _show_public_result(public: Callable[..., Any]) -> None:
    """Take `Vector` out of the result type that `help` and `inspect` show, as `r_function` does for an editor."""
    written = inspect.signature(public)
    others = [kind for kind in get_args(written.return_annotation) if kind is not Vector]
    if Vector in get_args(written.return_annotation):
        result = functools.reduce(operator.or_, others)
        public.__annotations__ = public.__annotations__ | {"return": result}
        vars(public)["__signature__"] = written.replace(return_annotation=result)


def r_function(
    role: Role, *names: str, fixed: tuple[str, ...] = (), paired: bool = True
) -> Callable[[Callable[P, Vector | T]], Callable[P, T]]:
    """Offer a function to formulas under R's `names` (by default its own, with dots for underscores).

    The decorated name is the Python interface, which returns numpy and pandas values: annotate the result
    as `Vector | T`, and callers see `T`. `raw(name)` is the function as written. By default, a transform's
    named parameters but the first are `fixed`. Unless `paired` is false, arguments with the same labels in
    another order are refused.
    """

    def offer(function: Callable[P, Any]) -> Callable[P, T]:
        settings = (
            tuple(inspect.signature(function).parameters)[1:] if role == "transform" and not fixed else fixed
        )

        quiet = np.errstate(all="ignore")(function)

        @functools.wraps(function)
        def for_python(*args: P.args, **kwargs: P.kwargs) -> Any:
            result = quiet(*args, **kwargs)
            if role == "rowwise" and isinstance(result, Vector):
                if _gives_scalar(result, [*args, *kwargs.values()]):
                    result = result.item()
                elif args and _keeps_dimensions(function, args[0], result):
                    return _shaped_like(args[0], result)
            if type(result) is int and (function.__name__ in _COUNTS or _TYPED.isdisjoint(map(type, args))):
                return Integer(result)
            return to_python(result)

        _show_public_result(for_python)
        in_formulas = RFunction(function, role, settings, names=names or (r_name(function),))
        vars(for_python)["in_formulas"] = in_formulas  # for the catalogue, once a package lists the function
        return pairs_by_position(for_python, by_columns=role == "rowwise") if paired else for_python

    return offer


@functools.lru_cache(maxsize=1024)
def raw(function: Callable[..., Any]) -> Callable[..., Any]:
    """An `r_function` as written, for code that goes on working with its `Vector`."""
    return inspect.unwrap(function)


def as_function(function: Any) -> Callable[..., Any]:
    """A `FUN` argument, whether R's function, its name or the caller's own, as a function of a `Vector`."""
    if isinstance(function, str | Vector) and as_vector(function).item() in FUNCTIONS:
        function = Named(as_vector(function).item())
    if not callable(function):
        raise RError("'FUN' is not a function")

    def on_vector(x: Vector, *args: Any, **dots: Any) -> Any:
        named = {python_name(key): value for key, value in dots.items()}
        return function(x if isinstance(function, Named) else plain_values(x), *args, **named)

    return on_vector
