"""R's types for the columns of a file."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.errors import RError, warn
from rstyle.core.notation import NOT_A_NUMBER
from rstyle.core.to_python import plain_values
from rstyle.core.vector import Floats, Kind, Vector
from rstyle.functions.vectors.factors import used_levels, with_levels

_LARGEST_INTEGER = 2**31 - 1
_LOGICALS = {"T": 1.0, "TRUE": 1.0, "F": 0.0, "FALSE": 0.0}
_DECLARED_LOGICALS = _LOGICALS | {"true": 1.0, "True": 1.0, "false": 0.0, "False": 0.0}
_OTHER_MARK = {".": ",", ",": "."}
_SPACES = " \u00a0\u202f'’"  # which also group digits
_CODE = re.compile(r"[0-9]+([ '’][0-9]+)+|([0-9]+\.){3}[0-9]+")  # a telephone number or an IP address
_ISO_DATE = re.compile(r"[0-9]{4}([-/])[0-9]{1,2}\1[0-9]{1,2}([ T][0-9:.]+)?")
CLASSES = ("logical", "integer", "numeric", "double", "character", "factor", "Date", "POSIXct", "NULL")


@cache
def _number(dec: str) -> re.Pattern[str]:
    mark, group = re.escape(dec), re.escape(_OTHER_MARK.get(dec, ""))
    whole = f"[0-9]+|[1-9][0-9]{{0,2}}(?:[{group}{_SPACES}][0-9]{{3}})+"
    decimal = f"(?:(?:{whole})(?:{mark}[0-9]*)?|{mark}[0-9]+)(?:e[-+]?[0-9]+)?"
    return re.compile(f"[-+−]?(?:{decimal}|inf|infinity|nan|0x[0-9a-f]{{1,200}})", re.IGNORECASE | re.ASCII)


def parsed_numbers(array: Any) -> Any:
    """A nullable column of numbers from pandas' reader, in the type that R gives it."""
    values = array.to_numpy(dtype=float, na_value=np.nan)
    if array.dtype.kind == "f" or (np.abs(values) > _LARGEST_INTEGER).any():
        return values
    missing = array.isna()
    if missing.all():
        return plain_values(Vector(values, "logical"))
    return array if missing.any() else array.to_numpy(dtype=np.int64)


@dataclass
class TextColumn:
    """A column that is not plain numbers. All the work is done on its distinct values."""

    name: str
    text: Vector

    @cached_property
    def words(self) -> list[str]:
        """Each distinct value without its spaces; empty where a number would be missing."""
        return list(map(str.strip, self.text.levels))

    @classmethod
    def of(cls, name: str, cells: Any, na_strings: Collection[str]) -> "TextColumn":
        text = Vector.of_strings(np.asarray(cells, dtype=object))
        if not set(na_strings).isdisjoint(text.levels):
            kept = np.array([*(level not in na_strings for level in text.levels), False])
            codes = np.where(kept, kept.cumsum() - 1, -1)
            text = Vector(codes[text.values], "character", tuple(compress(text.levels, kept.tolist())))
        return cls(name, text)

    def first_unlike(self, pattern: re.Pattern[str]) -> str | None:
        return next((word for word in self.words if word and not pattern.fullmatch(word)), None)

    def is_numeric(self, dec: str) -> bool:
        return self.first_unlike(_number(dec)) is None and not self._holds_codes()

    def has_grouped_digits(self, dec: str) -> bool:
        """Or another mark that R does not read as part of a number."""
        marks = {*_SPACES, *_OTHER_MARK.get(dec, ""), "−"}
        return any(not marks.isdisjoint(word) for word in self.words)

    def _holds_codes(self) -> bool:
        return self.first_unlike(_CODE) is None and len({len(word) for word in self.words if word}) == 1

    def _holding(self, values: Iterable[float] | Floats, kind: Kind) -> Vector:
        return Vector(np.append(np.fromiter(values, float), np.nan)[self.text.values], kind)

    def _numbers(self, dec: str) -> Vector:
        marks = dict.fromkeys(_SPACES + _OTHER_MARK.get(dec, ""), "") | {dec: ".", "−": "-"}
        joined = "\n".join(self.words).lower()
        for mark in marks:
            joined = joined.replace(mark, marks[mark])
        special = {"": np.nan, "nan": NOT_A_NUMBER}
        numbers = self._holding(
            (
                special[w] if w in special else float.fromhex(w) if "x" in w else float(w)
                for w in joined.split("\n")
            ),
            "double",
        )
        if not re.search("[.enx]", joined) and not (np.abs(numbers.values) > _LARGEST_INTEGER).any():
            numbers.kind = "integer"
        return numbers

    def _inexact(self) -> str | None:
        """A value with more digits than a double holds."""
        digits = (
            (word, re.sub("[eE].*|[^0-9]", "", word).lstrip("0")) for word in self.words if len(word) > 15
        )
        return next((word for word, kept in digits if int(kept[:17] or 0) > 2**53), None)

    def guessed(self, dec: str, try_logical: bool, numerals: str, as_factor: bool) -> Vector:
        """The first of logical, integer, double and text that holds every value."""
        if all(not word or (try_logical and word in _LOGICALS) for word in self.words):
            return self.declared("logical", dec)
        if self.is_numeric(dec):
            inexact = None if numerals == "allow.loss" else self._inexact()
            if inexact and numerals == "warn.loss":
                warn(f"accuracy loss in conversion from \"{inexact}\" to numeric, in column '{self.name}'")
            if not (inexact and numerals == "no.loss"):
                return self._numbers(dec)
        return self.declared("factor" if as_factor else "character", dec)

    def _expect(self, pattern: re.Pattern[str], what: str) -> None:
        if (word := self.first_unlike(pattern)) is not None:
            raise RError(f"scan() expected '{what}', got '{word}' in column '{self.name}'")

    def declared(self, r_class: str, dec: str) -> Vector:
        """The column as the class that `colClasses` names."""
        if r_class == "character":
            return self.text
        if r_class == "factor":
            return with_levels(self.text, used_levels(self.text))
        if r_class == "logical":
            self._expect(re.compile("|".join(_DECLARED_LOGICALS)), "a logical")
            return self._holding((_DECLARED_LOGICALS.get(word, np.nan) for word in self.words), "logical")
        if r_class in ("Date", "POSIXct"):
            return self._moments(r_class)
        if r_class == "integer":
            self._expect(re.compile("[-+]?[0-9]+"), "an integer")
            return self._numbers(dec)
        self._expect(_number(dec), "a real")
        return Vector(self._numbers(dec).values)

    def _moments(self, r_class: str) -> Vector:
        self._expect(_ISO_DATE, "a date such as 2024-01-31")
        moments = pd.to_datetime(
            [word.replace("/", "-") for word in self.words], format="ISO8601", errors="coerce"
        )
        for word, failed in zip(self.words, moments.isna(), strict=True):
            if word and failed:
                raise RError(f"'{word}' in column '{self.name}' is not a date")
        if r_class == "Date":
            return self._holding(np.floor((moments - pd.Timestamp(0)) / pd.Timedelta(days=1)), "date")
        return self._holding((moments - pd.Timestamp(0)) / pd.Timedelta(seconds=1), "datetime")


def _two_readings(what: str, usual: str) -> RError:
    other = _OTHER_MARK[usual]
    return RError(
        f"{what} can be read in two ways: "
        f"pass dec='{other}' if '{other}' is the decimal mark, or dec='{usual}' if it is not"
    )


def sampled_mark(cells: Iterable[str]) -> str:
    """The decimal mark that most of these cells call for, where the reader's own says nothing."""
    readings = {
        cell: [mark for mark in _OTHER_MARK if _number(mark).fullmatch(cell)]
        for cell in map(str.strip, cells)
        if "," in cell or "." in cell
    }
    if votes := Counter(marks[0] for marks in readings.values() if len(marks) == 1):
        return votes.most_common(1)[0][0]
    if doubtful := [cell for cell, marks in readings.items() if marks]:
        raise _two_readings(f"'{doubtful[0]}'", "." if "," in doubtful[0] else ",")
    return "."


def decimal_mark(columns: Sequence[TextColumn], usual: str, sep: str, usual_seen: bool) -> str:
    """The decimal mark of a file, from its columns that are not plain numbers with the usual one."""
    other = _OTHER_MARK[usual]
    in_use = re.compile(re.escape(other) + "[0-9]").search
    marked = [column for column in columns if column.is_numeric(other) and in_use("\n".join(column.words))]
    if not marked:
        return usual
    either = [column for column in marked if column.is_numeric(usual)]
    only_other = [column for column in marked if not column.is_numeric(usual)]
    if usual_seen or any(column.is_numeric(usual) and not column.is_numeric(other) for column in columns):
        if not (either and only_other):
            return usual
        column = either[0]
    elif only_other and sep != other:
        return other
    else:
        column = (only_other or either)[0]
    raise _two_readings(f"'{next(filter(in_use, column.words))}' in column '{column.name}'", usual)
