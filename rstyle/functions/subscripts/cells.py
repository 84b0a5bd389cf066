"""A vector, matrix, table or array in one form, with all that subscripts and operators must keep."""

from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.core.array import Array
from rstyle.core.errors import Unsupported
from rstyle.core.from_python import as_typed, as_vector
from rstyle.core.labelled import BareMatrix, BareVector, Matrix, NamedVector
from rstyle.core.labels import distinct_labels, has_repeats, holds_positions, labels_of
from rstyle.core.positions import Integer
from rstyle.core.printable import Printable
from rstyle.core.stored import index_of
from rstyle.core.to_python import is_blank_text, to_python, typed_values
from rstyle.core.vector import NA, Vector
from rstyle.functions.frames.tabulation import TABLES, GroupVector, OneWayTable, table_of, titles_of
from rstyle.functions.vectors.time_difference import TimeDifference
from rstyle.printing.display import has_titles

Axis: TypeAlias = pd.Index | None
_LABELLED = (NamedVector, Matrix)


@dataclass(slots=True, eq=False)
class Cells:
    vector: Vector
    """The values in their full shape, without labels."""
    axes: list[Axis]
    """The names along each dimension."""
    titles: list[str | None] | None = None
    """The names of the dimensions. A vector with such a list is R's one-way array, which may be untitled."""
    is_table: bool = False

    @classmethod
    def of(cls, vector: Vector) -> "Cells":
        """A vector or a matrix. A column's row labels are not names, and stay behind."""
        axes = [vector.index if vector.named else None]
        if vector.is_matrix:
            axes.append(None if vector.columns is None else index_of(vector.columns))
        values = vector.holding(vector.values)
        values.from_numpy = False
        return cls(values, axes)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.vector.values.shape

    @property
    def size(self) -> int:
        return self.vector.values.size

    @property
    def is_array(self) -> bool:
        """Whether R's `dim` gives something."""
        return len(self.axes) > 1 or self.titles is not None

    @property
    def names(self) -> Axis:
        return self.axes[0] if len(self.axes) == 1 else None

    def flat(self) -> Vector:
        """The values, with the first subscript varying fastest."""
        return self.vector.holding(self.vector.values.ravel(order="F"))

    def filled(self, flat: Vector) -> "Cells":
        """Other values in this shape, under these labels."""
        vector = flat.holding(flat.values.reshape(self.shape, order="F"))
        return Cells(vector, self.axes, self.titles, self.is_table)

    def labelled(self) -> Vector:
        """A vector or a matrix with its labels."""
        vector, (rows, columns) = self.vector.copy(), (*self.axes, None)[:2]
        vector.index, vector.named = rows, rows is not None
        vector.columns = None if columns is None else tuple(labels_of(columns))
        return vector


def cells_of(x: Any, what: str = "the argument") -> Cells:
    if isinstance(x, (np.ndarray, Array)) and x.ndim > 2:
        values = as_vector(np.asarray(x).ravel(order="F"), what)
        values = replace(values, values=values.values.reshape(x.shape, order="F"), from_numpy=False)
        if isinstance(x, Array):
            return Cells(values, list(x.axes), [*x.titles] if x.titles else None, isinstance(x, TABLES))
        return Cells(values, [None] * x.ndim)
    cells = Cells.of(as_typed(x, what))
    if not isinstance(x, Printable):
        return cells
    if isinstance(x, float) and hasattr(x, "name"):  # such as a test's statistic
        cells.axes = [pd.Index([x.name])]
    if isinstance(x, _LABELLED) and x.by_rows and cells.axes[0] is not None and has_repeats(x.index):
        cells.axes[0] = pd.Index(distinct_labels(x.index))
    cells.is_table = isinstance(x, TABLES)
    if isinstance(x, (OneWayTable, GroupVector)):
        cells.titles = [x.index.name]
    elif isinstance(x, Matrix) and has_titles(x):
        cells.titles = [*titles_of(x)]
    elif isinstance(x, TimeDifference) and not holds_positions(x.index):
        cells.axes = [x.index]
    return cells


def _untitled(axis: Axis) -> Axis:
    """On whole numbers the name "" stays, since it says that they are not positions."""
    if axis is None or axis.name is None:
        return None if axis is None else axis.view()
    return axis.rename("" if axis.dtype.kind in "iu" else None)


def _titled(axis: pd.Index, title: str | None) -> pd.Index:
    return (pd.Index(labels_of(axis)) if holds_positions(axis) else axis).rename(title)


def unlabelled_value(vector: Vector) -> Any:
    """A Python scalar where one can tell the value and its type, and otherwise an array."""
    if is_blank_text(vector):
        return typed_values(vector)
    if vector.values.shape != (1,) or vector.kind == "factor" or vector.is_time:
        return to_python(vector)
    item = vector.item()
    if item != item and vector.is_whole:
        return NA if vector.kind == "logical" else to_python(vector)
    return Integer(item) if vector.kind == "integer" else item


def _nd_values(vector: Vector) -> NDArray[Any]:
    matrix = to_python(vector.holding(vector.values.reshape(vector.values.size, 1)))
    return np.asarray(matrix).reshape(vector.values.shape)


def value_of(cells: Cells) -> Any:
    """`cells` as users get them."""
    axes, titles = cells.axes, cells.titles
    if not (known := [axis for axis in axes if axis is not None]):
        return _nd_values(cells.vector) if len(axes) > 2 else unlabelled_value(cells.vector)
    if len(known) < len(axes) and len(axes) <= 2:
        titles = None
    words = [title or "" for title in titles] if titles and titles != [None] else None
    if cells.is_table and len(known) == len(axes):
        if cells.vector.kind == "character":
            raise Unsupported("a table cannot hold text: make it a matrix with unclass()")
        return table_of(_nd_values(cells.vector), list(map(labels_of, known)), words)
    if len(axes) > 2:
        return Array(_nd_values(cells.vector), axes, words)
    if len(axes) == 1:
        if titles is None:
            return NamedVector(typed_values(cells.vector), _untitled(known[0]), copy=False)
        return GroupVector(typed_values(cells.vector), _titled(known[0], titles[0]), copy=False)
    result = to_python(Cells(cells.vector, list(map(_untitled, axes))).labelled())
    if titles is None:
        return result
    return result.set_axis(_titled(known[0], titles[0])).rename_axis(columns=titles[1])


def like(original: Any, cells: Cells) -> Any:
    """`cells` with the class and the further attributes of `original`."""
    value = value_of(cells)
    if not isinstance(original, _LABELLED):
        return value
    attributes = original.attributes
    has_class = type(original).r_text is not Printable.r_text and type(original) not in (*TABLES, GroupVector)
    if not (attributes or has_class):
        return value
    if not isinstance(value, _LABELLED):
        value = (BareMatrix if len(cells.shape) == 2 else BareVector)(value)
    if has_class and original.ndim == value.ndim:
        value = original._constructor(value).__finalize__(original)
    return value.with_attributes(attributes)
