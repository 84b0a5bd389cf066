"""What rstyle has of R's package haven."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.io.reading.labelled_files import read_sav, read_stata

    # A port calls it `read_stata`, since `read_dta` is also Python's name for foreign's `read.dta`.
    read_dta = read_stata
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["read_sav", "read_stata"]

NAMES_IN_R = {"read_sav": "read_sav", "read_stata": "read_stata read_dta"}

TRAITS = {"makes a frame": "read_dta read_sav read_stata"}
