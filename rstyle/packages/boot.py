"""What rstyle has of R's package boot."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.inference.resampling.bootstrap import boot
    from rstyle.inference.resampling.cross_validation import cv_glm
    from rstyle.inference.resampling.intervals import boot_ci
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["boot", "boot_ci", "cv_glm"]
TRAITS = {"prints as text": "boot", "shows its call": "boot boot.ci cv.glm", "draws": "boot cv.glm"}
