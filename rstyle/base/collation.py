"""Text in the order of R in an English locale (`a A b B`), which decides a factor's reference level."""

from collections.abc import Iterable
from functools import cache
from typing import Any

# Printable ASCII in the locale's order, where case only breaks ties. This spares most text the full table.
_ASCII_ORDER = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz"
_WEIGHTS = {ord(cased): 32 + rank for rank, c in enumerate(_ASCII_ORDER) for cased in (c, c.upper())}


@cache
def _collator() -> Any:
    import pyuca  # reading its table takes a third of a second

    return pyuca.Collator()


def sort_text(texts: Iterable[str]) -> list[str]:
    ordered = list(texts)
    joined = "".join(ordered)
    if not (joined.isascii() and joined.isprintable()):
        return sorted(sorted(ordered), key=_collator().sort_key)
    keys = "\n".join(ordered).translate(_WEIGHTS).split("\n")
    if len(set(keys)) < len(keys):
        keys = [f"{key}\n{text.swapcase()}" for key, text in zip(keys, ordered, strict=True)]
    return [ordered[i] for i in sorted(range(len(ordered)), key=keys.__getitem__)]
