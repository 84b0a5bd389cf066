"""The tables and printouts that several models share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rstyle.core.errors import RError, listed, warn
from rstyle.core.labelled import BareVector, Frame, NamedVector, axis_of
from rstyle.core.labels import labels_of
from rstyle.core.vector import Floats
from rstyle.formulas.formula import Formula
from rstyle.language.deparse import wrapped
from rstyle.language.syntax import Expr
from rstyle.models.model import Model
from rstyle.printing.coefficients import anova_table
from rstyle.printing.display import r_text
from rstyle.printing.layout import layout_matrix, layout_named
from rstyle.printing.numbers import format_numbers
from rstyle.printing.text import escape, lines, pad

M = TypeVar("M", bound=Model)


ANOVA_TITLE = lines("Analysis of Variance Table", "")


class AnovaTable(Frame):
    """A DataFrame that prints as R's anova tables do, under its `heading`."""

    _metadata: ClassVar[list[str]] = ["heading", "headed_columns", "label_width"]
    heading: str = ""
    headed_columns: frozenset[str] = frozenset()
    """As in R, the heading goes when one of these does."""
    label_width = 0
    """The least width of the row names in print."""

    @classmethod
    def of(cls, columns: Mapping[str, ArrayLike], rows: Sequence[str], heading: str = "") -> "AnovaTable":
        values = np.array(list(columns.values()), dtype=float).T
        table = cls(values, index=axis_of(list(rows)), columns=axis_of(list(columns)), copy=False)
        table.heading, table.headed_columns = heading, frozenset(columns)
        return table

    @property
    def _constructor_sliced(self) -> Callable[..., Any]:
        def row_or_column(data: Any = None, index: Any = None, **kwargs: Any) -> NamedVector:
            labels = getattr(data, "index", None) if index is None else index
            return (BareVector if self.index.equals(labels) else NamedVector)(data, index, **kwargs)

        return row_or_column

    def r_text(
        self, digits: int | None = None, signif_stars: bool | None = None, signif_legend: bool = True
    ) -> str:
        if self.empty or not all(dtype.kind in "fi" for dtype in self.dtypes):
            return r_text(pd.DataFrame(self), digits=digits)
        rows = [pad(escape(label), self.label_width) for label in labels_of(self.index)]
        columns, values = labels_of(self.columns), self.to_numpy(dtype=float)
        body = anova_table(
            values, rows, columns, digits=digits, signif_stars=signif_stars, signif_legend=signif_legend
        )
        return self.heading + body if self.headed_columns.issubset(columns) else body


class HeadedFrame(Frame):
    """With a `heading`, it prints as MASS's tables of models do: as a data frame with blanks for NA."""

    _metadata: ClassVar[list[str]] = ["heading"]
    heading = ""

    def r_text(self, *args: Any, **options: Any) -> str:
        if not self.heading:
            return super().r_text(*args, **options)
        table = pd.DataFrame(self)
        cells = {
            name: format_numbers(column, na="") for name, column in table.select_dtypes("number").items()
        }
        return self.heading + r_text(table.assign(**cells), **options)


def blank_as(statistics: Floats, p_values: Floats) -> Floats:
    """`p_values`, which are NA or NaN as their statistics are."""
    return np.where(np.isnan(statistics), statistics, p_values)


def unnamed(values: ArrayLike, index: pd.Index | None = None) -> Any:
    """A copy of `values` as a Series that prints without names."""
    return BareVector(np.array(values), index=None if index is None else index.view(), copy=False)


def comparable(fits: Sequence[M]) -> list[M]:
    """The fits that have the first one's response. They must have the same number of rows."""
    response = fits[0].design.terms.names[0]
    if others := [f'"{fit.design.terms.names[0]}"' for fit in fits if fit.design.terms.names[0] != response]:
        named = others[0] if len(others) == 1 else f"c({', '.join(others)})"
        warn(f"models with response ‘{named}’ removed because response differs from model 1")
    kept = [fit for fit in fits if fit.design.terms.names[0] == response]
    if len({fit.frame.rows for fit in kept}) > 1:
        raise RError(
            "models were not all fitted to the same size of dataset: they have "
            f"{listed([fit.frame.rows for fit in kept])} rows; drop the incomplete rows before fitting"
        )
    return kept


def comparison_heading(formulas: Sequence[Formula]) -> str:
    """The `Model 1:` lines above a table that compares fits."""
    width = len(str(len(formulas)))
    return lines(*(f"Model {n:{width}}: {wrapped(each.expr)}" for n, each in enumerate(formulas, 1)))


def call_block(call: Expr) -> str:
    """The `Call:` lines that open most printouts."""
    return lines("", "Call:", wrapped(call), "")


def estimates_text(
    values: Floats, names: Sequence[str], digits: int, responses: Sequence[str] | None = None
) -> str:
    """Coefficients as a fit's own printout shows them: a named vector, or a column for each response."""
    cells, labels = format_numbers(values.T, digits), [escape(name) for name in names]
    if values.ndim == 1:
        return layout_named(cells, labels, gap=2)
    columns = [cells[start : start + len(names)] for start in range(0, len(cells), len(names))]
    return layout_matrix(columns, labels, responses, right=False, gap=2)
