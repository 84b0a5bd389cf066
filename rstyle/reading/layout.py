"""Finding the separator, the header and the first row of data from the top of a file."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from rstyle.base.errors import RError

_SAMPLED_RECORDS = 60
_OTHER_SEPARATORS = (",", ";", "\t", "|")
_LINE = re.compile(r".*\n|.+")
looks_numeric = re.compile(r"\s*[-+]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?[0-9]+)?\s*").fullmatch


@dataclass
class Record:
    fields: list[str]
    line: int
    """The line where it starts, from 1."""
    end: int
    """The number of lines up to its end."""

    @cached_property
    def filled(self) -> int:
        return sum(map(bool, map(str.strip, self.fields)))

    @cached_property
    def reach(self) -> int:
        """The number of fields, less the blank ones at the end."""
        return next((j for j in range(len(self.fields), 0, -1) if self.fields[j - 1].strip()), 0)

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

    def __init__(self, text: str, sep: str, quote: str, skip: int | None, has_header: bool | None) -> None:
        self.sep = sep
        self.sample = list(islice(records(text, sep, quote, skip or 0), _SAMPLED_RECORDS))
        body = self.sample[len(self.sample) // 2 :]
        lengths = Counter(len(record.fields) for record in body)
        self.length = max(lengths, key=lambda length: (lengths[length], length), default=0)
        """The usual number of fields in a record."""
        self.width = max((r.reach for r in body if len(r.fields) == self.length), default=0)
        """Likewise, less the fields at the end that are always blank."""
        self.titles = self._count_titles() if has_header and skip is None else 0
        del self.sample[: self.titles]

    def _count_titles(self) -> int:
        """The records above the header. Without a sign that a later line is the header there are none."""
        lone_cells = True
        for count, (above, record, below) in enumerate(
            zip(self.sample, self.sample[1:], self.sample[2:], strict=False), start=1
        ):
            set_apart = record.line - above.end > below.line - record.end
            if self._spans_table(above) and not set_apart:
                break
            lone_cells &= above.filled == 1
            if record.reach < max(2, self.width - 1) or record.filled < record.reach - 1:
                continue
            if not record.has_number and below.has_number:
                return count
            cannot_be_header = len(above.fields) < self.width - 1 or not record.has_number
            if lone_cells and self.width > 2 and self._spans_table(record) and cannot_be_header:
                return count
        return 0

    def _spans_table(self, record: Record) -> bool:
        return record.reach == self.width and record.filled >= record.reach - 1

    def splits_evenly(self, has_header: bool | None) -> bool:
        """Whether the separator gives several columns, and as many names."""
        if self.width < 2 or len(self.sample[0].fields) < max(2, self.width - 1):
            return False
        if has_header and self.titles:  # or else one column of lists, such as `a;b`, would be split
            return any(record.has_number for record in self.sample[1:])
        return self.evenness() >= 0.5

    def evenness(self) -> float:
        return sum(len(record.fields) == self.length for record in self.sample) / (
            len(self.sample) + self.titles
        )

    def numeric_share(self) -> float:
        fields = self.sample[-1].fields
        return sum(map(bool, map(looks_numeric, fields))) / len(fields)


def find_layout(text: str, usual: str, quote: str, skip: int | None, has_header: bool | None) -> Layout:
    """The layout under the reader's usual separator, unless another one fits the file better."""
    top = "".join(match[0] for match in islice(_LINE.finditer(text), (skip or 0) + _SAMPLED_RECORDS))
    fitting = []
    for sep in dict.fromkeys([usual, *_OTHER_SEPARATORS]):
        if sep not in top:
            continue
        try:
            layout = Layout(text, sep, quote, skip, has_header)
        except RError:  # a wide line is one overlong field to the wrong separator
            continue
        if layout.splits_evenly(has_header):
            fitting.append(layout)
    if not fitting:
        return Layout(text, usual, quote, skip, has_header)
    if len(fitting) == 1 or (fitting[0].sep == "" and fitting[0].evenness() == 1):
        return fitting[0]
    return max(fitting, key=lambda layout: (layout.evenness(), layout.numeric_share()))


def refuse_doubtful_header(layout: Layout, quoted: bool) -> None:
    """A first line with one name, above rows of several fields, can be read in two ways."""
    first, *rows = layout.sample
    if first.filled != 1 or not rows or layout.width < 2:
        return
    name = first.fields[first.reach - 1]
    if len(first.fields) > 1:
        if first.reach == 1 and layout.width > 2:
            raise RError(
                f"line {first.line} has only '{name}': pass skip={first.end} if it is a title, "
                f"or skip={first.line - 1} if it is the header"
            )
    elif layout.width == 2 and not quoted:
        if layout.sep == "," and all(looks_numeric(",".join(row.fields)) for row in rows):
            raise RError(
                f"line {rows[0].line} has '{','.join(rows[0].fields)}' under the one name '{name}': "
                "use read_csv2 if that is a decimal comma, or pass row_names=1 if the rows are named"
            )
        if not any(row.has_number for row in rows):
            raise RError(
                f"line {first.line} has only '{name}': pass skip={first.end} if it is a title, "
                "or row_names=1 if the rows are named"
            )
