"""R's `summary` of data: vectors, factors, matrices, lists and data frames."""

import itertools
import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.array import Array
from rstyle.core.checks import whole_number
from rstyle.core.from_python import as_vector
from rstyle.core.labelled import Matrix, NamedVector
from rstyle.core.labels import labels_of
from rstyle.core.names import make_unique
from rstyle.core.notation import format_number, undefined_as_nan
from rstyle.core.printable import RList
from rstyle.core.r_function import raw
from rstyle.core.settings import fewer_digits, settings
from rstyle.core.stored import index_of, stored_labels
from rstyle.core.to_python import plain_values
from rstyle.core.vector import Vector
from rstyle.functions.statistics.one_variable import mean, quantiles_of_type
from rstyle.functions.vectors.shapes import frame_or_none, length
from rstyle.numerics.quantiles import QUARTILES
from rstyle.numerics.rounding import round_significant
from rstyle.numerics.tails import CHI_SQUARED
from rstyle.printing.display import format_cells, list_items, plain_text
from rstyle.printing.layout import layout_matrix, layout_named
from rstyle.printing.numbers import format_numbers, format_p_values, zap_small
from rstyle.printing.text import centre, display_width, escape, escape_all, lines, pad_all, widest

_FIGURES = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")
_MISSING = "NA's"
_CLASSES = {"factor": "factor", "date": "Date", "datetime": "POSIXct"}


class VectorSummary(NamedVector):
    """The figures that describe a vector, by R's names for them: `s["Median"]`, `s["NA's"]`."""

    def cells(self, digits: int | None = None, zdigits: int = 4) -> list[str]:
        is_count = np.array([label == _MISSING for label in stored_labels(self.index)], bool)
        figures = self.to_numpy()[~is_count].tolist()
        if self.dtype.kind == "f":
            digits, values = fewer_digits(digits), self.to_numpy(float, copy=True)
            finite = np.isfinite(values)  # as in R, the count of NAs is among them
            values[finite] = zap_small(values[finite], digits + zdigits)
            shown = iter(format_numbers(values[~is_count], digits))
        elif self._holds_times():
            times = zip(format_cells(as_vector(figures)), self.index, strict=False)
            shown = iter(
                cell if "NA" not in cell else "NaN" if name == "Mean" else "NA" for cell, name in times
            )
        else:
            shown = iter(map(str, figures))
        return [
            (format_number(v, 15, scipen=99) if isinstance(v, float) else str(v)) if count else next(shown)
            for v, count in zip(self.tolist(), is_count, strict=True)
        ]

    def _holds_times(self) -> bool:
        return any(isinstance(value, pd.Period | pd.Timestamp) or value is pd.NaT for value in self.tolist())

    def r_text(self, digits: int | None = None, zdigits: int = 4) -> str:
        if self.empty or self.dtype.kind not in "fO":
            return plain_text(self)
        cells = self.cells(digits, zdigits)
        if self._holds_times():
            cells = [cell if cell == "NA" else f'"{cell}"' for cell in cells]
        elif _MISSING not in self.index:
            cells = ["" if absent else cell for cell, absent in zip(cells, self.isna(), strict=True)]
        return layout_named(cells, labels_of(self.index))


def _labelled_cells(part: NamedVector, digits: int | None) -> tuple[list[str], int]:
    """One column of a frame's summary, and the place of its colons."""
    names = labels_of(part.index)
    labels = pad_all(escape_all(names))
    cells = part.cells(digits) if isinstance(part, VectorSummary) else pad_all(map(str, part.tolist()), True)
    if part.dtype.kind == "O":
        cells = pad_all(cells)
    # R measures the first label with its characters as they are, not as they are escaped.
    first = names[0] if names else ""
    colon = widest(labels) - display_width(escape(first)) + display_width(re.sub(r"[\x00-\x1f]", "", first))
    return [f"{label}:{cell}  " for label, cell in zip(labels, cells, strict=True)], colon


class FrameSummary(RList):
    """The summary of each column, by name. A matrix column has a `FrameSummary` of its own."""

    digits: int | None = None
    titles: Sequence[str] = ()
    """The columns' names, which unlike the keys may repeat."""

    def _column(self, title: str, part: Any) -> tuple[str, list[str]]:
        if not isinstance(part, FrameSummary):
            cells, colon = _labelled_cells(part, self.digits)
            return " " * ((2 * colon - display_width(title)) // 2) + escape(title), cells
        # The columns of a matrix stay side by side as one, however wide.
        columns = [_labelled_cells(inner, part.digits)[0] for inner in part.values()]
        width = max(widest(part.titles), *map(widest, columns))
        rows = zip(*(pad_all(column, width=width) for column in _filled(columns)), strict=True)
        return "  ".join(centre(inner, width) for inner in part.titles), ["  ".join(row) for row in rows]

    def _headed_cells(self) -> tuple[list[str], list[list[str]]]:
        columns = list(map(self._column, self.titles, self.values()))
        return [title for title, _ in columns], [cells for _, cells in columns]

    def r_text(self, digits: int | None = None) -> str:
        """As in R, the digits were fixed by `summary`."""
        if not self:
            return lines("< table of extent 0 x 0 >")
        titles, cells = self._headed_cells()
        columns = _filled(cells)
        return layout_matrix(columns, [""] * len(columns[0]), titles, right=False)


def summary_matrix(summary: FrameSummary) -> Matrix:
    """The text that R holds the summary as, with NA below a short column."""
    titles, cells = summary._headed_cells()
    rows = list(itertools.zip_longest(*cells))
    return Matrix(rows, [""] * len(rows), titles)


def _filled(columns: Sequence[list[str]]) -> list[list[str]]:
    height = max(map(len, columns))
    return [column + [""] * (height - len(column)) for column in columns]


class ListSummary(Matrix):
    """The length, class and mode of each element of a list."""

    def r_text(self) -> str:
        columns = [pad_all(map(str, column.tolist()), column.dtype.kind == "i") for _, column in self.items()]
        return layout_matrix(columns, labels_of(self.index), labels_of(self.columns), right=False)


def _level_counts(factor: Vector, maxsum: int) -> NamedVector:
    """The most frequent levels if there are more than `maxsum`, with the rest as `(Other)`."""
    absent, *counts = np.bincount(
        factor.values.astype(np.intp) + 1, minlength=len(factor.levels) + 1
    ).tolist()
    pairs, room = list(zip(factor.levels, counts, strict=True)), maxsum - (absent > 0)
    if len(pairs) > room:
        pairs.sort(key=lambda pair: -pair[1])
        kept = max(room - 1, 0)
        pairs = [*pairs[:kept], ("(Other)", sum(count for _, count in pairs[kept:]))]
    pairs += [(_MISSING, absent)] * (absent > 0)
    return NamedVector(
        np.array([count for _, count in pairs], np.int64), index_of([level for level, _ in pairs])
    )


def _vector_summary(x: Vector, maxsum: int, digits: int | None, quantile_type: int) -> NamedVector:
    if x.kind == "factor":
        return _level_counts(x, maxsum)
    if x.kind == "character":
        return VectorSummary(
            [len(x), "character", "character"], index_of(["Length", "Class", "Mode"]), object
        )
    known = x.values[~x.missing()]
    absent = {_MISSING: len(x) - len(known)} if len(known) < len(x) else {}
    if x.kind == "logical":
        counts = {"FALSE": int((known == 0).sum()), "TRUE": int(known.sum())}
        return VectorSummary(
            {"Mode": "logical", **{k: n for k, n in counts.items() if n}, **absent}, dtype=object
        )
    with np.errstate(all="ignore"):
        quartiles = quantiles_of_type(
            known, np.array(QUARTILES), whole_number(quantile_type, "type", 1, 9)
        ).tolist()
        figures = np.array([*quartiles[:3], undefined_as_nan(raw(mean)(Vector(known))), *quartiles[3:]])
    if x.is_time:
        times = plain_values(x.holding(np.floor(figures) if x.kind == "date" else figures))
        return VectorSummary(dict(zip(_FIGURES, times, strict=True)) | absent, dtype=object)
    figures = figures if digits is None else round_significant(figures, digits)
    return VectorSummary(
        np.append(figures, list(absent.values())), index_of([*_FIGURES, *absent]), copy=False
    )


def _frame_summary(
    columns: Sequence[tuple[str, Vector]], maxsum: int, digits: int, quantile_type: int
) -> FrameSummary:
    parts = [
        _frame_summary(_matrix_columns(column, name), maxsum, 12, quantile_type)
        if column.is_matrix
        else _vector_summary(column, maxsum, 12, quantile_type)
        for name, column in columns
    ]
    titles = [name for name, _ in columns]
    result = FrameSummary(zip(make_unique(titles), parts, strict=True))
    result.digits, result.titles = digits, titles
    return result


def _matrix_columns(matrix: Vector, owner: str = "") -> list[tuple[str, Vector]]:
    names = matrix.columns or [f"V{j + 1}" for j in range(matrix.width)]
    names = [f"{owner}.{name}" if owner else name for name in names]
    return [(name, matrix.holding(values)) for name, values in zip(names, matrix.values.T, strict=True)]


def _class_and_mode(value: Any) -> tuple[str, str]:
    if value is None:
        return "-none-", "NULL"
    if frame_or_none(value) is not None:
        return "data.frame", "list"
    if list_items(value) is not None:
        return "-none-", "list"
    x = as_vector(value)
    mode = x.kind if x.kind in ("logical", "character") else "numeric"
    return "ordered" if x.ordered else _CLASSES.get(x.kind, "-none-"), mode


class TableSummary(RList):
    """The size of a table and, for two or more ways, Pearson's test that they are independent."""

    def r_text(self, digits: int | None = None) -> str:
        text = lines(
            f"Number of cases in table: {format_number(self.n_cases)} ", f"Number of factors: {self.n_vars} "
        )
        if self.n_vars == 1:
            return text
        digits = digits or max(1, settings().digits - 3)
        statistic = format_number(zap_small([self.statistic], digits)[0])
        (p,) = format_p_values([self.p_value], digits, eps=0)
        text += lines(
            "Test for independence of all factors:",
            f"\tChisq = {statistic}, df = {self.parameter}, p-value = {p}",
        )
        return text if self.approx_ok else text + lines("\tChi-squared approximation may be incorrect")


def summary_of_table(object: Any) -> TableSummary:
    counts = np.asarray(object, dtype=float)
    result = TableSummary({"n.vars": counts.ndim, "n.cases": float(counts.sum())})
    if counts.ndim > 1:
        with np.errstate(all="ignore"):
            ways = {*range(counts.ndim)}
            shares = [counts.sum(tuple(ways - {way}), keepdims=True) / counts.sum() for way in ways]
            expected = counts.sum() * math.prod(shares)
            statistic = float(undefined_as_nan(((counts - expected) ** 2 / expected).sum()))
        df = counts.size - 1 - sum(size - 1 for size in counts.shape)
        result |= {"statistic": statistic, "parameter": df, "approx.ok": bool(np.all(expected >= 5))}
        result["p.value"] = float(CHI_SQUARED.above(statistic, df))
    return result


def summary_of_data(
    object: Any, maxsum: int | None = None, digits: int | None = None, quantile_type: int = 7
) -> Any:
    if object is None:
        return VectorSummary({"Length": 0, "Class": "NULL", "Mode": "NULL"})
    maxsum = None if maxsum is None else whole_number(maxsum, "maxsum", 1)
    digits = None if digits is None else whole_number(digits, "digits", 1, 22)
    if (items := list_items(object)) is not None:
        rows = [(raw(length)(value), *_class_and_mode(value)) for _, value in items]
        return ListSummary(rows, [name or "" for name, _ in items], ["Length", "Class", "Mode"])
    if (frame := frame_or_none(object)) is not None:
        return _frame_summary(frame.items(), maxsum or 7, fewer_digits(digits), quantile_type)
    if isinstance(object, Array | np.ndarray) and object.ndim > 2:
        object = np.asarray(object).ravel()
    x = as_vector(object, "summary(), which has no applicable method for it")
    if not x.is_matrix:
        return _vector_summary(x, maxsum or 100, digits, quantile_type)
    return _frame_summary(_matrix_columns(x), maxsum or 7, fewer_digits(digits), quantile_type)
