"""Checks of the single numbers that the models' functions take."""

import math
from numbers import Real
from typing import Any

from rstyle.base.errors import RError


def checked_number(value: Any, name: str, low: float = -math.inf, high: float = math.inf) -> float:
    if isinstance(value, Real) and low <= float(value) <= high:
        return float(value)
    limits = (
        f" between {low:g} and {high:g}" if high < math.inf else f" of {low:g} or more" * (low > -math.inf)
    )
    raise RError(f"'{name}' must be a single number{limits}, not {value!r}")


def checked_level(level: Any, name: str = "level") -> float:
    return checked_number(level, name, 0, 1)


def checked_scale(scale: Any) -> float:
    """A known variance, or 0 if it is to be estimated."""
    return 0.0 if scale is None else checked_number(scale, "scale", 0)
