"""What an expression must learn from whole columns before it can run on one partition at a time.

Numbers, such as a mean or a spline's knots, are computed in passes and written into the expression. Levels
are left to the ordinary evaluation of a small sample, which is given a row for each level.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from dask.dataframe.dispatch import concat

from rstyle.core.catalogue import FUNCTIONS
from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector
from rstyle.core.table import Table, as_table
from rstyle.core.vector import Floats, Vector
from rstyle.formulas.contrasts import MAX_FACTOR_COLUMNS
from rstyle.language.arguments import match_arguments
from rstyle.language.deparse import deparse
from rstyle.language.evaluate import Evaluator
from rstyle.language.evaluated import Evaluated, row_count
from rstyle.language.recipe import Apply, Constant, Recipe, columns_read, run
from rstyle.language.scope import Scope
from rstyle.language.syntax import Call, Chain, Expr, Literal, Symbol, children, rewrite, variable_names, walk
from rstyle.partitioned.passes import Inquiry, Question, together
from rstyle.partitioned.row_wise import (
    OUTSIDE_VECTOR,
    TABLE_ON_THE_RIGHT,
    WHOLE_COLUMN,
    check_row_wise,
    refusal,
    steps_of,
)
from rstyle.partitioned.transforms import SUMMARIES, TRANSFORMS, WholeCall

# Their results depend only on which values occur.
_BY_LEVELS = frozenset(
    {"factor", "as.factor", "ordered", "as.ordered", "relevel", "droplevels", "addNA", "interaction", "C"}
    | {"levels", "nlevels", "contrasts"}
)


def joined_rows(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """Each column gets the type that it has when Dask computes a whole frame."""
    return concat([first, second])


def first_of_each(keys: Sequence[np.ndarray], name: str) -> np.ndarray:
    """The position of the first row with each combination of the keys."""
    positions = np.flatnonzero(~pd.DataFrame(dict(enumerate(keys))).duplicated().to_numpy())
    if len(positions) > 2 * MAX_FACTOR_COLUMNS:
        raise RError(
            f"term '{name}' has more than the limit of {MAX_FACTOR_COLUMNS:,} levels: "
            "if it identifies rows, leave it out of the formula"
        )
    return positions


def sampling_question(choose: Callable[[pd.DataFrame], np.ndarray]) -> Question:
    """The rows that `choose` would pick from the whole data."""

    def thinned(rows: pd.DataFrame) -> pd.DataFrame:
        return rows.iloc[choose(rows)].copy()

    return Question(thinned, lambda first, second: thinned(joined_rows(first, second)))


def _value(recipe: Recipe, partition: pd.DataFrame) -> Vector:
    return as_vector(run(recipe, as_table(partition)))


def _numbers(recipe: Recipe, name: str, partition: pd.DataFrame) -> Floats:
    return _value(recipe, partition).numbers(f"{name}()")


def _distinct(recipes: Sequence[Recipe], name: str, rows: pd.DataFrame) -> np.ndarray:
    return first_of_each([_value(recipe, rows).values.ravel() for recipe in recipes], name)


def _extremes(recipe: Recipe, rows: pd.DataFrame) -> np.ndarray:
    values = _numbers(recipe, "cut", rows)
    return np.array([0] if np.isnan(values).all() else [np.nanargmin(values), np.nanargmax(values)])


def columns_for(name: str, columns: Collection[str]) -> list[str]:
    """The column `name`, or the flat columns `name.*` of a matrix."""
    if name in columns:
        return [name]
    members = [column for column in columns if column.startswith(name + ".")]
    return members if len(members) > 1 else []


class Learner:
    """`sample` has the columns in use, and `names` are all the data's, for suggestions."""

    def __init__(self, sample: pd.DataFrame, scope: Scope, names: Sequence[str]) -> None:
        self.sample, self.scope, self.names = sample, scope, names
        self.columns = dict.fromkeys(map(str, sample.columns))

    def varies(self, expr: Expr) -> bool:
        return any(columns_for(name, self.columns) for name in variable_names(expr))

    def evaluate(self, expr: Expr) -> Evaluated:
        rows = as_table(self.sample)
        table = Table(self.names, lambda position: rows.get(self.names[position]), rows.index)
        return Evaluator(table, self.scope, len(self.sample))(expr)

    def recipe(self, expr: Expr, name: str = "") -> Recipe:
        """The recipe of a settled expression, which must give each row a value from that row alone."""
        recipe, name = self.evaluate(expr).recipe, name or deparse(expr)
        check_row_wise(recipe, name)
        if any(column not in self.columns and column in self.scope for column in columns_read(recipe)):
            raise refusal(name, OUTSIDE_VECTOR)
        # Left to itself, R picks the units of a difference of times from the whole column.
        differences = sum(
            isinstance(step, Apply) and step.function == "difftime" for step in steps_of(recipe)
        )
        if differences > sum(isinstance(node, Call) and "units" in node.names for node in walk(expr)):
            raise refusal(name, "lacks difftime(..., units = )")
        return recipe

    def _add_rows(self, choose: Callable[[pd.DataFrame], np.ndarray]) -> Inquiry[None]:
        (rows,) = yield [sampling_question(choose)]
        self.sample = joined_rows(self.sample, rows)

    def _add_levels(self, arguments: Sequence[Expr], name: str) -> Inquiry[None]:
        recipes = [self.recipe(argument) for argument in arguments if self.varies(argument)]
        yield from self._add_rows(partial(_distinct, recipes, name))

    def variable(self, expr: Expr) -> Inquiry[Expr]:
        """A whole variable, settled. The levels of a plain factor can wait for the census of the rows."""
        if not self.varies(expr):
            self.evaluate(expr)  # for its error, if a name is unknown
            raise refusal(deparse(expr), "does not come from the data")
        inner = expr
        if isinstance(expr, Call) and expr.function in ("factor", "as.factor") and len(expr.arguments) == 1:
            inner = expr.arguments[0]
        return expr if isinstance(inner, Symbol) else (yield from self._settle(expr))

    def _settle(self, expr: Expr) -> Inquiry[Expr]:
        if isinstance(expr, Symbol) or not self.varies(expr):
            return expr
        parts = iter((yield from together([self._settle(part) for part in children(expr)])))
        settled = rewrite(expr, lambda node: None if node is expr else next(parts))
        if isinstance(settled, Chain):
            pairs = zip(settled.operators, settled.operands[1:], strict=True)
            if any(operator in TABLE_ON_THE_RIGHT and self.varies(right) for operator, right in pairs):
                raise refusal(deparse(expr), WHOLE_COLUMN)
        if isinstance(settled, Call) and self.varies(settled):
            return (yield from self._settle_call(settled, deparse(expr)))
        return settled

    def _check_plain_call(self, call: Call, written: str) -> None:
        """Evaluation would keep what such a call took from the sample as if it held for all the rows."""
        if call.function in FUNCTIONS and (fixed := FUNCTIONS[call.function].fixed):
            by_keyword = match_arguments(call.function, FUNCTIONS[call.function].run, call.names)[1]
            if any(self.varies(call.arguments[by_keyword[key]]) for key in fixed if key in by_keyword):
                raise refusal(written, WHOLE_COLUMN)
        found = self.evaluate(call)
        if isinstance(found.recipe, Constant):
            is_longer = (row_count(found.value) or 0) > len(self.sample)
            raise refusal(written, OUTSIDE_VECTOR if is_longer else WHOLE_COLUMN)

    def _settle_call(self, call: Call, written: str) -> Inquiry[Expr]:
        name = call.function
        if name not in FUNCTIONS or FUNCTIONS[name].role in ("rowwise", "whole"):
            self._check_plain_call(call, written)
            return call
        if name in _BY_LEVELS:
            yield from self._add_levels(call.arguments, written)
            is_summary = FUNCTIONS[name].role == "summary"
            return Literal(written, self.evaluate(call).value) if is_summary else call
        if name not in (*SUMMARIES, *TRANSFORMS, "cut"):
            raise refusal(written, WHOLE_COLUMN)
        by_position, by_keyword = match_arguments(name, FUNCTIONS[name].run, call.names)
        data = [argument for argument in call.arguments if self.varies(argument)]
        fixed = {key: call.arguments[i] for key, i in by_keyword.items() if call.arguments[i] not in data}
        given = {key: self.evaluate(argument).value for key, argument in fixed.items()}
        dots = [self.evaluate(call.arguments[i]).value for i in by_position if call.arguments[i] not in data]
        recipes = [self.recipe(argument) for argument in data]
        if len(data) > 1 and name not in ("poly", "polym"):
            raise refusal(written, "needs several whole columns at once")
        if name == "cut":
            if len(as_vector(given.get("breaks"))) == 1:
                yield from self._add_rows(partial(_extremes, recipes[0]))
            return call
        columns = [partial(_numbers, recipe, name) for recipe in recipes]
        whole = WholeCall(written, columns, [_value(r, self.sample) for r in recipes], given, dots)
        if name in SUMMARIES:
            return Literal(written, (yield from SUMMARIES[name](whole)))
        learned = yield from TRANSFORMS[name](whole)
        return _with_arguments(call, by_keyword, learned)


def _with_arguments(call: Call, by_keyword: Mapping[str, int], values: dict[str, Any]) -> Call:
    arguments, names = list(call.arguments), list(call.names)
    for key, value in values.items():
        if key in by_keyword:
            arguments[by_keyword[key]] = Literal(key, value)
        else:
            arguments.append(Literal(key, value))
            names.append(key)
    return replace(call, arguments=tuple(arguments), names=tuple(names))
