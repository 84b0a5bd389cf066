"""From a design and its rows to the triangular factor, with errors that name the cause."""

import numpy as np

from rstyle.core.errors import RError
from rstyle.core.labels import labels_of
from rstyle.core.vector import Floats
from rstyle.formulas.design import Design
from rstyle.formulas.frame import ModelFrame
from rstyle.numerics.columns import Columns
from rstyle.numerics.finite import all_finite
from rstyle.numerics.triangle import triangular_factor

MAX_FACTOR_VALUES = 150_000_000


def check_finite(design: Design, frame: ModelFrame) -> None:
    """Name the first value that no fit can use."""
    response = design.terms.names[0]
    used = {design.terms.names[number] for term in design.codings for number, _ in term}
    for name, variable in frame.variables.items():
        bad = variable.missing() if variable.coded else ~np.isfinite(variable.values)
        if bad.any() and (name in used or name == response or name.startswith(("(", "offset("))):
            row = labels_of(frame.index[np.nonzero(bad)[0][:1]])[0]
            side = "y" if name == response else "x"
            raise RError(f"NA/NaN/Inf in '{side}': '{name}' is not finite in row {row}")


def check_width(design: Design, rows: int) -> None:
    width = len(design.layout.column_names)
    if min(rows, width) * width > MAX_FACTOR_VALUES:
        widest = design.terms.term_labels[np.bincount(design.assign)[1:].argmax()]
        raise RError(
            f"the model has {width:,} columns, too many to fit in memory; its widest term is '{widest}'"
        )


def refuse_not_finite(frame: ModelFrame, *designs: Design) -> None:
    for design in designs:
        check_finite(design, frame)
    raise RError("NA/NaN/Inf in 'x': the values are so large that the fit overflows")


def checked_factor(columns: Columns, weights: Floats | None, frame: ModelFrame, *designs: Design) -> Floats:
    """The triangular factor of `columns`, which `designs` made of `frame`."""
    triangle = triangular_factor(columns, weights)
    if not all_finite(triangle):
        refuse_not_finite(frame, *designs)
    return triangle


def factorise(design: Design, frame: ModelFrame, response: Floats, weights: Floats | None) -> Floats:
    """The triangular factor of the model matrix and `response`."""
    check_width(design, frame.rows)
    return checked_factor(design.matrix(frame).beside(response), weights, frame, design)
