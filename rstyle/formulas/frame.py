"""The model frame: a formula's variables, evaluated, for the rows in use."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.core.errors import RError
from rstyle.core.labelled import labelled
from rstyle.core.labels import labels_of
from rstyle.core.vector import Floats, Integers, Vector
from rstyle.language.recipe import Recipe
from rstyle.numerics.quantiles import quantiles
from rstyle.printing.layout import counted

T = TypeVar("T")

WEIGHTS, OFFSET = "(weights)", "(offset)"


@dataclass(frozen=True, eq=False)
class Omitted:
    """The rows that were dropped for missing values."""

    positions: Integers
    index: pd.Index
    """The labels of all rows before the drop."""
    restore: bool
    """Whether results get NA in their place, as with `na_exclude`."""


@dataclass(eq=False, slots=True)
class ModelFrame:
    variables: dict[str, Vector]
    """By name, the response first. Arguments such as `weights=` come last, as `(weights)`."""
    recipes: dict[str, Recipe]
    index: pd.Index
    omitted: Omitted | None = None

    # Models ask the following of any frame. A `PartitionedFrame` answers them for a Dask DataFrame.
    in_memory = True

    @property
    def sample(self) -> "ModelFrame":
        """Rows in memory that show each variable's type and levels."""
        return self

    def total(self, task: Callable[..., T], *arguments: Any, merge: Any = None) -> T:
        """`task(frame, *arguments)`. Its results for separate rows must add up with `+`, or with `merge`."""
        return task(self, *arguments)

    def quartiles(self, task: Callable[["ModelFrame"], Floats], key: bytes) -> Floats:
        """Of the per-row values that `task` computes, which `key` identifies."""
        return quantiles(task(self))

    def has_rows_of(self, other: "ModelFrame") -> bool:
        return bool(self.index.equals(other.index))

    @property
    def is_weighted(self) -> bool:
        return WEIGHTS in self.variables

    @property
    def omitted_count(self) -> int:
        return 0 if self.omitted is None else len(self.omitted.positions)

    @property
    def rows(self) -> int:
        return len(self.index)

    @property
    def weights(self) -> Floats | None:
        return self.variables[WEIGHTS].values if WEIGHTS in self.variables else None

    @property
    def missing_note(self) -> str:
        return missing_note(self.omitted_count)

    def take(self, rows: NDArray[Any] | slice) -> "ModelFrame":
        variables = {name: variable.take(rows) for name, variable in self.variables.items()}
        return ModelFrame(variables, self.recipes, self.index[rows])

    def restored(self, values: NDArray[Any], fill: float = np.nan) -> tuple[NDArray[Any], pd.Index]:
        """Per-row values and their labels, with excluded rows put back."""
        if self.omitted is None or not self.omitted.restore:
            return values, self.index
        before = self.omitted.positions - np.arange(len(self.omitted.positions))
        return np.insert(values, before, fill, axis=0), self.omitted.index

    def labelled(
        self, values: NDArray[Any], columns: Sequence[str] | None = None, fill: float = np.nan
    ) -> Any:
        """Per-row values as a `NamedVector` or `Matrix`, with excluded rows put back."""
        return labelled(*self.restored(values, fill), None if columns is None else list(columns))


def missing_note(count: int) -> str:
    """R's `naprint`: the sentence on dropped rows, or nothing."""
    return f"{counted(count, 'observation')} deleted due to missingness" if count else ""


def _incomplete_rows(variable: Vector) -> NDArray[np.bool_] | None:
    values = variable.values if variable.values.ndim == 1 else variable.values.ravel("K")
    # This is the quickest pass that a missing value cannot get through: `argmin` finds a NaN if there is one.
    if not values.size or values.item(values.argmin()) >= (0 if variable.coded else -math.inf):
        return None
    return np.asarray(variable.missing().any(axis=1)) if variable.is_matrix else variable.missing()


def complete_rows(
    variables: Mapping[str, Vector], index: pd.Index, action: str
) -> tuple[Integers | None, Omitted | None]:
    """The positions of the rows that `action` keeps, or None for all, and the record of the others."""
    incomplete = None
    for name, variable in variables.items() if action != "na.pass" else ():
        if (absent := _incomplete_rows(variable)) is None:
            continue
        if action == "na.fail":
            raise RError(
                f"missing values in object: '{name}' has one in row {labels_of(index[absent][:1])[0]}"
            )
        incomplete = absent if incomplete is None else incomplete | absent
    if incomplete is None:
        return None, None
    return np.flatnonzero(~incomplete), Omitted(np.flatnonzero(incomplete), index, action == "na.exclude")


def without_labels(variable: Vector, values: NDArray[Any]) -> Vector:
    """`variable` with other `values`, as a frame holds it: the frame has the row labels."""
    bare = variable.holding(values)
    bare.columns = variable.columns
    return bare
