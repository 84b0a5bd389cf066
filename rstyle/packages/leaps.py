"""What rstyle has of R's package leaps."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.inference.selection.subsets import regsubsets
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["regsubsets"]
TRAITS = dict.fromkeys(
    ["prints as text", "shows its call", "takes a formula", "evaluates in the data"], "regsubsets"
)
