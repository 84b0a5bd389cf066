"""Errors and warnings: R's words first, then the place and the fix."""

import difflib
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType
from typing import Any

import numpy as np

# Our own calls also run through cached properties, and through the decorator that quiets numpy.
_OWN_PACKAGES = ("rstyle.", "functools.", np.errstate.__call__.__module__ + ".")


class RError(ValueError):
    """Raised where R stops with an error, or where R would go on to a wrong result."""


class NotPorted(RError):
    """Raised where a port needs a statement that could not be translated. No `tryCatch` catches it."""


class Unsupported(RError):
    """Raised where rstyle refuses what R accepts. R would raise nothing, so no `tryCatch` catches it."""


class RWarning(UserWarning):
    """Issued where R warns."""


RError.__module__ = RWarning.__module__ = "rstyle"  # as users import them, and as tracebacks then show them


def calling_frame() -> tuple[FrameType, int]:
    """The nearest stack frame outside rstyle, and how many frames it lies above this function's caller."""
    frame, depth = sys._getframe(1), 0
    while frame.f_back and f"{frame.f_globals.get('__name__')}.".startswith(_OWN_PACKAGES):
        frame, depth = frame.f_back, depth + 1
    return frame, depth


REHEARSING = ContextVar("rehearsing", default=False)


@contextmanager
def rehearsal() -> Iterator[None]:
    """For work whose result is thrown away: it neither warns nor draws from the random stream."""
    token = REHEARSING.set(True)
    try:
        yield
    finally:
        REHEARSING.reset(token)


def warn(message: str) -> None:
    """Issue an `RWarning` that points at the user's line."""
    if not REHEARSING.get():
        warnings.warn(message, RWarning, stacklevel=calling_frame()[1] + 1)


def did_you_mean(name: str, candidates: Iterable[str]) -> str:
    """A hint to append to a message, or nothing if no candidate is close."""
    by_lower_case = {candidate.lower(): candidate for candidate in candidates}
    close = difflib.get_close_matches(name.lower(), by_lower_case, n=1)
    return f"; did you mean '{by_lower_case[close[0]]}'?" if close else ""


def listed(items: Sequence[Any], most: int = 5) -> str:
    """The first few items, for a message."""
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + rest
