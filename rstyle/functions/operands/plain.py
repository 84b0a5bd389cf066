"""Arithmetic, comparisons and products of plain vectors, in a quarter of the general way's time.

Where the operands need no recycling and no NA or NaN is involved, numpy's answer is R's. Otherwise the result
is None.
"""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.from_python import as_vector, is_bare
from rstyle.core.labelled import NamedVector
from rstyle.core.labels import has_repeats
from rstyle.core.vector import DOUBLES, INTEGERS
from rstyle.functions.subscripts.direct import NUMBERS, array_of_column
from rstyle.functions.vectors.operators import COMPARISONS

_ARITHMETIC = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide}
_WHOLE = (INTEGERS, np.dtype(bool))


def _has_plain_names(x: Any) -> bool:
    if getattr(type(x), "_ordinary", type(x)) is not NamedVector or not isinstance(x.dtype, np.dtype):
        return False
    return x.index.name is None and not x.attributes and not (x.by_rows and has_repeats(x.index))


def _numbers(x: Any) -> tuple[Any, bool, pd.Index | None]:
    """The doubles of an operand, or None; whether they are sure to be doubles in R; and its names."""
    if isinstance(x, NUMBERS):
        is_double = type(x) is int or (isinstance(x, float) and x == x)
        return None if hasattr(x, "attributes") else float(x), is_double, None
    names = None
    if isinstance(x, pd.Series):
        x, names = (x.to_numpy(), x.index) if _has_plain_names(x) else (array_of_column(x), None)
    if not is_bare(x) or x.ndim not in (1, 2) or not x.size:
        return None, False, None
    if x.shape == (1,) and names is None:  # such as `rnorm(1)`
        return x.item() if x.dtype == DOUBLES else None, True, None
    if x.dtype == DOUBLES:
        return np.asarray(x), True, names
    return as_vector(x).values if x.dtype in _WHOLE else None, False, names


def _is_text(x: Any) -> bool:
    if type(x) is np.ndarray and x.dtype == object and x.ndim == 1:
        return len(x) > 1 and set(map(type, x.tolist())) == {str}
    return False


def _any_nan(values: Any) -> bool:
    return values != values if isinstance(values, float) else bool(np.count_nonzero(np.isnan(values)))


@np.errstate(all="ignore")
def on_plain_vectors(operator: str, left: Any, right: Any) -> Any:
    if operator in ("&", "|"):
        is_plain = all(is_bare(x) and x.dtype == bool and x.ndim == 1 and len(x) > 1 for x in (left, right))
        join = np.logical_and if operator == "&" else np.logical_or
        return join(np.asarray(left), np.asarray(right)) if is_plain and len(left) == len(right) else None
    if type(right) is str and operator in ("==", "!=") and _is_text(left):
        return COMPARISONS[operator](left, np.array(right, object))
    (a, is_double, names), (b, other_is_double, other_names) = _numbers(left), _numbers(right)
    if a is None or b is None:
        return None
    if operator == "%*%":
        is_conformable = names is None and np.ndim(a) == 2 and np.shape(b)[:1] == a.shape[1:]
        return a @ (b if b.ndim == 2 else b[:, None]) if is_conformable else None
    if type(a) is not float and type(b) is not float and a.shape != b.shape:
        return None
    if operator == "^" and type(b) is float and b == 2:
        operator, b, is_double = "*", a, True
    if operator in _ARITHMETIC and (is_double or other_is_double or operator == "/"):
        if _any_nan(values := _ARITHMETIC[operator](a, b)):
            return None
    elif operator in COMPARISONS and not (_any_nan(a) or _any_nan(b)):
        values = COMPARISONS[operator](a, b)
    else:
        return None
    if not values.ndim:
        return values.item()
    names = other_names if names is None else names
    return values if names is None else NamedVector(values, names.view(), copy=False)
