"""Small functions of text."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.convert import as_vector, scalar
from rstyle.base.errors import RError, match_arg
from rstyle.base.registry import r_function, raw
from rstyle.base.vector import Vector
from rstyle.printing.numbers import format_number
from rstyle.printing.text import display_width


def _with_labels_of(x: Vector, strings: Any) -> Vector:
    result = Vector.of_strings(strings)
    result.index, result.named, result.columns = x.index, x.named, x.columns
    return result


def each_distinct(x: Any, change: Callable[[str], str]) -> Any:
    if isinstance(x, str):
        return change(x)
    x = as_vector(x)
    codes, labels = x.as_codes()
    return _with_labels_of(x, np.array([*map(change, labels), None], dtype=object)[codes])


@r_function("rowwise")
def paste(*args: Any, sep: Any = " ", collapse: Any = None) -> Any:
    """The values as text, joined element by element with `sep`; `collapse` then joins those into one string."""
    parts = [as_vector(value).flat() for value in args]
    size, columns = max(map(len, parts), default=0), []
    for part in parts:
        texts, absent = part.strings(), part.missing()
        texts[absent] = (
            [format_number(v) for v in part.values[absent].tolist()] if part.kind == "double" else "NA"
        )
        columns.append(np.resize(texts, size) if len(part) else [""] * size)
    joined = list(map(scalar(sep).join, zip(*columns, strict=True)))
    if collapse is not None:
        return scalar(collapse).join(joined)
    if args and all(map(np.isscalar, args)):
        return joined[0]
    result = Vector.of_strings(joined)
    result.index = next(
        (p.index for p in parts if len(p) == size and p.index is not None and not p.named), None
    )
    return result


@r_function("rowwise")
def paste0(*args: Any, collapse: Any = None) -> Any:
    """`paste` with nothing between the values."""
    return raw(paste)(*args, sep="", collapse=collapse)


def _recased(x: Any, change: Callable[[str], str]) -> Any:
    def letter_by_letter(text: str) -> str:  # R never turns ß into SS
        return "".join(new if len(new := change(old)) == 1 else old for old in text)

    return each_distinct(x, letter_by_letter)


@r_function("rowwise")
def toupper(x: Any) -> Any:
    """The text in capitals."""
    return _recased(x, str.upper)


@r_function("rowwise")
def tolower(x: Any) -> Any:
    """The text in small letters."""
    return _recased(x, str.lower)


@r_function("rowwise")
def trimws(x: Any, which: Any = "both") -> Any:
    """The text without blanks at its ends."""
    sides = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}
    strip = sides[match_arg(scalar(which), list(sides), "which")]
    return each_distinct(x, lambda text: strip(text, " \t\r\n"))


@r_function("rowwise")
def substr(x: Any, start: Any, stop: Any) -> Any:
    """The characters from position `start` to `stop`, counted from 1 and both included."""

    def part(text: str | None, first: float, last: float) -> str | None:
        if text is None or first != first or last != last:
            return None
        return text[max(int(first), 1) - 1 : max(int(last), 0)]

    vector = as_vector(x)
    texts = vector.strings()
    firsts, lasts = (np.resize(as_vector(end).numbers("substr()"), texts.shape) for end in (start, stop))
    parts: Any = np.frompyfunc(part, 3, 1)(texts, firsts, lasts)
    return parts[0] if isinstance(x, str) else _with_labels_of(vector, parts)


@r_function("rowwise")
def nchar(x: Any, type: Any = "chars") -> Any:
    """The number of characters, bytes or console columns in each string."""
    vector = as_vector(x)
    if vector.kind == "factor":
        raise RError("'nchar()' requires a character vector: wrap the factor in as.character()")
    measures: dict[str, Callable[[str], int]] = {
        "chars": len,
        "bytes": lambda text: len(text.encode()),
        "width": display_width,
    }
    type = match_arg(scalar(type), list(measures), "type")
    codes, labels = vector.as_codes()
    for_na = 2.0 if type == "width" or not vector.coded else np.nan
    sizes = np.array([*map(measures[type], labels), for_na])[codes]
    return int(sizes[0]) if isinstance(x, str) else vector.like(sizes, "integer")
