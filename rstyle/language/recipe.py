"""A recipe: an expression with all that it learned in training fixed, ready to run on other rows."""

import itertools
import math
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.catalogue import FUNCTIONS
from rstyle.core.errors import RError, listed
from rstyle.core.from_python import as_vector
from rstyle.core.labelled import Matrix
from rstyle.core.table import Table, table_or_none
from rstyle.core.to_python import plain_values
from rstyle.core.vector import Vector
from rstyle.functions.fits import is_result
from rstyle.language.matrix_columns import in_training_order
from rstyle.numerics.finite import all_finite

_CONVERSIONS = ("as.numeric", "as.double", "as.integer", "unclass")
_READ_CODES = frozenset({*_CONVERSIONS, "cbind", "c", "ifelse", "poly", "[", "<", ">", "<=", ">="})


@dataclass(eq=False, slots=True)
class Constant:
    value: Any


@dataclass(eq=False, slots=True)
class Column:
    """A variable with one value per row, which new data must supply."""

    name: str
    columns: tuple[str, ...] | None = None
    """The column names that a matrix had in training."""


@dataclass(eq=False, slots=True)
class Apply:
    """A call of one of R's functions, by name, or of the caller's `own`."""

    function: str
    arguments: tuple["Recipe", ...]
    keywords: dict[str, "Recipe"]
    own: Callable[..., Any] | None = None


@dataclass(eq=False, slots=True)
class Fold:
    """Binary operators applied from the left."""

    operands: tuple["Recipe", ...]
    operators: tuple[str, ...]


@dataclass(eq=False, slots=True)
class Leveled:
    """A factor with its training levels, so that codes and reference levels mean the same on any rows."""

    inner: "Recipe"
    levels: tuple[str, ...]
    ordered: bool


@dataclass(eq=False, slots=True)
class AcrossRows:
    """A value in which a row depends on the others, as in `rank(x)`. Only the training rows can repeat it."""

    inner: "Recipe"
    function: str
    checksum: int
    """Of the columns that it read in training."""


Recipe = Constant | Column | Apply | Fold | Leveled | AcrossRows


def parts_of(recipe: Recipe) -> tuple[Recipe, ...]:
    match recipe:
        case Apply():
            return (*recipe.arguments, *recipe.keywords.values())
        case Fold():
            return recipe.operands
        case Leveled() | AcrossRows():
            return (recipe.inner,)
    return ()


def columns_read(recipe: Recipe) -> Iterator[str]:
    if isinstance(recipe, Column):
        yield recipe.name
    for part in parts_of(recipe):
        yield from columns_read(part)


def checksum(columns: Iterable[Any]) -> int:
    total = 0
    for column in columns:
        if isinstance(column, Vector):
            cells = column.strings().astype(str).astype(object) if column.coded else column.values
            if not (column.coded or all_finite(cells)):
                cells = np.nan_to_num(cells)
            total = zlib.crc32(pd.util.hash_array(cells.ravel()).astype("<u8", copy=False).data, total)
    return total


def as_operand(value: Any, what: str) -> Any:
    """`value` in the form that R's functions take: a `Vector` if it is one, and otherwise as it is."""
    if value is None or isinstance(value, (Vector, Table, str, int, float, dict)) or callable(value):
        return value
    if is_result(value):
        return value
    if not isinstance(value, Matrix) and (table := table_or_none(value)) is not None:
        return table
    if math.prod(getattr(value, "shape", ())[2:]) > 1:
        raise RError(f"invalid type for {what}: it has {value.ndim} dimensions")
    return as_vector(value, what)


def _for_own_function(value: Any) -> Any:
    if isinstance(value, Table):
        return {name: plain_values(column) for name, column in value.items()}
    return plain_values(value) if isinstance(value, Vector) else value


def _labelled_like(result: Any, arguments: list[Any]) -> Any:
    """numpy carries no names, so a matrix that comes back in the shape of an argument gets that one's."""
    if isinstance(result, Vector) and result.is_matrix and result.columns is None:
        for given in arguments:
            if isinstance(given, Vector) and given.values.shape == result.values.shape:
                return replace(result, columns=given.columns)
    return result


def call_function(name: str, own: Callable[..., Any] | None, args: list[Any], kwargs: dict[str, Any]) -> Any:
    """Run one function on values. The caller's own functions get copies, as numpy arrays."""
    try:
        if own is None:
            return FUNCTIONS[name].run(*args, **kwargs)
        result = own(*map(_for_own_function, args), **{k: _for_own_function(v) for k, v in kwargs.items()})
        return _labelled_like(as_operand(result, f"the result of {name}()"), [*args, *kwargs.values()])
    except (RError, Warning, MemoryError):
        raise
    except Exception as error:
        raise RError(f"error in {name}(): {error}") from error


def _with_levels(vector: Vector, recipe: Leveled) -> Vector:
    """Levels that training did not see come last, for the design to refuse by name."""
    if not vector.coded and not vector.missing().all():
        return vector  # the design refuses a change of type
    labels = tuple(vector.as_codes()[1])
    places = Vector(np.arange(len(labels)), vector.kind if vector.coded else "factor", labels).recoded(
        recipe.levels
    )
    levels = (*recipe.levels, *itertools.compress(labels, places < 0))
    return replace(
        vector, values=vector.recoded(levels), kind="factor", levels=levels, ordered=recipe.ordered
    )


def new_levels(name: str, levels: Sequence[str]) -> RError:
    return RError(f"factor {name} has new level{'s' * (len(levels) > 1)} {listed(levels)}")


def _refuse_new_levels(function: str, recipes: Sequence[Recipe], values: Sequence[Any]) -> None:
    """A level that training did not see has no code or rank for `function` to read."""
    for recipe, value in zip(recipes, values, strict=True):
        if function in _READ_CODES and isinstance(recipe, Leveled) and value.kind == "factor":
            known = len(recipe.levels)
            if new := [value.levels[code] for code in np.unique(value.values[value.values >= known])]:
                raise new_levels(next(columns_read(recipe)), new)


def read_column(table: Table, name: str) -> Any:
    """A variable of the data, or None if the data lacks it."""
    if name not in table:
        return table.flat_matrix(name)
    if not isinstance(value := table.get(name), Vector):
        value = as_operand(value, f"variable '{name}'")
    # As subscripts, the data's own integers are R's.
    return replace(value, from_numpy=False) if isinstance(value, Vector) and value.from_numpy else value


def run(recipe: Recipe, table: Table) -> Any:
    """The value of `recipe` on the rows of `table`."""
    match recipe:
        case Constant(value):
            return value
        case Column(name, columns):
            value = read_column(table, name)
            return in_training_order(value, name, columns) if columns else value
        case Leveled(inner):
            return _with_levels(as_vector(run(inner, table)), recipe)
        case AcrossRows(inner, function):
            if checksum(read_column(table, name) for name in columns_read(inner)) != recipe.checksum:
                raise RError(
                    f"{function} makes a row's value depend on the other rows, so a new row has no value of "
                    "its own: compute it as a column of the data and of the new rows"
                )
            return run(inner, table)
        case Fold(operands, operators):
            value = run(operands[0], table)
            for operator, operand in zip(operators, operands[1:], strict=True):
                pair = [value, run(operand, table)]
                _refuse_new_levels(operator, (operands[0], operand), pair)
                value = call_function(operator, None, pair, {})
            return value
        case Apply(function, arguments, keywords, own):
            args = [run(argument, table) for argument in arguments]
            kwargs = {key: run(part, table) for key, part in keywords.items()}
            _refuse_new_levels(function, parts_of(recipe), [*args, *kwargs.values()])
            return call_function(function, own, args, kwargs)
