"""A value together with the recipe that repeats it on other rows."""

import copy
from collections.abc import Callable
from typing import Any, NamedTuple

from rstyle.core.table import Table
from rstyle.core.vector import Vector
from rstyle.language.recipe import (
    Apply,
    Constant,
    Fold,
    Leveled,
    Recipe,
)


class Evaluated(NamedTuple):
    value: Any
    recipe: Recipe
    """A constant, unless the value has one element for each row."""
    live: Recipe
    """Differs for a piece of a variable, such as `diff(x)`, from which a whole one may be built again."""
    axis: int = 0
    """1 where the value has a column for each row, as `t(X)` has."""

    @classmethod
    def constant(cls, value: Any) -> "Evaluated":
        recipe = Constant(detached(value))
        return cls(value, recipe, recipe)

    @property
    def by_row(self) -> bool:
        return not isinstance(self.recipe, Constant)


Build = Callable[[list[Recipe]], Recipe]
"""Makes the recipe of a step from those of its parts."""


def pairs_with_rows(part: Evaluated) -> bool:
    """Whether a row-wise function gives each row its own value of `part`, or the one value that it has."""
    if part.by_row:
        return part.axis == 0
    return not isinstance(part.value, Vector) or part.value.values.size <= 1


def piece(value: Any, parts: list[Evaluated], build: Build) -> Evaluated:
    return Evaluated.constant(value)._replace(live=build([part.live for part in parts]))


def fold_of(applied: tuple[str, ...], operands: list[Recipe]) -> Recipe:
    return Fold(tuple(operands), applied)


def apply_of(
    name: str, own: Any, keys: tuple[str, ...], learned: dict[str, Recipe], recipes: list[Recipe]
) -> Recipe:
    """The last of the `recipes` go with the `keys`."""
    count = len(recipes) - len(keys)
    return Apply(name, tuple(recipes[:count]), dict(zip(keys, recipes[count:], strict=True)) | learned, own)


def row_count(value: Any) -> int | None:
    """The rows of a vector, matrix or data frame."""
    if isinstance(value, Vector):
        return len(value.values)
    return len(value.index) if isinstance(value, Table) and value.index is not None else None


def with_levels_of(value: Vector, recipe: Recipe) -> Recipe:
    return Leveled(recipe, value.levels, value.ordered) if value.kind == "factor" else recipe


def per_row(value: Any, recipe: Recipe) -> Evaluated:
    if isinstance(value, Vector):
        recipe = with_levels_of(value, recipe)
    return Evaluated(value, recipe, recipe)


def detached(value: Any) -> Any:
    """A constant that no longer shares memory with the user's variables."""
    if isinstance(value, Vector):
        own = value.copy()
        own.values = value.values.copy()
        return own
    if isinstance(value, Table):
        return Table.of({name: detached(column) for name, column in value.items()}, value.index)
    return copy.deepcopy(value) if isinstance(value, dict) else value
