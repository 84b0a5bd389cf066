"""R's choice of digits and notation for numbers."""

import math
import struct
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rstyle.printing.settings import settings

EPSILON = 2.0**-52
_MANY = 100  # from here on array operations beat a loop

# Python has one NaN where R has NA and NaN. Any NaN prints as NA, except this bit pattern.
_NAN_BITS = struct.pack("<Q", 0x7FF8_0000_004E_614E)
NOT_A_NUMBER: float = struct.unpack("<d", _NAN_BITS)[0]


def is_not_a_number(value: float) -> bool:
    """Whether `value` is R's NaN, the result of an undefined operation, as opposed to NA."""
    return struct.pack("<d", abs(value)) == _NAN_BITS


def undefined_as_nan(values: ArrayLike) -> NDArray[np.float64]:
    """Mark every NaN in `values` to print as NaN rather than NA."""
    return np.where(np.isnan(values), NOT_A_NUMBER, values)


class Notation(NamedTuple):
    """How a group of numbers is written so that they line up."""

    width: int
    decimals: int
    scientific: bool


def deciding_values(values: NDArray[np.float64], digits: int) -> NDArray[np.float64]:
    """A few of many values that call for the same notation and width as all of them."""
    if len(values) < _MANY or digits > 12:
        return values
    finite = np.isfinite(values)
    rest = values[finite & (values != 0)]
    chosen = [np.unique(values[np.isinf(values) | (values == 0)])]
    chosen.append(
        np.unique(values[np.isnan(values)].view(np.int64)).view(float)
    )  # NA and NaN differ in width
    if not len(rest):
        return np.concatenate(chosen)
    with np.errstate(all="ignore"):
        sizes = np.abs(rest)
        power = np.floor(np.log10(sizes))
        scaled = sizes / 10.0 ** (power - digits + 1)
        mantissa = np.rint(scaled)
        # Next to a tie, or at the ends of the range, arithmetic in doubles cannot tell how a value rounds.
        sure = (np.abs(scaled - mantissa) < 0.499) & (power > -290) & (mantissa < 10**digits)
    needed = sure * digits
    rounder = np.flatnonzero(sure)
    for place in range(1, digits):
        part = mantissa[rounder] / 10**place
        rounder = rounder[part == np.floor(part)]
        needed[rounder] -= 1
    decimals = np.where(sure, needed - power, -np.inf)
    extremes = [rest.argmax(), rest.argmin(), sizes.argmin(), needed.argmax(), decimals.argmax()]
    return np.concatenate([*chosen, rest[extremes], np.unique(rest[~sure])])


def choose_notation(
    values: Sequence[float], digits: int, nsmall: int = 0, scipen: int | None = None
) -> Notation:
    """The narrowest notation that shows each finite value to `digits` significant digits."""
    template = f"%.{max(digits, 1) - 1}e"
    whole, decimals, significant, exponent_width, signed = 1, 0, 1, 2, False
    found = False
    for value in values if len(values) < _MANY else deciding_values(np.array(values), digits).tolist():
        if not math.isfinite(value):
            continue
        found = True
        negative = value < 0
        mantissa, _, exponent = (template % abs(value)).partition("e")
        power = int(exponent)
        needed = len(mantissa.rstrip("0")) - 1 or 1
        before_point = power + 1 if power > 0 else 1
        if needed == 1 and 0 < power <= 27 and abs(value) < 10**power - 0.5 / 10 ** max(digits - power, 0):
            before_point -= 1  # 9996 rounds to 1e+04, yet is four digits wide when written out
        if before_point + negative > whole:
            whole = before_point + negative
        if needed - power - 1 > decimals:
            decimals = needed - power - 1
        if needed > significant:
            significant = needed
        if negative:
            signed = True
        if abs(power) >= 100:
            exponent_width = 3
    if not found:
        return Notation(0, 0, False)
    scientific_width = signed + significant + (significant > 1) + 2 + exponent_width
    if whole + decimals + (decimals > 0) > scientific_width + (
        settings().scipen if scipen is None else scipen
    ):
        return Notation(scientific_width, significant - 1, True)
    decimals = max(decimals, nsmall)
    return Notation(whole + decimals + (decimals > 0), decimals, False)


def _spell_non_finite(value: float, na: str) -> str:
    if math.isinf(value):
        return "Inf" if value > 0 else "-Inf"
    return "NaN" if is_not_a_number(value) else na


def write_numbers(values: Sequence[float], notation: Notation, na: str = "NA") -> list[str]:
    """`values` in `notation`, right-aligned to one width."""
    template = f"%{notation.width}.{notation.decimals}{'e' if notation.scientific else 'f'}"
    # Adding zero turns -0.0 into 0.0.
    cells = [template % (v + 0.0) if math.isfinite(v) else _spell_non_finite(v, na) for v in values]
    widths = set(map(len, cells))
    width = max(widths, default=0)
    return [cell.rjust(width) for cell in cells] if len(widths) > 1 else cells


def as_floats(values: Iterable[Any]) -> list[float]:
    return values.ravel().tolist() if isinstance(values, np.ndarray) else list(values)


def format_numbers(
    values: Iterable[float], digits: int | None = None, nsmall: int = 0, na: str = "NA"
) -> list[str]:
    """R's `format`: one notation and one width for all the values."""
    floats = as_floats(values)
    return write_numbers(floats, choose_notation(floats, digits or settings().digits, nsmall), na)


def format_number(value: float, digits: int | None = None, nsmall: int = 0, scipen: int | None = None) -> str:
    """One number as `format` or `cat` writes it; `digits=15` is `as.character`."""
    values = [float(value)]
    return write_numbers(values, choose_notation(values, digits or settings().digits, nsmall, scipen))[
        0
    ].lstrip()


def drop_trailing_zeros(cell: str) -> str:
    """`1.5` for `1.50`. In scientific notation R drops only a zero exponent."""
    if "." not in cell:
        return cell
    return cell.removesuffix("e+00") if "e" in cell else cell.rstrip("0").removesuffix(".")


def format_g(value: float, digits: int) -> str:
    """R's `formatC(value, digits=digits)`, which is C's `%g` padded to `digits` + 1 places."""
    text = f"{value:.{digits}g}" if math.isfinite(value) else _spell_non_finite(value, "NA")
    return text.rjust(digits + 1)


def format_p_values(
    values: Iterable[float], digits: int | None = None, eps: float = EPSILON, na: str = "NA"
) -> list[str]:
    """R's `format.pval`: small and ordinary values are formatted apart, and those below `eps` as a bound."""
    digits = max(1, settings().digits - 2) if digits is None else digits
    floats = as_floats(values)
    cells = [na] * len(floats)
    least_ordinary = 1e-4 if digits > 1 else 1e-3
    ordinary = [i for i, p in enumerate(floats) if p >= eps and p >= least_ordinary]
    small = [i for i, p in enumerate(floats) if p >= eps and p < least_ordinary]
    width = 0
    for group in (ordinary, small):
        for i, cell in zip(group, format_numbers([floats[i] for i in group], digits), strict=True):
            cells[i] = cell
            width = max(width, len(cell))
    if below := [i for i, p in enumerate(floats) if p < eps]:
        digits = max(1, digits - 2)
        if width and digits > 1 and digits + 6 > width:
            digits = max(1, width - 7)
        tight = digits == 1 and width <= 6
        bound = ("<" if tight else "< ") + format_number(eps, digits)
        for i in below:
            cells[i] = bound
    return cells


def round_half_even(values: ArrayLike, digits: int = 0) -> NDArray[np.float64]:
    """R's `round`: the nearer of the two neighbouring decimals as doubles, and the even one on a tie."""
    x = np.asarray(values, dtype=float)
    if digits == 0:
        return np.rint(x)
    if digits > 308:
        return x
    with np.errstate(all="ignore"):
        size, scale = np.abs(x), 10.0**digits
        scaled = size * scale
        steps = np.floor(scaled)
        down, up = steps / scale, np.ceil(scaled) / scale
        below, above = size - down, up - size
        nearer = np.where((below < above) | ((below == above) & (steps % 2 == 0)), down, up)
        # Past 15 digits a double has nothing left to round.
        return np.where(scaled < 1e15, np.copysign(nearer, x), x)


def round_significant(values: ArrayLike, digits: int = 6) -> NDArray[np.float64]:
    """R's `signif`."""
    x = np.asarray(values, dtype=float)
    with np.errstate(all="ignore"):
        places = max(digits, 1) - 1 - np.floor(np.log10(np.abs(x)))
        scale = 10.0 ** np.abs(places)
        rounded = np.where(places > 0, np.rint(x * scale) / scale, np.rint(x / scale) * scale)
    return np.where(np.isfinite(rounded), rounded, x)


def zap_small(values: ArrayLike, digits: int | None = None) -> NDArray[np.float64]:
    """R's `zapsmall`: round so that values negligible beside the largest become zero."""
    x = np.asarray(values, dtype=float)
    digits = settings().digits if digits is None else digits
    largest = max((abs(v) for v in x.ravel().tolist() if not math.isnan(v)), default=0.0)
    if largest > 0:
        digits = math.floor(max(0.0, digits - math.log10(largest)) + 0.5)
    return round_half_even(x, digits)
