"""Checks of the single numbers that the models' functions take."""

import math
from typing import Any

from rstyle.base.errors import RError
from rstyle.base.options import real_number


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
