"""Splitting the whole text into columns, with pandas' reader."""

import csv
import io
import re
from collections.abc import Collection, Sequence
from typing import Any

import pandas as pd

from rstyle.core.errors import RError
from rstyle.core.stored import stored_column

# Before 3.1 the default converter can miss a double's last digit; from 3.1 it is exact and has no option.
_EXACT: dict[str, Any] = (
    {"float_precision": "round_trip"} if tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1) else {}
)


def _quoted_field(quotes: str, sep: str) -> str:
    """A pattern for a field in quotes. A quote inside a word, as in `it's`, opens none."""
    opens = rf"(?<![^\s{re.escape(sep)}])"
    escape = "" if sep else r"\\{0}|"  # as `write.table` writes a quote
    bodies = [(r"{0}(?:" + escape + "{0}{0}|[^{0}])*+{0}").format(re.escape(quote)) for quote in quotes]
    return f"{opens}(?:{'|'.join(bodies)})" if quotes else "(?!)"


def _remove_unquoted(pattern: str, text: str, quotes: str, sep: str) -> str:
    return re.sub(f"{pattern}|({_quoted_field(quotes, sep)})", r"\1", text, flags=re.MULTILINE)


def plain_syntax(text: str, quotes: str, sep: str, comment: str) -> str:
    """`text` without comments, and with the first of `quotes` as its only quote, doubled inside a field."""
    if comment and comment in text:
        text = _remove_unquoted(re.escape(comment) + ".*", text, quotes, sep)
    if not any(quote in text for quote in quotes[1:]) and (sep or not quotes or "\\" not in text):
        return text
    standard = quotes[0]

    def requote(match: re.Match[str]) -> str:
        quote, inner = match[0][0], match[0][1:-1]
        inner = inner.replace(quote * 2 if sep else "\\" + quote, quote)
        return standard + inner.replace(standard, standard * 2) + standard

    return re.sub(_quoted_field(quotes, sep), requote, text)


def without_padding(text: str, quote: str, sep: str) -> str:
    """`text` without the spaces that end a field. The reader itself skips those that start one."""
    if " " in text and (f" {sep}" in text or " \n" in text or text.endswith(" ")):
        return _remove_unquoted(rf"(?<! ) ++(?={re.escape(sep)}|$)", text, quote, sep)
    return text


def without_empty_rows(text: str, quote: str, sep: str) -> str:
    """`text` with blank lines for the rows of bare separators that spreadsheets write."""
    blank = rf"[ {re.escape(sep)}]" + (f"|{re.escape(quote * 2)}" if quote else "")
    row = f"(?:{blank})++$"
    if re.match(row, text, re.MULTILINE) or re.search("\n" + row, text, re.MULTILINE):
        return _remove_unquoted("^" + row, text, quote, sep)
    return text


def too_many_fields(line: int, found: int, expected: int) -> RError:
    return RError(
        f"more columns than column names: line {line} has {found} fields, not {expected}. "
        "Quote a value that holds the separator, or pass sep=, or skip= for lines above the header"
    )


def read_columns(
    body: str,
    lines_above: int,
    width: int,
    as_text: Collection[int],
    missing: Sequence[str],
    quote: str,
    **options: Any,
) -> list[Any]:
    """An array for each column: raw text for those in `as_text`, and nullable numbers where all are."""
    try:
        frame = pd.read_csv(
            io.BytesIO(body.encode()),
            engine="c",
            header=None,
            names=range(width),
            dtype=dict.fromkeys(as_text, object) or None,
            keep_default_na=False,
            na_values={j: missing for j in range(width) if j not in as_text} if as_text else missing,
            dtype_backend="numpy_nullable",
            low_memory=False,
            quotechar=quote or '"',
            quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
            **options,
            **_EXACT,
        )
    except pd.errors.ParserError as error:
        if counts := re.search(r"Expected (\d+) fields in line (\d+), saw (\d+)", str(error)):
            expected, line, found = map(int, counts.groups())
            raise too_many_fields(line + lines_above, found, expected) from None
        if row := re.search(r"EOF inside string starting at row (\d+)", str(error)):
            line = int(row[1]) + lines_above + 1
            raise RError(f"EOF within quoted string from line {line}: close it, or pass quote=''") from None
        raise RError(f"cannot read the file: {error}") from None
    return [stored_column(frame, j) for j in range(frame.shape[1])]
