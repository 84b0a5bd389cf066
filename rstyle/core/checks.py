"""Checks of single arguments, with errors that name them."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.errors import RError
from rstyle.core.recycling import check_length
from rstyle.core.vector import Vector


def _unboxed(value: Any) -> Any:
    """R has no scalars, so one value may come as a vector of length one."""
    if type(value) in (str, float, int):
        return value
    is_boxed = isinstance(value, Vector) or (isinstance(value, np.ndarray | pd.Series) and value.size == 1)
    return value.item() if is_boxed or isinstance(value, np.generic) else value


def whole_number(value: Any, name: str, low: float, high: float = float("inf")) -> int:
    """`value` as an int, refused unless it is a whole number from `low` to `high`."""
    value = _unboxed(value)
    if not (isinstance(value, Real) and low <= float(value) <= high and float(value).is_integer()):
        allowed = f"of {low} or more" if high == float("inf") else f"from {low} to {high}"
        allowed = "" if low == -float("inf") else " " + allowed
        raise RError(f"invalid '{name}' argument: expected a whole number{allowed}, not {value!r}")
    return int(float(value))


def real_number(value: Any, name: str) -> float:
    """`value` as a float, refused unless it is one number that is not missing."""
    value = _unboxed(value)
    if not isinstance(value, (float, Real)) or value != value:
        raise RError(f"invalid '{name}' argument: expected one number, not {value!r}")
    return float(value)


def one_string(value: Any, name: str) -> str:
    if not isinstance(text := _unboxed(value), str):
        raise RError(f"invalid '{name}' argument: expected one string, not {text!r}")
    return text


def count_of(value: Any, name: str) -> int:
    """A length or a number of repeats. As in R, a fraction is dropped."""
    number = _unboxed(value)
    count = whole_number(number // 1 if isinstance(number, float) else number, name, 0)
    check_length(count)
    return count


def match_arg(value: Any, choices: Sequence[str], name: str) -> str:
    """The choice that `value` names or uniquely abbreviates, as R's `match.arg` finds it."""
    if isinstance(value := _unboxed(value), str):
        matches = [value] if value in choices else [c for c in choices if value and c.startswith(value)]
        if len(matches) == 1:
            return matches[0]
    raise RError(f"'{name}' should be one of {', '.join(f'‘{c}’' for c in choices)}, not {value!r}")


def checked_number(value: Any, name: str, low: float, high: float = math.inf) -> float:
    number = real_number(value, name)
    if not low <= number <= high:
        limits = f"between {low:g} and {high:g}" if high < math.inf else f"of {low:g} or more"
        raise RError(f"'{name}' must be a single number {limits}, not {value!r}")
    return number


def checked_level(level: Any, name: str = "level") -> float:
    return checked_number(level, name, 0, 1)


def checked_scale(scale: Any) -> float:
    """A known variance, or 0 if it is to be estimated."""
    return 0.0 if scale is None else checked_number(scale, "scale", 0)
