"""The model frame of new rows, computed as in training."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.errors import RError, did_you_mean
from rstyle.core.pairing import refuse_reordered
from rstyle.core.table import Table, as_table
from rstyle.core.vector import Kind, Vector
from rstyle.formulas.design import Design
from rstyle.formulas.frame import OFFSET, ModelFrame, complete_rows, without_labels
from rstyle.formulas.gather import as_variable, lengths_differ
from rstyle.formulas.layout import Shape
from rstyle.formulas.missing import na_action_name
from rstyle.functions.vectors.factors import used_levels
from rstyle.language.deparse import deparse
from rstyle.language.matrix_columns import as_rows
from rstyle.language.recipe import columns_read, new_levels, run
from rstyle.language.syntax import Call, Expr, Literal, Member, Symbol, rewrite

_CLASSES = {"double": "numeric", "integer": "numeric", "date": "Date", "datetime": "POSIXct"}


def _data_class(kind: Kind, width: int) -> str:
    return f"nmatrix.{width}" if width != 1 else _CLASSES.get(kind, kind)


def _without_owners(node: Expr) -> Expr | None:
    """`speed` for `cars$speed` and `cars[["speed"]]`."""
    match node:
        case Member(_, Symbol(name) | Literal(_, str(name))):
            return Symbol(name)
        case Call(_, (*_, Literal(_, str(name))), _, "[" | "[["):
            return Symbol(name)
    return None


def _refuse_unusable(design: Design, name: str, absent: str | None, table: Table) -> RError:
    """R would reuse the training rows here, at times without a word."""
    written = design.terms.formula.expr
    plain = rewrite(written, _without_owners)
    if plain != written:
        return RError(
            f"'newdata' cannot be used with {deparse(written)}, which takes its values from outside the data: "
            f'fit "{deparse(plain)}" with data= instead'
        )
    if absent is not None:
        hint = did_you_mean(absent, table.names) or f", which {deparse(written)} needs for each row"
        return RError(f"object '{absent}' not found in 'newdata'{hint}")
    fix = (
        'write it in the formula, as in "y ~ x + offset(z)"'
        if name == OFFSET
        else "make it a column of the data"
    )
    return RError(f"'{name}' cannot be computed from 'newdata': {fix}")


def _conform(name: str, vector: Vector, trained: Shape) -> Vector:
    """`vector` with the training type and levels."""
    if trained.kind in ("character", "factor") and vector.coded:
        codes = vector.recoded(trained.levels)
        if ((codes < 0) != vector.missing()).any():
            new = [level for level in used_levels(vector) if level not in trained.levels]
            raise new_levels(name, new)
        return Vector(codes, trained.kind, trained.levels)
    expected, found = _data_class(trained.kind, trained.width), _data_class(vector.kind, vector.width)
    if found != expected or vector.coded:
        if vector.width != trained.width or not vector.missing().all():
            raise RError(
                f'variable \'{name}\' was fitted with type "{expected}" but type "{found}" was supplied'
            )
        blank = Vector(vector.values, trained.kind, trained.levels)
        return blank.holding(np.full(vector.values.shape, blank.na))
    return without_labels(vector, vector.values)


@np.errstate(all="ignore")
def new_frame(
    design: Design, newdata: Any, *, response: bool = False, na_action: Any = "na.pass"
) -> ModelFrame:
    """The variables that the model matrix and the offset need, and the `response` if asked for."""
    table, terms = as_table(newdata, "newdata"), design.terms
    names = [*terms.names[: int(response)], *design.layout.predictors]
    recipes = {name: design.recipes[name] for name in names}
    variables, index = dict[str, Vector](), table.index
    if index is None:  # a dict, whose Series each have their own labels
        read = {c for recipe in recipes.values() for c in columns_read(recipe) if c in table}
        refuse_reordered((f"'{column}'", table.get(column)) for column in sorted(read))
    for name, recipe in recipes.items():
        if not (needed := list(columns_read(recipe))):
            raise _refuse_unusable(design, name, None, table)
        for column in needed:
            if column not in table and table.flat_matrix(column) is None:
                raise _refuse_unusable(design, name, column, table)
        trained, vector = design.variables[name], as_variable(run(recipe, table), name)
        if trained.width > 1 and len(vector) == trained.width:
            vector = as_rows(vector)
        if index is None:
            index = pd.RangeIndex(len(vector)) if vector.index is None else vector.index
        if len(vector) != len(index):
            raise lengths_differ(name, len(vector), len(index))
        variables[name] = _conform(name, vector, trained)
    if index is None:
        index = pd.RangeIndex(len(table.column(table.names[0])) if table.names else 0)
    frame = ModelFrame(variables, recipes, index)
    kept, omitted = complete_rows(variables, index, na_action_name(na_action))
    return frame if kept is None else replace(frame.take(kept), omitted=omitted)
