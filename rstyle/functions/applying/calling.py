"""Finding and calling the function that an argument such as `FUN` gives."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np

from rstyle.core.aliases import Function, VectorLike
from rstyle.core.catalogue import CATALOGUE, Named
from rstyle.core.errors import RError, calling_frame
from rstyle.core.from_python import scalar
from rstyle.core.lists import named
from rstyle.core.names import python_name
from rstyle.core.r_function import as_function, r_function, raw
from rstyle.core.table import Table
from rstyle.core.to_python import plain_values, to_python
from rstyle.core.vector import Vector
from rstyle.functions.operands.pairs import operate
from rstyle.functions.subscripts.brackets import at, element
from rstyle.functions.vectors.items import has_columns, holds_items, items_of

T = TypeVar("T")

_LABELLING = ("c", "cbind", "data.frame", "expand.grid", "list", "rbind", "table")


def _operator(name: str, *operands: Any) -> Any:
    return operate(f"unary {name}" if len(operands) == 1 else name, *operands)


def _subscripted(x: Any, *subscripts: Any, drop: bool | None = None) -> Any:
    return at(x, drop=drop)[subscripts[0] if len(subscripts) == 1 else subscripts or slice(None)]


_SYNTAX: dict[str, Callable[..., Any]] = {"[": _subscripted, "[[": element}
_OPERATORS = ("+", "-", "*", "/", "^", "%%", "%/%", "%*%", "<", ">", "<=", ">=", "==", "!=", "&", "|", "!")


def match_fun(FUN: Function) -> Callable[..., Any]:
    """The function itself, or the one that R's name such as `"mean"`, `"+"` or `"["` stands for."""
    name = FUN.name if isinstance(FUN, Named) else FUN if callable(FUN) else scalar(FUN)
    if not isinstance(name, str):
        if not callable(FUN):
            raise RError(f"'FUN' is not a function or the name of one: it is of type {type(FUN).__name__}")
        return FUN
    if name in _SYNTAX or name in _OPERATORS:
        return _SYNTAX.get(name) or partial(_operator, name)
    if name in CATALOGUE and callable(public := CATALOGUE[name].public):
        return public
    frame = calling_frame()[0]
    if callable(own := frame.f_locals.get(python_name(name), frame.f_globals.get(python_name(name)))):
        return own
    raise RError(f"object '{name}' of mode 'function' was not found")


def _takes_labels(function: Callable[..., Any]) -> bool:
    """Whether its keywords name items, as those of `cbind` do."""
    return any(function is CATALOGUE[name].public for name in _LABELLING)


def _parameters(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    try:
        return dict(inspect.signature(function).parameters)
    except ValueError:  # as for some builtins
        return {}


def caller_of(FUN: Function, names: Sequence[str]) -> Callable[[Sequence[Any]], Any]:
    """A function that calls `FUN` with values that have R's `names`, or "" for none."""
    function = match_fun(FUN)
    parameters, labels = _parameters(function), _takes_labels(function)
    kinds = {parameter.kind for parameter in parameters.values()}
    only_dots = inspect.Parameter.VAR_POSITIONAL in kinds and inspect.Parameter.VAR_KEYWORD not in kinds
    declared = {
        n.removesuffix("_"): n
        for n, p in parameters.items()
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    }
    keywords = [
        declared.get(python_name(name).removesuffix("_"), "" if labels or only_dots else python_name(name))
        for name in names
    ]
    if len(set(given := list(filter(None, keywords)))) < len(given):
        raise RError("formal argument matched by multiple actual arguments")
    # The values have no variables for `cbind` to name them after.
    run = raw(function) if labels and hasattr(function, "in_formulas") else function

    def call(values: Sequence[Any]) -> Any:
        triples = list(zip(names, keywords, values, strict=True))
        args = [named(name, value) if labels and name else value for name, key, value in triples if not key]
        return to_python(run(*args, **{key: value for _, key, value in triples if key}))

    return call


def on_parts(FUN: Function, whole: object) -> Callable[..., Any]:
    """`FUN` as a function of a part of `whole`, such as a row. A part with names keeps them."""
    if isinstance(whole, Vector | Table):  # within a formula
        return as_function(FUN)
    function = match_fun(FUN)
    if hasattr(function, "in_formulas") and not _takes_labels(function):
        return raw(function)
    # numpy's functions would hand a Series on to pandas, which skips missing values.
    is_numpy = isinstance(function, np.ufunc) or str(getattr(function, "__module__", "")).startswith("numpy")

    def call(part: Vector, /, *args: Any, **dots: Any) -> Any:
        return function(plain_values(part) if is_numpy else to_python(part), *args, **dots)

    return call


def do_call(what: Function, args: VectorLike) -> Any:
    """The result of calling `what` with the items of the list `args` as its arguments.

    >>> do_call(rbind, {"a": c(1, 2), "b": c(3, 4)})
      [,1] [,2]
    a    1    2
    b    3    4
    """
    if not (holds_items(args) or has_columns(args) or isinstance(args, dict | list | tuple)):
        raise RError("second argument must be a list")
    values, names = (
        (list(args), None)
        if isinstance(args, list | tuple) and not hasattr(args, "names")
        else items_of(args)
    )
    return caller_of(what, names or [""] * len(values))(values)


@r_function("rowwise")
def identity(x: T) -> T:
    """`x` itself."""
    return x


def Negate(f: Function) -> Callable[..., Any]:
    """A function that is true where `f` is false."""
    function, negation = match_fun(f), match_fun("!")
    return lambda *args, **kwargs: negation(function(*args, **kwargs))
