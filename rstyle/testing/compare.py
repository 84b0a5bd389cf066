"""Comparing a result with R's text."""

import difflib
from typing import Any


def assert_matches(value: Any, expected: str) -> None:
    from rstyle.base.display import r_text

    text = value if isinstance(value, str) else r_text(value)
    if text != expected:
        want, got = ([f"{line}$\n" for line in side.split("\n")] for side in (expected, text))
        raise AssertionError("".join(difflib.unified_diff(want, got, "R", "rstyle")))
