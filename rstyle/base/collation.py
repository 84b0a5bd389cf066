"""Text in the order of R in an English locale (`a A b B`), which decides a factor's reference level."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

# Within any one of these alphabets the Unicode order is the code point order.
_PLAIN = re.compile(r"[0-9a-z]*|[0-9A-Z]*")


@cache
def _collator() -> Any:
    import pyuca  # reading its table takes a third of a second

    return pyuca.Collator()


def sort_text(texts: Iterable[str]) -> list[str]:
    ordered = sorted(texts)
    if _PLAIN.fullmatch("".join(ordered)):
        return ordered
    return sorted(ordered, key=_collator().sort_key)
