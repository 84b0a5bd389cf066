"""R's layouts of cells that are already text. Each returns whole lines, newlines included."""

from collections.abc import Sequence

from rstyle.core.settings import settings
from rstyle.printing.text import display_width, escape, lines, pad, pad_all, widest


def layout_vector(cells: Sequence[str], right: bool = True) -> str:
    """Rows of cells, each row led by the position of its first, as in `[1]`."""
    cells = pad_all(cells, right)
    label_width = len(str(len(cells))) + 2
    per_line = max(1, (settings().width - label_width) // (display_width(cells[0]) + 1))
    return "".join(
        f"[{start + 1}]".rjust(label_width) + " " + " ".join(cells[start : start + per_line]) + "\n"
        for start in range(0, len(cells), per_line)
    )


def layout_named(cells: Sequence[str], names: Sequence[str], gap: int = 1) -> str:
    """Names above their values, all at one width."""
    width = max(widest(cells), widest(names))
    per_line = max(1, settings().width // (width + gap))
    space = " " * gap
    rows = (pad_all(names, True, width), pad_all(cells, True, width))
    return "".join(
        space.join(row[start : start + per_line]) + space + "\n"
        for start in range(0, len(cells), per_line)
        for row in rows
    )


def layout_matrix(
    columns: Sequence[Sequence[str]],
    row_labels: Sequence[str] | range,
    column_labels: Sequence[str] | None,
    *,
    right: bool = True,
    gap: int = 1,
    titles: tuple[str, str] | None = None,
    min_label_width: int = 0,
) -> str:
    """Columns side by side, continued below when they pass the console's width.

    A range of row numbers prints as `[1,]` and absent column labels as `[,1]`. `titles` names the two axes.
    """
    if isinstance(row_labels, range):
        # R leaves room for one more than the last row's number.
        width = max(min_label_width, len(str(row_labels.stop)) + 3)
        row_labels = [f"[{number},]".rjust(width) for number in row_labels]
    if column_labels is None:
        column_labels = [f"[,{number}]" for number in range(1, len(columns) + 1)]
    label_width = max(min_label_width, widest(row_labels))
    row_title = titles[0] if titles else ""
    indent = max(2, display_width(escape(row_title)) - label_width) if titles else 0
    label_width += indent
    margin = pad_all(
        [" " * indent + label for label in row_labels] if indent else row_labels, width=label_width
    )
    margin.insert(0, row_title + " " * (label_width - len(row_title.encode())))  # R pads this one by bytes
    heading = lines(pad("", label_width) + titles[1]) if titles else ""

    blocks: list[list[list[str]]] = [[]]
    used, limit = label_width, settings().width
    for label, column in zip(column_labels, columns, strict=True):
        cells = pad_all([label, *column], right)
        width = display_width(cells[0]) + gap
        if blocks[-1] and used + width >= limit:
            blocks.append([])
            used = label_width
        blocks[-1].append(cells)
        used += width
    space = " " * gap
    return "".join(heading + lines(*map(space.join, zip(margin, *block, strict=True))) for block in blocks)


def omitted_note(what: str, end: str = "\n") -> str:
    return f" [ reached 'max' / getOption(\"max.print\") -- omitted {what} ]{end}"


def counted(number: int, singular: str, plural: str = "") -> str:
    """`1 row`, `2 rows`."""
    return f"{number} {singular if number == 1 else plural or singular + 's'}"
