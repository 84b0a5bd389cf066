"""What rstyle has of R's package utils."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.functions.applying.combinations import combn
    from rstyle.functions.frames.head_tail import head, tail
    from rstyle.functions.text.structure import str_
    from rstyle.io.datasets import data
    from rstyle.io.reading.readers import read_csv, read_csv2, read_delim, read_delim2, read_table
    from rstyle.io.writing.delimited import write_csv, write_csv2, write_table
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "combn", "data", "head", "read_csv", "read_csv2", "read_delim", "read_delim2", "read_table", "str_",
    "tail", "write_csv", "write_csv2", "write_table",
]  # fmt: skip


TRAITS = {
    "returns NULL": "str write.csv write.csv2 write.table",
    "is invisible": "data",
    "makes a frame": "read.csv read.csv2 read.delim read.delim2 read.table",
}
