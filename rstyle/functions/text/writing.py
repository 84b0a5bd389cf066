"""Text for people to read: `writeLines`, `noquote`, `toString`, `formatC` and quotes."""

import math
import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rstyle.core.aliases import Count, Flag, Values, VectorLike
from rstyle.core.checks import match_arg, one_string, whole_number
from rstyle.core.errors import RError, Unsupported, warn
from rstyle.core.from_python import as_typed, as_vector, scalar
from rstyle.core.notation import format_number
from rstyle.core.printable import Printable
from rstyle.core.r_function import r_function, raw
from rstyle.core.vector import Vector
from rstyle.functions.text.each import written_out
from rstyle.functions.text.formatting import format_, marked
from rstyle.functions.text.strings import paste
from rstyle.functions.vectors.items import holds_items
from rstyle.functions.vectors.keeping import with_shape_kept
from rstyle.printing.display import r_text
from rstyle.printing.numbers import drop_trailing_zeros
from rstyle.printing.text import pad_all


def writeLines(text: VectorLike, *, sep: str = "\n") -> None:
    """Print each string on a line of its own."""
    strings = as_vector(text).flat()
    if strings.kind != "character":
        raise RError("can only write character objects")
    print(one_string(scalar(sep), "sep").join([*written_out(strings), ""]), end="")


@dataclass(frozen=True, repr=False)
class Unquoted(Printable):
    """A `value` that prints without quotes."""

    value: Any
    right: bool = False

    def r_text(self, right: bool | None = None) -> str:
        if isinstance(self.value, Printable) and type(self.value).r_text is not Printable.r_text:
            return self.value.r_text()
        return r_text(self.value, quote=False, right=(self.right if right is None else right) or None)


def noquote(obj: VectorLike, right: Flag = False) -> Unquoted:
    """`obj` marked to print without quotes. The result is only for printing: its `value` is `obj`."""
    if holds_items(obj):
        raise Unsupported("noquote() takes a vector or a matrix, not a list")
    return Unquoted(obj, bool(scalar(right)))


@r_function("summary")
def toString(x: VectorLike | None, *, collapse: str = ", ") -> str:
    """The values in one string, with commas between them."""
    return str(raw(paste)(x, collapse=collapse))


@r_function("rowwise")
def sQuote(x: VectorLike, q: Flag = True) -> Vector | Values:
    """The text in single quotes, curly unless `q` is false."""
    return raw(paste)(*_quoted(x, "‘’" if scalar(q) else "''"), sep="")


@r_function("rowwise")
def dQuote(x: VectorLike, q: Flag = True) -> Vector | Values:
    """The text in double quotes, curly unless `q` is false."""
    return raw(paste)(*_quoted(x, "“”" if scalar(q) else '""'), sep="")


def _quoted(x: Any, marks: str) -> list[Any]:
    return [marks[0], x, marks[1]] if len(as_vector(x)) else []


def _c_cells(x: Vector, width: int, digits: int | None, code: str, flag: str) -> list[str]:
    """Seen in R: the default precision is 4, and `digits` alone also sets a width."""
    width = width or (0 if digits is None else digits + 1)
    template = f"%{flag}{width or ''}" + ("d" if code == "d" else f".{4 if digits is None else digits}{code}")
    odd = [format_number(value) for value in x.values[~np.isfinite(x.values)].tolist()]
    padded = iter(pad_all(odd, "-" not in flag, width))
    return [template % value if math.isfinite(value) else next(padded) for value in x.values.tolist()]


@r_function("rowwise")
def formatC(
    x: VectorLike,
    width: Count = 0,
    digits: Count | None = None,
    format: str | None = None,
    flag: str = "",
    *,
    big_mark: str = "",
    drop0trailing: Flag = False,
) -> Vector | Values:
    """Each value as text by C's rules, with `format` one of `"d"`, `"f"`, `"e"`, `"E"`, `"g"`, `"G"` and `"s"`.

    `flag` may hold `0` to pad with zeros, `-` to pad on the right, and `+` or a blank for a sign.

    >>> formatC(3.14159, format="f", digits=2, width=8)
    '    3.14'
    """
    least, flags = (
        whole_number(width, "width", -10_000, 10_000),
        one_string(flag, "flag") + "-" * (scalar(width) < 0),
    )
    places = None if digits is None else whole_number(digits, "digits", 0, 50)
    if not re.fullmatch("[-+ 0#]*", flags):
        raise RError("'flag' should contain only characters [0 +-#]")

    def change(given: Vector) -> Vector:
        flat = given.flat()
        if flat.kind in ("factor", "logical") or flat.is_time:
            raise RError("formatC() takes numbers or text: convert other values with as_character()")
        usual = "d" if flat.is_whole else "g"
        code = usual if format is None else match_arg(scalar(format), list("dfeEgGs"), "format")
        if flat.coded or code == "s":
            if not flat.coded:
                warn('coercing argument to "character" for format="s"')
            cells = [pad_all([text], "-" not in flags, abs(least))[0] for text in written_out(flat)]
        else:
            cells = _c_cells(flat, abs(least), places, code, flags)
            cells = list(map(drop_trailing_zeros, cells)) if scalar(drop0trailing) else cells
            if mark := scalar(big_mark):
                cells = [marked(cell, mark).lstrip().rjust(len(cell)) for cell in cells]
        text = Vector.of_strings(np.array(cells, dtype=object).reshape(given.values.shape, order="F"))
        return replace(given.like(text.values, "character"), levels=text.levels)

    return with_shape_kept(as_typed(x) if isinstance(x, int | list | tuple) else x, change)


@r_function("rowwise")
def prettyNum(
    x: VectorLike, big_mark: str = "", *, digits: Count | None = None, scientific: Flag | None = None
) -> Vector | Values:
    """Each number as text on its own, with `big_mark` between the thousands."""
    given = as_typed(x)
    flat, options = given.flat(), {"digits": digits, "scientific": scientific, "big_mark": big_mark}
    cells = [raw(format_)(flat.holding(value), **options).item() for value in flat.values[:, None]]
    text = Vector.of_strings(np.array(cells, dtype=object).reshape(given.values.shape, order="F"))
    return replace(given.like(text.values, "character"), levels=text.levels)
