"""Text in the order of R in an English locale (`a A b B`), which decides a factor's reference level."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

# Printable ASCII in the locale's order, where case only breaks ties. This spares most text the full table.
_ASCII_ORDER = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz"
_WEIGHTS = {ord(cased): 32 + rank for rank, c in enumerate(_ASCII_ORDER) for cased in (c, c.upper())}
_ACCENTS = dict.fromkeys(range(0x300, 0x363))  # the combining marks that are not letters
# Besides marks: the middle dot of Catalan, and the scripts that write some vowels before their consonant.
_JOINING = re.compile("[\\u00b7\\u0387\\u0e00-\\u0eff\\u1980-\\u19df\\uaa80-\\uaadf]")


@cache
def _collator() -> Any:
    import pyuca  # reading its table takes a third of a second

    return pyuca.Collator()


def _ascii_keys(texts: list[str]) -> list[str]:
    keys = "\n".join(texts).translate(_WEIGHTS).split("\n")
    if len(set(keys)) == len(keys):
        return keys
    return [f"{key}\n{text.swapcase()}" for key, text in zip(keys, texts, strict=True)]


def _keys_without_accents(texts: list[str], characters: set[str]) -> list[str] | None:
    """Accents only break ties, so most Latin text needs no table either. None for other text."""
    bare = {ord(c): unicodedata.normalize("NFD", c).translate(_ACCENTS) for c in characters}
    if not _WEIGHTS.keys() >= set(map(ord, "".join(bare.values()))):
        return None
    keys = (
        "\n".join(texts)
        .translate({code: text.translate(_WEIGHTS) for code, text in bare.items()})
        .split("\n")
    )
    return keys if len(set(keys)) == len(keys) else None


def _unicode_keys(texts: list[str], characters: set[str]) -> list[Any]:
    """Keys put together from each character's own, where no character's weight depends on a neighbour."""
    if any(unicodedata.category(c)[0] == "M" or _JOINING.match(c) for c in characters):
        return list(map(_collator().sort_key, texts))
    weights = {ord(c): "".join(map(chr, _collator().sort_key(c))).split("\0") for c in characters}
    letters, accents, cases = ({code: parts[i] for code, parts in weights.items()} for i in range(3))
    return [f"{t.translate(letters)}\0{t.translate(accents)}\0{t.translate(cases)}" for t in texts]


def text_order(texts: list[str]) -> list[int]:
    """The positions of `texts`, in the order that sorts them."""
    joined, places = "".join(texts), range(len(texts))
    if joined.isascii() and joined.isprintable():
        return sorted(places, key=_ascii_keys(texts).__getitem__)
    if keys := _keys_without_accents(texts, characters := set(joined)):
        return sorted(places, key=keys.__getitem__)
    by_code = sorted(places, key=texts.__getitem__)  # settles ties
    return sorted(by_code, key=_unicode_keys(texts, characters).__getitem__)


def sort_text(texts: Iterable[str]) -> list[str]:
    given = list(texts)
    return [given[i] for i in text_order(given)]
