"""Finding and replacing text by regular expression."""

import re
import string
import warnings
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from operator import methodcaller
from typing import Any, overload

import numpy as np

from rstyle.core.aliases import Flag, Values, VectorLike
from rstyle.core.checks import match_arg, one_string
from rstyle.core.errors import RError, Unsupported
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.lists import ItemList, make_list
from rstyle.core.printable import RList
from rstyle.core.r_function import r_function, raw
from rstyle.core.strings import Strings, as_strings
from rstyle.core.vector import Vector
from rstyle.functions.text.each import each_distinct, measured
from rstyle.functions.vectors.items import names_of

_CLASSES = {
    "alpha": "a-zA-ZÀ-ÖØ-öø-ɏ",
    "alnum": "0-9a-zA-ZÀ-ÖØ-öø-ɏ",
    "lower": "a-zß-öø-ÿ",
    "upper": "A-ZÀ-ÖØ-Þ",
    "digit": "0-9",
    "space": r"\s",
    "blank": r" \t",
    "punct": re.escape(string.punctuation),
}
_WORD_ENDS = {r"\<": r"\b(?=\w)", r"\>": r"\b(?<=\w)"}
_SPELLED_OUT = re.compile(r"(?:[^\\.^$*+?{}[\]|()]|\\\W)+")


def _compiled(pattern: Any, ignore_case: Any, fixed: Any) -> re.Pattern[str]:
    """Python's patterns are Perl's, so `perl` changes nothing here."""
    text = one_string(pattern, "pattern")
    return re.compile(re.escape(text)) if scalar(fixed) else _translated(text, bool(scalar(ignore_case)))


@lru_cache(maxsize=256)
def _translated(pattern: str, ignore_case: bool) -> re.Pattern[str]:
    """Python lacks POSIX's named classes, and its marks for the ends of a word."""
    text = re.sub(r"\\.", lambda mark: _WORD_ENDS.get(mark[0], mark[0]), pattern)
    text = re.sub(r"\[:(\w+):]", lambda name: _CLASSES[match_arg(name[1], list(_CLASSES), "class")], text)
    try:
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            return re.compile(text, re.IGNORECASE if ignore_case else 0)
    except re.error as error:
        raise RError(f"invalid regular expression '{pattern}': {error}") from None


def _literal(pattern: re.Pattern[str]) -> str:
    """The one text that `pattern` matches, if it is spelled out, which needs no regular expression. Else ""."""
    if pattern.flags & re.IGNORECASE or not _SPELLED_OUT.fullmatch(pattern.pattern):
        return ""
    return re.sub(r"(?s)\\(.)", r"\1", pattern.pattern) if "\\" in pattern.pattern else pattern.pattern


@overload
def grepl(
    pattern: str, x: str, ignore_case: Flag = False, perl: Flag = False, fixed: Flag = False
) -> bool: ...
@overload
def grepl(
    pattern: str, x: VectorLike, ignore_case: Flag = False, perl: Flag = False, fixed: Flag = False
) -> Values: ...
@r_function("rowwise")
def grepl(
    pattern: str, x: VectorLike, ignore_case: Flag = False, perl: Flag = False, fixed: Flag = False
) -> Vector | bool | Values:
    """Whether each string holds a match; False for a missing one."""
    compiled, texts = _compiled(pattern, ignore_case, fixed), _flat_text(x)
    if word := _literal(compiled):
        found = measured(
            texts, lambda text: word in text, lambda arrow, whole: arrow.match_substring(whole, word)
        )
    else:
        search = compiled.search
        found = measured(texts, lambda text: search(text) is not None)
    return Vector((found.values == 1).astype(float), "logical", index=None if found.named else found.index)


def _flat_text(x: Any) -> Strings | Vector:
    return as_strings(x) or as_vector(x).flat()


def _expansion(template: str, groups: int) -> Callable[[re.Match[str]], str]:
    """What a match becomes. In `template`, a backslash and a digit from 1 stand for a group."""

    def field(part: re.Match[str]) -> str:
        if part[1] and part[1] in "123456789":
            return f"{{{int(part[1]) - 1}}}" if int(part[1]) <= groups else ""
        return part[0][-1] * (2 if part[0][-1] in "{}" else 1)

    fill = re.sub(r"\\(.)|[{}]", field, template).format
    return lambda match: fill(*match.groups(""))


def _replaced(pattern: re.Pattern[str], replacement: Any, x: Any, fixed: Any, count: int) -> Any:
    """A `count` of 0 replaces every match."""
    new = one_string(replacement, "replacement")
    if "\\" in new and not scalar(fixed):
        if re.search(r"\\[ULE]", new):
            raise Unsupported("a replacement cannot change case: use toupper() or tolower()")
        return each_distinct(x, partial(pattern.sub, _expansion(new, pattern.groups), count=count))
    if word := _literal(pattern):
        return each_distinct(
            x,
            methodcaller("replace", word, new, count or -1),
            lambda arrow, texts: arrow.replace_substring(texts, word, new, max_replacements=count or -1),
        )
    return each_distinct(x, partial(pattern.sub, new.replace("\\", r"\\"), count=count))


@overload
def sub(
    pattern: str, replacement: str, x: str, ignore_case: Flag = False, perl: Flag = False, fixed: Flag = False
) -> str: ...
@overload
def sub(
    pattern: str,
    replacement: str,
    x: VectorLike,
    ignore_case: Flag = False,
    perl: Flag = False,
    fixed: Flag = False,
) -> Values: ...
@r_function("rowwise")
def sub(
    pattern: str,
    replacement: str,
    x: VectorLike,
    ignore_case: Flag = False,
    perl: Flag = False,
    fixed: Flag = False,
) -> Vector | str | Values:
    """Each string with its first match replaced."""
    return _replaced(_compiled(pattern, ignore_case, fixed), replacement, x, fixed, 1)


@overload
def gsub(
    pattern: str, replacement: str, x: str, ignore_case: Flag = False, perl: Flag = False, fixed: Flag = False
) -> str: ...
@overload
def gsub(
    pattern: str,
    replacement: str,
    x: VectorLike,
    ignore_case: Flag = False,
    perl: Flag = False,
    fixed: Flag = False,
) -> Values: ...
@r_function("rowwise")
def gsub(
    pattern: str,
    replacement: str,
    x: VectorLike,
    ignore_case: Flag = False,
    perl: Flag = False,
    fixed: Flag = False,
) -> Vector | str | Values:
    """Each string with all its matches replaced."""
    compiled = _compiled(pattern, ignore_case, fixed)
    if one_string(replacement, "replacement") and len(compiled.findall("\0\0")) == 3:
        # R and Python disagree on where such a pattern matches.
        raise RError(
            f"gsub() cannot use '{scalar(pattern)}', which matches empty text anywhere: write + for *"
        )
    return _replaced(compiled, replacement, x, fixed, 0)


def _has_end(x: Any, end: Any, test: Callable[[str, str], bool], in_arrow: str) -> Vector:
    texts, end = _flat_text(x), one_string(end, "prefix")
    if texts.kind != "character":
        raise RError("non-character object(s): wrap the values in as.character()")
    found = measured(
        texts, lambda text: test(text, end), lambda arrow, whole: getattr(arrow, in_arrow)(whole, end)
    )
    return Vector(found.values, "logical", index=found.index)


@r_function("rowwise", fixed=("prefix",))
def startsWith(x: VectorLike, prefix: str) -> Vector | Values:
    """Whether each string starts with `prefix`."""
    return _has_end(x, prefix, str.startswith, "starts_with")


@r_function("rowwise", fixed=("suffix",))
def endsWith(x: VectorLike, suffix: str) -> Vector | Values:
    """Whether each string ends with `suffix`."""
    return _has_end(x, suffix, str.endswith, "ends_with")


@r_function("whole")
def grep(
    pattern: str,
    x: VectorLike,
    ignore_case: Flag = False,
    perl: Flag = False,
    value: Flag = False,
    fixed: Flag = False,
    *,
    invert: Flag = False,
) -> Vector | Values:
    """The positions, from 1, of the strings that hold a match, or with `value` those strings."""
    found = np.flatnonzero(raw(grepl)(pattern, x, ignore_case, perl, fixed).values == (not scalar(invert)))
    if scalar(value):
        return each_distinct(as_vector(x).flat().picked(found), str)
    return Vector(found + 1.0, "integer")


def _pieces(text: str, pattern: re.Pattern[str]) -> Iterator[str]:
    """By R's help: cut at the first match and go on with the rest. An empty match cuts off a character."""
    while text and (match := pattern.search(text)):
        yield text[: match.start() if match.end() else 1]
        text = text[match.end() or 1 :]
    if text:
        yield text


def _split(text: str, word: str) -> list[str]:
    """`_pieces`, for a pattern that is spelled out."""
    pieces = text.split(word)
    return pieces if pieces[-1] else pieces[:-1]


def strsplit(x: VectorLike, split: str, fixed: Flag = False, perl: Flag = False) -> RList | ItemList:
    """A list of the pieces of each string between the matches of `split`, or of its characters if that is ""."""
    texts = as_vector(x).flat()
    if texts.kind != "character":
        raise RError("non-character argument")
    pattern = _compiled("" if split is None else scalar(split), False, fixed)
    word = _literal(pattern)
    pieces = (_split(text, word) if word else [*_pieces(text, pattern)] for text in texts.levels)
    arrays = [*(np.array(each, object if each else str) for each in pieces), np.array([None])]
    return make_list([arrays[code].copy() for code in texts.values.tolist()], names_of(texts))
