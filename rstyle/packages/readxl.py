"""What rstyle has of R's package readxl."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.io.reading.excel import excel_sheets, read_excel
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["excel_sheets", "read_excel"]

NAMES_IN_R = {"excel_sheets": "excel_sheets", "read_excel": "read_excel read_xls read_xlsx"}

TRAITS = {"makes a frame": "read_excel read_xls read_xlsx"}
