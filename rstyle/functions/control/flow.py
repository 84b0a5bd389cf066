"""R's `if`, `&&`, `||`, `for`, `:` and `%in%` for Python callers."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.errors import RError, warn
from rstyle.core.from_python import is_bare
from rstyle.core.positions import WholeNumbers
from rstyle.core.r_function import raw
from rstyle.core.vector import NA, Vector
from rstyle.functions.frames.ordering import is_in
from rstyle.functions.subscripts.brackets import parts_of
from rstyle.functions.subscripts.cells import cells_of, unlabelled_value
from rstyle.functions.subscripts.frames import columns_as_items
from rstyle.functions.subscripts.sheet import Sheet
from rstyle.functions.vectors import operators
from rstyle.functions.vectors.coercion import as_logical
from rstyle.functions.vectors.combine import unclassed
from rstyle.functions.vectors.items import Items, single_values

_WHOLE = (int, np.int64)
_LONGEST_DIRECT = 1_000_000


def _truth(x: object, operator: str) -> bool | None:
    """None for NA."""
    if x is True or x is False:
        return x
    if (is_bare(x) or isinstance(x, pd.Series)) and x.shape == (1,) and x.dtype == bool:
        return bool(x.item())
    vector = cells_of(x, "a condition").flat()
    if operator == "if" and len(vector) != 1:
        raise RError("the condition has length > 1" if len(vector) else "argument is of length zero")
    if len(vector) > 1:
        raise RError(f"'length = {len(vector)}' in coercion to 'logical(1)': use {operator[0]} for vectors")
    if operator != "if" and (vector.kind == "character" or x is None or not len(vector)):
        raise RError(f"invalid argument in 'x {operator} y': it must be one logical value or number")
    truth = raw(as_logical)(unclassed(vector)).item()
    if truth != truth and operator == "if":
        is_na = vector.kind == "logical"
        raise RError(
            "missing value where TRUE/FALSE needed" if is_na else "argument is not interpretable as logical"
        )
    return bool(truth) if truth == truth else None


def holds(condition: object) -> bool:
    """Whether R's `if` takes `condition` as true. NA, or a length other than one, is an error."""
    return bool(_truth(condition, "if"))


def _short_circuit(operator: str, x: object, y: Callable[[], object]) -> bool | float:
    decisive = operator == "||"
    if (first := _truth(x, operator)) is decisive or (second := _truth(y(), operator)) is decisive:
        return decisive
    return NA if first is None or second is None else not decisive


def both(x: object, y: Callable[[], object]) -> bool | float:
    """R's `x && y`, written `both(x, lambda: y)`: True, False or NA. `y` runs only if it is needed."""
    return _short_circuit("&&", x, y)


def either(x: object, y: Callable[[], object]) -> bool | float:
    """R's `x || y`, written `either(x, lambda: y)`: True, False or NA. `y` runs only if it is needed."""
    return _short_circuit("||", x, y)


def each(x: object) -> list[Any]:
    """What R's `for (v in x)` loops over: a vector's values as scalars, a list's items or a frame's columns.

    As in R, a factor gives text and a date its number of days.
    """
    parts = parts_of(x)
    if isinstance(parts, Items | Sheet):
        return (parts if isinstance(parts, Items) else columns_as_items(parts)).values
    flat = parts.flat()
    return single_values(Vector.of_strings(flat.strings()) if flat.kind == "factor" else unclassed(flat))


def _end(x: Vector) -> Vector:
    if not len(x):
        raise RError("argument of length 0")
    if len(x) > 1:
        warn(f"numerical expression has {len(x)} elements: only the first used")
    return unclassed(x.take(slice(1)))


def colon(from_: object, to: object) -> Any:
    """R's `from:to`. It includes both ends, and counts down if `to` is the smaller: `colon(1, 0)` is 1, 0."""
    if isinstance(from_, _WHOLE) and isinstance(to, _WHOLE) and 0 < int(to) - int(from_) < _LONGEST_DIRECT:
        return np.arange(int(from_), int(to) + 1).view(WholeNumbers)  # loops count so, again and again
    ends = [cells_of(end, "an end of ':'").flat() for end in (from_, to)]
    if not all(end.kind == "factor" for end in ends):
        ends = list(map(_end, ends))
    return unlabelled_value(raw(operators.colon)(*ends))


def is_element(el: object, set: object) -> Any:
    """R's `el %in% set`: for each value of `el`, whether it is in `set`. It is never NA."""
    found = raw(is_in)(*(cells_of(x).flat() for x in (el, set)))
    return unlabelled_value(Vector(np.asarray(found.values), "logical"))
