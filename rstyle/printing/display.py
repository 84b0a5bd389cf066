"""R's `print` for plain values: vectors, factors, matrices, arrays, lists and data frames."""

import inspect
import itertools
import math
from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext
from types import NoneType
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.array import Array
from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector, spread_names
from rstyle.core.keywords import unused_argument
from rstyle.core.labelled import BareVector, Matrix, NamedVector
from rstyle.core.labels import distinct_labels, holds_positions, labels_of
from rstyle.core.lists import ItemList
from rstyle.core.notation import Notation, choose_notation, write_numbers
from rstyle.core.options import checked_options
from rstyle.core.printable import Printable
from rstyle.core.settings import settings, temporarily
from rstyle.core.table import Table, table_or_none
from rstyle.core.vector import Vector, spell, timestamps
from rstyle.printing.layout import counted, layout_matrix, layout_named, layout_vector, omitted_note
from rstyle.printing.text import backticked, display_width, escape, escape_all, lines, pad_all, widest

_NUMBER_TYPES = {float, int, bool, np.float64, np.int64}
DEEPEST_LIST = 100
_PASSED_AS_OPTIONS = {"digits": "digits", "width": "width", "max": "max_print", "na_print": "na_print"}
_EMPTY_NAMES = {"double": "numeric", "date": "Date", "datetime": "POSIXct"}


def format_cells(vector: Vector, quote: bool = False, notation: Notation | None = None) -> list[str]:
    """The values of a plain vector as text: numbers in one notation, the rest unpadded."""
    na = settings().na_print
    if vector.kind == "double":
        notation = notation or choose_notation(vector.values, settings().digits)
        return write_numbers(vector.values.tolist(), notation, "NA" if na is None else na)
    mark = '"' if quote else ""
    if na is None:
        na = "NA" if quote or vector.is_whole else "<NA>"
    if vector.coded:
        labels, codes = [*vector.levels, ""], vector.values.tolist()
        cells = escape_all([labels[code] for code in codes], mark)
        for position in np.flatnonzero(vector.missing()).tolist():
            cells[position] = na
        return cells
    missing = vector.missing()
    spelled = spell(vector.values[~missing], vector.kind, vector.timezone)
    if quote and vector.is_time:
        spelled = escape_all(spelled, mark)
    known = iter(spelled)
    return [na if absent else next(known) for absent in missing.tolist()] if missing.any() else spelled


def levels_line(levels: Sequence[str], ordered: bool, most: int | None = None) -> str:
    """A factor's levels, cut short in the middle when there are more than `most` or than fit on a line."""
    if most == 0:
        return ""
    shown, separator = escape_all(levels), " < " if ordered else " "
    room = settings().width - (len("Levels: ") + 7)
    ends = list(itertools.accumulate(display_width(level) + len(separator) for level in shown))
    fitting = most or max(1, sum(end <= room for end in ends))
    if len(shown) <= fitting:
        return lines("Levels: " + separator.join(shown))
    shown = [*shown[: max(1, fitting - 1)], "...", *(shown[-1:] if fitting > 1 else [])]
    return lines(f"{len(levels)} Levels: " + separator.join(shown))


def vector_text(
    vector: Vector, quote: bool = True, right: bool = False, max_levels: int | None = None
) -> str:
    footer = levels_line(vector.levels, vector.ordered, max_levels) if vector.kind == "factor" else ""
    if footer and isinstance(vector.contrasts, Vector | str):
        footer = lines('attr(,"contrasts")') + plain_text(vector.contrasts, quote=False) + footer
    if not len(vector):
        if footer:
            return lines("ordered()" if vector.ordered else "factor()") + footer
        kind = _EMPTY_NAMES.get(vector.kind, vector.kind)
        if vector.is_time:
            return lines(f"{kind} of length 0")
        has_names = vector.named and not holds_positions(vector.index)
        return lines(f"{'named ' * has_names}{kind}(0)")
    if (extra := len(vector) - settings().max_print) > (not vector.is_time):
        vector, footer = vector.take(slice(settings().max_print)), omitted_note(f"{extra} entries") + footer
    cells = format_cells(vector, quote and vector.kind != "factor")
    if vector.kind == "datetime":
        zones = timestamps(vector.values, vector.timezone or "UTC").strftime("%Z")
        cells = [c if c == "NA" else f'{c[:-1]} {zone}"' for c, zone in zip(cells, zones, strict=True)]
    if vector.named and vector.index is not None:
        return layout_named(cells, escape_all(labels_of(vector.index))) + footer
    return layout_vector(cells, right or vector.kind in ("logical", "integer", "double")) + footer


def _column_cells(
    column: Vector, shown: int, quote: bool, right: bool, notation: Notation | None
) -> list[str]:
    """The first cells of a matrix's column, as wide as the rows that are left out would need."""
    if shown == len(column):
        return format_cells(column, quote, notation)
    rest = column.values[shown:]
    if column.kind == "double":
        notation = notation or choose_notation(column.values, settings().digits)
        finite = np.isfinite(rest)
        rest = np.append(rest[~finite], rest[finite][:1])
    measured = column.holding(np.concatenate([column.values[:shown], np.unique(rest)]))
    cells = format_cells(measured, quote, notation)
    return pad_all(cells[:shown], right, widest(cells[shown:]))


def _corner_text(
    matrix: Vector,
    most: int,
    quote: bool,
    right: bool,
    titles: tuple[str, str] | None,
    notations: Sequence[Notation] | None = None,
) -> tuple[str, list[str]]:
    """The top left of a matrix, up to `most` values, and how many rows and columns that leaves out."""
    rows, width = matrix.values.shape
    shown = min(rows, max(1, most // width)) if width else rows
    shown_columns = min(width, most)
    right = right or not matrix.coded
    columns = [
        _column_cells(
            matrix.holding(matrix.values[:, j]), shown, quote, right, notations[j] if notations else None
        )
        for j in range(shown_columns)
    ]
    index = matrix.index
    row_labels: Sequence[str] | range = range(1, shown + 1)
    label_width = len(str(rows + 1)) + 3
    if matrix.named and index is not None and rows:
        row_labels = escape_all(labels_of(index))
        row_labels, label_width = row_labels[:shown], widest(row_labels)
    elif index is not None and holds_positions(index) and rows and index[-1] != rows - 1:
        # The tail of a matrix keeps its row numbers.
        label_width = len(str(index.max() + 1)) + 3
        row_labels = [f"[{number},]".rjust(label_width) for number in labels_of(index[:shown])]
    names = None if matrix.columns is None else escape_all(matrix.columns[:shown_columns])
    text = layout_matrix(columns, row_labels, names, right=right, titles=titles, min_label_width=label_width)
    left_out = {"row": rows - shown, "column": width - shown_columns}
    return text, [counted(number, unit) for unit, number in left_out.items() if number]


def matrix_text(
    matrix: Vector,
    quote: bool = True,
    right: bool = False,
    titles: tuple[str, str] | None = None,
    notations: Sequence[Notation] | None = None,
) -> str:
    """Each column gets its own notation unless `notations` gives them."""
    if matrix.values.shape == (0, 0):
        return lines("<0 x 0 matrix>")
    text, left_out = _corner_text(matrix, settings().max_print, quote, right, titles, notations)
    return text + omitted_note(" and ".join(left_out)) if left_out else text


def _slice_headings(array: Array) -> list[list[str]]:
    headings = []
    for dimension, axis in enumerate(array.axes[2:], 2):
        if axis is None:
            headings.append([str(i + 1) for i in range(array.shape[dimension])])
        else:
            title = f"{array.titles[dimension]} = " if array.titles else ""
            headings.append([title + ("NA" if label == "<NA>" else label) for label in labels_of(axis)])
    return headings


def array_text(array: Array, quote: bool = True, right: bool = False) -> str:
    """One matrix for each combination of the dimensions past the second."""
    count = math.prod(array.shape[2:])
    if not count:
        kind = as_vector(array.values.ravel()).kind
        return lines(f"<{' x '.join(map(str, array.shape))} array of {kind}>")
    rows, columns = array.axes[:2]
    titles = (array.titles[0], array.titles[1]) if array.titles else None
    headings, size = _slice_headings(array), max(1, array.shape[0] * array.shape[1])
    keys = itertools.product(*map(range, array.shape[:1:-1]))
    parts, left_out = [], list[str]()
    for key, room in zip(keys, range(settings().max_print, 0, -size), strict=False):
        matrix = as_vector(array.values.T[key].T)
        matrix.index, matrix.named = rows, rows is not None
        if rows is not None and not (titles or rows.is_unique):  # a data frame's rows, and not a table's
            matrix.index = pd.Index(distinct_labels(rows))
        matrix.columns = None if columns is None else tuple(labels_of(columns))
        heading = ", , " + ", ".join(labels[i] for labels, i in zip(headings, key[::-1], strict=True))
        text, left_out = _corner_text(matrix, room, quote, right, titles)
        parts.append(lines(heading, "") + text + "\n")
    if slices := count - len(parts):
        left_out = [counted(slices, "slice")]
    return "".join(parts) + (omitted_note(" ".join(left_out), end=" \n") if left_out else "")


def frame_text(table: Table, row_names: bool = True, right: bool = True) -> str:
    assert table.index is not None
    items, rows = table.items(), len(table.index)
    if not items:
        return lines(f"data frame with 0 columns and {counted(rows, 'row')}")
    if not rows:
        with temporarily(max_print=len(items)):
            heading = vector_text(Vector.of_strings(table.names), quote=False)
        return heading + lines("<0 rows> (or 0-length row.names)")
    names = [escape(label) for name, column in items for label in spread_names(name, column)]
    shown = min(rows, settings().max_print // len(names))
    columns = []
    for _, column in items:
        # A matrix column shares one notation.
        with nullcontext() if column.coded else temporarily(na_print=None):
            cells = format_cells(column.holding(column.values[:shown]).flat())
        columns += [cells[j * shown : (j + 1) * shown] for j in range(column.width)]
    labels = escape_all(distinct_labels(table.index[:shown])) if row_names else [""] * shown
    text = layout_matrix(columns, labels, names, right=right)
    return text + omitted_note(f"{rows - shown} rows") if shown < rows else text


def list_text(items: Sequence[tuple[str | None, Any]], prefix: str = "") -> str:
    if not items:
        return lines("list()")
    if prefix.count("$") + prefix.count("[[") > DEEPEST_LIST:
        raise RError(f"the list is nested more than {DEEPEST_LIST} deep")
    parts = []
    extra = len(items) - settings().max_print
    for position, (name, value) in enumerate(items[:-extra] if extra > 1 else items, 1):
        tag = prefix + (f"${name if name == '<NA>' else backticked(name)}" if name else f"[[{position}]]")
        parts.append(lines(tag) + _nested_text(value, tag) + "\n")
    return "".join(parts) + omitted_note(f"{extra} entries") * (extra > 1)


def attributes_text(attributes: Mapping[str, Any], prefix: str = "") -> str:
    prefix = prefix if prefix.endswith(")") else ""  # a list element's tag is not repeated
    tags = {f'{prefix}attr(,"{name}")': value for name, value in attributes.items()}
    return "".join(lines(tag) + _nested_text(value, tag) for tag, value in tags.items())


def list_items(value: Any) -> list[tuple[str | None, Any]] | None:
    """The elements of what R would hold as a list: a dict, or a Python list of more than scalars."""
    if isinstance(value, Mapping):
        return [(str(name), item) for name, item in value.items()]
    if isinstance(value, ItemList):
        return list(zip(value.names or [""] * len(value), value, strict=True))
    if isinstance(value, list | tuple):
        # The types settle it for most lists, without a look at each item.
        if (types := set(map(type, value)) - {NoneType}) <= _NUMBER_TYPES or types == {str}:
            return None
        scalars = all(pd.api.types.is_scalar(item) for item in value)
        if not scalars or len({isinstance(item, str) for item in value if not pd.isna(item)}) > 1:
            return [(None, item) for item in value]
    return None


def _has_own_text(value: Any) -> bool:
    return isinstance(value, Printable) and type(value).r_text is not Printable.r_text


def _nested_text(value: Any, prefix: str) -> str:
    if _has_own_text(value):
        return str(value.r_text())
    items = list_items(value)
    return list_text(items, prefix) if items else plain_text(value, prefix=prefix)


def has_titles(matrix: Matrix) -> bool:
    """On whole numbers, the name "" only says that they are not positions."""
    title = matrix.columns.name
    return title is not None and (title != "" or matrix.columns.dtype.kind not in "iu")


def _is_one_matrix(value: Any) -> bool:
    """Whether `value` is a `Matrix` whose columns, after whatever pandas did to it, are still of one type."""
    if not isinstance(value, Matrix):
        return False
    kinds = {"f" if dtype.kind in "iu" else dtype.kind for dtype in value.dtypes}
    return len(kinds) <= 1 and "M" not in kinds


def plain_text(
    value: Any,
    quote: bool = True,
    right: bool | None = None,
    row_names: bool = True,
    max_levels: int | None = None,
    prefix: str = "",
) -> str:
    """R's printout of a value that has no print method of its own."""
    if value is None:
        return lines("NULL")
    if (items := list_items(value)) is not None:
        return lines("named list()") if isinstance(value, Mapping) and not value else list_text(items)
    if isinstance(value, np.ndarray) and value.ndim > 2:
        value = Array(value, [None] * value.ndim)
    if isinstance(value, Array):
        return array_text(value, quote, bool(right))
    if not _is_one_matrix(value) and (table := table_or_none(value)) is not None:
        return frame_text(table, row_names, right is not False)
    vector = as_vector(value, "the value to print")
    if isinstance(value, BareVector):
        vector.named = False
    if getattr(value, "by_rows", False) is True and not value.index.is_unique and vector.named:
        vector.index = pd.Index(distinct_labels(value.index))
    attributes = value.attributes if isinstance(value, Matrix | NamedVector) else vector.attributes or {}
    if not vector.is_matrix:
        return vector_text(vector, quote, bool(right), max_levels) + attributes_text(attributes, prefix)
    titles = None
    if isinstance(value, Matrix) and has_titles(value):
        titles = (str(value.index.name or ""), str(value.columns.name))
    return matrix_text(vector, quote, bool(right), titles) + attributes_text(attributes, prefix)


def _print_arguments(method: Any) -> Collection[str]:
    parameters = inspect.signature(method).parameters
    passes_on = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    return {*parameters, *(_print_arguments(plain_text) if passes_on else ())} - {
        "self",
        "args",
        "value",
        "prefix",
    }


def _as_option(option: str, given: Any) -> dict[str, Any]:
    if given is None:
        return {}
    return {option: str(given)} if option == "na_print" else checked_options({option: given})


def r_text(value: Any, **arguments: Any) -> str:
    """All that R's `print(value, ...)` writes."""
    own = _has_own_text(value)
    accepted = _print_arguments(type(value).r_text if own else plain_text) if arguments else ()
    changes: dict[str, Any] = {}
    for name, option in _PASSED_AS_OPTIONS.items():
        change = _as_option(option, arguments.get(name))
        if name not in accepted:
            changes.update(change)
            arguments.pop(name, None)
    if unused := [name for name in arguments if name not in accepted]:
        raise unused_argument(unused[0], [*accepted, *_PASSED_AS_OPTIONS])
    with temporarily(**changes):
        return str(value.r_text(**arguments)) if own else plain_text(value, **arguments)


def rprint(x: object, digits: int | None = None, **arguments: Any) -> None:
    """Print a result, or a plain Python, numpy or pandas value, as R's `print` does.

    Parameters
    ----------
    x : object
        What to print.
    digits : int, optional
        The significant digits. The default comes from the `digits` option.
    **arguments
        Those of R's print method for such a value, such as `signif_stars`, `quote` and `row_names`.

    Returns
    -------
    None
        The text goes to standard output.

    Examples
    --------
    >>> rprint([1 / 3, 20], digits=3)
    [1]  0.333 20.000
    >>> rprint(data("women").head(2), row_names=False)
     height weight
         58    115
         59    117
    """
    if digits is not None:
        arguments["digits"] = digits
    print(r_text(x, **arguments), end="")
