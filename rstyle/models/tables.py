"""The tables and printouts that several models share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rstyle.base.labelled import NamedVector, Printable
from rstyle.base.vector import Floats, labels_of
from rstyle.language.deparse import wrapped
from rstyle.language.syntax import Call
from rstyle.printing.coefficients import anova_table
from rstyle.printing.layout import layout_matrix, layout_named
from rstyle.printing.numbers import format_numbers
from rstyle.printing.text import escape, lines


class AnovaTable(Printable, pd.DataFrame):
    """A DataFrame that prints as R's anova tables do, under its `heading`."""

    _metadata: ClassVar[list[str]] = ["heading"]
    heading: str = ""

    @classmethod
    def of(cls, columns: Mapping[str, ArrayLike], rows: Sequence[str], heading: str = "") -> "AnovaTable":
        values = np.column_stack([np.asarray(column, dtype=float) for column in columns.values()])
        table = cls(values, index=list(rows), columns=list(columns))
        table.heading = heading
        return table

    @property
    def _constructor(self) -> Callable[..., Any]:
        return type(self)

    @property
    def _constructor_sliced(self) -> Callable[..., Any]:
        return NamedVector

    def r_text(self, digits: int | None = None, signif_stars: bool | None = None) -> str:  # type: ignore[override]
        if self.empty or not all(dtype.kind == "f" for dtype in self.dtypes):
            return Printable.r_text(self)
        rows, columns = [escape(label) for label in labels_of(self.index)], labels_of(self.columns)
        return self.heading + anova_table(
            self.to_numpy(), rows, columns, digits=digits, signif_stars=signif_stars
        )


def call_block(call: Call) -> str:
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
