"""R's `sprintf`."""

import math
import re
from collections.abc import Iterator
from typing import overload

import numpy as np

from rstyle.core.aliases import Values, VectorLike
from rstyle.core.errors import RError, warn
from rstyle.core.from_python import as_vector
from rstyle.core.notation import format_number
from rstyle.core.r_function import r_function
from rstyle.core.vector import Vector
from rstyle.functions.text.each import by_combination, written_out
from rstyle.functions.vectors.coercion import text_parts
from rstyle.functions.vectors.combine import as_numbers

_FIELD = re.compile(
    r"%%|%(?:(?P<position>[1-9][0-9]?)\$)?(?P<flags>[-+ 0#]*)"
    r"(?P<width>[0-9]{0,4})(?P<precision>\.[0-9]{0,4})?(?P<type>.?)"
)


def _cells(field: re.Match[str], x: Vector) -> list[str]:
    flags, width, precision, code = field["flags"], field["width"], field["precision"] or "", field["type"]
    template = f"%{flags}{width}{precision}{code}"
    if template == "%s" or (template == "%d" and x.kind == "integer"):
        return written_out(x)
    if code == "s":
        return [template % text for text in written_out(x)]
    if x.kind == "character":
        raise RError(f"invalid format '{field[0]}'; use format %s for character objects")
    values = as_numbers(x)
    whole = code in "dioxX"
    if whole and not x.is_whole and (np.isinf(values) | (values % 1 > 0)).any():
        raise RError(f"invalid format '{field[0]}'; use format %f, %e or %g for numeric objects")

    def spelled(value: float) -> str:
        sign = "+" if "+" in flags and value > 0 else " " if " " in flags and not value < 0 else ""
        return f"%{'-' * ('-' in flags)}{width}s" % (sign + format_number(value))

    return [template % (int(v) if whole else v) if math.isfinite(v) else spelled(v) for v in values.tolist()]


def _filled(template: str, rows: int, columns: tuple[Vector, ...]) -> Iterator[str]:
    pieces, used, end, following = list[list[str]](), set[int](), 0, 0
    for field in _FIELD.finditer(template):
        pieces.append([template[end : field.start()] + "%" * (field[0] == "%%")] * rows)
        end = field.end()
        if field[0] == "%%":
            continue
        if not field["type"] or field["type"] not in "sdioxXfeEgG":
            raise RError(f"unrecognised format specification '{field[0]}'")
        following += not field["position"]
        if (number := int(field["position"] or following)) > len(columns):
            raise RError(f"too few arguments for the format '{template}'")
        used.add(number)
        pieces.append(_cells(field, columns[number - 1]))
    if len(used) < len(columns):
        warn(f"arguments not used by format '{template}'")
    return map("".join, zip(*pieces, [template[end:]] * rows, strict=True))


@overload
def sprintf(fmt: str, *args: str | float) -> str: ...
@overload
def sprintf(fmt: str, *args: VectorLike) -> Values: ...
@r_function("rowwise", fixed=("fmt",))
def sprintf(fmt: str, *args: VectorLike) -> Vector | str | Values:
    """The values written into one format of C's, such as `"%5.2f"`, element by element."""
    formats = as_vector(fmt, "'fmt'")
    if formats.kind != "character" or formats.values.size != 1 or formats.missing().any():
        raise RError("'fmt' must be one string")
    parts = [formats.flat(), *(text_parts(value).flat() for value in args)]
    return by_combination(parts, lambda rows, *columns: _filled(formats.item(), len(rows), columns))
