"""The X and Y of a PLS model, from a design and its rows or from a bare matrix."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.errors import RError, listed
from rstyle.core.from_python import as_vector, column_names
from rstyle.core.labelled import BareMatrix, Matrix
from rstyle.core.labels import labels_of
from rstyle.core.table import table_or_none
from rstyle.core.vector import Floats, Vector
from rstyle.formulas.design import Design
from rstyle.formulas.frame import ModelFrame, complete_rows
from rstyle.formulas.layout import Shape
from rstyle.formulas.missing import na_action_name
from rstyle.formulas.newdata import new_frame
from rstyle.functions.vectors.factors import used_levels
from rstyle.language.matrix_columns import column_order
from rstyle.language.recipe import columns_read
from rstyle.language.syntax import Call, Expr, Group, Member, Symbol, variable_names

_ONLY_ARRANGE = ("I", "as.matrix", "cbind", "unclass")


def _lone_matrix(design: Design) -> tuple[int, Shape] | None:
    """The variable and its number, if the right side is one numeric matrix."""
    if len(design.codings) != 1 or len(design.codings[0]) != 1:
        return None
    number = design.codings[0][0][0]
    variable = design.variables[design.terms.names[number]]
    return (number, variable) if variable.width > 1 and not variable.is_factor else None


def predictor_names(design: Design) -> list[str]:
    """A lone matrix keeps its own column names."""
    if (
        (lone := _lone_matrix(design))
        and lone[1].columns
        and isinstance(design.terms.variables[lone[0]], Symbol)
    ):
        return list(lone[1].columns)
    return design.column_names[design.terms.intercept :]


def response_names(design: Design) -> list[str]:
    name = design.terms.names[0]
    response = design.variables[name]
    if response.kind in ("character", "factor"):
        return list(response.levels)
    if response.width == 1:
        return [name]
    columns = response.columns or ()
    return list(columns) if any(columns) else [f"Y{j + 1}" for j in range(response.width)]


def predictors(design: Design, frame: ModelFrame) -> Floats:
    """The model matrix without its intercept. It may be the frame's own array."""
    if lone := _lone_matrix(design):
        return frame.variables[design.terms.names[lone[0]]].values
    return design.matrix(frame).block()[:, int(design.terms.intercept) :]


def numeric_matrix(vector: Vector, what: str) -> Floats:
    if vector.coded:
        raise RError(
            f"{what} must be numeric, but it is {'a factor' if vector.kind == 'factor' else 'text'}; "
            "to tell classes apart, use plsda(), or a matrix with a 0/1 column for each"
        )
    return vector.values.reshape(len(vector), vector.width)


def checked_classes(response: Vector, name: str) -> Vector:
    """`response` without its unused levels. Each class needs a row to fit and a row to hold out."""
    levels = used_levels(response)
    codes = response.recoded(levels)
    if len(levels) < 2:
        raise RError(f"the response '{name}' must have two or more classes, but has {len(levels)}")
    sizes = np.bincount(codes[codes >= 0])
    if lone := [f"'{level}'" for level, size in zip(levels, sizes, strict=True) if size == 1]:
        raise RError(f"each class needs two or more rows, but '{name}' has only one of {listed(lone)}")
    return replace(response, values=codes, levels=tuple(levels))


def responses(design: Design, frame: ModelFrame) -> Floats:
    """Classes give a 0/1 column for each."""
    response = design.response(frame)
    if not response.coded:
        return response.values.reshape(len(response), response.width)
    codes = response.values.reshape(-1, 1)
    return np.where(codes < 0, np.nan, codes == np.arange(len(response.levels)))


def _check_values(
    values: Floats, names: Callable[[], list[str]], side: str, frame: ModelFrame, holes: bool
) -> None:
    flat = values.ravel(order="K")
    if np.isfinite(flat @ flat):
        return
    if (bad := np.isinf(values) if holes else ~np.isfinite(values)).any():
        row, column = np.argwhere(bad)[0]
        place = f"'{names()[column]}' is not finite in row {labels_of(frame.index[row : row + 1])[0]}"
        raise RError(f"NA/NaN/Inf in '{side}': {place}")
    if (empty := np.isnan(values).all(axis=0)).any():
        raise RError(f"NA/NaN/Inf in '{side}': '{names()[empty.argmax()]}' is missing in every row")
    if not np.isfinite(np.nansum(values**2)):
        raise RError(f"NA/NaN/Inf in '{side}': the values are so large that the fit overflows")


def checked_matrices(design: Design, frame: ModelFrame, holes: bool = False) -> tuple[Floats, Floats]:
    """X and Y, refused by column name unless finite. With `holes`, values may be missing."""
    y, x = responses(design, frame), predictors(design, frame)
    with np.errstate(all="ignore"):
        _check_values(x, lambda: predictor_names(design), "x", frame, holes)
        _check_values(y, lambda: response_names(design), "y", frame, holes)
    return x, y


def used_variables(design: Design) -> list[int]:
    return sorted({number for term in design.codings for number, _ in term})


def _is_x_itself(design: Design, newdata: Any) -> bool:
    table = table_or_none(newdata)
    if table is None:
        return True
    recipes = [design.recipes[design.terms.names[number]] for number in used_variables(design)]
    needed = {name for recipe in recipes for name in columns_read(recipe)}
    present = [name in table or table.flat_matrix(name) is not None for name in needed]
    if table.index is None or (present and all(present)):
        return False
    if isinstance(newdata, Matrix) or any(set(table.names) == set(names) for names in _spellings(design)):
        return True
    return not any(present) and isinstance(newdata, pd.DataFrame) and newdata.columns.dtype.kind in "iu"


def _keeps_values(expr: Expr) -> bool:
    """Whether `expr` only picks or joins columns of the data."""
    match expr:
        case Group(part) | Call(part, _, _, "[" | "[["):
            return _keeps_values(part)
        case Call():
            return expr.function in _ONLY_ARRANGE and all(map(_keeps_values, expr.arguments))
    return isinstance(expr, Symbol | Member)


def _could_be_raw(design: Design) -> bool:
    """Whether a matrix as wide as X might hold the data before the formula has turned it into X."""
    terms, used = design.terms, used_variables(design)
    if not all(_keeps_values(terms.variables[number]) for number in used):
        return True
    raw_width = sum(design.variables[terms.names[number]].width for number in used)
    return any(len(term) > 1 for term in design.codings) and raw_width == len(predictor_names(design))


def _two_readings(design: Design) -> RError:
    names = [
        name for number in used_variables(design) for name in variable_names(design.terms.variables[number])
    ]
    return RError(
        f"'newdata' is a bare matrix, and {design.terms.formula} transforms its variables. For raw values, "
        f'give a data frame or a dict of the variables, as in {{"{next(iter(names), "X")}": x}}; for values '
        "that are already transformed, give pd.DataFrame(np.asarray(x), columns=prednames(fit))"
    )


def _spellings(design: Design) -> list[list[str]]:
    """The names that X's columns may go by."""
    lone = _lone_matrix(design)
    return [predictor_names(design), *([list(lone[1].columns)] if lone and lone[1].columns else [])]


def _spelling_of(design: Design, given: tuple[str, ...] | None) -> Sequence[str] | None:
    """The training names to hold `given` against. A matrix that was fitted without names has none."""
    if given and set(given) == set(design.column_names[design.terms.intercept :]):
        return design.column_names[design.terms.intercept :]
    lone = _lone_matrix(design)
    return lone[1].columns if lone else predictor_names(design)


def _bare_rows(design: Design, newdata: Any, na_action: Any) -> tuple[Floats, ModelFrame, bool]:
    table = table_or_none(newdata)
    vector = as_vector(newdata, "'newdata'") if table is None else table.as_matrix("'newdata'")
    width = len(predictor_names(design))
    x, index, given = numeric_matrix(vector, "'newdata'"), vector.index, vector.columns
    if not vector.is_matrix and width > 1:  # one row
        x, index, given = x.T, None, None if index is None else column_names(index)
    if _could_be_raw(design) and set(given or ()) != set(predictor_names(design)):
        raise _two_readings(design)
    if x.shape[1] != width:
        raise RError(
            f"'newdata' does not have the correct number of columns: it has {x.shape[1]}, not {width}"
        )
    if order := column_order("'newdata'", given, _spelling_of(design, given)):
        x = x[:, order]
    named = index is not None and (vector.named or not isinstance(newdata, BareMatrix))
    index = pd.RangeIndex(len(x)) if index is None else index
    kept, omitted = complete_rows({"newdata": Vector(x)}, index, na_action_name(na_action))
    rows = slice(None) if kept is None else kept
    return x[rows], ModelFrame({}, {}, index[rows], omitted), named


def new_predictors(
    design: Design, newdata: Any, na_action: Any = "na.pass"
) -> tuple[Floats, ModelFrame, bool]:
    """X for new rows, a frame that labels them, and whether R would print those labels."""
    if _is_x_itself(design, newdata):
        return _bare_rows(design, newdata, na_action)
    frame = new_frame(design, newdata, na_action=na_action)
    return predictors(design, frame), frame, True
