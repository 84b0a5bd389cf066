"""What rstyle has of R's package splines."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.formulas.splines import bs, ns
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["bs", "ns"]
