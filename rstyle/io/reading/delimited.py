"""Reading a table of delimited text."""

import re
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.errors import RError, warn
from rstyle.core.names import make_names
from rstyle.core.to_python import plain_values
from rstyle.io.reading import fields
from rstyle.io.reading.column_types import TextColumn, decimal_mark, parsed_numbers, sampled_mark
from rstyle.io.reading.header import has_row_names, split_header
from rstyle.io.reading.layout import Layout, Record, find_layout, looks_numeric, records
from rstyle.io.reading.request import (
    Request,
    column_classes,
    factor_columns,
    labelled_frame,
    requested_text,
    strings_of,
)


def _names(
    layout: Layout, header: Record | None, rows: list[Record], request: Request, text: str
) -> tuple[list[str], bool]:
    """The names of the columns, and whether the rows start with a name that the header leaves out."""
    reach = max((row.reach for row in rows), default=0)
    if request.col_names is not None:
        names = strings_of(request.col_names)
        if header and len(names) != len(header.fields):
            warn("header and 'col.names' are of different lengths")
    elif header:
        names = [name.strip() for name in header.fields]
    else:
        count = max(reach, len(rows[0].fields) * layout.ends_in_quoted_blank(rows[0]))
        names = [f"V{j + 1}" for j in range(count)]
    named_rows = header is not None and has_row_names(len(names), rows, layout, request, text)
    if reach > len(names) + named_rows:
        row = next(row for row in rows if row.reach > len(names) + named_rows)
        raise fields.too_many_fields(row.line, row.reach, len(names))
    return (["row.names", *names] if named_rows else names), named_rows


def _raw_columns(
    text: str,
    layout: Layout,
    header: Record | None,
    rows: list[Record],
    classes: list[str | None],
    dec: str,
    request: Request,
) -> list[Any]:
    """Each column as nullable numbers where pandas reads it as R does, and as raw text otherwise."""
    sep, quote = layout.sep, request.quote[:1]
    above = header.end if header else request.skip or 0
    body = text.split("\n", above)[above:]
    text = body[0] if body else ""
    if request.blank_lines_skip and sep and request.repair:
        text = fields.without_empty_rows(text, quote, sep)
    strips = request.strip_white and sep not in ("", " ")
    if strips:
        text = fields.without_padding(text, quote, sep)
    width = max([len(classes), *(len(row.fields) for row in rows)])
    as_text = {
        j
        for j in range(width)
        if j >= len(classes) or classes[j] not in (None, "numeric") or request.numerals != "allow.loss"
    }
    missing = ["", *(string for string in request.na_strings if not looks_numeric(string))]
    for row in rows[:2]:
        as_text |= {j for j, cell in enumerate(row.fields) if not (looks_numeric(cell) or cell in missing)}
    # pandas would match a code such as -99 by value, and R matches it by its text.
    codes = [float(string.replace(",", ".")) for string in request.na_strings if looks_numeric(string)]
    while True:
        columns = fields.read_columns(
            text,
            above,
            width,
            as_text,
            missing,
            quote,
            sep=sep or r"\s+",
            decimal=dec,
            skipinitialspace=strips,
            skip_blank_lines=request.blank_lines_skip,
            nrows=request.nrows if request.nrows > 0 else None,
        )
        unread = {
            j
            for j, column in enumerate(columns)
            if j not in as_text and (column.dtype.kind not in "fi" or (codes and column.isin(codes).any()))
        }
        if not unread:
            return columns
        as_text |= unread


def _is_blank(column: Any) -> np.ndarray:
    return np.asarray(column.isna()) if column.dtype.kind in "fi" else np.asarray(column, dtype=object) == ""


def _check_lengths(
    text: str, layout: Layout, header: Record | None, columns: list[Any], width: int, request: Request
) -> None:
    """Find the row that is too long, or too short without `fill`, where the columns show a sign of one."""
    too_long = not all(_is_blank(column).all() for column in columns[width:])
    if not too_long and (request.fill or not _is_blank(columns[width - 1]).any()):
        return
    rows = records(text, layout.sep, request.quote[:1], header.end if header else request.skip or 0)
    for _, row in zip(range(len(columns[0])), rows, strict=False):
        if too_long and row.reach > width:
            raise fields.too_many_fields(row.line, row.reach, width)
        if len(row.fields) < width and not request.fill:
            raise RError(
                f"line {row.line} did not have {width} elements: "
                "pass fill=True to pad it, or skip= if it is above the table"
            )


def _typed(
    columns: list[Any], names: list[str], classes: list[str | None], sep: str, dec: str, request: Request
) -> dict[int, Any]:
    """The columns that are kept, by position, in R's types."""
    typed = {
        j: column.to_numpy(float, na_value=np.nan) if classes[j] else parsed_numbers(column)
        for j, column in enumerate(columns)
        if column.dtype.kind in "fi"
    }
    texts = {
        j: TextColumn.of(names[j], column, request.na_strings)
        for j, column in enumerate(columns)
        if j not in typed and classes[j] != "NULL"
    }
    if request.dec is None:
        undeclared = [text for j, text in texts.items() if classes[j] in (None, "numeric")]
        dec = decimal_mark(undeclared, dec, sep, any(columns[j].dtype.kind == "f" for j in typed))
    as_factor = factor_columns(request, names)
    for j, text in texts.items():
        if r_class := classes[j]:
            typed[j] = plain_values(text.declared(r_class, dec))
        elif not request.repair and text.has_grouped_digits(dec):
            typed[j] = plain_values(text.declared("factor" if as_factor[j] else "character", dec))
        else:
            typed[j] = plain_values(text.guessed(dec, request.tryLogical, request.numerals, as_factor[j]))
    return dict(sorted(typed.items()))


def read(file: Any, usual_sep: str, usual_dec: str, request: Request) -> pd.DataFrame:
    """The table in `file`, for a reader whose own separator and decimal mark are the usual ones."""
    if not request.repair:
        request.sep = usual_sep if request.sep is None else request.sep
        request.dec, request.skip = request.dec or usual_dec, request.skip or 0
    given_sep = request.sep is not None
    sep = usual_sep if request.sep is None else request.sep
    text = fields.plain_syntax(requested_text(file, request), request.quote, sep, request.comment_char)
    if declared := re.match(r"sep=([,;|\t])\n", text):  # Excel's note of the separator
        sep, request.sep, text = declared[1], declared[1], text[declared.end() - 1 :]
    dec = request.dec or usual_dec
    layout = find_layout(text, sep, dec, request) if request.sep is None else Layout(text, sep, request)
    if request.dec is None and layout.sep != usual_sep and not given_sep:
        cells = (cell for row in layout.sample[bool(request.header) :] for cell in row.fields)
        dec = sampled_mark(cells) if layout.sep == ";" else "."
    header, rows = split_header(layout, request, text)
    names, named_rows = _names(layout, header, rows, request, text)
    written = len(names)
    while written > 1 and not names[written - 1] and not (header and layout.ends_in_quoted_blank(header)):
        written -= 1
    if request.check_names:
        names = make_names(names)
    classes = column_classes(request.colClasses, names)
    if named_rows:
        classes[0] = classes[0] or "character"
    columns = _raw_columns(text, layout, header, rows, classes, dec, request)
    width = len(names)
    while width > written and _is_blank(columns[width - 1]).all():  # from separators at the ends of the lines
        width -= 1
    _check_lengths(text, layout, header, columns, width, request)
    typed = _typed(columns[:width], names, classes, layout.sep, dec, request)
    return labelled_frame(typed, names, len(columns[0]), named_rows, request.row_names)
