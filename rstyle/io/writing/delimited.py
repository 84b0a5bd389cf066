"""`write.table` and `write.csv`: a table as text, with R's bytes."""

import io
import sys
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.core.aliases import Data, Flag, VectorLike
from rstyle.core.checks import match_arg, one_string
from rstyle.core.errors import RError, Unsupported, warn
from rstyle.core.from_python import as_vector, scalar, spread_names
from rstyle.core.keywords import refuse_unknown
from rstyle.core.labelled import Matrix
from rstyle.core.labels import distinct_labels, labels_of
from rstyle.core.vector import Floats, Kind, Vector, level_name, spell, timestamps
from rstyle.functions.converting import as_frame
from rstyle.functions.statistics.summaries import FrameSummary, summary_matrix
from rstyle.functions.vectors.indexing import positions
from rstyle.functions.vectors.shapes import frame_or_none
from rstyle.io.reading.source import File
from rstyle.io.writing.exact import given_column, long_integers
from rstyle.io.writing.whole import as_path, write_whole

_FIXED_IN_CSV = ("append", "col_names", "sep", "dec", "qmethod")


class _Column(NamedTuple):
    name: str
    codes: np.ndarray
    """Into `words`, with -1 for NA."""
    words: Sequence[str]
    kind: Kind


def _times(seconds: Floats, timezone: str | None) -> list[str]:
    """Each as short as it can be: without a time at midnight, and without a fraction that is zero."""
    moments = timestamps(seconds, timezone).strftime("%Y-%m-%d %H:%M:%S.%f").fillna("Inf").tolist()
    return [moment.rstrip("0").removesuffix(".").removesuffix(" 00:00:00") for moment in moments]


def _column(name: str, x: Vector, dec: str) -> _Column:
    if x.coded:
        return _Column(
            name, x.values, list(map(level_name, x.levels)) if x.kind == "factor" else x.levels, "character"
        )
    codes, distinct = pd.factorize(x.values)
    words = _times(distinct, x.timezone) if x.kind == "datetime" else spell(distinct, x.kind)
    if x.kind == "double" and dec != ".":
        words = [word.replace(".", dec) for word in words]
    return _Column(name, codes, words, x.kind)


def _spread(names: Sequence[str], x: Vector, dec: str) -> list[_Column]:
    parts = x.values.reshape(len(x), x.width).T
    return [_column(name, x.holding(part), dec) for name, part in zip(names, parts, strict=True)]


def _table(x: Any, dec: str) -> tuple[list[_Column], pd.Index, bool]:
    """The columns, the labels of the rows, and whether those may repeat, as in a matrix."""
    x = summary_matrix(x) if isinstance(x, FrameSummary) else x
    if isinstance(x, Matrix) and len({dtype.kind in "iufb" for dtype in x.dtypes}) == 1:
        matrix = as_vector(x, "'x'")
        names = matrix.columns or [f"V{j + 1}" for j in range(matrix.width)]
        return _spread(names, matrix, dec), x.index if matrix.named else pd.RangeIndex(len(x)), not x.by_rows
    x = pd.DataFrame(x) if isinstance(x, Matrix) else x
    frame = x if frame_or_none(x) is not None else as_frame(x, lambda: "x", "Freq", None)
    table, columns = frame_or_none(frame), []
    assert table is not None
    for j, (name, column) in enumerate(table.items()):
        given = x[name] if isinstance(x, Mapping) and name in x else given_column(frame, j, name)
        if exact := long_integers(given, column):
            columns.append(
                _Column(
                    name, np.where(column.missing(), -1, range(len(exact))), [*map(str, exact)], "integer"
                )
            )
        else:
            columns += _spread(spread_names(name, column), column, dec)
    return columns, table.index, False


def _labels(given: Any, own: Sequence[str], name: str) -> Sequence[str] | None:
    """For `row_names` or `col_names`, which is a flag or the labels themselves."""
    labels = as_vector(given, f"'{name}'")
    if not labels.coded and len(labels) == 1:
        return own if labels.item() else None
    if len(labels) != len(own):
        raise RError(f"invalid '{name}' specification: {len(labels)} names for {len(own)}")
    return ["NA" if label is None else label for label in labels.strings()]


def _quoted_columns(quote: Any, columns: list[_Column]) -> list[bool] | None:
    """None if not even the names get quotes."""
    chosen = as_vector(quote, "'quote'")
    if chosen.kind == "logical" and len(chosen) == 1:
        return [column.kind == "character" for column in columns] if chosen.item() else None
    if (
        chosen.coded
        or chosen.kind == "logical"
        or not np.isin(chosen.values, range(1, len(columns) + 1)).all()
    ):
        raise RError(
            f"invalid 'quote' specification: give a flag, or column numbers from 1 to {len(columns)}"
        )
    places = set(positions(chosen, len(columns)).tolist())
    # As in R, numbers never get quotes, but dates can.
    return [j in places and c.kind in ("character", "date", "datetime") for j, c in enumerate(columns)]


def _deliver(text: str, file: Any, append: bool, encoding: str) -> None:
    target: Any = sys.stdout if isinstance(file, str) and not file else file
    is_binary = isinstance(target, io.RawIOBase | io.BufferedIOBase) or "b" in str(
        getattr(target, "mode", "")
    )
    if hasattr(target, "write") and not is_binary:
        target.write(text)
        return
    try:
        contents = text.encode(encoding or "utf-8")
    except LookupError:
        raise RError(
            f"unsupported conversion to '{encoding}': fileEncoding= names no known encoding"
        ) from None
    except UnicodeEncodeError as error:
        raise RError(f"{error.object[error.start]!r} cannot be written in {encoding or 'UTF-8'}") from None
    if is_binary:
        target.write(contents)
        return
    path = as_path(target)
    if append and path.is_file() and path.stat().st_size:  # a byte order mark stands only at the start
        contents = contents.removeprefix("".encode(encoding or "utf-8"))
    write_whole(path, contents, append)


def write_table(
    x: Data | VectorLike | None,
    file: File = "",
    append: Flag = False,
    quote: Flag | VectorLike = True,
    sep: str = " ",
    eol: str = "\n",
    na: str = "NA",
    dec: str = ".",
    row_names: Flag | VectorLike = True,
    col_names: Flag | VectorLike = True,
    qmethod: str = "escape",
    fileEncoding: str = "",
) -> None:
    r"""Write a data frame or a matrix as text. If that fails, the file stays as it was.

    Parameters
    ----------
    x : data frame, matrix or vector
        What to write. Numbers get 15 significant digits.
    file : path or file object
        Where to write. The default is standard output.
    append : bool
        Add to the end of the file.
    quote : bool or vector
        Put text, factors and names in double quotes. Numbers from 1 choose the columns that get quotes.
    sep, eol, na, dec : str
        What separates fields, ends a line, stands for a missing value, and marks the decimals.
    row_names, col_names : bool or vector
        Whether to write these names, or others to write in their place. `col_names=NA` adds a blank name
        above the row names.
    qmethod : {"escape", "double"}
        How to write a double quote within quotes: after a backslash, or twice.
    fileEncoding : str
        The encoding of the file, by default UTF-8.

    Returns
    -------
    None

    Examples
    --------
    >>> write_table(head(data("cars"), 2), sep=";", row_names=False)
    "speed";"dist"
    4;2
    4;10
    """
    sep, eol, na, dec = map(one_string, (sep, eol, na, dec), ("sep", "eol", "na", "dec"))
    if len(dec) != 1:
        raise RError("'dec' must be a single character")
    inner = '""' if match_arg(scalar(qmethod), ("escape", "double"), "qmethod") == "double" else '\\"'
    columns, index, may_repeat = _table(x, dec)
    chosen = _quoted_columns(quote, columns)

    def quoted(words: Sequence[str], wanted: bool = chosen is not None) -> Sequence[str]:
        return ['"' + word.replace('"', inner) + '"' for word in words] if wanted else words

    fields: list[Sequence[str]] = [
        np.array([*quoted(column.words, wanted), na], object)[column.codes].tolist()
        for column, wanted in zip(columns, chosen or [False] * len(columns), strict=True)
    ] or [[""] * len(index)]
    rows = _labels(row_names, (labels_of if may_repeat else distinct_labels)(index), "row.names")
    names = _labels(col_names, [column.name for column in columns], "col.names")
    if (
        names is not None
        and as_vector(col_names).kind != "character"
        and as_vector(col_names).missing().all()
    ):
        if rows is None:
            raise RError("'col.names = NA' makes no sense when 'row.names = FALSE'")
        names = ["", *names]
    if names is not None and scalar(append):
        warn("appending column names to file")
    header = [] if names is None else [sep.join(quoted(names or [""]))]
    lines = [
        *header,
        *map(sep.join, zip(*([] if rows is None else [quoted(rows)]), *fields, strict=True)),
        "",
    ]
    _deliver(eol.join(lines), file, bool(scalar(append)), one_string(fileEncoding, "fileEncoding"))


def _write_csv(x: Any, file: Any, sep: str, dec: str, fixed: Mapping[str, Any], **settings: Any) -> None:
    refuse_unknown(fixed, _FIXED_IN_CSV)
    if scalar(fixed.get("append", False)):
        raise Unsupported("R would ignore append=TRUE here, and replace the file: append with write_table()")
    for name in fixed:
        warn(f"attempt to set '{name.replace('_', '.')}' ignored")
    given = as_vector(settings["row_names"])
    col_names = np.nan if given.coded or given.values.any() else True
    write_table(x, file, sep=sep, dec=dec, col_names=col_names, qmethod="double", **settings)


def write_csv(
    x: Data | VectorLike | None,
    file: File = "",
    *,
    quote: Flag | VectorLike = True,
    eol: str = "\n",
    na: str = "NA",
    row_names: Flag | VectorLike = True,
    fileEncoding: str = "",
    **fixed: object,
) -> None:
    """`write_table` with commas, as spreadsheets read it. As in R, `sep`, `dec` and `col_names` only warn.

    >>> write_csv(head(data("mtcars")[["mpg", "wt"]], 2))
    "","mpg","wt"
    "Mazda RX4",21,2.62
    "Mazda RX4 Wag",21,2.875
    """
    _write_csv(
        x, file, ",", ".", fixed, quote=quote, eol=eol, na=na, row_names=row_names, fileEncoding=fileEncoding
    )


def write_csv2(
    x: Data | VectorLike | None,
    file: File = "",
    *,
    quote: Flag | VectorLike = True,
    eol: str = "\n",
    na: str = "NA",
    row_names: Flag | VectorLike = True,
    fileEncoding: str = "",
    **fixed: object,
) -> None:
    """`write_csv` with semicolons and decimal commas."""
    _write_csv(
        x, file, ";", ",", fixed, quote=quote, eol=eol, na=na, row_names=row_names, fileEncoding=fileEncoding
    )
