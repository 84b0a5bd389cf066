"""What rstyle has of R's package lmerTest."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.inference.selection.mixed import ranova
    from rstyle.models.mixed.tested import lmer
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["lmer", "ranova"]

TRAITS = {"prints as text": "ranova"}
