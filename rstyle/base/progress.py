"""A progress bar for long loops, shown only to someone who is watching."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

DELAY_SECONDS = 2.0


def _is_interactive() -> bool:
    in_notebook = "ipykernel" in sys.modules
    return in_notebook or (hasattr(sys, "ps1") and sys.stderr is not None and sys.stderr.isatty())


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """`items`, with a bar on stderr once the loop has run for a while."""
    if not _is_interactive():
        return items
    from tqdm import tqdm

    return tqdm(items, description, total, leave=False, file=sys.stderr, delay=DELAY_SECONDS)
