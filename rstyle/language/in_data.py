"""Code that uses a data frame's columns as variables: `with`, `within` and `attach`."""

import inspect
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any, TypeVar, overload

from rstyle.core.aliases import Data, Flag
from rstyle.core.checks import one_string
from rstyle.core.errors import RError, Unsupported, did_you_mean
from rstyle.core.labelled import Frame
from rstyle.core.names import python_name
from rstyle.core.table import Table
from rstyle.core.to_python import to_python
from rstyle.core.vector import Vector
from rstyle.functions.control.visibility import invisible
from rstyle.functions.frames.data_frames import frame_of
from rstyle.functions.subscripts.brackets import element, is_fit, parts_of, with_element
from rstyle.functions.subscripts.cells import Cells, value_of
from rstyle.functions.subscripts.frames import column_value
from rstyle.functions.subscripts.sheet import Sheet
from rstyle.functions.vectors.items import Items, item_names
from rstyle.language.evaluate import Evaluator
from rstyle.language.parser import parse
from rstyle.language.scope import Scope
from rstyle.language.search_path import SEARCH_PATH, Attached, attached_with

T = TypeVar("T")

COLUMNS_IN_HAND: ContextVar[Table] = ContextVar("columns_in_hand")
"""Those that the innermost function of columns is running on."""


def _variables(data: Any) -> Table:
    """The columns, items or components of `data`, each read when it is asked for."""
    if is_fit(data):
        names = list(item_names(data) or ())
        return Table(names, lambda j: element(data, names[j]))
    parts = parts_of(data)
    if isinstance(parts, Sheet):
        return Table(parts.names, lambda j: column_value(parts, j))
    if not isinstance(parts, Items):
        raise RError(f"invalid 'envir' argument: it needs a data frame or a list, not {type(data).__name__}")
    return Table(parts.names or (), parts.values.__getitem__)


def _r_spelling(parameter: str, names: Any, module: Mapping[str, Any]) -> str | None:
    """The one among R's `names` for which Python code has the name `parameter`."""
    renamed = module.get("R_NAMES", {})
    found = [name for name in names if renamed.get(name) == parameter]
    for spelling in (parameter, parameter.removesuffix("_")):
        free = [name for name in names if name not in renamed]
        found = found or [name for name in free if name == spelling]
        found = found or [name for name in free if python_name(name) == spelling]
    return found[0] if found else None


def on_columns(function: Callable[..., T], variables: Table) -> Callable[[], T]:
    """A call of `function` on the values that `variables` has at that time. Its parameters are matched once."""
    module, columns, others = getattr(function, "__globals__", {}), {}, {}
    for name, parameter in inspect.signature(function).parameters.items():
        if (column := _r_spelling(name, variables.names, module)) is not None:
            columns[name] = column
        elif parameter.default is parameter.empty:
            on_path = [each for source in SEARCH_PATH for each in source.variables]
            if (found := _r_spelling(name, on_path, module)) is None:
                raise RError(f"object '{name}' not found{did_you_mean(name, variables.names)}")
            others[name] = attached(found)

    def call() -> T:
        token = COLUMNS_IN_HAND.set(variables)
        try:
            return function(**{name: variables.get(column) for name, column in columns.items()}, **others)
        finally:
            COLUMNS_IN_HAND.reset(token)

    return call


@overload
def with_(data: Data, expr: Callable[..., T]) -> T: ...
@overload
def with_(data: Data, expr: str) -> Any: ...
def with_(data: Data, expr: Callable[..., Any] | str) -> Any:
    """R's `with`: the value of some code in which the columns of `data` are variables.

    Parameters
    ----------
    data
        A data frame, a list or a fit.
    expr
        R text, or a function whose parameters are named after columns, with `_` for `.`. A parameter that
        names no column keeps its default, or else is an attached variable.

    Examples
    --------
    >>> rprint(with_(data("cars"), lambda speed, dist: cor(speed, dist)))
    [1] 0.8068949
    >>> rprint(with_(data("cars"), "mean(dist[speed > 20])"))
    [1] 82.85714
    """
    if not isinstance(expr, str):
        return on_columns(expr, _variables(data))()
    value = Evaluator(_variables(data), Scope.of_caller())(parse(expr)).value
    if isinstance(value, Table) and value.index is not None:
        return frame_of(value.items(), value.index)
    if isinstance(value, dict):
        raise Unsupported("R text cannot give a list: pass a function that calls list_()")
    return (
        value_of(Cells.of(value)) if isinstance(value, Vector) and not value.attributes else to_python(value)
    )


def within(data: Data, expr: Callable[..., Mapping[str, object]]) -> Frame:
    """R's `within`: a copy of `data` with the columns that a function assigns.

    Parameters
    ----------
    data
        A data frame or a list.
    expr
        A function whose parameters are filled as for `with_`. It returns a dict of columns, in which None
        removes one. As in R, new columns are added in reverse order.

    Examples
    --------
    >>> from rstyle import within
    >>> head(within(data("cars"), lambda speed: {"kmh": speed * 1.6, "dist": None}), 1)
      speed kmh
    1     4 6.4
    """
    variables = _variables(data)
    if not isinstance(assigned := on_columns(expr, variables)(), Mapping):
        raise RError("the function of within() must return a dict of the columns that it assigns")
    parts = parts_of(data)
    result = parts.frame() if isinstance(parts, Sheet) else data
    for name in reversed(list(assigned)):
        result = with_element(result, name, assigned[name])
    return result  # type: ignore[return-value]


def attach(what: Data, name: str | None = None, warn_conflicts: Flag = True) -> None:
    """Make a copy of the columns of `what` available to formulas and to `attached`, until `detach`.

    Your own variables come first, and a later attachment before an earlier one. `name` is a further name
    for `detach`. R's note on masked names is never printed, whatever `warn_conflicts` is.
    """
    variables = _variables(what)
    labels = frozenset([*Scope.of_caller().names_of(what), *filter(None, [name])])
    SEARCH_PATH.insert(0, Attached(what, labels, {each: variables.get(each) for each in variables.names}))
    return invisible(None)


def detach(name: Data | str | None = None) -> None:
    """Undo `attach` for a data frame, given as itself or by name, or by default for the latest."""
    labels = {name, python_name(name)} if isinstance(name, str) else set(Scope.of_caller().names_of(name))
    for place, each in enumerate(SEARCH_PATH):
        if name is None or each.source is name or each.labels & labels:
            del SEARCH_PATH[place]
            return invisible(None)
    raise RError("invalid 'name' argument: that is not attached")


def attached(name: str) -> Any:
    """The variable of that name, in R's spelling, from the latest `attach` that has it."""
    if (variables := attached_with(name := one_string(name, "name"))) is None:
        known = [each for source in SEARCH_PATH for each in source.variables]
        raise RError(f"object '{name}' not found{did_you_mean(name, known)}")
    return variables[name]
