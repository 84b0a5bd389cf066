"""Fits whose variables come from a formula or as a bare matrix."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.errors import RError
from rstyle.core.foreign import is_dask
from rstyle.core.from_python import as_vector
from rstyle.core.labels import labels_of
from rstyle.core.names import python_name
from rstyle.core.table import Table, table_or_none
from rstyle.core.to_python import to_python
from rstyle.core.vector import Floats, Vector
from rstyle.formulas.design import Design
from rstyle.formulas.formula import Code, Formula, as_formula
from rstyle.formulas.frame import ModelFrame
from rstyle.language.call import Site, capture, r_call
from rstyle.language.matrix_columns import as_rows, column_order
from rstyle.language.syntax import Call, Literal
from rstyle.models.gathering import check_rows, gather
from rstyle.models.model import Model
from rstyle.models.pls.matrices import new_predictors, predictors


@dataclass(eq=False, repr=False)
class MatrixModel(Model):
    """A bare matrix is fitted as the variable `x` of a formula."""

    has_row_names: bool
    """Whether R would print the labels of the rows."""

    def __dir__(self) -> list[str]:
        return type(self)._shown.split()

    @property
    def has_formula(self) -> bool:
        return "formula" in self.site.arguments

    @property
    def ordered_call(self) -> Call:
        """The call with R's names, in the order of R's method for a formula."""
        written = self.site.call.named()
        names = sorted(written, key=lambda name: {"formula": 0, "data": 1}.get(name, 2))
        spelled = tuple(name + "." * (name in ("scale", "rank")) for name in names)
        return Call(self.site.call.head, tuple(written[name] for name in names), spelled)

    @property
    def call(self) -> Code:
        return Code(self.ordered_call)

    @property
    def raw_x(self) -> Floats:
        return predictors(self.design, self.frame)

    @property
    def column_names(self) -> list[str] | None:
        return names_of_columns(self.site, self.design)

    def new_rows(self, newdata: Any) -> tuple[Floats, ModelFrame, bool]:
        """X for new rows, a frame that labels them, and whether R would print those labels."""
        if self.has_formula:
            return new_predictors(self.design, newdata)
        names, width, table = self.column_names, self.design.variables["x"].width, table_or_none(newdata)
        if names and table is not None and len(table.names) > width and all(name in table for name in names):
            table = newdata = Table.of({name: table.get(name) for name in names}, table.index)
        given = as_vector(newdata, "'newdata'") if table is None else table.as_matrix("'newdata'")
        given = as_rows(given) if width > 1 else given
        if given.width != width:
            raise RError(
                f"'newdata' does not have the correct number of columns: it has {given.width}, not {width}"
            )
        x = given.numbers("predict()").reshape(len(given), width)
        order = column_order("'newdata'", given.columns, names)
        index = pd.RangeIndex(len(x)) if given.index is None else given.index
        return x[:, order] if order else x, ModelFrame({}, {}, index), as_vector(newdata).named


def names_of_columns(site: Site, design: Design) -> list[str] | None:
    if "formula" in site.arguments:
        return design.column_names[design.terms.intercept :]
    return list(design.variables["x"].columns or ()) or None


def matrix_of(values: Floats, rows: Any, columns: list[str] | None, named: bool = True) -> Any:
    """A `Matrix`. Unless they are `named`, its rows keep their labels for pandas but print as `[1,]`."""
    index = None if rows is None else pd.Index(rows)
    return to_python(
        Vector(values, index=index, named=named and rows is not None, columns=tuple(columns or ()) or None)
    )


def site_of(function: Callable[..., Any], arguments: Mapping[str, Any], second: str) -> Site:
    """The site of a call. A formula given as `x` becomes `formula`, and the `second` argument its `data`."""
    site, x = capture(function, arguments), arguments["x"]
    if x is None and arguments["formula"] is None:
        raise RError(f'argument "x" is missing, with no default, in {function.__name__}()')
    if not isinstance(x, str | Formula):
        return site
    moved = {"x": "formula"} | ({second: "data"} if table_or_none(arguments[second]) is not None else {})

    def renamed(values: Mapping[str, Any]) -> dict[str, Any]:
        return {moved.get(name, name): value for name, value in values.items()}

    written = renamed({python_name(name): expr for name, expr in site.call.named().items()})
    if isinstance(written["formula"], Literal):
        written["formula"] = as_formula(x).expr
    sources = renamed({name: source for name, source in site.sources.items() if name != "x"})
    return Site(
        r_call(site.call.head, function, written), function, renamed(site.arguments), site.scope, sources
    )


def rows_of(site: Site, response: str = "") -> tuple[Site, Design, ModelFrame, bool]:
    """The fields of a `MatrixModel`. `response` names the argument that goes with a bare matrix."""
    given, named = site.arguments, True
    formula, data, na_action = given.get("formula"), given.get("data"), given.get("na_action")
    if is_dask(data):
        raise RError(f"{site.function.__name__}() needs every row in memory, and cannot run on Dask")
    if formula is None:
        if data is not None:
            raise RError("'data' goes with a formula, and 'x' is none")
        x = as_vector(given["x"], "'x'")
        if x.coded:
            raise RError("'x' must be numeric")
        data = {"x": x.like(x.values)} | ({response: given[response]} if response else {})
        formula, na_action, named = f"{response} ~ x", na_action or "na.pass", x.named
    site, terms, frame = gather(
        site, formula, data, subset=given.get("subset"), na_action=na_action, drop_unused_levels=False
    )
    check_rows(frame)
    if terms.offsets or not terms.terms:
        raise RError("the formula must have a variable on its right, and no offset()")
    return site, Design.of(terms, frame), frame, named


def finite_x(design: Design, frame: ModelFrame) -> Floats:
    x = predictors(design, frame)
    if not (finite := np.isfinite(x)).all():
        row = labels_of(frame.index)[finite.all(axis=1).argmin()]
        raise RError(f"infinite or missing values in 'x': see row {row}")
    return x
