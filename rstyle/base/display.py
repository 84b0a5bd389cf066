"""R's `print` for plain values: vectors, factors, matrices, arrays, lists and data frames."""

import inspect
import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.convert import as_vector
from rstyle.base.errors import RError, listed
from rstyle.base.labelled import Array, BareVector, Matrix, NamedVector, Printable
from rstyle.base.options import checked_options
from rstyle.base.table import Table, spread_names, table_or_none
from rstyle.base.vector import Vector, holds_positions, labels_of, spell, timestamps
from rstyle.printing.layout import counted, layout_matrix, layout_named, layout_vector, omitted_note
from rstyle.printing.numbers import Notation, choose_notation, write_numbers
from rstyle.printing.settings import settings, temporarily
from rstyle.printing.text import backticked, display_width, escape, lines

_EMPTY_NAMES = {"double": "numeric", "date": "Date", "datetime": "POSIXct"}


def format_cells(vector: Vector, quote: bool = False, notation: Notation | None = None) -> list[str]:
    """The values of a plain vector as text: numbers in one notation, the rest unpadded."""
    if vector.kind == "double":
        values = vector.values.tolist()
        return write_numbers(values, notation or choose_notation(values, settings().digits))
    mark = '"' if quote else ""
    if vector.coded:
        na = "NA" if quote else "<NA>"
        return [na if code < 0 else escape(vector.levels[code], mark) for code in vector.values.tolist()]
    missing = vector.missing()
    spelled = spell(vector.values[~missing], vector.kind, vector.timezone)
    is_time = vector.kind in ("date", "datetime")
    known = iter([mark + text + mark for text in spelled] if is_time else spelled)
    na = "<NA>" if is_time and not quote else "NA"
    return [na if absent else next(known) for absent in missing.tolist()]


def levels_line(levels: Sequence[str], ordered: bool) -> str:
    """A factor's levels, cut short in the middle when they do not fit on a line."""
    shown, separator = [escape(level) for level in levels], " < " if ordered else " "
    room = settings().width - (len("Levels: ") + 8)
    ends = list(itertools.accumulate(display_width(level) + len(separator) for level in shown))
    if len(shown) <= 1 or ends[-1] <= room:
        return lines("Levels: " + separator.join(shown))
    fitting = max(1, sum(end <= room for end in ends))
    shown = [*shown[: max(1, fitting - 1)], "...", *(shown[-1:] if fitting > 1 else [])]
    return lines(f"{len(levels)} Levels: " + separator.join(shown))


def vector_text(vector: Vector, quote: bool = True, right: bool = False) -> str:
    footer = levels_line(vector.levels, vector.ordered) if vector.kind == "factor" else ""
    if not len(vector):
        if footer:
            return lines("ordered()" if vector.ordered else "factor()") + footer
        kind = _EMPTY_NAMES.get(vector.kind, vector.kind)
        if vector.kind in ("date", "datetime"):
            return lines(f"{kind} of length 0")
        return lines(f"{'named ' if vector.named else ''}{kind}(0)")
    if (extra := len(vector) - settings().max_print) > 1:
        vector, footer = vector.take(slice(settings().max_print)), omitted_note(f"{extra} entries") + footer
    cells = format_cells(vector, quote and vector.kind != "factor")
    if vector.kind == "datetime":
        zones = timestamps(vector.values, vector.timezone or "UTC").strftime("%Z")
        cells = [c if c == "NA" else f'{c[:-1]} {zone}"' for c, zone in zip(cells, zones, strict=True)]
    if vector.named and vector.index is not None:
        return layout_named(cells, [escape(name) for name in labels_of(vector.index)]) + footer
    return layout_vector(cells, right or vector.kind in ("logical", "integer", "double")) + footer


def matrix_text(
    matrix: Vector,
    quote: bool = True,
    right: bool = False,
    titles: tuple[str, str] | None = None,
    notations: Sequence[Notation] | None = None,
) -> str:
    """Each column gets its own notation unless `notations` gives them."""
    rows, width = matrix.values.shape
    if not rows and not width:
        return lines("<0 x 0 matrix>")
    shown = min(rows, max(1, settings().max_print // max(width, 1)))
    top = matrix.take(slice(shown))
    columns = [
        format_cells(top.holding(top.values[:, j]), quote, notations[j] if notations else None)
        for j in range(width)
    ]
    row_labels: Sequence[str] | range = range(1, shown + 1)
    if top.named and top.index is not None:
        row_labels = [escape(label) for label in labels_of(top.index)]
    elif top.index is not None and holds_positions(top.index) and shown and top.index[-1] != shown - 1:
        # The tail of a matrix keeps its row numbers.
        last = len(str(top.index.max() + 1)) + 3
        row_labels = [f"[{number},]".rjust(last) for number in labels_of(top.index)]
    text = layout_matrix(
        columns,
        row_labels,
        None if matrix.columns is None else [escape(name) for name in matrix.columns],
        right=right or not matrix.coded,
        titles=titles,
        min_label_width=len(str(rows + 1)) + 3 if isinstance(row_labels, range) else 0,
    )
    return text + omitted_note(counted(rows - shown, "row")) if shown < rows else text


def array_text(array: Array, quote: bool = True, right: bool = False) -> str:
    """One matrix for each combination of the dimensions past the second."""
    rows, columns = array.axes[:2]
    titles = (array.titles[0], array.titles[1]) if array.titles else None
    outer = [
        [str(i + 1) for i in range(size)] if axis is None else labels_of(axis)
        for axis, size in zip(array.axes[2:], array.shape[2:], strict=True)
    ]
    if array.titles:
        outer = [[f"{t} = {x}" for x in labels] for t, labels in zip(array.titles[2:], outer, strict=True)]
    slices = [key[::-1] for key in itertools.product(*map(range, array.shape[:1:-1]))]
    shown = max(1, settings().max_print // max(1, array.shape[0] * array.shape[1]))
    parts = []
    for key in slices[:shown]:
        matrix = as_vector(array.values.T[key[::-1]].T)
        matrix.index, matrix.named = rows, rows is not None
        matrix.columns = None if columns is None else tuple(labels_of(columns))
        heading = ", , " + ", ".join(labels[i] for labels, i in zip(outer, key, strict=True))
        parts.append(lines(heading, "") + matrix_text(matrix, quote, right, titles) + "\n")
    if shown < len(slices):
        parts.append(omitted_note(counted(len(slices) - shown, "slice")))
    return "".join(parts)


def frame_text(table: Table, row_names: bool = True, right: bool = True) -> str:
    assert table.index is not None
    items, rows = table.items(), len(table.index)
    if not items:
        return lines(f"data frame with 0 columns and {counted(rows, 'row')}")
    if not rows:
        return vector_text(Vector.of_strings(table.names), quote=False) + lines(
            "<0 rows> (or 0-length row.names)"
        )
    names = [escape(label) for name, column in items for label in spread_names(name, column)]
    shown = min(rows, settings().max_print // len(names))
    columns = []
    for _, column in items:
        # A matrix column shares one notation.
        cells = format_cells(column.holding(column.values[:shown]).flat())
        columns += [cells[j * shown : (j + 1) * shown] for j in range(column.width)]
    labels = [escape(label) for label in labels_of(table.index[:shown])] if row_names else [""] * shown
    text = layout_matrix(columns, labels, names, right=right)
    return text + omitted_note(f"{rows - shown} rows") if shown < rows else text


def list_text(items: Sequence[tuple[str | None, Any]], prefix: str = "") -> str:
    if not items:
        return lines("list()")
    parts = []
    for position, (name, value) in enumerate(items, 1):
        tag = prefix + (f"${backticked(name)}" if name else f"[[{position}]]")
        parts.append(lines(tag) + _nested_text(value, tag) + "\n")
    return "".join(parts)


def attributes_text(attributes: Mapping[str, Any], prefix: str = "") -> str:
    prefix = prefix if prefix.endswith(")") else ""  # a list element's tag is not repeated
    tags = {f'{prefix}attr(,"{name}")': value for name, value in attributes.items()}
    return "".join(lines(tag) + _nested_text(value, tag) for tag, value in tags.items())


def list_items(value: Any) -> list[tuple[str | None, Any]] | None:
    """The elements of what R would hold as a list: a dict, or a Python list of more than scalars."""
    if isinstance(value, Mapping):
        return [(str(name), item) for name, item in value.items()]
    if isinstance(value, list | tuple):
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
    return plain_text(value, prefix=prefix) if items is None else list_text(items, prefix)


def plain_text(
    value: Any, quote: bool = True, right: bool | None = None, row_names: bool = True, prefix: str = ""
) -> str:
    """R's printout of a value that has no print method of its own."""
    if value is None:
        return lines("NULL")
    if (items := list_items(value)) is not None:
        return list_text(items)
    if isinstance(value, np.ndarray) and value.ndim > 2:
        value = Array(value, [None] * value.ndim)
    if isinstance(value, Array):
        return array_text(value, quote, bool(right))
    if not isinstance(value, Matrix) and (table := table_or_none(value)) is not None:
        return frame_text(table, row_names, right is not False)
    vector = as_vector(value, "the value to print")
    if isinstance(value, BareVector):
        vector.named = False
    attributes = value.attributes if isinstance(value, Matrix | NamedVector) else vector.attributes or {}
    if not vector.is_matrix:
        return vector_text(vector, quote, bool(right)) + attributes_text(attributes, prefix)
    titles = None
    if isinstance(value, Matrix) and value.columns.name is not None:
        titles = (str(value.index.name or ""), str(value.columns.name))
    return matrix_text(vector, quote, bool(right), titles) + attributes_text(attributes, prefix)


def r_text(value: Any, **arguments: Any) -> str:
    """All that R's `print(value, ...)` writes."""
    own = _has_own_text(value)
    accepted = inspect.signature(value.r_text if own else plain_text).parameters if arguments else ()
    changes = checked_options({k: arguments[k] for k in ("digits", "width") if arguments.get(k) is not None})
    for name in ("digits", "width"):
        if name in accepted:
            changes.pop(name, None)
        else:
            arguments.pop(name, None)
    if unused := [name for name in arguments if name not in accepted]:
        raise RError(f"unused argument in printing a {type(value).__name__}: {listed(unused)}")
    with temporarily(**changes):
        return str(value.r_text(**arguments)) if own else plain_text(value, **arguments)


def rprint(x: Any, digits: int | None = None, **arguments: Any) -> None:
    """Print a result, or a plain Python, numpy or pandas value, as R's `print` does.

    Other arguments are those of R's print method, such as `signif_stars`, `quote` and `row_names`.
    """
    if digits is not None:
        arguments["digits"] = digits
    print(r_text(x, **arguments), end="")
