"""Evaluation of R expressions in data. Nothing here reaches `eval`, Python's builtins or attributes."""

from dataclasses import replace
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.catalogue import AT_THE_ROOT, CATALOGUE, FUNCTIONS, PACKAGES, Named, RFunction
from rstyle.core.checks import one_string
from rstyle.core.errors import RError, did_you_mean
from rstyle.core.names import python_name, r_name
from rstyle.core.table import Table
from rstyle.core.to_python import to_python
from rstyle.core.vector import Vector
from rstyle.functions.fits import is_result
from rstyle.language.arguments import match_arguments
from rstyle.language.constants import R_CONSTANTS, literal_value
from rstyle.language.deparse import deparse
from rstyle.language.evaluated import (
    Build,
    Evaluated,
    apply_of,
    detached,
    fold_of,
    pairs_with_rows,
    per_row,
    piece,
    row_count,
)
from rstyle.language.recipe import (
    AcrossRows,
    Column,
    Constant,
    Recipe,
    as_operand,
    call_function,
    checksum,
    columns_read,
    read_column,
)
from rstyle.language.scope import Scope
from rstyle.language.spelling_hints import r_spelling_hint
from rstyle.language.syntax import (
    EMPTY,
    Call,
    Chain,
    Expr,
    Group,
    Literal,
    Member,
    Symbol,
    Unary,
    variable_names,
)
from rstyle.language.trial import row_axis
from rstyle.printing.text import backticked

_KEEP_NAMES = ("c", "cbind", "data.frame", "list")
_SIZES = ("length", "nrow", "NROW", "dim")
_SHORT_CONTRASTS: dict[Expr, Expr] = {
    Symbol(name): Literal.of(f"contr.{name}") for name in ("treatment", "sum", "helmert", "poly", "SAS")
}


class Evaluator:
    """Computes values, and with each the recipe that repeats it on other rows.

    Whatever does not have one value for each of the `rows` (a mean, knots, a degree from the caller's
    scope) enters the recipe as a constant.
    """

    def __init__(self, table: Table, scope: Scope, rows: int | None = None) -> None:
        self.table, self.scope, self.rows = table, scope, rows
        self.indexes: dict[str, pd.Index] = {}
        """The row labels of the variables read, by name."""
        self._columns: dict[str, Any] = {}
        self._recorded: list[Any] | None = None
        self._replayed: list[Any] = []

    def __call__(self, expr: Expr) -> Evaluated:
        if type(expr) is Symbol:
            return self._look_up(expr)
        with np.errstate(all="ignore"):
            result = self._evaluate(expr)
        return self._across_rows(result.value, result.recipe, "t()") if result.axis else result

    def first(self, expr: Expr) -> Evaluated:
        """The variable that sets the number of rows. Its recipe depends on that, but nothing runs twice."""
        self._recorded = []
        result = self(expr)
        recorded, self._recorded = self._recorded, None
        if (rows := row_count(result.value)) in (None, self.rows):
            return result
        self.rows, self._replayed = rows, recorded[::-1]
        return self(expr)

    def _run(self, name: str, own: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
        if self._replayed:
            return self._replayed.pop()
        value = call_function(name, own, args, kwargs)
        if self._recorded is not None:
            self._recorded.append(value)
        return value

    def _column(self, name: str, value: Any) -> Evaluated:
        self._columns[name] = value
        is_frame = isinstance(value, Table) and value.index is not None
        return per_row(value, Column(name, value.names if is_frame else getattr(value, "columns", None)))

    def _evaluate(self, expr: Expr) -> Evaluated:
        match expr:
            case Symbol():
                return self._look_up(expr)
            case Literal():
                return Evaluated.constant(literal_value(expr))
            case Group(inner):
                return self._evaluate(inner)
            case Unary(operator, operand):
                return self._apply(f"unary {operator}", [self._evaluate(operand)], {})
            case Member(owner, name):
                key = name.name if isinstance(name, Symbol) else name.value
                part = self._apply("$", [self._evaluate(owner), Evaluated.constant(key)], {})
                return self._if_from_fit(expr, part)
            case Chain():
                return self._fold(expr)
            case Call():
                return self._if_from_fit(expr, self._call(expr))

    def _if_from_fit(self, expr: Expr, result: Evaluated) -> Evaluated:
        """Another fit's value for each row, such as `fitted(first)`, is a variable that new rows lack."""
        value = result.value
        if not (isinstance(result.live, Constant) and isinstance(value, Vector) and len(value) == self.rows):
            return result
        if not any(is_result(self.scope.get(name)) for name in variable_names(expr)):
            return result
        if value.index is not None:
            self.indexes[deparse(expr)] = value.index
        return self._column(deparse(expr), value)

    def _has_all_rows(self, value: Any) -> bool:
        if (rows := row_count(value)) is None:
            return isinstance(value, (dict, Table))  # a list
        return rows == self.rows

    def _by_row(self, value: Any, parts: list[Evaluated], build: Build) -> Evaluated:
        """The outcome of a step that is known to keep the rows apart."""
        if not self._has_all_rows(value):
            return piece(value, parts, build)
        return per_row(value, build([part.recipe for part in parts]))

    def _by_trial(self, value: Any, parts: list[Evaluated], build: Build) -> Evaluated | None:
        """The outcome of any other step, if on a few rows it gives what it gave them among all.

        A piece such as `apply(X, 2, mean)` is tried as a learned constant first, and then as computed again.
        """
        if not self.rows or not (
            self._has_all_rows(value) or (isinstance(value, Vector) and value.width == self.rows)
        ):
            return None
        choices = [[part.recipe for part in parts]] if any(part.by_row for part in parts) else []
        if any(part.live is not part.recipe for part in parts):
            choices.append([part.live for part in parts])
        for recipe in map(build, choices):
            if (axis := row_axis(recipe, value, self._columns, self.rows)) is not None:
                return per_row(value, recipe)._replace(axis=axis)
        return None

    def _across_rows(self, value: Any, recipe: Recipe, what: str) -> Evaluated:
        read = checksum(self._columns[name] for name in columns_read(recipe))
        return per_row(value, AcrossRows(recipe, what, read))

    def _untried(self, value: Any, parts: list[Evaluated], build: Build, what: str) -> Evaluated:
        """The outcome of a step that mixes the rows: what it learned from them, or a variable of its own."""
        if not self._has_all_rows(value):
            return piece(value, parts, build)
        return self._across_rows(value, build([part.live for part in parts]), what)

    def _aside(self, expr: Expr) -> Evaluated:
        """A value whose rows need not line up with the data's."""
        indexes, self.indexes = self.indexes, {}
        result = self._evaluate(expr)
        self.indexes = indexes
        return result

    def _setting(self, expr: Expr) -> Evaluated:
        """An argument such as knots or levels, which stays as it is whatever its length."""
        return Evaluated.constant(self._aside(expr).value)

    def _look_up(self, symbol: Symbol) -> Evaluated:
        name = symbol.name
        if (column := read_column(self.table, name)) is not None or name in self.table:
            value = column
        elif name in self.scope and _is_data(self.scope[name], name):
            value = as_operand(self.scope[name], f"variable '{name}'")
        elif name in R_CONSTANTS:
            return Evaluated.constant(R_CONSTANTS[name])
        elif name in FUNCTIONS or r_name(name) in FUNCTIONS:
            value = Named(name if name in FUNCTIONS else r_name(name))
        else:
            raise self.not_found(name)
        # R numbers the rows of `d$x` from 1, and a port asks for the same.
        has_labels = isinstance(value, Vector) or (
            isinstance(value, Table) and self.scope.outer.get("COLUMNS_KEEP_ROW_LABELS") is not False
        )
        if has_labels and value.index is not None:
            self.indexes[name] = value.index
        return self._column(name, value) if self._has_all_rows(value) else Evaluated.constant(value)

    def not_found(self, name: str) -> RError:
        candidates = [backticked(column) for column in self.table.names]
        candidates += [
            n for n in self.scope.names() if not callable(self.scope[n]) and _is_data(self.scope[n], n)
        ]
        return RError(
            f"object '{name}' not found{r_spelling_hint(Symbol(name)) or did_you_mean(name, candidates)}"
        )

    def _fold(self, chain: Chain) -> Evaluated:
        parts, applied = [self._evaluate(chain.operands[0])], list[str]()
        value, is_plain = parts[0].value, True

        def so_far() -> Evaluated:
            if not applied:
                return parts[0]
            if all(isinstance(part.live, Constant) for part in parts):
                return Evaluated.constant(value)
            build = partial(fold_of, tuple(applied))
            if is_plain and any(part.by_row for part in parts):
                return self._by_row(value, parts, build)
            what = f"recycling in {deparse(chain)}"
            return self._by_trial(value, parts, build) or self._untried(value, parts, build, what)

        for operator, operand in zip(chain.operators, chain.operands[1:], strict=True):
            if operator == "~":
                raise RError("a formula cannot be used as a value")
            if operator not in FUNCTIONS:
                raise RError(f'could not find function "{operator}"')
            function = FUNCTIONS[operator]
            right = self._setting(operand) if function.fixed else self._evaluate(operand)
            if operator == "-" and _are_times(value, right.value):
                # R picks the units of this difference from the data, so they must be remembered.
                parts, applied = [self._apply("difftime", [so_far(), right], {})], []
                value, is_plain = parts[0].value, True
            else:
                paired = [*([] if applied else parts), *([] if function.fixed else [right])]
                is_plain &= function.role == "rowwise" and all(map(pairs_with_rows, paired))
                value = self._run(operator, None, [value, right.value], {})
                parts.append(right._replace(value=None))  # a long sum must not hold every operand
                applied.append(operator)
        return so_far()

    def _call(self, call: Call) -> Evaluated:
        if call.bracket != "(":
            call = Call(Symbol(call.bracket), (call.head, *call.arguments), ("", *call.names))
        if self._is_r_get(call):  # which must see the columns too
            return self._look_up(Symbol(one_string(to_python(self._setting(call.arguments[0]).value), "x")))
        name, own = call.function, self._own_function(call)
        if own is not None:
            return self._call_own(call, own)
        if hint := r_spelling_hint(call):
            raise RError(f"{deparse(call)} is not R{hint}")
        if FUNCTIONS[name].takes_formula:
            return self._call_on_formula(call)
        if name in _KEEP_NAMES and any(names := _item_names(call)):
            parts = [self._evaluate(argument) for argument in call.arguments]
            return self._apply(name, parts, {"_names": Evaluated.constant(names)})
        function = FUNCTIONS[name]
        by_position, by_keyword = match_arguments(name, function.run, call.names)
        if name != "[":  # an argument left empty takes its default
            by_keyword = {key: at for key, at in by_keyword.items() if call.arguments[at] != EMPTY}
        settings = {position for key, position in by_keyword.items() if key in function.fixed}
        arguments = list(call.arguments)
        if name == "C" and (at := by_keyword.get("contr")) is not None:
            arguments[at] = _SHORT_CONTRASTS.get(arguments[at], arguments[at])
        evaluate = self._aside if function.role == "summary" else self._evaluate
        parts = [self._setting(a) if i in settings else evaluate(a) for i, a in enumerate(arguments)]
        return self._apply(
            name, [parts[i] for i in by_position], {k: parts[i] for k, i in by_keyword.items()}
        )

    def _is_r_get(self, call: Call) -> bool:
        if call.function != "get" or call.names not in (("",), ("x",)):
            return False
        return not callable(own := self.scope.get("get")) or own is CATALOGUE["get"].public

    def _call_on_formula(self, call: Call) -> Evaluated:
        """For `model.matrix(~ f - 1)`, which gets its formula as text and the variables of that as a list."""
        written = call.arguments[0] if call.arguments else None
        if not (isinstance(written, Unary) and written.operator == "~") or len(call.arguments) > 1:
            raise RError(
                f"within a formula, {call.function}() takes only a one-sided formula, as in (~ f - 1)"
            )
        names = tuple(variable_names(written))
        parts = [self._evaluate(Symbol(name)) for name in names]
        variables = self._apply("list", parts, {"_names": Evaluated.constant(names)})
        return self._apply(call.function, [Evaluated.constant(deparse(written)), variables], {})

    def _call_own(self, call: Call, own: Any) -> Evaluated:
        parts = [_as_python_number(self._evaluate(argument)) for argument in call.arguments]
        pairs = list(zip(call.names, parts, strict=True))
        keywords = {python_name(name): part for name, part in pairs if name}
        return self._apply(call.function, [part for name, part in pairs if not name], keywords, own)

    def _is_hidden(self, function: Symbol) -> bool:
        """Whether it belongs to a package that R must attach, and the caller has another of that name."""
        if function.package:
            return False
        if (entry := CATALOGUE[function.name]).package in AT_THE_ROOT:
            return False
        return callable(own := self.scope.get(python_name(function.name))) and own is not entry.public

    def _own_function(self, call: Call) -> Any:
        """The caller's function that `call` names, or None for one of R's."""
        if not isinstance(call.head, Symbol):
            raise RError(f"attempt to apply non-function: {deparse(call.head)}")
        name, package = call.head.name, call.head.package
        if package and package not in PACKAGES:
            raise RError(f"there is no package called ‘{package}’ in rstyle, which has {', '.join(PACKAGES)}")
        if name in FUNCTIONS and not self._is_hidden(call.head):
            return None
        for spelling in () if package else (name, python_name(name)):
            if spelling in self.scope and callable(own := self.scope[spelling]):
                return own
        hint = r_spelling_hint(call) or did_you_mean(name, [f for f in FUNCTIONS if f[0].isalpha()])
        raise RError(f'could not find function "{name}"{hint}')

    def _apply(
        self, name: str, args: list[Evaluated], kwargs: dict[str, Evaluated], own: Any = None
    ) -> Evaluated:
        if own is None and name not in FUNCTIONS:
            raise RError("a formula cannot be used as a value")
        value = self._run(name, own, [a.value for a in args], {k: a.value for k, a in kwargs.items()})
        value, learned = as_operand(value, f"the result of {name}()"), dict[str, Recipe]()
        if isinstance(value, Vector) and value.learned:
            learned = {key: Constant(detached(setting)) for key, setting in value.learned.items()}
            value = replace(value, learned=None)
        parts = [*args, *kwargs.values()]
        if all(isinstance(part.live, Constant) for part in parts):
            return Evaluated.constant(value)
        function = (
            FUNCTIONS[name]
            if own is None
            else RFunction(own, "rowwise" if isinstance(own, np.ufunc) else "whole")
        )
        role, fixed = function.role, function.fixed
        build = partial(apply_of, name, own, tuple(kwargs), learned)
        paired = [*args, *(part for key, part in kwargs.items() if key not in fixed and key not in learned)]
        is_transposed = any(part.axis for part in parts)
        # What a function computes from the columns of t(X) comes from single rows, and is not learned.
        if is_transposed and (
            found := self._by_trial(value, parts, partial(apply_of, name, own, tuple(kwargs), {}))
        ):
            return found
        if role == "summary":
            return piece(value, parts, build) if name in _SIZES else Evaluated.constant(value)
        if (
            role in ("rowwise", "transform")
            and any(p.by_row for p in paired)
            and all(map(pairs_with_rows, paired))
        ):
            return self._by_row(value, parts, build)
        found = None if role == "random" else self._by_trial(value, parts, build)
        return found or self._untried(value, parts, build, f"{name}()" if name[0].isalpha() else f"'{name}'")


def _are_times(*values: Any) -> bool:
    return all(isinstance(value, Vector) and value.kind == "datetime" for value in values)


def _item_names(call: Call) -> tuple[str, ...]:
    """The arguments' names. `cbind` and `data.frame` name a column after the variable that it came from."""
    if call.function in ("c", "list"):
        return call.names
    pairs = zip(call.names, call.arguments, strict=True)
    return tuple(name or (item.name if isinstance(item, Symbol) else "") for name, item in pairs)


def _is_data(value: Any, name: str) -> bool:
    """Whether a name in the caller's scope counts as a value. R's functions win over the caller's."""
    if callable(value):
        return r_name(name) not in FUNCTIONS and not isinstance(value, type)
    return not isinstance(value, ModuleType)


def _as_python_number(part: Evaluated) -> Evaluated:
    """R's `3` is a double, where a Python function expects an int."""
    if isinstance(part.value, float) and part.value.is_integer():
        return Evaluated.constant(int(part.value))
    return part
