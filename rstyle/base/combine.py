"""Putting vectors together: `c` and `cbind`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.convert import as_vector
from rstyle.base.errors import RError, warn
from rstyle.base.registry import r_function
from rstyle.base.vector import Kind, Vector, labels_of


def named_parts(
    args: Sequence[Any], names: Sequence[str], kwargs: dict[str, Any]
) -> list[tuple[str, Vector]]:
    """R's `...` as vectors with their names. A formula passes `names`, since R lets them come in any order."""
    pairs = [*zip(names or [""] * len(args), args, strict=True), *kwargs.items()]
    return [
        (name, as_vector(value, f"'{name}'" if name else "an argument"))
        for name, value in pairs
        if value is not None
    ]


def common_kind(parts: Sequence[Vector]) -> Kind:
    """The type that holds them all; a factor among other types counts as its integer codes."""
    kinds = {part.kind for part in parts}
    if len(kinds) == 1:
        return parts[0].kind
    if "character" in kinds:
        return "character"
    return "integer" if kinds <= {"logical", "integer", "factor"} else "double"


def as_numbers(x: Vector) -> np.ndarray:
    """Numbers as they are, and a factor's codes counted from 1."""
    return np.where(x.missing(), np.nan, x.values + 1.0) if x.kind == "factor" else x.numbers()


def concatenate(parts: Sequence[Vector]) -> Vector:
    if not parts:
        return as_vector(None)
    kind = common_kind(parts)
    if kind not in ("character", "factor"):
        return Vector(np.concatenate([as_numbers(part) for part in parts]), kind, timezone=parts[0].timezone)
    levels = tuple(dict.fromkeys(level for part in parts for level in part.as_codes()[1]))
    ordered = all(part.ordered and part.levels == levels for part in parts)
    return Vector(np.concatenate([part.recoded(levels) for part in parts]), kind, levels, ordered)


@r_function("whole")
def c(*args: Any, _names: Sequence[str] = (), **kwargs: Any) -> Vector:
    """Values joined into one vector of their common type; keywords give names."""
    parts = [(name, part.flat()) for name, part in named_parts(args, _names, kwargs)]
    result = concatenate([part for _, part in parts])
    if any(name or part.named for name, part in parts):
        labels: list[str] = []
        for name, part in parts:
            if part.named and part.index is not None:
                labels += [f"{name}.{inner}" if name else inner for inner in labels_of(part.index)]
            else:
                labels += [f"{name}{i + 1}" if name and len(part) > 1 else name for i in range(len(part))]
        result.index, result.named = pd.Index(labels), True
    return result


@r_function("rowwise")
def list_(*args: Any, _names: Sequence[str] = ()) -> dict[str, Any]:
    """R's `list` within a formula. An unnamed item goes by its position from 1."""
    names = _names or [""] * len(args)
    return {name or str(i): value for i, (name, value) in enumerate(zip(names, args, strict=True), 1)}


@r_function("rowwise")
def cbind(*args: Any, _names: Sequence[str] = (), **kwargs: Any) -> Vector:
    """Vectors and matrices side by side as a matrix; keywords name columns."""
    parts = named_parts(args, _names, kwargs)
    if not parts:
        raise RError("cbind() needs at least one column")
    heights = {len(part) for _, part in parts if part.is_matrix} or {max(len(part) for _, part in parts)}
    if len(heights) > 1:
        raise RError(f"number of rows of matrices must match: they have {sorted(heights)}")
    (rows,) = heights
    pieces, names = [], list[str]()
    for position, (name, part) in enumerate(parts, 1):
        names += (part.columns or [""] * part.width) if part.is_matrix else [name]
        if part.kind in ("factor", "date", "datetime"):
            part = Vector(as_numbers(part), "integer" if part.kind == "factor" else "double")
        if len(part) != rows:
            if not len(part) or rows % len(part):
                warn(f"number of rows of result is not a multiple of vector length (arg {position})")
            part = part.holding(np.resize(part.values, rows))
        pieces.append(part.flat())
    result = concatenate(pieces)
    result.values = result.values.reshape((rows, len(names)), order="F")
    result.columns = tuple(names) if any(names) else None
    indexed = [part for _, part in parts if part.index is not None and len(part) == rows]
    if indexed:
        source = max(indexed, key=lambda part: part.named)
        result.index, result.named = source.index, source.named
    return result
