"""An R vector or matrix: the one form in which formulas and helpers see data."""

import itertools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.core.errors import RError
from rstyle.core.notation import NOT_A_NUMBER, format_each, format_number
from rstyle.core.stored import index_of

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Kind = Literal["logical", "integer", "double", "date", "datetime", "character", "factor"]

DOUBLES, INTEGERS = np.dtype(float), np.dtype(np.int64)
NA = float("nan")
"""R's missing value. It is a NaN, and takes the type of the values that it stands among."""
NaN = NOT_A_NUMBER
"""R's result of 0/0, which prints as NaN and not as NA."""
NA_LEVEL = "<NA>"
"""The level that `addNA` gives to missing values. pandas allows no missing category."""
SECONDS_PER_DAY = 86400
_LAST_SECOND = 9e12
FEW_STRINGS = 200  # below this a dict codes text sooner than pandas does
_ROUND_NUMBER = re.compile(r"-?[0-9]+0000|-?[0-9](\.[0-9]+)?e\+[0-9]{2}")


@dataclass(slots=True, eq=False)
class Vector:
    """Values with R's type. Never changed in place: `values` may be the user's own array.

    Text and factors hold integer codes into `levels`, with -1 for NA. Every other kind holds doubles,
    with NaN for NA, so integers cannot overflow; dates count days and datetimes seconds.
    """

    values: NDArray[Any]
    kind: Kind = "double"
    levels: tuple[str, ...] = ()
    ordered: bool = False
    index: pd.Index | None = None
    """The pandas labels of the rows, which results keep."""
    named: bool = False
    """Whether R would see `index` as names. A data frame's column has an index but no names."""
    columns: tuple[str, ...] | None = None
    contrasts: Any = None
    """A factor's own: a `Contrast`, the name of a function such as `contr.sum`, or a matrix as a `Vector`."""
    timezone: str | None = None
    attributes: dict[str, Any] | None = None
    """What R prints below the values, such as `scaled:center`."""
    learned: dict[str, Any] | None = None
    """From a transform: the arguments that repeat it, as fitted, on other rows."""
    from_numpy: bool = False
    """Whether these are numpy's or pandas' integers, which as positions may count from 0."""

    @classmethod
    def of_strings(cls, strings: Iterable[str | None] | NDArray[np.object_]) -> "Vector":
        array = strings if isinstance(strings, np.ndarray) else np.array(list(strings), dtype=object)
        if array.size < FEW_STRINGS and (few := cls.of_few_strings(array.ravel().tolist())) is not None:
            few.values = few.values.reshape(array.shape)
            return few
        codes, distinct = pd.factorize(array.ravel())
        return cls(codes.reshape(array.shape), "character", tuple(distinct.tolist()))

    @classmethod
    def of_few_strings(cls, texts: list[Any]) -> "Vector | None":
        """None unless all are strings."""
        if set(map(type, texts)) != {str}:
            return None
        places = dict(zip(dict.fromkeys(texts), itertools.count()))
        return cls(
            np.fromiter(map(places.__getitem__, texts), np.intp, len(texts)), "character", tuple(places)
        )

    @classmethod
    def of_codes(cls, codes: Integers, labels: Iterable[str | None]) -> "Vector":
        """Text from codes into `labels`, which may repeat or be None."""
        merged = cls.of_strings(labels)
        return cls(np.append(merged.values, -1)[codes], "character", merged.levels)

    def __len__(self) -> int:
        return len(self.values)

    @property
    def coded(self) -> bool:
        return self.kind in ("character", "factor")

    @property
    def is_time(self) -> bool:
        return self.kind in ("date", "datetime")

    @property
    def is_whole(self) -> bool:
        return self.kind in ("logical", "integer")

    @property
    def is_matrix(self) -> bool:
        return self.values.ndim == 2

    @property
    def width(self) -> int:
        return self.values.shape[1] if self.values.ndim == 2 else 1

    @property
    def na(self) -> float:
        """What `values` holds for NA."""
        return -1 if self.coded else np.nan

    def missing(self) -> NDArray[np.bool_]:
        return self.values < 0 if self.coded else np.isnan(self.values)

    def copy(self) -> "Vector":
        """One whose fields may be set. It shares `values`. `dataclasses.replace` takes five times as long."""
        return Vector(*_FIELDS(self))

    def like(self, values: NDArray[Any], kind: Kind = "double") -> "Vector":
        """Numbers with this vector's labels."""
        return Vector(values, kind, index=self.index, named=self.named, columns=self.columns)

    def holding(self, values: NDArray[Any]) -> "Vector":
        """Other values of this vector's type, without labels."""
        other = Vector(values, self.kind, self.levels, self.ordered)
        other.contrasts, other.timezone, other.from_numpy = self.contrasts, self.timezone, self.from_numpy
        return other

    def take(self, rows: NDArray[Any] | slice) -> "Vector":
        part = self.holding(self.values[rows])
        part.index = None if self.index is None else self.index[rows]
        part.named, part.columns = self.named, self.columns
        return part

    def picked(self, rows: NDArray[Any] | slice) -> "Vector":
        """Some values with their names. A column's row labels stay behind, or pandas would undo a new order."""
        return self.take(rows) if self.named else self.holding(self.values[rows])

    def with_names(self, names: Iterable[str] | None) -> "Vector":
        index = None if names is None else index_of(names)
        other = self.copy()
        other.index, other.named = index, index is not None
        return other

    def flat(self) -> "Vector":
        """A matrix's values column by column."""
        return self.holding(self.values.ravel(order="F")) if self.is_matrix else self

    def numbers(self, purpose: str = "mathematical function") -> Floats:
        if self.coded:
            what = "a factor" if self.kind == "factor" else "text"
            raise RError(f"non-numeric argument to {purpose}: it is {what}")
        return self.values

    def truths(self, purpose: str) -> Floats:
        """1 for true, 0 for false and NaN for NA."""
        return self.values if self.kind == "logical" else np.abs(np.sign(self.numbers(purpose)))

    def as_codes(self) -> tuple[Integers, Sequence[str]]:
        """Codes into the distinct values as `as.character` spells them; numbers come in rising order."""
        if self.coded:
            return self.values, self.levels
        codes, uniques = pd.factorize(self.values.ravel(), sort=True)
        labels = spell(uniques, self.kind, self.timezone)
        if self.kind == "datetime":
            labels = [label.removesuffix(" 00:00:00") for label in labels]
        if len(set(labels)) < len(labels):
            labels = _spelled_in_full(uniques, labels, self)
        if len(set(labels)) < len(labels):  # as in R, 0.1 + 0.2 is 0.3
            merged = Vector.of_codes(codes, labels)
            codes, labels = merged.values, list(merged.levels)
        return codes.reshape(self.values.shape), labels

    def strings(self) -> NDArray[np.object_]:
        """R's `as.character`, with None for NA."""
        codes, labels = self.as_codes()
        if 4 * codes.size < len(labels):  # a part of a long vector still has all its levels
            labels = [labels[code] for code in codes.ravel().tolist()]
            codes = np.where(codes < 0, -1, np.arange(codes.size).reshape(codes.shape))
        if self.kind == "factor" and NA_LEVEL in labels:
            return np.array([*(None if s == NA_LEVEL else s for s in labels), None], dtype=object)[codes]
        return np.array([*labels, None], dtype=object)[codes]

    def recoded(self, levels: Sequence[str]) -> Integers:
        """Each value's position in `levels`, or -1."""
        codes, labels = self.as_codes()
        if self.coded and labels == levels:
            return codes
        position = {level: i for i, level in enumerate(levels)}
        found = [position.get(label, -1) for label in labels]
        if self.kind != "character" and -1 in found:
            found = [
                position.get(_respelled(s), -1) if i < 0 else i for i, s in zip(found, labels, strict=True)
            ]
        return np.array([*found, -1])[codes]

    def item(self) -> Any:
        """The single value as a Python scalar, for an argument such as `degree`."""
        if self.values.size != 1:
            raise RError(f"expected one value, not {self.values.size}")
        if self.coded:
            return self.strings().item()
        value = self.values.item()
        if value != value or not self.is_whole:
            return value
        return bool(value) if self.kind == "logical" else int(value)


_FIELDS = attrgetter(*(field.name for field in fields(Vector)))


def level_name(level: str) -> str:
    """A level as it stands within a longer name."""
    return "NA" if level == NA_LEVEL else level


def _spelled_in_full(values: Floats, labels: list[str], vector: Vector) -> list[str]:
    """Long ids, and times within one second, are distinct although their usual `labels` are not."""
    if vector.kind == "datetime":
        moments = timestamps(values, vector.timezone).strftime("%Y-%m-%d %H:%M:%S.%f")
        return [moment.rstrip("0").rstrip(".") for moment in moments.fillna("")]
    pairs = zip(values.tolist(), labels, strict=True)
    return [f"{value:.0f}" if 1e15 <= abs(value) < 2**53 else label for value, label in pairs]


def _respelled(label: str) -> str:
    """`1e+05` for `100000`, and the reverse: Python's users and pandas swap ints and floats freely."""
    if not _ROUND_NUMBER.fullmatch(label):
        return label
    return f"{float(label):.0f}" if "e" in label else format_number(float(label), 15)


def timestamps(seconds: Floats, timezone: str | None) -> pd.DatetimeIndex:
    """NaT for what pandas cannot hold, such as infinity."""
    seconds = np.where(np.abs(seconds) < _LAST_SECOND, seconds, np.nan)
    moments = pd.DatetimeIndex(np.round(seconds * 1e6).astype("datetime64[us]"))
    return moments.tz_localize("UTC").tz_convert(timezone) if timezone else moments


def spell(values: Floats, kind: Kind, timezone: str | None = None) -> list[str]:
    """Values that are not NA, each as `as.character` writes it."""
    if kind == "logical":
        return ["TRUE" if value else "FALSE" for value in values.tolist()]
    if kind == "integer":
        if len(values) > 50 and np.abs(values).max() < 2**62:
            return list(map(str, values.astype(np.int64).tolist()))
        return [f"{value + 0.0:.0f}" for value in values.tolist()]
    if kind == "double":
        return format_each(values)
    if not (real := np.abs(values) < _LAST_SECOND / (SECONDS_PER_DAY if kind == "date" else 1)).all():
        known = iter(spell(values[real], kind, timezone))
        return [next(known) if is_real else format_number(v) for is_real, v in zip(real, values, strict=True)]
    if kind == "date":
        return list(np.floor(values).astype("datetime64[D]").astype(str).tolist())
    moments = timestamps(values, timezone)
    at_midnight = bool((moments == moments.normalize()).all())
    return list(moments.strftime("%Y-%m-%d" if at_midnight else "%Y-%m-%d %H:%M:%S").tolist())
