"""R's rules for valid and distinct names."""

import re
from collections.abc import Iterable, Sequence

from rstyle.printing.text import RESERVED_WORDS


def _valid_name(name: str) -> str:
    if not (name[:1].isalpha() or re.match(r"\.(?![0-9])", name)):
        name = "X" + name
    name = "".join(char if char.isalpha() or char.isdecimal() or char == "_" else "." for char in name)
    return name + "." if name in RESERVED_WORDS else name


def make_unique(names: Iterable[str], separator: str = ".") -> list[str]:
    """`names` with `.1`, `.2`, ... after each repeat."""
    unique = list(names)
    taken, suffixes = set(unique), dict[str, int]()
    for position, name in enumerate(unique):
        if name in suffixes:
            while unique[position] in taken:
                suffixes[name] += 1
                unique[position] = f"{name}{separator}{suffixes[name]}"
            taken.add(unique[position])
        else:
            suffixes[name] = 0
    return unique


def make_names(names: Sequence[str]) -> list[str]:
    """Distinct names that need no backticks. Names that were valid already are the last to get a suffix."""
    valid = [_valid_name(name) for name in names]
    order = sorted(range(len(valid)), key=lambda position: valid[position] != names[position])
    for position, name in zip(order, make_unique([valid[position] for position in order]), strict=True):
        valid[position] = name
    return valid
