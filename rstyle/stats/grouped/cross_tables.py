"""`xtabs`: a table of counts or sums from a formula."""

import math
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np

from rstyle.core import generics
from rstyle.core.aliases import Data, Env, Flag, Function, Unusual, VectorLike
from rstyle.core.errors import RError, Unsupported
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.generics import Methods
from rstyle.core.labelled import Matrix, NamedVector
from rstyle.core.r_function import raw
from rstyle.core.table import as_table
from rstyle.core.vector import NA_LEVEL, Integers, Vector
from rstyle.formulas.formula import Formula, as_formula, scope_for
from rstyle.formulas.gather import plain_frame
from rstyle.formulas.terms import expand
from rstyle.functions.classes import classes_of
from rstyle.functions.frames.data_frames import data_frame
from rstyle.functions.frames.tabulation import (
    TABLES,
    ManyWayTable,
    OneWayTable,
    TwoWayTable,
    cell_numbers,
    table_of,
)
from rstyle.functions.statistics.summaries import TableSummary, summary_of_table
from rstyle.functions.vectors import factors
from rstyle.functions.vectors.shapes import frame_or_none
from rstyle.language.call import capture
from rstyle.language.deparse import wrapped
from rstyle.printing.text import lines

_DEFAULT: Any = "NA, unless addNA"


class OneWayXtabs(OneWayTable):
    """Counts or sums by the levels of one factor."""

    _metadata: ClassVar[list[str]] = [*NamedVector._metadata, "_call"]
    _call = ""


class TwoWayXtabs(TwoWayTable):
    """Counts or sums by the levels of two factors."""

    _metadata: ClassVar[list[str]] = [*Matrix._metadata, "_call"]
    _call = ""


class ManyWayXtabs(ManyWayTable):
    """Counts or sums by the levels of three or more factors."""

    _call = ""


class XtabsSummary(TableSummary):
    def r_text(self, digits: int | None = None) -> str:
        return lines(f"Call: {self.call}") + super().r_text(digits)


def _summary(object: Any) -> TableSummary:
    result = summary_of_table(object)
    return XtabsSummary(result, call=object._call) if object.ndim > 1 and object._call else result


def _classifying(x: Vector, exclude: Any, add_na: bool, drop_unused: bool) -> Vector:
    excluded = None if exclude is _DEFAULT else set(as_vector(exclude).strings())
    keeps_na = add_na if excluded is None else add_na or (None not in excluded and x.kind != "factor")
    f = raw(factors.as_factor)(x.flat())
    if keeps_na and f.missing().any():
        f = factors.missing_as_level(f)
    if excluded := {NA_LEVEL if level is None else level for level in excluded or ()} & {*f.levels}:
        f = factors.with_levels(f, [level for level in f.levels if level not in excluded])
    if add_na and f.missing().any():
        f = factors.missing_as_level(f)
    return factors.with_levels(f, factors.used_levels(f)) if drop_unused else f


def _cell_sums(counts: Vector, cells: Integers, size: int, na_rm: bool) -> np.ndarray:
    """A column for each of those in `counts`."""
    values = counts.numbers("xtabs").reshape(len(counts), counts.width)
    values = np.where(np.isnan(values), 0, values) if na_rm else values
    sums = np.column_stack([np.bincount(cells + 1, column, size + 1)[1:] for column in values.T])
    return sums.astype(np.int64) if counts.is_whole and np.isfinite(sums).all() else sums


def xtabs(
    formula: str | Formula | Data = "~ .",
    data: Data | None = None,
    subset: VectorLike | None = None,
    sparse: Flag = False,
    na_action: Function | None = None,
    na_rm: Flag = False,
    addNA: Flag = False,
    exclude: VectorLike | None = _DEFAULT,
    drop_unused_levels: Flag = False,
    *,
    env: Env | None = None,
) -> OneWayTable | TwoWayTable | ManyWayTable | Unusual:
    """Count the rows, or add up a variable, at each combination of some factors.

    Parameters
    ----------
    formula : str
        The factors, as in `"~ a + b"`. A left side, as in `"n ~ a + b"`, is added up in place of counting.
    data : data frame or table, optional
        The variables. A table has the factors that title it, and `Freq`.
    subset : str or vector, optional
        The rows to use.
    sparse : bool
        Must be false.
    na_action : function or str, optional
        `na_omit` leaves out incomplete rows. By default the next two arguments decide.
    na_rm : bool
        Take a missing value on the left side for 0. Otherwise its cell is NA, which prints as a blank.
    addNA : bool
        Give the missing values of a factor a level of their own. Otherwise their rows are left out.
    exclude : vector, optional
        Levels to leave out.
    drop_unused_levels : bool
        Leave out the levels that do not occur.
    env : dict, optional
        The variables that the formula may name, in place of the caller's.

    Returns
    -------
    OneWayTable, TwoWayTable or ManyWayTable
        As `table` gives them. `summary` tests whether the factors are independent.

    Examples
    --------
    >>> xtabs("breaks ~ wool + tension", data("warpbreaks"))
        tension
    wool   L   M   H
       A 401 216 221
       B 254 259 169
    """
    site = capture(xtabs, locals())
    if scalar(sparse):
        raise Unsupported("sparse=True is not supported: the table is always dense")
    if data is None and frame_or_none(formula) is not None:
        data = formula
    table, model = as_table(raw(data_frame)(data) if isinstance(data, TABLES) else data), as_formula(formula)
    terms = expand(model, table.names)
    if max(terms.order, default=0) != 1:
        raise RError(
            "interactions are not allowed" if terms.terms else "the formula has no factors to count by"
        )
    frame = plain_frame(terms, table, scope_for(model, site.scope), subset, na_action or "na.pass")
    variables = dict(frame.variables)
    counts = variables.pop(terms.names[0]) if terms.has_response else None
    flags = bool(scalar(addNA)), bool(scalar(drop_unused_levels))
    classes = [_classifying(x, exclude, *flags) for x in variables.values()]
    cells, shape = cell_numbers(classes)
    axes, titles, size = [list(f.levels) for f in classes], list(variables), math.prod(shape)
    if counts is None:
        values = np.bincount(cells + 1, minlength=size + 1)[1:]
    else:
        values = _cell_sums(counts, cells, size, bool(scalar(na_rm)))
        if counts.width > 1:
            axes.append([own or f"V{j}" for j, own in enumerate(counts.columns or [""] * counts.width, 1)])
            titles.append("")
    plain = table_of(values.reshape([len(axis) for axis in axes]), axes, titles)
    kind: Callable[[Any], Any] = OneWayXtabs if len(axes) == 1 else TwoWayXtabs
    result = kind(plain) if len(axes) < 3 else ManyWayXtabs(plain.values, axes, titles)
    result._call = wrapped(site.call)
    return result


METHODS: Methods = {
    OneWayXtabs: {generics.summary: _summary, classes_of: lambda _: ("xtabs", "table")},
    TwoWayXtabs: {generics.summary: _summary, classes_of: lambda _: ("xtabs", "table")},
    ManyWayXtabs: {generics.summary: _summary, classes_of: lambda _: ("xtabs", "table")},
}
