"""Finding the separator, the header and the first row of data from the top of a file."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rstyle.base.errors import RError
from rstyle.reading.request import Request

_SAMPLED_RECORDS = 60
_OTHER_SEPARATORS = (",", ";", "\t", "|")
_NO_NAMES = frozenset(["NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "-", ".", "?"])
_LINE = re.compile(r".*\n|.+")
looks_numeric = re.compile(r"\s*[-+]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?[0-9]+)?\s*").fullmatch


@dataclass(slots=True)
class Record:
    fields: list[str]
    line: int
    """The line where it starts, from 1."""
    end: int
    """The number of lines up to its end."""

    @property
    def filled(self) -> int:
        return sum(map(bool, map(str.strip, self.fields)))

    @property
    def reach(self) -> int:
        """The number of fields, less the blank ones at the end."""
        count = len(self.fields)
        while not self.fields[count - 1].strip():
            count -= 1
        return count

    @property
    def has_number(self) -> bool:
        return any(map(looks_numeric, self.fields))


def records(text: str, sep: str, quote: str, skip: int = 0) -> Iterator[Record]:
    """The records that are not blank, one by one. An empty `sep` is white space."""
    lines = islice((match[0] for match in _LINE.finditer(text)), skip, None)
    reader = csv.reader(
        lines if sep else (line.replace("\t", " ").strip(" \n") + "\n" for line in lines),
        delimiter=sep or " ",
        quotechar=quote or None,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        skipinitialspace=sep != " ",
    )
    end = skip
    try:
        for fields in reader:
            line, end = end + 1, skip + reader.line_num
            if any(map(str.strip, fields)):
                yield Record(fields, line, end)
    except csv.Error:
        raise RError(
            f"line {end + 1} starts a field of over {csv.field_size_limit()} characters: "
            "close its quote, or pass quote='' or another sep="
        ) from None


class Layout:
    """The top of a file as one separator splits it."""

    def __init__(self, text: str, sep: str, request: Request) -> None:
        self.sep, self._request = sep, request
        self.sample = list(islice(records(text, sep, request.quote[:1], request.skip or 0), _SAMPLED_RECORDS))
        wanted = request.nrows + bool(request.header) if request.nrows > 0 else len(self.sample)
        if len({len(r.fields) for r in self.sample[:wanted]}) == 1 and self.sample[0].filled > 1:
            del self.sample[wanted:]  # a footer, or another table
        body = self.sample[len(self.sample) // 2 :]
        lengths = Counter(len(record.fields) for record in body)
        self.length = max(lengths, key=lambda length: (lengths[length], length), default=0)
        """The usual number of fields in a record."""
        self.width = max((r.reach for r in body if len(r.fields) == self.length), default=0)
        """Likewise, less the fields at the end that are always blank."""
        count = self._count_titles() if request.header and request.skip is None else 0
        self.titles, self.sample = (
            self.sample[:count],
            self.sample[count:][: wanted + (request.header is None)],
        )

    def _count_titles(self) -> int:
        """The records above the header. Without a sign that a later line is the header there are none."""
        lone_cells = True
        for count, (above, record, below) in enumerate(
            zip(self.sample, self.sample[1:], self.sample[2:], strict=False), start=1
        ):
            set_apart = record.line - above.end > below.line - record.end
            lines_up = len(above.fields) <= max(self.length, len(record.fields))
            if lines_up and self._spans_table(above) and not set_apart:
                break
            lone_cells &= above.filled == 1
            if record.reach < max(2, self.width - 1) or record.filled < record.reach - 1:
                continue
            if self.holds_names(record) and below.has_number:
                return count
            cannot_be_header = len(above.fields) < self.width - 1 or self.holds_names(record)
            if lone_cells and self.width > 2 and self._spans_table(record) and cannot_be_header:
                return count
        return 0

    def holds_names(self, record: Record) -> bool:
        """Whether no field is a number, or a sign that one is missing."""
        signs = _NO_NAMES.union(self._request.na_strings) - {""}
        return not record.has_number and signs.isdisjoint(map(str.strip, record.fields))

    def _spans_table(self, record: Record) -> bool:
        return record.reach >= self.width and record.filled >= record.reach - 1

    def splits_evenly(self) -> bool:
        """Whether the separator gives several columns, and as many names."""
        if self.width < 2 or len(self.sample[0].fields) < max(2, self.width - 1):
            return False
        if self.titles:  # or else one column of lists, such as `a;b`, would be split
            return any(record.has_number for record in self.sample[1:])
        return self.evenness() >= 0.5

    def splits_numbers(self) -> bool:
        """Whether each row, taken whole, is one number with the separator as its decimal mark."""
        return all(
            looks_numeric(self.sep.join(row.fields)) for row in self.sample[bool(self._request.header) :]
        )

    def evenness(self) -> float:
        usual = sum(len(record.fields) == self.length for record in self.sample)
        return usual / (len(self.sample) + len(self.titles))

    def numeric_share(self) -> float:
        fields = self.sample[-1].fields
        return sum(map(bool, map(looks_numeric, fields))) / len(fields)


def find_layout(text: str, usual: str, dec: str, request: Request) -> Layout:
    """The layout under the reader's usual separator, unless another one fits the file better."""
    lines = (request.skip or 0) + _SAMPLED_RECORDS
    top = "".join(match[0] for match in islice(_LINE.finditer(text), lines))
    rivals = [sep for sep in _OTHER_SEPARATORS if sep != usual and sep in top]
    if rivals and request.quote:
        unquoted = "".join(top.split(request.quote[0])[::2])
        rivals = [sep for sep in rivals if sep in unquoted]
    fitting = []
    for sep in [usual, *rivals]:
        try:
            layout = Layout(text, sep, request)
        except RError:  # a wide line is one overlong field to the wrong separator
            continue
        if layout.splits_evenly() and not (sep == dec and layout.splits_numbers()):
            fitting.append(layout)
    if len(fitting) < 2:
        return fitting[0] if fitting else Layout(text, usual, request)
    first, best = fitting[0], max(fitting, key=lambda layout: (layout.evenness(), layout.numeric_share()))
    if first is best or first.sep != usual or first.evenness() < 1:
        return best
    if usual != ",":  # only commas turn up in every line of a file that they do not separate
        return first
    raise RError(f"both ',' and {best.sep!r} split every line evenly: pass the separator as sep=")


def _title_or_header(record: Record, sep: str) -> RError:
    return RError(
        f"line {record.line} has only '{(sep or ' ').join(record.fields[: record.reach])}': "
        f"pass skip={record.end} if it is a title, or skip={record.line - 1} if it is the header"
    )


def refuse_doubtful_title(layout: Layout) -> None:
    """A lone title with a word for each column can be the header, above a row of text."""
    if len(layout.titles) != 1:
        return
    title = layout.titles[0]
    adjacent = title.end + 1 == layout.sample[0].line
    # A header that is one name short stands above named rows.
    if 2 <= title.filled == title.reach == layout.width - adjacent and layout.holds_names(title):
        raise _title_or_header(title, layout.sep)


def refuse_doubtful_header(layout: Layout, quoted: bool) -> None:
    """A first line with one name, above rows of several fields, can be read in two ways."""
    first, *rows = layout.sample
    if first.filled != 1 or not rows or layout.width < 2:
        return
    name = first.fields[first.reach - 1]
    if len(first.fields) > 1:
        if first.reach == 1 and layout.width > 2:
            raise _title_or_header(first, layout.sep)
    elif layout.width == 2 and not quoted:
        if layout.sep == "," and layout.splits_numbers():
            raise RError(
                f"line {rows[0].line} has '{','.join(rows[0].fields)}' under the one name '{name}': "
                "use read_csv2 if that is a decimal comma, or pass row_names=1 if the rows are named"
            )
        if not any(row.has_number for row in rows):
            raise RError(
                f"line {first.line} has only '{name}': pass skip={first.end} if it is a title, "
                "or row_names=1 if the rows are named"
            )
