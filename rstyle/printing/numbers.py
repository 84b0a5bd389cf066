"""R's choice of digits and notation for numbers.

A rule that is "seen in R" is not on its help pages: tests/printing/test_rules.py holds the experiment.
"""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rstyle.core.notation import (
    EPSILON,
    _spell_non_finite,
    as_floats,
    choose_notation,
    format_number,
    write_numbers,
)
from rstyle.core.settings import settings
from rstyle.numerics.rounding import round_half_even, rounded_for_print


def format_numbers(
    values: Iterable[float], digits: int | None = None, nsmall: int = 0, na: str = "NA"
) -> list[str]:
    """R's `format`: one notation and one width for all the values."""
    floats = as_floats(values)
    return write_numbers(floats, choose_notation(floats, digits or settings().digits, nsmall), na)


def drop_trailing_zeros(cell: str) -> str:
    """`1.5` for `1.50`. In scientific notation R drops only a zero exponent."""
    if "." not in cell:
        return cell
    return cell.removesuffix("e+00") if "e" in cell else cell.rstrip("0").removesuffix(".")


def format_g(value: float, digits: int) -> str:
    """R's `formatC(value, digits=digits)`, which is C's `%g` padded to `digits` + 1 places."""
    text = f"{value:.{digits}g}" if math.isfinite(value) else _spell_non_finite(value, "NA")
    return text.rjust(digits + 1)


def _upper_bound(eps: float, digits: int, room: int | None) -> str:
    """Such as `< 2.2e-16`, shortened towards `room`, the width of the other p-values, if there are any.

    Seen in R: it has two digits fewer than they, and is measured as if it were in scientific notation.
    """
    figures = max(digits - 2, 1)
    if room is None:
        spaced = figures > 1
    else:
        spaced = room >= len("< 2e-16")
        if room < len("<.e-16") + figures:
            figures = max(room - len("< .e-16"), 1)
    return ("< " if spaced else "<") + format_number(eps, figures)


def format_p_values(
    values: Iterable[float], digits: int | None = None, eps: float = EPSILON, na: str = "NA"
) -> list[str]:
    """R's `format.pval`: small and ordinary values are formatted apart, and those below `eps` as a bound."""
    floats, digits = as_floats(values), digits or max(1, settings().digits - 2)
    least_ordinary = max(eps, 1e-4 if digits > 1 else 1e-3)  # seen in R
    ordinary, small, tiny = list[float](), list[float](), list[float]()
    for p in floats:
        if not math.isnan(p):
            (ordinary if p >= least_ordinary else small if p >= eps else tiny).append(p)
    written: dict[float, str] = {}
    for group in filter(None, (ordinary, small)):
        written.update(zip(group, format_numbers(group, digits), strict=True))
    if tiny:
        room = max(map(len, written.values()), default=None)
        written.update(dict.fromkeys(tiny, _upper_bound(eps, digits, room)))
    return [written.get(p, na) for p in floats]


def zap_small(values: ArrayLike, digits: int | None = None) -> NDArray[np.float64]:
    """R's `zapsmall`: round so that values negligible beside the largest become zero."""
    x = np.asarray(values, dtype=float)
    return round_half_even(x, _decimals_beside(np.fmax.reduce(abs(x), axis=None, initial=0.0), digits))


def zapped_for_print(values: list[float], digits: int) -> list[float]:
    """`zap_small` for a table's few numbers."""
    return rounded_for_print(values, _decimals_beside(max([0.0, *map(abs, values)]), digits))


def _decimals_beside(largest: float, digits: int | None) -> int:
    digits = settings().digits if digits is None else digits
    return math.floor(max(0.0, digits - math.log10(largest)) + 0.5) if largest > 0 else digits
