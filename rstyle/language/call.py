"""The call as the user wrote it, respelled as R: the `Call:` line, and what `update` repeats."""

import ast
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from types import FrameType
from typing import Any

import executing
import numpy as np

from rstyle.base.errors import RError, calling_frame
from rstyle.language.parser import parse
from rstyle.language.respell import respell, spell_value
from rstyle.language.scope import Scope
from rstyle.language.syntax import Call, Expr, Symbol

R_CODE_ARGUMENTS = frozenset(
    {"formula", "formula_", "subset", "weights", "offset", "Y_add", "etastart", "mustart"}
)
"""The arguments whose strings are R code."""


@dataclass(frozen=True)
class Site:
    """A call of a model function: its text in R, the arguments given, and the scope that it was made in.

    Passed as `env=`, it stands in for the real call site, which is how `update` fits again.
    """

    call: Call
    function: Callable[..., Any]
    arguments: dict[str, Any]
    scope: Scope


@cache
def _defaults(function: Callable[..., Any]) -> dict[str, Any]:
    parameters = inspect.signature(function).parameters.values()
    return {p.name: p.default for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)}


def _is_default(value: Any, default: Any) -> bool:
    return value is default or (
        type(value) is type(default) and type(value) in (str, int, float) and value == default
    )


@lru_cache(maxsize=256)
def _written(node: ast.Call, parameters: tuple[str, ...]) -> dict[str, ast.expr]:
    written = {}
    for name, argument in zip(parameters, node.args, strict=False):
        if isinstance(argument, ast.Starred):
            break
        written[name] = argument
    return written | {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg}


def _source(
    frame: FrameType, function: Callable[..., Any], parameters: tuple[str, ...]
) -> dict[str, ast.expr]:
    """The source of each argument, if the frame is at a direct call of `function`."""
    node = executing.Source.executing(frame).node
    if not isinstance(node, ast.Call):
        return {}
    if isinstance(node.func, ast.Name):
        name = node.func.id
        is_direct = frame.f_locals.get(name, frame.f_globals.get(name)) is function
    else:
        is_direct = isinstance(node.func, ast.Attribute) and node.func.attr == function.__name__
    return _written(node, parameters) if is_direct else {}


def _spell_argument(name: str, value: Any, node: ast.expr | None, scope: Scope) -> Expr:
    if name in R_CODE_ARGUMENTS and not isinstance(node, ast.Name):
        if isinstance(value, str):
            try:
                return parse(value)
            except RError:
                pass  # reported where the argument is used
        elif isinstance(expr := getattr(value, "expr", None), Expr) and node is None:
            return expr
    if node is not None:
        return respell(node, value)
    if not (value is None or isinstance(value, str | int | float | np.generic) or callable(value)):
        # Without source, as in a plain REPL, a variable is known by identity.
        for variable in scope.names():
            if scope[variable] is value:
                return Symbol(variable)
    return spell_value(value)


def spell_arguments(
    function: Callable[..., Any], values: Mapping[str, Any], parameters: tuple[str, ...]
) -> dict[str, Expr]:
    """R's text for each of the `values` that the user passed to `function`, whose `parameters` are in order."""
    frame = calling_frame()[0]
    source, scope = _source(frame, function, parameters), Scope.of_frame(frame)
    return {name: _spell_argument(name, value, source.get(name), scope) for name, value in values.items()}


def r_call(head: Expr, function: Callable[..., Any], arguments: Mapping[str, Expr]) -> Call:
    """A call with R's argument names, in the order of the function's parameters."""
    order = [name for name in _defaults(function) if name in arguments]
    order += [name for name in arguments if name not in order]
    return Call(
        head, tuple(arguments[n] for n in order), tuple(n.strip("_").replace("_", ".") for n in order)
    )


def capture(function: Callable[..., Any], arguments: Mapping[str, Any], package: str = "") -> Site:
    """The site of the running call of `function`. Call it first thing, with `locals()` and any `**dots`."""
    env = arguments.get("env")
    if isinstance(env, Site):
        return env
    frame, defaults = calling_frame()[0], _defaults(function)
    source, caller = _source(frame, function, tuple(defaults)), Scope.of_frame(frame)
    given = {
        name: value
        for name, value in arguments.items()
        if name != "env"
        and (name in source or name not in defaults or not _is_default(value, defaults[name]))
    }
    spelled = {name: _spell_argument(name, value, source.get(name), caller) for name, value in given.items()}
    call = r_call(Symbol(function.__name__, package), function, spelled)
    return Site(call, function, given, caller if env is None else Scope.of_caller(env))
