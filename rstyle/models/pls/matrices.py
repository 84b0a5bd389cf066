"""The X and Y of a PLS model, from a design and its rows or from a bare matrix."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.convert import as_vector
from rstyle.base.errors import RError
from rstyle.base.labelled import BareMatrix, Matrix
from rstyle.base.table import table_or_none
from rstyle.base.vector import Floats, Vector, labels_of
from rstyle.formulas.design import Design, Variable
from rstyle.formulas.frame import ModelFrame, complete_rows
from rstyle.formulas.missing import na_action_name
from rstyle.formulas.newdata import new_frame
from rstyle.language.recipe import columns_read
from rstyle.language.syntax import Symbol


def _lone_matrix(design: Design) -> tuple[int, Variable] | None:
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
            "to tell classes apart, use a matrix with a 0/1 column for each"
        )
    return vector.values.reshape(len(vector), vector.width)


def responses(design: Design, frame: ModelFrame) -> Floats:
    return numeric_matrix(design.response(frame), f"the response '{design.terms.names[0]}'")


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


def _is_x_itself(design: Design, newdata: Any) -> bool:
    table = table_or_none(newdata)
    if table is None or isinstance(newdata, Matrix):
        return True
    used = {design.terms.names[number] for term in design.codings for number, _ in term}
    needed = {name for variable in used for name in columns_read(design.variables[variable].recipe)}
    if table.index is None or any(name in table or table.flat_matrix(name) is not None for name in needed):
        return False
    if isinstance(newdata, pd.DataFrame) and newdata.columns.dtype.kind in "iu":
        return True
    return any(set(table.names) == set(names) for names in _spellings(design))


def _spellings(design: Design) -> list[list[str]]:
    """The names that X's columns may go by."""
    lone = _lone_matrix(design)
    return [predictor_names(design), *([list(lone[1].columns)] if lone and lone[1].columns else [])]


def _bare_rows(design: Design, newdata: Any, na_action: Any) -> tuple[Floats, ModelFrame, bool]:
    table = table_or_none(newdata)
    vector = as_vector(newdata, "'newdata'") if table is None else table.as_matrix("'newdata'")
    width = len(predictor_names(design))
    x, index, given = numeric_matrix(vector, "'newdata'"), vector.index, vector.columns
    if not vector.is_matrix and width > 1:  # one row
        x, index, given = x.T, None, None if index is None else tuple(map(str, index))
    if x.shape[1] != width:
        raise RError(
            f"'newdata' does not have the correct number of columns: it has {x.shape[1]}, not {width}"
        )
    for names in _spellings(design):
        if given and list(given) != names and len(set(names)) == width and set(given) == set(names):
            x = x[:, pd.Index(given).get_indexer(pd.Index(names))]
            break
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
