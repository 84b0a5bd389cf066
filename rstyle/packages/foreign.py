"""What rstyle has of R's package foreign."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.io.reading.labelled_files import read_dta, read_spss
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["read_dta", "read_spss"]

TRAITS = {"makes a frame": "read.dta"}
