"""The arguments of R's readers, and what they ask for each column."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_letters
from typing import Any, TypedDict

import numpy as np
import pandas as pd

from rstyle.core.aliases import VectorLike
from rstyle.core.checks import match_arg, whole_number
from rstyle.core.errors import RError, did_you_mean, listed, warn
from rstyle.core.from_python import as_vector
from rstyle.core.stored import index_of
from rstyle.core.to_python import plain_values
from rstyle.io.reading.column_types import CLASSES
from rstyle.io.reading.source import read_text


class ReadOptions(TypedDict, total=False):
    """The arguments that every reader takes by keyword, for an editor to complete."""

    numerals: str
    row_names: VectorLike | None
    col_names: VectorLike | None
    as_is: VectorLike | None
    tryLogical: bool
    na_strings: VectorLike
    colClasses: VectorLike | None
    nrows: int
    skip: int | None
    check_names: bool
    strip_white: bool
    blank_lines_skip: bool
    repair: bool
    stringsAsFactors: bool
    fileEncoding: str
    encoding: str
    text: VectorLike | None


@dataclass
class Request:
    """The arguments of `read.table`. None leaves `header`, `sep`, `dec` and `skip` to the file."""

    header: bool | None
    sep: str | None
    quote: str
    dec: str | None
    fill: bool
    comment_char: str
    numerals: str = "allow.loss"
    row_names: Any = ...
    col_names: Any = None
    as_is: Any = None
    tryLogical: bool = True
    na_strings: Any = "NA"
    colClasses: Any = None
    nrows: int = -1
    skip: int | None = None
    check_names: bool = True
    strip_white: bool | None = None
    repair: bool = True
    blank_lines_skip: bool = True
    stringsAsFactors: bool = False
    fileEncoding: str = ""
    encoding: str = "unknown"
    text: Any = None

    def __post_init__(self) -> None:
        self.numerals = match_arg(self.numerals, ("allow.loss", "warn.loss", "no.loss"), "numerals")
        self.strip_white = self.repair if self.strip_white is None else self.strip_white
        self.na_strings = strings_of(self.na_strings)
        for name, mark in (("sep", self.sep), ("dec", self.dec), ("comment_char", self.comment_char)):
            if mark is not None and not (isinstance(mark, str) and len(mark.encode()) <= 1 and mark != "\n"):
                raise RError(f"invalid '{name}' value: must be one byte, not {mark!r}")
        if not isinstance(self.quote, str):
            raise RError(
                f"invalid quote symbol set: give the quotes as text, or '' for none, not {self.quote!r}"
            )
        self.skip = None if self.skip is None else whole_number(self.skip, "skip", 0)
        self.nrows = whole_number(self.nrows, "nrows", -np.inf)


def strings_of(value: Any) -> list[str]:
    if isinstance(value, str):
        return [value]
    return [string for string in as_vector(value).strings() if string is not None]


def requested_text(file: Any, request: Request) -> str:
    if (file is None) == (request.text is None):
        raise RError("give either a file or text=")
    if file is None:
        file = io.StringIO("\n".join(strings_of(request.text)))
    text = read_text(file, request.fileEncoding or request.encoding.replace("unknown", ""))
    if text.startswith("```") and request.skip is None:  # copied from Markdown with its fence
        return text.lstrip("`" + ascii_letters).rstrip("\n").removesuffix("```")
    return text


def column_classes(given: Any, names: list[str]) -> list[str | None]:
    """The class that `colClasses` gives each column, or None."""
    if given is None:
        return [None] * len(names)
    if isinstance(given, Mapping | pd.Series):
        by_name = dict(given)
        if unknown := [repr(name) for name in by_name if name not in names]:
            warn(f"not all columns named in 'colClasses' exist: no {listed(unknown)}")
        given = [by_name.get(name) for name in names]
    classes = list(as_vector(given).strings()) or [None]
    for r_class in set(classes) - {None, *CLASSES}:
        raise RError(f"invalid 'colClasses' value '{r_class}': use {', '.join(CLASSES)} or None")
    return [classes[j % len(classes)] for j in range(len(names))]


def _position(key: Any, names: list[str], argument: str) -> int:
    """The column that a name, or a number from 1, stands for."""
    if isinstance(key, str):
        if key not in names:
            raise RError(f"invalid '{argument}' specification: no column '{key}'{did_you_mean(key, names)}")
        return names.index(key)
    if key not in range(1, len(names) + 1):
        raise RError(f"invalid '{argument}' specification: columns count from 1 to {len(names)}, not {key}")
    return int(key) - 1


def factor_columns(request: Request, names: list[str]) -> list[bool]:
    as_is = as_vector(not request.stringsAsFactors if request.as_is is None else request.as_is)
    if as_is.kind == "logical" and len(as_is):
        return [not keep for keep in np.resize(as_is.values, len(names))]
    kept = {_position(key, names, "as_is") for key in plain_values(as_is)}
    return [j not in kept for j in range(len(names))]


def _row_index(labels: Any, rows: int) -> pd.Index:
    vector = as_vector(labels, "'row_names'")
    if len(vector) != rows:
        raise RError(f"invalid 'row.names' length: {len(vector)} names for {rows} rows")
    if vector.missing().any():
        raise RError(
            f"missing values in 'row.names' are not allowed: row {vector.missing().argmax() + 1} has one"
        )
    index = pd.Index(vector.strings())
    if not index.is_unique:
        raise RError(f"duplicate 'row.names' are not allowed: '{index[index.duplicated()][0]}' is repeated")
    return pd.RangeIndex(rows) if index.tolist() == [str(i + 1) for i in range(rows)] else index


def labelled_frame(
    typed: dict[int, Any], names: list[str], rows: int, named_rows: bool, row_names: Any
) -> pd.DataFrame:
    if row_names is ...:
        row_names = 1 if named_rows else None
    index: pd.Index = pd.RangeIndex(rows)
    if isinstance(row_names, str | int | float | np.number):
        kept = list(typed)
        index = _row_index(typed.pop(kept[_position(row_names, [names[j] for j in kept], "row_names")]), rows)
    elif row_names is not None:
        index = _row_index(row_names, rows)
    if named_rows and row_names is not None:
        typed.pop(0, None)
    frame = pd.DataFrame(dict(enumerate(typed.values())), index=index)
    frame.columns = index_of([names[j] for j in typed])
    return frame
