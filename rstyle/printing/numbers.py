"""R's choice of digits and notation for numbers."""

import math
import struct
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rstyle.printing.settings import settings

EPSILON = 2.0**-52
_MANY = 60  # from here on array operations beat a loop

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


def _figures(size: float, digits: int) -> tuple[int, int]:
    """The power of ten and the significant digits of `size`, once it is rounded to `digits`."""
    mantissa, _, exponent = f"{size:.{digits - 1}e}".partition("e")
    return int(exponent), len(mantissa.rstrip("0")) - 1 or 1


def _places_before_point(size: float, digits: int) -> int:
    power, needed = _figures(size, digits)
    if needed == 1 and 0 < power <= 27 and size < 10**power - 0.5 / 10 ** max(digits - power, 0):
        return power  # 9996 rounds to 1e+04, yet is four digits wide when written out
    return max(power + 1, 1)


def _decimals_needed(sizes: Sequence[float], digits: int) -> int:
    """`sizes` rise, so the search ends at the first that has all its digits within the decimals so far."""
    decimals, enough, scale = 0, 10.0 ** (digits - 1), 1.0
    for size in sizes:
        if size >= enough:
            break
        if digits > 15 or not (size * scale).is_integer():
            power, needed = _figures(size, digits)
            if needed - power - 1 > decimals:
                decimals = needed - power - 1
                enough, scale = 10.0 ** (digits - 1 - decimals), 10.0 ** min(decimals, 22)
    return decimals


def _sizes_and_range(values: Sequence[float] | NDArray[np.float64]) -> tuple[list[float], float, float]:
    """The finite values' distinct sizes in rising order, and the least and greatest of the values and 0."""
    if len(values) < _MANY:
        finite = [*filter(math.isfinite, as_floats(values))]
        return sorted(map(float, {*map(abs, finite)})), min([0.0, *finite]), max([0.0, *finite])
    array = np.asarray(values, dtype=float)
    array = array[np.isfinite(array)]
    sizes = np.sort(np.abs(array))
    distinct = sizes[:1].tolist() + sizes[1:][sizes[1:] != sizes[:-1]].tolist()
    return distinct, float(array.min(initial=0)), float(array.max(initial=0))


def choose_notation(
    values: Sequence[float] | NDArray[np.float64], digits: int, nsmall: int = 0, scipen: int | None = None
) -> Notation:
    """The narrowest notation that shows each finite value to `digits` significant digits."""
    sizes, least, greatest = _sizes_and_range(values)
    if not sizes:
        return Notation(0, 0, False)
    digits, signed = max(digits, 1), least < 0
    whole = max(
        _places_before_point(greatest, digits), 1 + _places_before_point(-least, digits) if signed else 1
    )
    decimals = _decimals_needed(sizes, digits)
    ends = (size for size in (*sizes[:2], sizes[-1]) if not 1e-98 < size < 1e99)
    besides_digits = signed + 4 + any(abs(_figures(size, digits)[0]) >= 100 for size in ends)
    to_beat = whole + decimals + (decimals > 0) - (settings().scipen if scipen is None else scipen)
    significant = 1
    for size in reversed(sizes):
        if significant == digits or besides_digits + significant + (significant > 1) >= to_beat:
            break
        significant = max(significant, _figures(size, digits)[1])
    if (width := besides_digits + significant + (significant > 1)) < to_beat:
        return Notation(width, significant - 1, True)
    decimals = max(decimals, nsmall)
    return Notation(whole + decimals + (decimals > 0), decimals, False)


def _spell_non_finite(value: float, na: str) -> str:
    if math.isinf(value):
        return "Inf" if value > 0 else "-Inf"
    return "NaN" if is_not_a_number(value) else na


def write_numbers(values: Sequence[float], notation: Notation, na: str = "NA") -> list[str]:
    """`values` in `notation`, right-aligned to one width."""
    template = f"%{notation.width}.{notation.decimals}{'e' if notation.scientific else 'f'}"
    if math.isfinite(sum(values)) and 0 not in values:  # one call then writes them all
        cells = ((template + "\n") * len(values) % tuple(values)).splitlines()
    else:  # adding zero turns -0.0 into 0.0.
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
    values, digits = [float(value)], digits or settings().digits
    scipen = settings().scipen if scipen is None else scipen
    # At ordinary sizes fixed notation is never the wider one.
    if (
        1e-3 <= abs(value) < 99999
        and scipen >= 0
        and not nsmall
        and "e" not in (text := f"{value:.{digits}g}")
    ):
        return text
    return write_numbers(values, choose_notation(values, digits, nsmall, scipen))[0].lstrip()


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


def _power_of_ten(exponent: int) -> float:
    """By repeated squaring. Past 1e22 that is not the nearest double, and R's last bits follow from it."""
    power, square = 1.0, 10.0
    for bit in reversed(f"{exponent:b}"):
        power, square = power * square if bit == "1" else power, square * square
    return power


_POWERS_OF_TEN = np.array([*map(_power_of_ten, range(310))])  # the last is infinite


def round_half_even(values: ArrayLike, digits: int = 0) -> NDArray[np.float64]:
    """R's `round`: the nearer of the two neighbouring decimals as doubles, and the even one on a tie."""
    x = np.asarray(values, dtype=float)
    if digits == 0:
        return np.rint(x)
    if digits > 308:
        return x
    with np.errstate(all="ignore"):
        size, scale = np.abs(x), _POWERS_OF_TEN[min(abs(digits), 308)]
        scale = scale if digits > 0 else 1 / scale
        scaled = size * scale
        steps = np.floor(scaled)
        down, up = steps / scale, np.ceil(scaled) / scale
        below, above = size - down, up - size
        nearer = np.where((below < above) | ((below == above) & (steps % 2 == 0)), down, up)
        # Past 15 digits a double has nothing left to round.
        return np.where((np.frexp(x)[1] - 0.5) * math.log10(2) + digits <= 15, np.copysign(nearer, x), x)


def round_significant(values: ArrayLike, digits: int = 6) -> NDArray[np.float64]:
    """R's `signif`."""
    x = np.asarray(values, dtype=float)
    with np.errstate(all="ignore"):
        places = max(digits, 1) - 1 - np.floor(np.log10(np.abs(x)))
        scale = _POWERS_OF_TEN[np.fmin(np.abs(places), 309).astype(np.intp)]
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
