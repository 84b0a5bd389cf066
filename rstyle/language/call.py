"""The call as the user wrote it, respelled as R: the `Call:` line, and what `update` repeats."""

import ast
import inspect
import linecache
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from types import CodeType, FrameType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple, cast

import executing
import numpy as np
import pandas as pd

from rstyle.core.errors import RError, calling_frame
from rstyle.core.keywords import unchecked
from rstyle.core.names import r_name
from rstyle.core.settings import settings
from rstyle.language.parser import parse
from rstyle.language.respell import (
    R_CODE_ARGUMENTS,
    is_ours,
    is_pasted,
    is_plain_call,
    renamed,
    respell,
    spell_value,
    written_text,
)
from rstyle.language.scope import Scope, notes_on
from rstyle.language.sources import Source, names_in
from rstyle.language.syntax import Call, Expr, Symbol


@dataclass(eq=False, slots=True)
class Site:
    """A call of a model function: its text in R, the arguments given, and the scope that it was made in.

    Passed as `env=`, it stands in for the real call site, which is how `update` fits again.
    """

    call: Call
    function: Callable[..., Any]
    arguments: dict[str, Any]
    scope: Scope
    sources: Mapping[str, Source] = field(default_factory=dict)
    """For the arguments that were computed from variables."""


_REQUIRED = inspect.Parameter.empty


@cache
def _defaults(function: Callable[..., Any]) -> dict[str, Any]:
    parameters = inspect.signature(function).parameters.values()
    return {p.name: p.default for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)}


def _is_like(value: Any, default: Any) -> bool:
    return type(value) is type(default) and type(value) in (str, int, float) and value == default


@lru_cache(maxsize=256)
def _written(node: ast.Call, parameters: tuple[str, ...]) -> dict[str, ast.expr]:
    written = {}
    for name, argument in zip(parameters, node.args, strict=False):
        if isinstance(argument, ast.Starred):
            break
        written[name] = argument
    return written | {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg}


def _callee(node: ast.expr, scope: Scope) -> Any:
    """What a dotted name stands for, found without running any of the user's code, or None."""
    if isinstance(node, ast.Name):
        return scope.get(node.id)
    if isinstance(node, ast.Attribute):
        return inspect.getattr_static(_callee(node.value, scope), node.attr, None)
    return None


def _arguments(
    node: ast.Call, function: Callable[..., Any], parameters: tuple[str, ...], scope: Scope
) -> dict[str, ast.expr] | None:
    """The source of each argument, or None if `node` does not call `function` itself."""
    callee = _callee(node.func, scope)
    if unchecked(callee) is function:
        return _written(node, parameters)
    if isinstance(callee, partial) and unchecked(callee.func) is function:
        return _written(node, parameters[len(callee.args) :])
    is_named_alike = isinstance(node.func, ast.Attribute) and node.func.attr == function.__name__
    if is_named_alike and (callee is None or is_ours(callee)):  # a method such as fit.update
        return _written(node, ())
    return None


def _share_typed_source(code: CodeType) -> None:
    """Python 3.13 and later keep what is typed at the prompt in a private cache, where executing does not look."""
    name = code.co_filename
    if name.startswith(("<python-input-", "<stdin-")) and hasattr(linecache, "_getlines_from_code"):
        linecache.cache[name] = (0, None, linecache._getlines_from_code(code), name)


def _running_calls(frame: FrameType) -> list[ast.Call]:
    _share_typed_source(frame.f_code)
    running = executing.Source.executing(frame)
    if running.node is not None:
        return [running.node] if isinstance(running.node, ast.Call) else []
    # executing gives up on several statements in one line of IPython, and on an assert that pytest rewrote.
    statements = running.statements or ()
    calls = [node for statement in statements for node in ast.walk(statement) if isinstance(node, ast.Call)]
    place = inspect.getframeinfo(frame, 0).positions if calls else None
    exact = [c for c in calls if (c.lineno, c.end_lineno, c.col_offset, c.end_col_offset) == place]
    if not exact and place and place.col_offset is not None and place.end_col_offset is not None:
        # marimo, running a notebook as an app or a script, counts columns without the cell's indent.
        extent = (place.lineno, place.end_lineno, place.end_col_offset - place.col_offset)
        exact = [
            c for c in calls if (c.lineno, c.end_lineno, (c.end_col_offset or 0) - c.col_offset) == extent
        ]
    return exact or (calls if all(isinstance(statement, ast.Assert) for statement in statements) else [])


def _source(
    frame: FrameType, function: Callable[..., Any], parameters: tuple[str, ...], scope: Scope
) -> dict[str, ast.expr]:
    """The source of each argument, if the frame is at a direct call of `function`."""
    if (notes := notes_on(frame)).source is None:
        notes.source = _running_calls(frame)
    found = [
        own for node in notes.source if (own := _arguments(node, function, parameters, scope)) is not None
    ]
    return found[0] if len(found) == 1 else {}


def _variable_holding(value: Any, frame: FrameType, scope: Scope) -> str | None:
    """Without source, as in a plain REPL, a variable is known by identity. Those that the code names lead."""
    if value is None or isinstance(value, str | int | float | np.generic) or is_ours(value):
        return None
    named = (*frame.f_code.co_varnames, *frame.f_code.co_names)
    for name in (*named, *scope.names_of(value)):
        if name.isidentifier() and name != "_" and scope.get(name) is value:
            return name
    return None


def _is_code(name: str, value: Any) -> bool:
    return name in R_CODE_ARGUMENTS and isinstance(getattr(value, "expr", None), Expr)


def _spell_argument(name: str, value: Any, node: ast.expr | None, scope: Scope) -> Expr:
    if name in R_CODE_ARGUMENTS and not isinstance(node, ast.Name) and written_text(node) is None:
        if isinstance(value, str) and not is_pasted(node):
            try:
                return parse(value)
            except RError:
                pass  # reported where the argument is used
        elif _is_code(name, value) and not is_plain_call(node):
            return cast(Expr, value.expr)
    if node is None:
        return spell_value(value)
    names = _other_names(node, scope)
    if isinstance(value, (pd.DataFrame, pd.Series, np.ndarray)):
        return _spelled_data(node, tuple(names.items()), value.shape, settings().scipen)
    return respell(renamed(node, names), value)


@lru_cache(maxsize=256)
def _spelled_data(
    node: ast.expr, names: tuple[tuple[str, str], ...], shape: tuple[int, ...], scipen: int
) -> Expr:
    """Only the shape of data bears on its spelling, so the cache holds none. `scipen` spells the numbers."""
    return respell(renamed(node, dict(names)), SimpleNamespace(shape=shape))


def _other_names(node: ast.expr, scope: Scope) -> dict[str, str]:
    """R's names for the variables of a port, and a module's own name for an alias, as `rstyle` for `r`."""
    names, others = names_in(node), {}
    for name in names:
        if type(held := scope.get(name)) is ModuleType and held.__name__ in {"rstyle", "math"} - {name}:
            others[name] = held.__name__
    for r, python in scope.outer.get("R_NAMES", {}).items():
        if python in names:
            others[python] = r
    return others


class Written(NamedTuple):
    """Arguments as the user's call has them."""

    spelled: dict[str, Expr]
    sources: dict[str, Source]


def _written_in(
    values: Mapping[str, Any], source: Mapping[str, ast.expr], frame: FrameType, scope: Scope
) -> Written:
    written = Written({}, {})
    for name, value in values.items():
        node = source.get(name)
        if (
            node is None
            and not _is_code(name, value)
            and (variable := _variable_holding(value, frame, scope))
        ):
            node = ast.parse(variable, mode="eval").body
        written.spelled[name] = _spell_argument(name, value, node, scope)
        # A fit keeps its own formula, and text that was put together is shown, and kept, as it was.
        if node is None or name == "formula" or (isinstance(value, str) and not isinstance(node, ast.Name)):
            continue
        names = names_in(node)
        # marimo renames a cell's `_private` variables, so an argument that uses one can only keep its value.
        if names and not [each for each in names if each[0] == "_" and scope.get(each) is None]:
            written.sources[name] = Source(node, scope.keeping(names))
    return written


def written_arguments(
    function: Callable[..., Any], values: Mapping[str, Any], parameters: tuple[str, ...]
) -> Written:
    """How the user wrote each of the `values` passed to `function`, whose `parameters` are in order."""
    frame = calling_frame()[0]
    scope = Scope.of_frame(frame).in_python
    return _written_in(values, _source(frame, function, parameters, scope), frame, scope)


def spell_arguments(
    function: Callable[..., Any], values: Mapping[str, Any], parameters: tuple[str, ...]
) -> dict[str, Expr]:
    """R's text for each of the `values`."""
    return written_arguments(function, values, parameters).spelled


def typed_order(function: Callable[..., Any]) -> list[str]:
    """The parameters of the running call of `function` as the user wrote them, if its source can be found."""
    frame = calling_frame()[0]
    return list(_source(frame, function, tuple(_defaults(function)), Scope.of_frame(frame).in_python))


def r_call(head: Expr, function: Callable[..., Any], arguments: Mapping[str, Expr]) -> Call:
    """A call with R's argument names, in the order of the function's parameters."""
    order, names = _in_order(function, tuple(arguments))
    return Call(head, tuple(map(arguments.__getitem__, order)), names)


@lru_cache(maxsize=256)
def _in_order(function: Callable[..., Any], given: tuple[str, ...]) -> tuple[list[str], tuple[str, ...]]:
    order = [name for name in _defaults(function) if name in given]
    order += [name for name in given if name not in order]
    return order, tuple(map(r_name, order))


def capture(function: Callable[..., Any], arguments: Mapping[str, Any], package: str = "") -> Site:
    """The site of the running call of `function`. Call it first thing, with `locals()` and any `**dots`."""
    env = arguments.get("env")
    if isinstance(env, Site):
        return env
    frame, defaults = calling_frame()[0], _defaults(function)
    if frame.f_code is getattr(function, "__code__", None) and frame.f_back:  # a model of the user's own
        frame = frame.f_back
    caller = Scope.of_frame(frame)
    in_python = caller.in_python
    source = _source(frame, function, tuple(defaults), in_python)
    given = {}
    for name, value in arguments.items():
        default = defaults.get(name, _REQUIRED)
        if (name in source or not (value is default or _is_like(value, default))) and name != "env":
            given[name] = value
    spelled, sources = _written_in(given, source, frame, in_python)
    call = r_call(Symbol(function.__name__, package), function, spelled)
    return Site(call, function, given, caller if env is None else Scope.of_caller(env), sources)


@dataclass(frozen=True)
class Unsaved:
    """In the site of a loaded fit, stands for an argument that was not saved, such as the data."""
