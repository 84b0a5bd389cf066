"""Making factors and changing their levels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.base.collation import sort_text
from rstyle.base.convert import as_vector, scalar
from rstyle.base.errors import RError, did_you_mean
from rstyle.base.registry import r_function, raw
from rstyle.base.vector import Vector


def with_levels(x: Vector, levels: Sequence[str], ordered: bool = False) -> Vector:
    """`x` as a factor with these levels; other values become NA."""
    return Vector(x.recoded(levels), "factor", tuple(levels), ordered, x.index, x.named)


def used_levels(x: Vector) -> list[str]:
    """The values that occur, in R's order of levels."""
    codes, labels = x.as_codes()
    counts = np.bincount(np.add(codes.ravel(), 1, dtype=np.intp), minlength=len(labels) + 1)[1:]
    used = [label for label, count in zip(labels, counts.tolist(), strict=True) if count]
    return sort_text(used) if x.kind == "character" else used


@r_function("transform")
def factor(
    x: Any, levels: Any = None, labels: Any = None, exclude: Any = np.nan, ordered: Any = None
) -> Vector:
    """A categorical of `x`. The levels default to the sorted values that occur."""
    x = as_vector(x, "'x' of factor()")
    if x.is_matrix:
        x = x.flat()
    is_ordered = x.ordered if ordered is None else bool(scalar(ordered))
    if not x.coded:
        codes, spelled = x.as_codes()
        x = Vector(codes, "factor", tuple(spelled), index=x.index, named=x.named)
    excluded = set(as_vector(exclude).strings())
    wanted = used_levels(x) if levels is None else as_vector(levels).strings()
    names = [level for level in wanted if level is not None and level not in excluded]
    if len(set(names)) < len(names):
        raise RError("factor level is duplicated")
    result = with_levels(x, names, is_ordered)
    if labels is not None:
        new = list(as_vector(labels).strings())
        if len(new) == 1 and len(names) > 1:
            new = [f"{new[0]}{i + 1}" for i in range(len(names))]
        if len(new) != len(names):
            raise RError(f"invalid 'labels'; length {len(new)} should be 1 or {len(names)}")
        result = with_levels(replace(result, levels=tuple(new)), list(dict.fromkeys(new)), is_ordered)
        # Labels go by position, so other rows need the same levels.
        result.learned = {"levels": Vector.of_strings(names)}
    if None not in excluded and x.missing().any():
        result.values = np.where(x.missing(), len(result.levels), result.values)
        result.levels = (*result.levels, "NA")
    return result


@r_function("transform")
def as_factor(x: Any) -> Vector:
    """`x` as a factor; a factor keeps its unused levels."""
    x = as_vector(x)
    return x if x.kind == "factor" else raw(factor)(x)


@r_function("summary")
def levels(x: Any) -> Vector | None:
    """The levels of a factor, or None."""
    x = as_vector(x)
    return Vector.of_strings(x.levels) if x.kind == "factor" else None


@r_function("transform")
def relevel(x: Any, ref: Any) -> Vector:
    """The factor with `ref`, a level or its position from 1, as the reference level."""
    x, ref = as_vector(x), scalar(ref)
    if x.kind != "factor" or x.ordered:
        raise RError("'relevel' only for unordered factors: wrap the variable in factor()")
    if not isinstance(ref, str):
        if not 1 <= ref <= len(x.levels):
            raise RError(f"ref = {ref:g} must be in 1:{len(x.levels)}; quote it if it names a level")
        ref = x.levels[int(ref) - 1]
    if ref not in x.levels:
        raise RError(f"'{ref}' must be an existing level{did_you_mean(ref, x.levels)}")
    return with_levels(x, [ref, *(level for level in x.levels if level != ref)])
