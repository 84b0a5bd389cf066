"""What rstyle has of R's package dplyr. Its verbs become pandas chains."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.chains.glimpse import glimpse
    from rstyle.chains.joins import bind_cols, bind_rows
    from rstyle.chains.vectors import (
        between,
        case_when,
        coalesce,
        desc,
        first,
        if_else,
        lag,
        last,
        lead,
        min_rank,
        n,
        n_distinct,
        row_number,
    )
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "between", "bind_cols", "bind_rows", "case_when", "coalesce", "desc", "first", "glimpse", "if_else", "lag",
    "last", "lead", "min_rank", "n", "n_distinct", "row_number",
]  # fmt: skip

NAMES_IN_R = {name: name for name in __all__}
TRAITS = {"is invisible": "glimpse", "names its items": "bind_cols bind_rows"}
