"""What rstyle has of R's package sandwich."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.inference.robust.autocorrelated import (
        NeweyWest,
        bwAndrews,
        bwNeweyWest,
        kernHAC,
        meatHAC,
        vcovHAC,
    )
    from rstyle.inference.robust.clustered import meatCL, vcovCL
    from rstyle.inference.robust.heteroscedastic import meatHC, vcovHC
    from rstyle.inference.robust.scores import bread, estfun, meat, sandwich
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "NeweyWest", "bread", "bwAndrews", "bwNeweyWest", "estfun", "kernHAC", "meat", "meatCL", "meatHAC",
    "meatHC", "sandwich", "vcovCL", "vcovHAC", "vcovHC",
]  # fmt: skip

TRAITS = {
    "prints as text": "NeweyWest bread estfun kernHAC meat meatCL meatHAC meatHC sandwich vcovCL vcovHAC vcovHC",
    "takes a formula": "NeweyWest bwAndrews bwNeweyWest kernHAC meatCL meatHAC vcovCL vcovHAC",
}
