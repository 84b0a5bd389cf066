"""Results that are pandas or numpy values and print as R prints them."""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rstyle.core.arithmetic import RArithmetic
from rstyle.core.errors import RError
from rstyle.core.labels import holds_positions
from rstyle.core.numbering import OwnLabels, as_given, column_labels, settled
from rstyle.core.printable import Printable
from rstyle.core.stored import index_of
from rstyle.numerics.rounding import round_half_even


class _PandasPrintable(Printable, OwnLabels):
    index: pd.Index

    def groupby(self, by: Any = None, *args: Any, **kwargs: Any) -> Any:
        """Groups are the user's labels, and pandas leaves them unnamed unless the keys have a name."""
        if isinstance(by, pd.Series):
            by = by.rename(by.name or "") if by.dtype.kind in "iu" else by
        elif (
            isinstance(by, np.ndarray | pd.Index | list)
            and len(by) == len(self.index)
            and pd.api.types.infer_dtype(by) == "integer"
        ):
            by = as_given(pd.Index(by))
        return super().groupby(by, *args, **kwargs)  # type: ignore[misc]

    def __finalize__(self, other: Any, method: str | None = None, **kwargs: Any) -> Any:
        """So are the keys of `concat`."""
        result = super().__finalize__(other, method, **kwargs)  # type: ignore[misc]
        if method == "concat" and result.ndim == 2:
            result.columns = column_labels(result.columns)
        return result

    def __setattr__(self, name: str, value: Any) -> None:
        """So are whole numbers that take the place of the labels, unless they count rows."""
        before = getattr(self, name) if name in ("index", "columns") else None
        super().__setattr__(name, value)
        if before is not None and holds_positions(after := getattr(self, name)) and not after.equals(before):
            super().__setattr__(name, settled(self) if name == "index" else column_labels(after))

    def __repr__(self) -> str:
        try:
            return super().__repr__()
        except RError:  # pandas' methods can put in what R has no type for
            return repr(pd.DataFrame(self) if isinstance(self, pd.DataFrame) else pd.Series(self))

    _repr_pretty_ = Printable._repr_pretty_  # or IPython would take the nearer __repr__


class _Attributed(RArithmetic, _PandasPrintable):
    """R's attributes on a pandas value. As in R, they last through arithmetic but not through subsetting."""

    _metadata: ClassVar[list[str]] = ["_name", "_attributes", "by_rows"]
    by_rows = False
    """Whether the index labels a data frame's rows, whose repeats R tells apart in print."""
    _attributes: tuple[tuple[int, ...], dict[str, Any]] | None = None
    shape: tuple[int, ...]
    axes: list[pd.Index]
    dtypes: Any
    _constructor: Any

    @property
    def attributes(self) -> dict[str, Any]:
        return self._attributes[1] if self._attributes and self._attributes[0] == self.shape else {}

    def with_attributes(self, attributes: dict[str, Any] | None) -> Any:
        if attributes or self._attributes:
            self._attributes = (self.shape, attributes) if attributes else None
        return self

    def with_values(self, values: ArrayLike) -> Any:
        """Other values under the same labels and attributes."""
        labels = dict(zip(("index", "columns"), self.axes, strict=False))
        return self._constructor(values, **labels).__finalize__(self)

    def round(self, decimals: Any = 0, *args: Any, **kwargs: Any) -> Any:
        """Rounded as R rounds, which differs from numpy next to a tie such as 0.15."""
        if isinstance(decimals, int | np.integer) and set(np.atleast_1d(self.dtypes)) == {np.dtype(float)}:
            return self.with_values(round_half_even(np.asarray(self), int(decimals)))
        return super().round(decimals, *args, **kwargs)  # type: ignore[misc]


class NamedVector(_Attributed, pd.Series):
    """A Series that prints as R's named vector."""

    @property
    def _constructor(self) -> Callable[..., Any]:
        return type(self)

    @property
    def _constructor_expanddim(self) -> Callable[..., Any]:
        return Matrix


class BareVector(NamedVector):
    """A vector that R prints without names, whatever its index."""


class Matrix(_Attributed, pd.DataFrame):
    """A DataFrame that prints as R's matrix. Unnamed integer columns print as `[,1]`."""

    _metadata: ClassVar[list[str]] = ["_attributes", "by_rows"]

    @property
    def _constructor(self) -> Callable[..., Any]:
        return type(self)

    @property
    def _constructor_sliced(self) -> Callable[..., Any]:
        return NamedVector

    def transpose(self, *args: Any, **kwargs: Any) -> Any:
        flipped = super().transpose(*args, **kwargs)
        if type(self) is Matrix and holds_positions(self.columns):
            return BareMatrix(flipped).with_attributes(self.attributes)
        return flipped.with_attributes(self.attributes)


def _row_or_column(*args: Any, **kwargs: Any) -> NamedVector:
    part = NamedVector(*args, **kwargs)
    return BareVector(part) if holds_positions(part.index) else part


class BareMatrix(Matrix):
    """A matrix without row names: its row positions print as `[1,]`."""

    @property
    def _constructor_sliced(self) -> Callable[..., Any]:
        return _row_or_column


class Frame(_PandasPrintable, pd.DataFrame):
    """A DataFrame that prints as R's data frame."""

    @property
    def _constructor(self) -> Callable[..., Any]:
        return type(self)


class Tibble(Frame):
    """The tidyverse's data frame. It has no row names, `[` never makes it a vector, and `$` needs a full name."""


def is_pandas_frame(x: object) -> bool:
    """Whether `x` is a DataFrame that R would hold as a data frame, and not as a matrix."""
    return isinstance(x, pd.DataFrame) and not isinstance(x, Matrix)


def recast(new: Any, kind: Any) -> Any:
    """A pandas value that nothing else holds, as a `kind`. A constructor would copy its parts, slowly."""
    object.__setattr__(new, "__class__", kind)
    return new


def class_kept(part: Frame, whole: object) -> Frame:
    """`part` as a tibble, if `whole` is one."""
    return Tibble(part.reset_index(drop=True)).__finalize__(part) if isinstance(whole, Tibble) else part


def axis_of(labels: Any) -> Any:
    """`labels` for a result's axis."""
    if isinstance(labels, pd.Index):
        return labels.view()  # a shared index's name could be set
    return (
        index_of(labels) if isinstance(labels, list | tuple) and labels and type(labels[0]) is str else labels
    )


def labelled(values: ArrayLike, rows: Any, columns: Any = None) -> Any:
    """A `NamedVector` or `Matrix` of a copy of `values`, so that a caller cannot change a fit through it."""
    array = np.array(values)
    index, columns = axis_of(rows), axis_of(columns)
    if array.ndim == 1:
        result = NamedVector(array, index=index, copy=False)
    else:
        result = (BareMatrix if rows is None else Matrix)(array, index=index, columns=columns, copy=False)
    if isinstance(rows, pd.Index):
        result.by_rows = True
    return result
