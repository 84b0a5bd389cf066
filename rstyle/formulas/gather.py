"""Building a model frame from data and the caller's scope."""

import math
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from operator import methodcaller
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.core.errors import RError, listed, warn
from rstyle.core.from_python import as_vector
from rstyle.core.labels import is_default, labelled_rows
from rstyle.core.pairing import is_reordered, labels_differ
from rstyle.core.table import Table
from rstyle.core.vector import Floats, Integers, Vector
from rstyle.formulas.frame import OFFSET, WEIGHTS, ModelFrame, complete_rows, without_labels
from rstyle.formulas.missing import na_action_name
from rstyle.formulas.terms import Terms
from rstyle.functions.vectors.coercion import read_number
from rstyle.functions.vectors.factors import used_levels, with_levels
from rstyle.functions.vectors.indexing import ambiguous_positions, positions
from rstyle.language.evaluate import Evaluator
from rstyle.language.evaluated import Evaluated, with_levels_of
from rstyle.language.parser import parse
from rstyle.language.recipe import Column, Recipe
from rstyle.language.scope import Scope
from rstyle.language.syntax import Symbol

_MOST_NUMBERS_AS_LEVELS = 10
_SLAB_VALUES = 1 << 22
_FEWEST_STORED = 2000


def as_variable(value: Any, name: str) -> Vector:
    if value is None or callable(value):
        raise RError(f"invalid type ({'NULL' if value is None else 'closure'}) for variable '{name}'")
    return as_vector(value, f"variable '{name}'")


def lengths_differ(name: str, found: int, rows: int) -> RError:
    return RError(f"variable lengths differ (found for '{name}'): it has {found} rows, not {rows}")


def _argument(evaluate: Evaluator, name: str, given: Any) -> Evaluated:
    """An argument such as `weights=`: R code to evaluate in the data, or values."""
    if isinstance(given, str):
        return evaluate(parse(given))
    value = as_vector(given, f"'{name}'")
    if value.index is not None:
        evaluate.indexes[name] = value.index
    return Evaluated.constant(None)._replace(value=value)


def _subscript(evaluate: Evaluator, subset: Any, rows: int) -> Vector | pd.Index:
    """A condition, R's positions, or row labels."""
    if (
        isinstance(subset, str)
        and isinstance(named := parse(subset), Symbol)
        and named.name not in evaluate.table
    ):
        subset = held if isinstance(held := evaluate.scope.get(named.name), pd.Index) else subset
    if isinstance(subset, pd.Index) and subset.dtype != bool:
        return subset
    chosen = as_variable(_argument(evaluate, "subset", subset).value, "subset")
    if chosen.kind != "logical":
        evaluate.indexes.pop("subset", None)
        if not chosen.coded and (chosen.values == 0).any():
            raise ambiguous_positions()
    elif not isinstance(subset, str) and len(chosen) != rows:
        raise lengths_differ("subset", len(chosen), rows)
    return chosen


def _are_real_labels(index: pd.Index, default: pd.Index) -> bool:
    """Whether `index` is neither what is left of another count of rows, nor the `default` one reordered."""
    return not (index.inferred_type == "integer" and not index.name) and not is_reordered(index, default)


def common_index(indexes: Mapping[str, pd.Index], rows: int) -> pd.Index:
    """The labels of the rows. Variables whose labels disagree are refused rather than paired by position."""
    leading, candidates = None, []
    for name, index in indexes.items():
        if index is not leading and len(index) == rows:
            candidates.append((name, index))
            leading = candidates[0][1]
    if leading is None:
        return pd.RangeIndex(rows)
    first_name, first = candidates[0]
    for name, index in candidates[1:]:
        if index.equals(first):
            continue
        # Made-up positions beside real labels claim nothing about which row is which.
        if is_default(first) and _are_real_labels(index, first):
            first_name, first = name, index
        elif not (is_default(index) and _are_real_labels(first, index)):
            raise labels_differ(f"'{first_name}'", f"'{name}'")
    return leading


def refuse_stray_text(name: str, levels: list[str]) -> None:
    """Numbers with a few words among them were read as text by accident."""
    if len(levels) <= _MOST_NUMBERS_AS_LEVELS:
        return
    words = (level for level in levels if not math.isfinite(read_number(level)))
    strays = list(islice(words, len(levels) // 3 + 1))  # so many are already more than half the numbers
    numbers = len(levels) - len(strays)
    if numbers > _MOST_NUMBERS_AS_LEVELS and 0 < len(strays) <= numbers / 2:
        raise RError(
            f"variable '{name}' is text: {numbers} different numbers and {listed([repr(s) for s in strays])}. "
            f"Write as.numeric({name}) to treat those as missing, or factor({name}) for a coefficient per value"
        )


def _with_final_levels(name: str, variable: Vector, drop_unused: bool, is_identifier: bool) -> Vector:
    """Text gets R's order of levels, and stays text."""
    if variable.kind == "factor" and not drop_unused:
        return variable
    levels = used_levels(variable)
    if variable.kind == "character":
        if not is_identifier:
            refuse_stray_text(name, levels)
        ordered = variable.copy()
        ordered.values, ordered.levels = variable.recoded(levels), tuple(levels)
        return ordered
    if len(levels) == len(variable.levels):
        return variable
    if variable.contrasts is not None:
        warn(f"contrasts dropped from factor {name} due to missing levels")
    return with_levels(variable, levels, variable.ordered)


def _evaluate_all(
    terms: Terms, table: Table, scope: Scope, subset: Any, arguments: Mapping[str, Any]
) -> tuple[dict[str, Vector], dict[str, Recipe], pd.Index, Integers | None]:
    evaluate = Evaluator(table, scope, None if table.index is None else len(table.index))
    variables: dict[str, Vector] = {}
    recipes: dict[str, Recipe] = {}
    for name, expr in zip(terms.names, terms.variables, strict=True):
        if type(expr) is Symbol and (value := table.frame_column(name)) is not None:
            recipes[name] = with_levels_of(value, Column(name, value.columns))
            evaluate.indexes[name] = value.index
        else:
            value, recipes[name], _, _ = evaluate(expr) if variables else evaluate.first(expr)
            value = as_variable(value, name)
        if not variables:
            evaluate.rows = len(value.values)
        variables[name] = value
    for argument, given in arguments.items():
        if given is not None:
            found, name = _argument(evaluate, argument, given), f"({argument})"
            variables[name], recipes[name] = as_variable(found.value, argument), found.recipe
    rows = evaluate.rows or 0
    for name, variable in variables.items():
        if len(variable.values) != rows:
            raise lengths_differ(name, len(variable), rows)
    chosen = None if subset is None else _subscript(evaluate, subset, rows)
    # The data's own labels lead, unless the formula reads nothing from it.
    reads_data = not variables or any(map(table.__contains__, evaluate.indexes))
    own = {"data": table.index} if reads_data and table.index is not None else {}
    index = common_index(own | evaluate.indexes, rows)
    if isinstance(chosen, pd.Index):
        return variables, recipes, index, labelled_rows(chosen, index, "subset")
    return variables, recipes, index, None if chosen is None else positions(chosen, rows, index)


_copy = methodcaller("copy", "K")


class _Store:
    """Copies columns into a few large arrays. Those get huge pages, which are several times quicker to fill."""

    def __init__(self, rows: int, variables: Iterable[Vector]) -> None:
        self.rows, self.free = rows, list[Floats]()
        self.unplaced = sum(not (variable.coded or variable.is_matrix) for variable in variables)

    def copy(self, values: NDArray[Any]) -> NDArray[Any]:
        if values.ndim > 1 or values.dtype != float:
            return _copy(values)
        if not self.free:
            count = max(1, min(self.unplaced, _SLAB_VALUES // max(self.rows, 1)))
            self.free, self.unplaced = list(np.empty((count, self.rows)))[::-1], self.unplaced - count
        place = self.free.pop()
        place[:] = values
        return place


def select_rows(
    variables: dict[str, Vector],
    recipes: dict[str, Recipe],
    index: pd.Index,
    chosen: Integers | None,
    na_action: str,
    own: bool,
) -> ModelFrame:
    """The `chosen` rows that `na_action` keeps. With `own`, the frame shares no memory with the data."""
    for name in (WEIGHTS, OFFSET):
        if name in variables and (variables[name].coded or (name == WEIGHTS and variables[name].width > 1)):
            raise RError(f"'{name.strip('()')}' must be a numeric vector")
    if WEIGHTS in variables:
        variables[WEIGHTS] = variables[WEIGHTS].flat()

    if chosen is not None:
        index = index[np.maximum(chosen, 0)]
    copied = own or chosen is not None
    copy = _Store(len(index), variables.values()).copy if len(index) > _FEWEST_STORED else _copy
    # One variable at a time, so that no second copy of all the data is held.
    for name, variable in variables.items():
        values = variable.values
        if chosen is not None:
            values = values[chosen]
            values[chosen < 0] = variable.na  # R makes a row of NA where the condition is NA
        variables[name] = without_labels(variable, copy(values) if copied else values)
    kept, omitted = complete_rows(variables, index, na_action)
    if kept is not None:
        index = index[kept]
        for variable in variables.values():
            values = variable.values[kept]
            if copied and values.ndim == 1:  # closed up where it is stored
                variable.values[: len(kept)] = values
                values = variable.values[: len(kept)]
            variable.values = values
    return ModelFrame(variables, recipes, index, omitted)


def settle_levels(frame: ModelFrame, drop_unused: bool, identifiers: Collection[str] = ()) -> None:
    for name, variable in frame.variables.items():
        if variable.coded:
            frame.variables[name] = _with_final_levels(name, variable, drop_unused, name in identifiers)


def build_frame(
    terms: Terms,
    table: Table,
    scope: Scope,
    *,
    subset: Any = None,
    na_action: Any = None,
    drop_unused_levels: bool = True,
    own: bool = True,
    identifiers: Collection[str] = (),
    **arguments: Any,
) -> ModelFrame:
    """Evaluate on all rows, then apply `subset` and `na_action`, as R does.

    `arguments` are further per-row values such as `weights` and `offset`. Without `own`, the frame may
    share memory with the data. The variables in `identifiers` name groups, so they may mix numbers and words.
    """
    variables, recipes, index, chosen = _evaluate_all(terms, table, scope, subset, arguments)
    table.forget()
    frame = select_rows(variables, recipes, index, chosen, na_action_name(na_action), own)
    settle_levels(frame, drop_unused_levels, identifiers)
    return frame


def plain_frame(terms: Terms, table: Table, scope: Scope, subset: Any, na_action: Any) -> ModelFrame:
    """For what fits no model: text and factors keep the levels they came with, and the data's memory is shared."""
    variables, recipes, index, chosen = _evaluate_all(terms, table, scope, subset, {})
    return select_rows(variables, recipes, index, chosen, na_action_name(na_action), own=False)
