"""The predictors of a fit as the data has them, such as `cyl` and `hp` for `factor(cyl) + log(hp)`."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.errors import RError, listed, rehearsal
from rstyle.core.table import Table, as_table
from rstyle.core.vector import Vector
from rstyle.formulas.design import Design
from rstyle.formulas.formula import Formula
from rstyle.formulas.frame import ModelFrame
from rstyle.formulas.gather import build_frame
from rstyle.formulas.newdata import new_frame
from rstyle.formulas.terms import expand
from rstyle.functions.vectors.coercion import read_number
from rstyle.language.call import Unsaved
from rstyle.language.recipe import Apply, Column, Leveled, Recipe, columns_read, parts_of
from rstyle.language.syntax import Symbol, joined
from rstyle.models.model import Model

_FACTOR_MAKERS = ("factor", "as.factor", "ordered", "as.ordered", "interaction", "as.character")


def _recipes(design: Design) -> dict[str, Recipe]:
    """Of the variables in the terms and the offsets of the formula."""
    used = {number for term in design.codings for number, _ in term} | set(design.terms.offsets)
    names = [design.terms.names[number] for number in sorted(used)]
    return {name: design.recipes[name] for name in names}


def term_predictors(design: Design) -> list[set[str]]:
    recipes, names = _recipes(design), design.terms.names
    return [
        {c for number, _ in term for c in columns_read(recipes[names[number]])} for term in design.codings
    ]


def _calls(recipe: Recipe) -> Iterator[Apply]:
    if isinstance(recipe, Apply):
        yield recipe
    for part in parts_of(recipe):
        yield from _calls(part)


def _bare(recipe: Recipe) -> Recipe:
    return _bare(recipe.inner) if isinstance(recipe, Leveled) else recipe


def made_factors(design: Design) -> set[str]:
    """The predictors that the formula turns into factors."""
    calls = [call for recipe in _recipes(design).values() for call in _calls(recipe)]
    parts = [_bare(part) for call in calls if call.function in _FACTOR_MAKERS for part in parts_of(call)]
    return {part.name for part in parts if isinstance(part, Column)}


def grouped_covariates(design: Design) -> set[str]:
    """The predictors behind any factor, such as `x` in `cut(x, 3)`. Their mean would stand for one level only."""
    factors = [recipe for name, recipe in _recipes(design).items() if design.variables[name].kind == "factor"]
    return {column for recipe in factors for column in columns_read(recipe)}


def frame_at(design: Design, columns: dict[str, Vector], rows: int) -> ModelFrame:
    """The model frame at these values of the predictors. The `offset=` argument has no place in it."""
    return new_frame(design.without_given_offset(), Table.of(columns, pd.RangeIndex(rows)))


def _from_levels(factor: Vector) -> Vector:
    """The values that `factor()` was given."""
    numbers = np.array([read_number(level) for level in factor.levels])
    return Vector(numbers[factor.values]) if np.isfinite(numbers).all() else factor


def _in_frame(fit: Model, with_factors: bool) -> dict[str, Vector]:
    found = {}
    for name, recipe in _recipes(fit.design).items():
        match _bare(recipe):
            case Column(column):
                found[column] = fit.frame.variables[name]
            case Apply("factor" | "as.factor") as call if with_factors and len(parts_of(call)) == 1:
                if isinstance(inner := _bare(parts_of(call)[0]), Column):
                    found.setdefault(inner.name, _from_levels(fit.frame.variables[name]))
    return found


def _from_data(fit: Model, names: list[str], data: Any) -> dict[str, Vector]:
    """The columns at the rows of the fit."""
    table, rows = as_table(data), fit.frame
    terms = expand(Formula(None, joined([Symbol(name) for name in names], "+")))
    subset = fit.site.arguments.get("subset")
    if by_label := isinstance(subset, Unsaved) or (table.index is not None and table.index.is_unique):
        subset = rows.index
    with rehearsal():
        frame = build_frame(terms, table, fit.site.scope, subset=subset, na_action="na.pass", own=False)
    if rows.omitted and not by_label and frame.rows == len(rows.omitted.index):
        frame = frame.take(np.delete(np.arange(frame.rows), rows.omitted.positions))
    return dict(zip(names, frame.variables.values(), strict=True))


def _gives_the_fit(fit: Model, columns: dict[str, Vector]) -> bool:
    if any(len(column) != fit.frame.rows for column in columns.values()):
        return False
    with rehearsal():
        again = frame_at(fit.design, columns, fit.frame.rows).variables
    return all(
        np.allclose(new.values, fit.frame.variables[name].values, 1e-9, 1e-9) for name, new in again.items()
    )


def predictors_of(fit: Model, data: Any, optional: set[str]) -> dict[str, Vector | None]:
    """In the order of the formula. Without any data, those that are `optional` may be None."""
    recipes = _recipes(fit.design).values()
    if any(call.function == "$" for recipe in recipes for call in _calls(recipe)):
        raise RError("marginal means need a formula that names columns: fit it with data= and without '$'")
    names = list(dict.fromkeys(name for recipe in recipes for name in columns_read(recipe)))
    data = fit.site.arguments.get("data") if data is None else data
    found = _in_frame(fit, with_factors=isinstance(data, Unsaved))
    hidden = [name for name in names if name not in found]
    if isinstance(data, Unsaved):
        if lacking := [name for name in hidden if name not in optional]:
            raise RError(f"the fit was loaded without its data: pass data=, or give {listed(lacking)} in at=")
    elif hidden:
        found |= _from_data(fit, hidden, data)
        if not _gives_the_fit(fit, found):
            raise RError(
                f"the data no longer has the values of {listed(hidden)} that were fitted: "
                "pass those as data=, or call update(fit) first"
            )
    return {name: found.get(name) for name in names}
