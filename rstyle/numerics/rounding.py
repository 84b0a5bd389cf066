"""Rounding to decimals and to significant digits, as R rounds."""

import math
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def _power_of_ten(exponent: int) -> float:
    """By repeated squaring. Past 1e22 that is not the nearest double, but it gives the last bits seen in R."""
    power, square = 1.0, 10.0
    for bit in reversed(f"{exponent:b}"):
        power, square = power * square if bit == "1" else power, square * square
    return power


_LAST_POWER = sys.float_info.max_10_exp
_LAST_EXACT_POWER = 22
_TIE_MARGIN = 1e-12  # far more than the rounding error of a product


_POWERS_OF_TEN = np.array([*map(_power_of_ten, range(_LAST_POWER + 2))])  # the last is infinite


def _in_steps(size: Any, decimals: int) -> tuple[Any, Callable[[Any], Any]]:
    """`size` in units of its last decimal, and the way back."""
    if decimals > _LAST_POWER:
        first, rest = _POWERS_OF_TEN[_LAST_POWER], _POWERS_OF_TEN[min(decimals - _LAST_POWER, _LAST_POWER)]
        return size * first * rest, lambda steps: steps / first / rest
    scale = _POWERS_OF_TEN[decimals] if decimals > 0 else 1 / _POWERS_OF_TEN[-decimals]
    return size * scale, lambda steps: steps / scale


@cache
def _too_large_to_round(decimals: int) -> float:
    """Seen in R: the power of two nearest to 1e15 steps, from which on numbers are returned as they are."""
    exponent = math.floor((15 - decimals) * math.log2(10) + 0.5)
    return math.ldexp(1, exponent) if exponent < 1024 else math.inf


def _are_clear_of_ties(steps: Any, nearest: Any) -> bool:
    """Whether the nearest whole numbers of steps are nearest beyond doubt, rounding errors and all."""
    return bool(np.count_nonzero(abs(steps - nearest) + steps * _TIE_MARGIN < 0.5) == steps.size)


def round_half_even(values: ArrayLike, digits: int = 0) -> NDArray[np.float64]:
    """R's `round`: the nearer of the two neighbouring decimals as doubles, and the even one on a tie."""
    x = np.asarray(values, dtype=float)
    if digits == 0:
        return np.rint(x)
    if digits < -_LAST_POWER:
        return np.where(np.isfinite(x) & (x != 0), 0.0, x)
    size = np.abs(x)
    with np.errstate(all="ignore"):
        steps, value_of = _in_steps(size, digits)
        if _are_clear_of_ties(steps, nearest := np.rint(steps)):
            return np.asarray(np.copysign(value_of(nearest), x))
        fewer = np.floor(steps)
        below, above = value_of(fewer), value_of(fewer + 1)
        lean = (size - below) - (above - size)
        goes_up = lean > 0
        if (tied := lean == 0).any():
            goes_up |= tied & (fewer % 2 == 1)
        rounded = np.copysign(np.where(goes_up, above, below), x)
    return np.where(size < _too_large_to_round(digits), rounded, x)


def rounded_for_print(values: list[float], digits: int) -> list[float]:
    """`round_half_even`, but for the sign of a zero. On a table's few numbers, numpy would take longer."""
    if 0 < digits <= _LAST_EXACT_POWER:
        scale, rounded = 10.0**digits, []
        for value in values:
            size = abs(steps := value * scale)
            if not abs(size % 1 - 0.5) > size * _TIE_MARGIN:  # as is so for NaN and infinity too
                break
            rounded.append(round(steps) / scale)
        else:
            return rounded
    return round_half_even(values, digits).tolist()


def round_significant(values: ArrayLike, digits: int = 6) -> NDArray[np.float64]:
    """R's `signif`."""
    x = np.asarray(values, dtype=float)
    with np.errstate(all="ignore"):
        places = max(digits, 1) - 1 - np.floor(np.log10(np.abs(x)))
        scale = _POWERS_OF_TEN[np.fmin(np.abs(places), _LAST_POWER + 1).astype(np.intp)]
        rounded = np.where(places > 0, np.rint(x * scale) / scale, np.rint(x / scale) * scale)
    return np.where(np.isfinite(rounded), rounded, x)
