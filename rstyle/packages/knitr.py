"""What rstyle has of R's package knitr."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.reports.kable import kable
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["kable"]
