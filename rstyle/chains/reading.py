"""Reading a file as readr does."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from rstyle.chains.factors import factor_as_met
from rstyle.chains.tibbles import columns_of, distinct_names, frame_like
from rstyle.core.aliases import Count, Flag, VectorLike
from rstyle.core.errors import Unsupported
from rstyle.core.from_python import as_vector
from rstyle.core.labelled import Frame, Tibble
from rstyle.core.r_function import raw
from rstyle.core.vector import Vector
from rstyle.io.reading.readers import read_csv
from rstyle.io.reading.source import File

# Seen in readr's results. A leading zero makes a column text, and commas within a number are dropped.
_TRUTHS = {
    **dict.fromkeys(["T", "TRUE", "True", "true"], 1),
    **dict.fromkeys(["F", "FALSE", "False", "false"], 0),
}
_NUMBER = r"(?!0[0-9])[-+]?(?:(?:[0-9][0-9,]*+\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?|Inf)|NaN"
_NUMBERS = re.compile(f"(?:(?:{_NUMBER})\0)*+").fullmatch  # no file holds this character
_DATE = re.compile(r"\d{4}[-/]\d\d[-/]\d\d").fullmatch
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:?\d\d)?").fullmatch


def _guessed(text: Vector) -> Vector:
    labels = text.levels
    if all(label in _TRUTHS for label in labels):
        return Vector(np.array([*map(_TRUTHS.get, labels), np.nan])[text.values], "logical")
    if _NUMBERS(joined := "\0".join([*labels, ""])):
        words = joined.replace(",", "").split("\0")[:-1] if "," in joined else labels
        return Vector(np.array([*map(float, words), np.nan])[text.values])
    if (is_date := all(map(_DATE, labels))) or all(map(_MOMENT, labels)):
        moments = pd.to_datetime(
            [*(label.replace("/", "-") for label in labels), None],
            format="ISO8601",
            utc=True,
            errors="coerce",
        )
        if moments[:-1].notna().all():
            return as_vector(moments.tz_localize(None).to_period("D") if is_date else moments).picked(
                text.values
            )
    return text


def _typed(text: Vector, letter: str) -> Vector:
    if letter in "cf":
        return text if letter == "c" else raw(factor_as_met)(text)
    guessed = _guessed(text)
    if letter == "?":
        return guessed
    is_number = guessed.kind == "double" or guessed.missing().all()
    if not is_number or any("," in label or (letter == "i" and "." in label) for label in text.levels):
        raise Unsupported(f"a column of type '{letter}' holds other values, which readr would turn into NA")
    return Vector(guessed.values, "integer" if letter == "i" else "double")


def read_tibble(
    file: File,
    delim: str = ",",
    *,
    col_names: Flag | VectorLike = True,
    col_types: Mapping[str | int, str] | None = None,
    na: VectorLike = ("", "NA"),
    skip: Count = 0,
    n_max: Count = -1,
    trim_ws: Flag = True,
) -> Frame:
    """readr's `read_csv`: a tibble with the names as written, and doubles, logicals, ISO dates or text.

    `col_types` gives some columns, by name or position from 1, one of readr's letters c, d, i and f.
    """
    has_header = col_names is True
    table = read_csv(
        file, header=has_header, sep=delim, colClasses="character", na_strings=na, skip=int(float(skip)),
        nrows=int(float(n_max)), check_names=False, strip_white=bool(trim_ws), row_names=None, repair=False,
    )  # fmt: skip
    parts = columns_of(table)
    if isinstance(col_names, bool):
        names = [name if has_header else f"X{j}" for j, (name, _) in enumerate(parts, 1)]
    elif len(names := list(as_vector(col_names).strings())) != len(parts):
        raise Unsupported(f"'col_names' has {len(names)} names, but the file has {len(parts)} columns")
    declared = col_types or {}
    letters = [declared.get(name) or declared.get(j, "?") for j, name in enumerate(names, 1)]
    typed = [
        _typed(text if text.coded else Vector.of_strings(text.strings()), letter)
        for (_, text), letter in zip(parts, letters, strict=True)
    ]
    return frame_like(Tibble(), list(zip(distinct_names(names), typed, strict=True)), len(table))
