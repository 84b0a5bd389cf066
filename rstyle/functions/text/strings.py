"""Small functions of text."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from operator import itemgetter, methodcaller
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from rstyle.core import names as naming
from rstyle.core.aliases import Flag, Values, VectorLike
from rstyle.core.checks import count_of, match_arg, one_string
from rstyle.core.errors import RError, Unsupported
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.notation import format_number
from rstyle.core.r_function import r_function, raw
from rstyle.core.recycling import repeated
from rstyle.core.strings import InArrow, Strings
from rstyle.core.vector import Floats, Integers, Vector
from rstyle.functions.text.each import by_combination, each_distinct, measured, text_of, written_out
from rstyle.functions.vectors.coercion import text_parts
from rstyle.printing.text import display_width

_LONGEST = 2**31 - 1  # of R's strings


_MEASURES: dict[str, tuple[Callable[[str], int], InArrow | None]] = {
    "chars": (len, lambda arrow, texts: arrow.utf8_length(texts)),
    "bytes": (lambda text: len(text.encode()), None),
    "width": (display_width, None),
}


def _spelled(value: Any) -> str | None:
    """`as.character` of a plain string or number, and None for anything else."""
    if type(value) is str or (type(value) in (int, np.int64) and abs(value) < 1e15):
        return str(value)
    return format_number(value, 15) if type(value) in (float, np.float64) else None


@overload
def paste(*args: str | float, sep: str = " ", collapse: str | None = None) -> str: ...
@overload
def paste(*args: VectorLike | None, sep: str = " ", collapse: str) -> str: ...
@overload
def paste(*args: VectorLike | None, sep: str = " ", collapse: None = None) -> Values: ...
@r_function("rowwise")
def paste(*args: VectorLike | None, sep: str = " ", collapse: str | None = None) -> Vector | str | Values:
    """The values as text, joined element by element with `sep`; `collapse` then joins those into one string."""
    join = one_string(sep, "sep").join
    if args and collapse is None and None not in (words := list[Any](map(_spelled, args))):
        return join(words)
    parts = [text_parts(value).flat() for value in args]
    if not any(map(len, parts)):
        return Vector.of_strings([]) if collapse is None else one_string(collapse, "collapse").join([])
    result = by_combination(
        [part if len(part) else as_vector("") for part in parts],
        lambda *columns: map(join, zip(*map(written_out, columns), strict=True)),
    )
    return result if collapse is None else one_string(collapse, "collapse").join(written_out(result))


@overload
def paste0(*args: str | float, collapse: str | None = None) -> str: ...
@overload
def paste0(*args: VectorLike | None, collapse: str) -> str: ...
@overload
def paste0(*args: VectorLike | None, collapse: None = None) -> Values: ...
@r_function("rowwise")
def paste0(*args: VectorLike | None, collapse: str | None = None) -> Vector | str | Values:
    """`paste` with nothing between the values."""
    return raw(paste)(*args, sep="", collapse=collapse)


def _recased(x: Any, change: Callable[[str], str]) -> Any:
    def letter_by_letter(text: str) -> str:  # R never turns ß into SS
        if text.isascii():
            return change(text)
        return "".join(new if len(new := change(old)) == 1 else old for old in text)

    return each_distinct(x, letter_by_letter)


@overload
def toupper(x: str) -> str: ...
@overload
def toupper(x: VectorLike) -> Values: ...
@r_function("rowwise")
def toupper(x: VectorLike) -> Vector | str | Values:
    """The text in capitals."""
    return _recased(x, str.upper)


@overload
def tolower(x: str) -> str: ...
@overload
def tolower(x: VectorLike) -> Values: ...
@r_function("rowwise")
def tolower(x: VectorLike) -> Vector | str | Values:
    """The text in small letters."""
    return _recased(x, str.lower)


@overload
def trimws(x: str, which: str = "both") -> str: ...
@overload
def trimws(x: VectorLike, which: str = "both") -> Values: ...
@r_function("rowwise")
def trimws(x: VectorLike, which: str = "both") -> Vector | str | Values:
    """The text without blanks at its ends."""
    sides = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}
    strip = sides[match_arg(scalar(which), list(sides), "which")]
    return each_distinct(x, lambda text: strip(text, " \t\r\n"))


def _bounds(first: Floats, last: Floats) -> Integers:
    """R's positions as those of a slice."""
    return np.fmin(np.fmax([first - 1, last], 0), _LONGEST).astype(np.intp)


def _parts(texts: NDArray[np.object_], first: Floats, last: Floats) -> NDArray[np.object_]:
    rows = zip(texts.tolist(), *_bounds(first, last).tolist(), strict=True)
    parts = np.fromiter([text and text[begin:end] for text, begin, end in rows], object, len(texts))
    parts[np.isnan(first) | np.isnan(last)] = None
    return parts


@overload
def substr(x: str, start: float, stop: float) -> str: ...
@overload
def substr(x: VectorLike, start: VectorLike, stop: VectorLike) -> Values: ...
@r_function("rowwise")
def substr(x: VectorLike, start: VectorLike, stop: VectorLike) -> Vector | str | Values:
    """The characters from position `start` to `stop`, counted from 1 and both included."""
    ends = [as_vector(end).flat() for end in (start, stop)]
    first, last = (end.numbers("substr()") for end in ends)
    if len(first) == len(last) == 1 and not (math.isnan(first[0]) or math.isnan(last[0])):
        begin, end = _bounds(first, last).ravel().tolist()
        return each_distinct(
            x,
            itemgetter(slice(begin, end)),
            lambda arrow, texts: arrow.utf8_slice_codeunits(texts, begin, end),
        )
    x = text_of(x)
    if len(x) and not all(map(len, ends)):
        raise RError("invalid substring arguments")
    if isinstance(x, Strings):
        return x.like(_parts(x.objects(), repeated(first, len(x)), repeated(last, len(x))))
    result = by_combination(
        [x.flat(), *(end.picked(slice(x.values.size)) for end in ends)],
        lambda texts, firsts, lasts: _parts(texts.strings(), firsts.values, lasts.values),
    )
    return replace(
        x.like(result.values.reshape(x.values.shape, order="F"), "character"), levels=result.levels
    )


@overload
def nchar(x: str, type: str = "chars") -> int: ...
@overload
def nchar(x: VectorLike, type: str = "chars") -> Values: ...
@r_function("rowwise")
def nchar(x: VectorLike, type: str = "chars") -> Vector | int | Values:
    """The number of characters, bytes or console columns in each string."""
    if (texts := text_of(x)).kind == "factor":
        raise RError("'nchar()' requires a character vector: wrap the factor in as.character()")
    type = match_arg(scalar(type), list(_MEASURES), "type")
    sizes = measured(texts, *_MEASURES[type])
    return sizes.like(np.nan_to_num(sizes.values, nan=2) if type == "width" else sizes.values, "integer")


@r_function("rowwise")
def substring(text: VectorLike, first: VectorLike, last: VectorLike = 1_000_000) -> Vector | Values:
    """As `substr`, to the end by default. The text is recycled if there are more positions."""
    size = max(len(as_vector(end)) for end in (first, last))
    if size > 1 and 0 < (x := as_vector(text)).values.size < size:
        return raw(substr)(x.holding(repeated(x.values, size)), first, last)
    return raw(substr)(text, first, last)


@r_function("rowwise")
def strrep(x: VectorLike, times: VectorLike) -> Vector | Values:
    """Each string repeated `times` times."""

    def repeats(texts: Vector, counts: Vector) -> Iterable[str | None]:
        for text, count in zip(texts.strings(), counts.numbers("strrep()").tolist(), strict=True):
            yield None if text is None or count != count else text * count_of(count, "times")

    texts = as_vector(x).flat()
    result = by_combination([texts, as_vector(times).flat()], repeats)
    return replace(result, index=texts.index, named=texts.named) if len(result) == len(texts) else result


@r_function("rowwise")
def nzchar(x: VectorLike) -> Vector | Values:
    """Whether each string has any characters. A missing one does."""
    sizes = raw(nchar)(x)
    return sizes.like(1.0 * (sizes.values != 0), "logical")


@r_function("rowwise", fixed=("old", "new"))
def chartr(old: str, new: str, x: VectorLike) -> Vector | Values:
    """The text with each character of `old` replaced by the one at its place in `new`."""
    sought, given = one_string(old, "old"), one_string(new, "new")
    if "-" in sought[1:-1] + given[1:-1]:
        raise Unsupported("chartr() takes no ranges: write out the characters")
    if len(sought) > len(given):
        raise RError("'old' is longer than 'new'")
    return each_distinct(x, methodcaller("translate", str.maketrans(sought, given[: len(sought)])))


@r_function("whole")
def make_names(names: VectorLike, unique: Flag = False) -> Vector | Values:
    """Names that R reads without backticks, and with `unique` all different."""
    given = written_out(as_vector(names).flat())
    return Vector.of_strings(naming.make_names(given) if scalar(unique) else map(naming.valid_name, given))


@r_function("whole")
def make_unique(names: VectorLike, sep: str = ".") -> Vector | Values:
    """The names with `.1`, `.2` and so on after each repeat."""
    return Vector.of_strings(naming.make_unique(written_out(as_vector(names).flat()), one_string(sep, "sep")))
