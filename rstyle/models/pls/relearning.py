"""Keeping held-out rows out of a formula's transforms, by fitting those again in each segment."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.catalogue import FUNCTIONS, Role
from rstyle.core.errors import RError, rehearsal
from rstyle.core.table import Table, as_table
from rstyle.core.vector import Floats, Integers
from rstyle.formulas.design import Design
from rstyle.formulas.frame import without_labels
from rstyle.formulas.gather import as_variable, build_frame
from rstyle.language.call import Site
from rstyle.language.evaluate import Evaluator
from rstyle.language.recipe import AcrossRows, Recipe, as_operand, columns_read, parts_of, read_column, run
from rstyle.language.syntax import Call, Expr, variable_names, walk
from rstyle.language.trial import some_rows
from rstyle.models.pls.matrices import predictors, used_variables
from rstyle.models.pls.model import Mvr
from rstyle.models.reading_again import site_with_data
from rstyle.numerics.pls.analysis import Problem
from rstyle.numerics.pls.components import Method


def _calls(expr: Expr, *roles: Role) -> list[Call]:
    known = (node for node in walk(expr) if isinstance(node, Call) and node.function in FUNCTIONS)
    return [call for call in known if FUNCTIONS[call.function].role in roles]


def _learns(expr: Expr) -> bool:
    return bool(_calls(expr, "transform", "summary"))


def _repeats_on_new_rows(recipe: Recipe) -> bool:
    return not isinstance(recipe, AcrossRows) and all(map(_repeats_on_new_rows, parts_of(recipe)))


def _learning_variables(design: Design) -> dict[str, Expr]:
    """The numeric predictors that learn from the rows of a fit what they then apply to any row."""
    used = {design.terms.names[number]: design.terms.variables[number] for number in used_variables(design)}
    return {
        name: expr
        for name, expr in used.items()
        if _learns(expr)
        and not design.variables[name].is_factor
        and _repeats_on_new_rows(design.recipes[name])
    }


def _only_standardises(design: Design, method: Method) -> bool:
    """Whether every term is like `scale(X)`, which comes to what `scale=True` does far more quickly."""
    learning = _learning_variables(design)
    return (
        method.center
        and isinstance(method.scale, bool)
        and len(learning) == len(used_variables(design))
        and all(len(term) == 1 for term in design.terms.terms)
        and all(
            isinstance(expr, Call)
            and expr.function in ("scale", "stdize")
            and len(expr.arguments) == 1
            and not _learns(expr.arguments[0])
            for expr in learning.values()
        )
    )


def _rows_in_use(fit: Mvr, site: Site, table: Table) -> tuple[Integers, int]:
    """The positions of the fit's rows among all rows of its variables, and how many those are."""
    subset, omitted = site.arguments.get("subset"), fit.frame.omitted
    index = build_frame(fit.terms, table, site.scope, na_action="na.pass", own=False).index
    rows = np.arange(len(index))
    if subset is not None and index.is_unique:  # a subset that is drawn at random cannot be evaluated again
        return index.get_indexer(fit.frame.index), len(index)
    if subset is not None:
        frame = build_frame(fit.terms, table, site.scope, subset=subset, na_action="na.pass", position=rows)
        rows = frame.variables["(position)"].values.astype(np.intp)
    return rows if omitted is None else np.delete(rows, omitted.positions), len(index)


def _sources(fit: Mvr, site: Site, learning: dict[str, Expr]) -> dict[str, Any]:
    """What the `learning` variables read for each row of the fit, from the data or the scope."""
    table = as_table(site.arguments.get("data"))
    rows, count = _rows_in_use(fit, site, table)
    by_row = {column for name in learning for column in columns_read(fit.design.recipes[name])}
    summaries = [call for expr in learning.values() for call in _calls(expr, "summary")]
    by_row |= {name for call in summaries for name in variable_names(call) if name in site.scope}
    found = {}
    for name in {name for expr in learning.values() for name in variable_names(expr)}:
        if (value := read_column(table, name)) is None and name in by_row:
            value = as_operand(site.scope[name], f"variable '{name}'")
        if value is not None:
            found[name] = some_rows(value, rows, count)
    return found


def _x_by_training_rows(fit: Mvr, site: Site, learning: dict[str, Expr]) -> Callable[[Integers], Floats]:
    """A function that gives X for all rows, with the transforms fitted to some of them."""
    with rehearsal():
        sources = _sources(fit, site, learning)
    every_row = Table.of(sources, pd.RangeIndex(fit.nobj))

    def x_from(recipes: dict[str, Recipe]) -> Floats:
        with rehearsal():
            found = {name: as_variable(run(recipe, every_row), name) for name, recipe in recipes.items()}
        for name, new in found.items():
            if not np.array_equal(np.isfinite(new.values), np.isfinite(fit.frame.variables[name].values)):
                raise RError(
                    f"'{name}' cannot be computed once a segment is left out, as when a column to scale is "
                    "constant in the other rows: drop that column, or choose other segments"
                )
        bare = {name: without_labels(new, new.values) for name, new in found.items()}
        return predictors(fit.design, replace(fit.frame, variables=fit.frame.variables | bare))

    def x_of(training: Integers) -> Floats:
        columns = {name: some_rows(value, training, fit.nobj) for name, value in sources.items()}
        evaluate = Evaluator(Table.of(columns, pd.RangeIndex(len(training))), site.scope, len(training))
        try:
            with rehearsal():
                recipes = {name: evaluate(expr).recipe for name, expr in learning.items()}
        except RError as error:
            raise RError(f"{error}, once a segment is left out") from None
        return x_from(recipes)

    as_fitted = x_from({name: fit.design.recipes[name] for name in learning})
    if not np.allclose(as_fitted, fit.raw_x, equal_nan=True):
        raise RError("the data have changed since the fit, or their row labels have: fit again")
    return x_of


def without_leaks(problem: Problem, fit: Mvr, read_site: Callable[[], Site]) -> Problem:
    """The `problem` of `fit`, for cross-validation. `read_site` is called only if the data are needed again."""
    if not (learning := _learning_variables(fit.design)):
        return problem
    if _only_standardises(fit.design, fit.algorithm):
        return replace(problem, method=replace(problem.method, scale=True))
    return replace(problem, x_of=_x_by_training_rows(fit, read_site(), learning))


def site_again(fit: Mvr, function: Callable[..., Any], data: Any, env: Any) -> Site:
    """Where a later call of `function` finds the data of `fit`."""
    if fit.takes_holes and fit.site.arguments.get("na_action") is None:  # NIPALS has a default of its own
        fit = replace(fit, site=replace(fit.site, arguments=fit.site.arguments | {"na_action": "na.pass"}))
    return site_with_data(fit, function, data, env)
