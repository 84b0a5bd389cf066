"""How R spells numbers: NaN apart from NA, and the choice between fixed and scientific notation."""

import math
import struct
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rstyle.core.settings import settings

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


def _whole_width(size: float, digits: int) -> int:
    """How many digits stand before the point when `size` is written alone: 3 for 99.96 to 3 digits."""
    if size < 9:
        return 1
    if size > 1e22:
        # Seen in R: the double nearest to a power of ten counts as that power, and past 1e27 all that round to it.
        text = f"{size:.{digits - 1}e}" if size > 1e27 or digits > 15 else repr(size)
        return int(text.partition("e")[2]) + 1
    decimals = max(digits - len(str(int(size))), 0)
    return len(f"{size:#.{decimals}f}") - 1 - decimals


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
    whole = max(_whole_width(greatest, digits), 1 + _whole_width(-least, digits) if signed else 1)
    decimals = _decimals_needed(sizes, digits)
    besides_digits = signed + 4
    if sizes[0] <= 1e-98 or sizes[-1] >= 1e99:
        besides_digits += any(abs(_figures(size, digits)[0]) >= 100 for size in (*sizes[:2], sizes[-1]))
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
    if len(widths := set(map(len, cells))) < 2:
        return cells
    width = max(widths)
    return [cell.rjust(width) for cell in cells]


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


def format_each(values: NDArray[np.float64]) -> list[str]:
    """Each number by itself to 15 digits, as `as.character` writes it."""
    if len(values) < _MANY or (scipen := settings().scipen) < 0:
        return [format_number(value, 15) for value in values.tolist()]
    # C's notation is R's, except in round numbers and near the sizes at which either turns scientific.
    words = (("%.15g\n" * len(values)) % tuple(values.tolist())).split()
    sizes = np.abs(np.where(np.isfinite(values), values, 0))
    is_same = (sizes >= 1e-3) & (sizes < 1e14) & ((sizes < 1) | (np.round(sizes) % 1e5 != 0))
    if not scipen:
        is_same |= ((sizes > 0) & (sizes < 9e-5)) | (sizes > 1e21)
    for place in np.flatnonzero(~is_same).tolist():
        words[place] = format_number(values[place], 15)
    return words


def as_floats(values: Iterable[Any]) -> list[float]:
    return values.ravel().tolist() if isinstance(values, np.ndarray) else list(values)
