"""Making factors and changing their levels."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import overload

import numpy as np
import pandas as pd

from rstyle.core.aliases import Count, Factor, Flag, Pandas, Unusual, VectorLike
from rstyle.core.checks import real_number
from rstyle.core.collation import sort_text
from rstyle.core.errors import RError, did_you_mean
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.r_function import r_function, raw
from rstyle.core.recycling import check_length
from rstyle.core.table import table_or_none
from rstyle.core.vector import NA_LEVEL, Integers, Vector, level_name


def with_levels(x: Vector, levels: Sequence[str], ordered: bool = False) -> Vector:
    """`x` as a factor with these levels; other values become NA."""
    return Vector(x.recoded(levels), "factor", tuple(levels), ordered, x.index, x.named)


def relabelled(x: Vector, labels: Sequence[str]) -> Vector:
    """The factor `x` with new names for its levels. Levels given the same name merge."""
    return with_levels(replace(x, levels=tuple(labels)), tuple(dict.fromkeys(labels)), x.ordered)


def used_levels(x: Vector) -> list[str]:
    """The values that occur, in R's order of levels."""
    codes, labels = x.as_codes()
    counts = np.bincount(np.add(codes.ravel(), 1, dtype=np.intp), minlength=len(labels) + 1)[1:]
    used = list(compress(labels, counts.tolist()))
    return sort_text(used) if x.kind == "character" else used


def levels_as_met(x: Vector) -> list[str]:
    """The values of text that occur, in the order of their first appearance."""
    return [x.levels[code] for code in pd.unique(x.values.ravel()).tolist() if code >= 0]


def excluded_labels(exclude: VectorLike | None) -> set[str | None]:
    return {None} if exclude is np.nan else set(as_vector(exclude).strings())


def missing_as_level(x: Vector) -> Vector:
    levels = tuple(dict.fromkeys([*x.levels, NA_LEVEL]))
    codes = np.where(x.missing(), np.intp(levels.index(NA_LEVEL)), x.values)
    return Vector(codes, "factor", levels, x.ordered, x.index, x.named)


@overload
def factor(
    x: Pandas,
    levels: VectorLike | None = None,
    labels: VectorLike | None = None,
    exclude: VectorLike | None = np.nan,
    ordered: Flag | None = None,
) -> pd.Series: ...
@overload
def factor(
    x: VectorLike,
    levels: VectorLike | None = None,
    labels: VectorLike | None = None,
    exclude: VectorLike | None = np.nan,
    ordered: Flag | None = None,
) -> pd.Categorical: ...
@r_function("transform")
def factor(
    x: VectorLike,
    levels: VectorLike | None = None,
    labels: VectorLike | None = None,
    exclude: VectorLike | None = np.nan,
    ordered: Flag | None = None,
) -> Vector | Factor:
    """Make a factor, which a model codes as groups.

    Parameters
    ----------
    x : vector
        The values.
    levels : vector, optional
        The possible values in order, of which the first is a model's reference. Others become NA. The default
        is the sorted values that occur.
    labels : vector, optional
        New names for the levels. Levels that get the same name merge.
    exclude : vector, optional
        Values that become NA. With None, missing values get a level of their own.
    ordered : bool, optional
        Whether the order has a meaning, so that a model uses polynomial contrasts.

    Returns
    -------
    Categorical or Series
        A categorical Series if `x` is a Series, and otherwise a pandas Categorical.

    Examples
    --------
    >>> rprint(factor([1, 0, 1], labels=["no", "yes"]))
    [1] yes no  yes
    Levels: no yes
    """
    x = as_vector(x, "'x' of factor()").flat()
    is_ordered = x.ordered if ordered is None else bool(scalar(ordered))
    if x.kind == "factor" and NA_LEVEL in x.levels:
        x = with_levels(x, [level for level in x.levels if level != NA_LEVEL])
    if not x.coded:
        codes, spelled = x.as_codes()
        x = Vector(codes, "factor", tuple(spelled), index=x.index, named=x.named)
    excluded = excluded_labels(exclude)
    wanted = used_levels(x) if levels is None else as_vector(levels).strings()
    if None not in excluded and (x.missing().any() if levels is None else None in wanted):
        x = missing_as_level(x)
        wanted = [*wanted, NA_LEVEL] if levels is None else [NA_LEVEL if s is None else s for s in wanted]
    names = [level for level in wanted if level is not None and level not in excluded]
    if len(set(names)) < len(names):
        raise RError(f"factor level [{pd.Index(names).duplicated().argmax() + 1}] is duplicated")
    result = with_levels(x, names, is_ordered)
    if labels is not None:
        new = [NA_LEVEL if label is None else label for label in as_vector(labels).strings()]
        if len(new) == 1 and len(names) > 1:
            new = [f"{new[0]}{i + 1}" for i in range(len(names))]
        if len(new) != len(names):
            raise RError(f"invalid 'labels'; length {len(new)} should be 1 or {len(names)}")
        result = relabelled(result, new)
        # Labels go by position, so other rows need the same levels.
        result.learned = {"levels": Vector.of_strings([None if n == NA_LEVEL else n for n in names])}
    return result


@r_function("transform", "ordered", "as.ordered")
def ordered(
    x: VectorLike,
    levels: VectorLike | None = None,
    labels: VectorLike | None = None,
    exclude: VectorLike | None = np.nan,
) -> Vector | Factor:
    """An ordered factor of `x`, which a model codes by polynomial contrasts."""
    return raw(factor)(x, levels, labels, exclude, ordered=True)


@overload
def as_factor(x: Pandas) -> pd.Series: ...
@overload
def as_factor(x: VectorLike) -> pd.Categorical: ...
@r_function("transform")
def as_factor(x: VectorLike) -> Vector | Factor:
    """`x` as a factor; a factor keeps its unused levels."""
    x = as_vector(x)
    return x if x.kind == "factor" else raw(factor)(x)


@r_function("summary")
def levels(x: VectorLike) -> Vector | np.ndarray | Unusual:
    """The levels of a factor, or None."""
    x = as_vector(x)
    return Vector.of_strings(None if s == NA_LEVEL else s for s in x.levels) if x.kind == "factor" else None


@r_function("transform")
def relevel(x: VectorLike, ref: str | Count) -> Vector | Factor:
    """The factor with `ref`, a level or its position from 1, as the reference level."""
    x, ref = as_vector(x), scalar(ref)
    if x.kind != "factor" or x.ordered:
        raise RError("'relevel' only for unordered factors: wrap the variable in factor()")
    if not isinstance(ref, str):
        ref = real_number(ref, "ref")
        if not 1 <= ref <= len(x.levels):
            raise RError(f"ref = {ref:g} must be in 1:{len(x.levels)}; quote it if it names a level")
        ref = x.levels[int(ref) - 1]
    if ref not in x.levels:
        raise RError(f"'{ref}' must be an existing level{did_you_mean(ref, x.levels)}")
    return with_levels(x, [ref, *(level for level in x.levels if level != ref)])


@r_function("summary")
def nlevels(x: VectorLike) -> int:
    """The number of levels of a factor, or 0."""
    x = as_vector(x)
    return len(x.levels) if x.kind == "factor" else 0


@overload
def droplevels(x: pd.DataFrame) -> pd.DataFrame: ...
@overload
def droplevels(x: VectorLike) -> Factor: ...
@r_function("transform")
def droplevels(x: VectorLike) -> Vector | Factor | pd.DataFrame:
    """A factor without its unused levels, or a copy of a pandas data frame with each factor so."""
    if isinstance(x, pd.DataFrame):
        result = x.copy()
        for position in np.flatnonzero(x.dtypes == "category"):
            result.isetitem(position, x.iloc[:, position].cat.remove_unused_categories())
        return result
    x = as_vector(x)
    if x.kind != "factor":
        raise RError("no applicable method for 'droplevels': it needs a factor")
    return with_levels(x, used_levels(x), x.ordered)


@r_function("transform")
def addNA(x: VectorLike, ifany: Flag = False) -> Vector | Factor:
    """A factor in which missing values are a level, named `<NA>`."""
    x = raw(as_factor)(x)
    return x if scalar(ifany) and not x.missing().any() else missing_as_level(x)


def _refuse_merged_cells(labels: list[str], codes: Integers, sep: str) -> None:
    """R would take 1.5 with 2 and 1 with 5.2 for one group, as both are spelled `1.5.2`."""
    used = pd.Index(labels)[np.unique(codes[codes >= 0])]
    if not used.is_unique:
        raise RError(
            f"two combinations are both spelled '{used[used.duplicated()][0]}': give another sep= than {sep!r}"
        )


@r_function("transform")
def interaction(
    *args: VectorLike, drop: Flag = False, sep: str = ".", lex_order: Flag = False
) -> Vector | Factor:
    """One factor for the combinations of several. The first varies fastest, or slowest with `lex_order`."""
    table = table_or_none(args[0]) if len(args) == 1 else None
    factors = [raw(as_factor)(x) for x in (args if table is None else dict(table.items()).values())]
    if len({len(x) for x in factors}) != 1:
        raise RError("interaction() needs factors, all of one length")
    result, sep = factors[-1], scalar(sep)
    for x in factors[-2::-1]:
        fast, slow = (result, x) if scalar(lex_order) else (x, result)
        size = len(fast.levels)
        codes = np.where(x.missing() | result.missing(), -1, slow.values.astype(np.intp) * size + fast.values)
        if scalar(drop):
            present = np.unique(codes[codes >= 0])
            codes, cells = np.where(codes < 0, -1, np.searchsorted(present, codes)), present.tolist()
        else:
            check_length(20 * size * len(slow.levels))
            cells = range(size * len(slow.levels))
        pairs = ((fast.levels[cell % size], slow.levels[cell // size]) for cell in cells)
        labels = [sep.join(map(level_name, pair[::-1] if scalar(lex_order) else pair)) for pair in pairs]
        if len(set(labels)) < len(labels):
            _refuse_merged_cells(labels, codes, sep)
        result = relabelled(Vector(codes, "factor", index=x.index), labels)
    return with_levels(result, used_levels(result) if scalar(drop) else result.levels)
