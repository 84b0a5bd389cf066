"""Public names."""

from rstyle.reading.delimited import read_csv, read_csv2, read_delim, read_delim2, read_table
from rstyle.reading.serialized import load, readRDS
from rstyle.saving.state import restore_fit

__all__ = [
    "load",
    "readRDS",
    "read_csv",
    "read_csv2",
    "read_delim",
    "read_delim2",
    "read_table",
    "restore_fit",
]
