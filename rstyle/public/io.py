"""Public names."""

from rstyle.reading.delimited import read_csv

__all__ = ["read_csv"]
