"""What rstyle has of R's package prospectr."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.stats.spectra.preprocessing import detrend, savitzkyGolay, standardNormalVariate
    from rstyle.stats.spectra.sampling import kenStone
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["detrend", "kenStone", "savitzkyGolay", "standardNormalVariate"]
