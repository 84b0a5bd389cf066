"""Putting the results of many calls together, as `sapply` does."""

from typing import Any

import numpy as np

from rstyle.core.errors import Unsupported
from rstyle.core.from_python import as_typed
from rstyle.core.labelled import NamedVector
from rstyle.core.positions import Integer
from rstyle.core.r_function import raw
from rstyle.core.to_python import to_python
from rstyle.core.vector import DOUBLES, NA, Vector
from rstyle.functions.dimensions import shaped
from rstyle.functions.subscripts.cells import cells_of
from rstyle.functions.vectors.combine import flattened, is_atomic_value, plain_doubles, spliced
from rstyle.functions.vectors.items import Items
from rstyle.functions.vectors.shapes import length

_SCALARS = {float, np.float64, int, Integer, bool, str}


def joined(results: Items, use_names: bool = True) -> Any:
    """The values of all the results as one `Vector`, or None if there are none."""
    values, names = results
    kinds = {*map(type, values)}
    if kinds <= _SCALARS and len(kinds) == 1 and any(value is not NA for value in values):
        return as_typed(values).with_names(names if use_names else None)
    if not use_names and kinds == {NamedVector}:
        values = [value.to_numpy() if value.dtype is DOUBLES else value for value in values]
    if not (use_names and names) and (doubles := plain_doubles(values)) is not None:
        return Vector(doubles)
    return flattened(results.pairs(), use_names)


def size_of(result: Any) -> int:
    return 1 if isinstance(result, (float, int, str, np.number)) else raw(length)(result)


def simplified(results: Items, as_array: bool = False) -> Any:
    """A vector if each result is one value, a matrix if all have one length, and otherwise the list."""
    sizes = set(map(size_of, results.values))
    if len(sizes) != 1 or sizes == {0}:
        return results.as_list()
    if not all(map(is_atomic_value, results.values)):
        if sizes == {1}:
            return spliced(results.pairs())
        raise Unsupported(
            "the results are lists, of which R would make a matrix: use lapply(), or return a vector with c()"
        )
    if sizes == {1}:
        return to_python(joined(results))
    flat, first = joined(results, use_names=False), cells_of(results.values[0])
    count, titles = len(results.values), first.titles and [*first.titles, ""]
    if as_array and len(first.shape) > 1 and all(cells_of(r).shape == first.shape for r in results.values):
        return shaped(flat, (*first.shape, count), [*first.axes, results.names], titles)
    return shaped(flat, (first.size, count), [first.names, results.names])
