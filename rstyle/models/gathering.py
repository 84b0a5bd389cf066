"""From a model function's arguments to its terms and rows."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from rstyle.core.errors import RError
from rstyle.core.foreign import is_dask
from rstyle.core.table import as_table
from rstyle.formulas.design import Design
from rstyle.formulas.formula import scope_for
from rstyle.formulas.frame import ModelFrame
from rstyle.formulas.gather import build_frame
from rstyle.formulas.terms import Terms, terms_of
from rstyle.functions.vectors.shapes import frame_or_none
from rstyle.language.call import Site, Written, capture
from rstyle.language.parser import parse
from rstyle.language.syntax import names_used
from rstyle.models.model import Model
from rstyle.models.refitting import site_now

ROW_ARGUMENTS = ("subset", "na_action", "weights", "offset")


def terms_in(formula: Any, data: Any) -> Terms:
    """The terms of `formula`, with `.` standing for the other columns of `data`."""
    return terms_of(formula, as_table(data._meta if is_dask(data) else data).names)


def gather(site: Site, formula: Any, data: Any, **arguments: Any) -> tuple[Site, Terms, ModelFrame]:
    """The terms and the model frame of a call, and its site less the locals that it did not use.

    `arguments` are those of `build_frame`. A fit as `formula`, as in `aov(fit)`, brings its data and rows.
    """
    if isinstance(formula, Model):
        return _gather_from(formula, site, {"data": data, **arguments})
    if data is None and frame_or_none(formula) is not None:  # as in `lm(cars)`
        data = formula
    scope = scope_for(formula, site.scope)
    frame: Any
    if is_dask(data):
        from rstyle.partitioned.gather import gather_partitions

        terms = terms_in(formula, data)
        frame = gather_partitions(terms, data, scope, **arguments)
    else:
        table = as_table(data)
        terms = terms_of(formula, table.names)
        frame = build_frame(terms, table, scope, **arguments)
    names = terms.names_used
    for name, given in arguments.items():
        if isinstance(given, str) and name != "na_action":
            names = names + names_used(parse(given))
    return Site(site.call, site.function, site.arguments, scope.keeping(names), site.sources), terms, frame


def _gather_from(fit: Model, site: Site, arguments: dict[str, Any]) -> tuple[Site, Terms, ModelFrame]:
    given = {name: value for name, value in arguments.items() if value is not None}
    source = site_now(fit, given, Written({}, {}), site.scope) if given else fit.site
    rows = {name: value for name, value in source.arguments.items() if name in arguments}
    site = replace(site, arguments=site.arguments | rows | {"formula": fit.formula}, scope=source.scope)
    return gather(site, fit.formula, **arguments | rows) if given else (site, fit.design.terms, fit.frame)


def set_up(function: Callable[..., Any], arguments: Mapping[str, Any]) -> tuple[Site, Design, ModelFrame]:
    """The call, the design and the rows for a model function, which calls this first, with its `locals()`.

    It must have the parameters `formula`, `data` and `env`, and may have `subset`, `na_action`, `weights`,
    `offset` and `contrasts`.
    """
    rows = {name: arguments.get(name) for name in ROW_ARGUMENTS}
    site, terms, frame = gather(capture(function, arguments), arguments["formula"], arguments["data"], **rows)
    check_rows(frame)
    return site, Design.of(terms, frame, arguments.get("contrasts")), frame


def check_rows(frame: ModelFrame) -> None:
    if not frame.sample.rows:
        cause = (
            "every row has a missing value" if frame.omitted_count else "the data or its subset has no rows"
        )
        raise RError(f"0 (non-NA) cases: {cause}")
