"""Fitting PLS and principal component regressions from a formula."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.base import generics
from rstyle.base.errors import RError, match_arg, warn
from rstyle.base.options import whole_number
from rstyle.base.progress import progress
from rstyle.base.vector import Floats
from rstyle.formulas.design import Design
from rstyle.formulas.frame import ModelFrame
from rstyle.language.call import Site, capture
from rstyle.language.syntax import Symbol
from rstyle.models.least_squares import check_rows
from rstyle.models.model import gather
from rstyle.models.pls.arguments import SEGMENT_ARGUMENTS, flag, method_from, refuse_unused
from rstyle.models.pls.matrices import (
    checked_matrices,
    numeric_matrix,
    predictor_names,
)
from rstyle.models.pls.model import Mvr, Totals, Validated
from rstyle.models.pls.partitions import PartitionedProblem, planned_partition
from rstyle.models.pls.segments import SEGMENT_TYPES, Partition, chosen_partition, leave_one_out
from rstyle.numerics.pls.analysis import Problem
from rstyle.numerics.pls.components import NIPALS_METHODS, Components, ConstantColumn

_PLS_METHODS = ("kernelpls", "widekernelpls", "simpls", "oscorespls", "nipalspls")
_PCR_METHODS = ("svdpc", "nipalspc")
_Y_ADD = "(Y_add)"


def segment_progress(items: list[Any]) -> Any:
    return progress(items, "cross-validation")


@contextmanager
def naming_columns(design: Design) -> Iterator[None]:
    """Run numerics quietly, and name a column that they cannot scale."""
    try:
        with np.errstate(all="ignore"):
            yield
    except ConstantColumn as error:
        name = predictor_names(design)[error.column]
        where = "" if error.segment is None else f" once segment {error.segment + 1} is left out"
        raise RError(
            f"Scaling with (near) zero standard deviation: '{name}' is constant{where}; "
            "drop it, or fit with scale=False"
        ) from None


def per_row_values(frame: ModelFrame) -> dict[str, Floats]:
    """The additional responses and row weights of CPPLS."""
    found = {}
    if _Y_ADD in frame.variables:
        found["y_add"] = numeric_matrix(frame.variables[_Y_ADD], "'Y_add'")
        if not np.isfinite(found["y_add"]).all():
            raise RError("NA/NaN/Inf in 'Y_add'")
    if (weights := frame.weights) is not None:
        if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.any()):
            raise RError("'weights' must be finite, not negative, and not all zero")
        found["weights"] = weights
    return found


def choose_segments(validation: str, frame: ModelFrame, given: Mapping[str, Any]) -> Partition | None:
    chosen = {name: given[name] for name in SEGMENT_ARGUMENTS if given.get(name) is not None}
    if validation == "CV":
        return (chosen_partition if frame.in_memory else planned_partition)(frame.rows, **chosen)
    if validation == "none":
        return None
    if "segments" in chosen:
        raise RError('\'segments\' cannot be given with validation="LOO": use validation="CV"')
    if not frame.in_memory:
        raise RError('validation="LOO" keeps a model for each row, so it cannot run on Dask: use "CV"')
    if frame.rows < 3:
        raise RError("too few rows for cross-validation: each segment must leave at least 2 to fit")
    return leave_one_out(frame.rows)


def choose_ncomp(ncomp: Any, rows: int, columns: int, partition: Partition | None) -> int:
    most = min(rows - 1, columns)
    if most < 1 or (ncomp is not None and not 1 <= whole_number(ncomp, "ncomp", -np.inf) <= most):
        allowed = f"from 1 to {most}" if most > 0 else "none"
        raise RError(
            f"Invalid number of components, ncomp: {rows} rows and {columns} predictors allow {allowed}"
        )
    count = most if ncomp is None else int(ncomp)
    if partition is not None and count > (limit := rows - int(partition.segments.sizes.max()) - 1):
        if ncomp is not None:
            warn(f"`ncomp' reduced to {limit} due to cross-validation")
        return limit
    return count


def report_rank(parts: Components, wanted: int) -> None:
    if not parts.ncomp:
        raise RError(
            "no component can be fitted: X or Y is constant or of extreme size, or they are unrelated"
        )
    if parts.ncomp < wanted:
        warn(f"`ncomp' reduced to {parts.ncomp} due to the rank of X: the data hold no further component")


def _fit(site: Site, method: str, given: Mapping[str, Any]) -> Mvr:
    holes = method in NIPALS_METHODS
    validation = match_arg(given["validation"], ("none", "CV", "LOO"), "validation")
    jackknife = flag(given.get("jackknife", False), "jackknife")
    site, terms, frame = gather(
        site,
        given["formula"],
        given["data"],
        subset=given["subset"],
        na_action=given["na_action"] or ("na.pass" if holes else None),
        drop_unused_levels=False,
        **{name: given.get(name) for name in ("weights", "Y_add")},
    )
    check_rows(frame)
    if terms.offsets:
        raise RError("offset() is not supported in PLS models: subtract it from the response")
    design = Design.of(terms, frame)
    algorithm = method_from(method, given["center"], given["scale"], design, given)
    columns = len(predictor_names(design))
    matrices = checked_matrices(design, frame.sample, holes)
    # Bad input is refused before any random number is drawn.
    choose_ncomp(given["ncomp"], frame.rows, columns, None)
    partition = choose_segments(validation, frame, given)
    ncomp = choose_ncomp(given["ncomp"], frame.rows, columns, partition)
    problem: Problem | PartitionedProblem
    if frame.in_memory:
        problem = Problem(
            *matrices, algorithm, per_row_values(frame), partition.segments if partition else None
        )
    else:
        type = match_arg(given.get("segment_type") or "random", SEGMENT_TYPES, "type")
        problem = PartitionedProblem(design, frame, algorithm, partition, type)
    with naming_columns(design):
        parts, residual_squares = problem.fit(ncomp)
        report_rank(parts, ncomp)
        totals = Totals(frame.rows, *problem.response_spread(), residual_squares, frame.omitted_count)
        fit = Mvr(site, design, frame, algorithm, parts, totals)
        if partition is not None:
            errors = problem.validate(parts, jackknife, segment_progress)
            fit.validated = Validated(partition, errors, jackknife)
    return fit


def _fitter(name: str, methods: tuple[str, ...], title: str, shown_as: str = "") -> Callable[..., Any]:
    """The model functions differ only in their names and methods, of which the first is the default."""

    def fit(
        formula: Any,
        ncomp: int | None = None,
        Y_add: Any = None,
        data: Any = None,
        subset: Any = None,
        na_action: Any = None,
        method: str = methods[0],
        scale: Any = False,
        center: bool = True,
        validation: str = "none",
        model: bool = True,
        x: bool = False,
        y: bool = False,
        *,
        env: Any = None,
        **dots: Any,
    ) -> Any:
        """TITLE

        `formula` is R text such as `"octane ~ NIR"`; either side may be a matrix. Its names are looked up in
        `data`, then in the caller's scope, or in `env` instead. `scale` is a flag or a divisor per predictor.

        `validation="LOO"` or `"CV"` cross-validates. `"CV"` takes `segments` (a number, or lists of row
        numbers from 1), `segment_type` and `length_seg`; `jackknife=True` prepares for `jack_test`.
        Method cppls also takes `Y_add`, `weights`, `lower` and `upper`, and NIPALS `maxiter` and `tol`.
        """
        given = {"formula": formula, "ncomp": ncomp, "Y_add": Y_add, "data": data, "subset": subset}
        given |= {"na_action": na_action, "method": method, "scale": scale, "center": center}
        given |= {"validation": validation, "model": model, "x": x, "y": y, "env": env}
        given |= dict(
            sorted(dots.items(), key=lambda item: item[0] == "weights")
        )  # R writes the weights last
        site = capture(fit, given, package="" if name == "mvr" else "pls")
        if shown_as:
            site = replace(site, call=replace(site.call, head=Symbol(shown_as, "pls")))
        method = match_arg(method, (*methods, "model.frame"), "method")
        if method == "model.frame":
            return generics.model_frame(formula, data, subset=subset, na_action=na_action, env=site.scope)
        if Y_add is not None and method != "cppls":
            raise RError("unused argument 'Y_add', which only cppls takes: pass the data by name, as data=")
        refuse_unused(method, dots)
        return _fit(site, method, given)

    fit.__name__ = fit.__qualname__ = name
    fit.__doc__ = (fit.__doc__ or "").replace("TITLE", title)
    return fit


mvr = _fitter(
    "mvr", (*_PLS_METHODS, "cppls", *_PCR_METHODS), "Fit a regression on components, by any `method`."
)
plsr = _fitter("plsr", _PLS_METHODS, "Fit a partial least squares regression, as R's `plsr` does.")
pcr = _fitter("pcr", _PCR_METHODS, "Fit a principal component regression, as R's `pcr` does.")
cppls = _fitter("cppls", ("cppls",), "Fit a canonical powered PLS regression, as R's `cppls` does.")
nipals = _fitter("nipals", ("nipalspls",), "Fit a PLS regression to data with missing values.")
nipalspcr = _fitter("nipalspcr", ("nipalspc",), "Fit a PCR to data with missing values.", shown_as="pcr")
