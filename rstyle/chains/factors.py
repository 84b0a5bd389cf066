"""forcats' changes to the levels of a factor."""

from itertools import filterfalse

import numpy as np

from rstyle.core.aliases import Count, Factor, Flag, Function, VectorLike
from rstyle.core.errors import RError, warn
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.r_function import r_function, raw
from rstyle.core.vector import Vector
from rstyle.functions.applying.calling import match_fun
from rstyle.functions.frames.tabulation import group_rows
from rstyle.functions.vectors.combine import named_arguments
from rstyle.functions.vectors.factors import as_factor, levels_as_met, relabelled, with_levels


def _factor(x: VectorLike) -> Vector:
    if not (vector := as_vector(x)).coded:
        raise RError(f"`.f` must be a factor or character vector, not {vector.kind}")
    factor: Vector = raw(as_factor)(vector)
    return factor


def _known(wanted: list[str], factor: Vector) -> list[str]:
    levels = set(factor.levels)
    if unknown := [level for level in wanted if level not in levels]:
        warn(f"Unknown levels in `f`: {', '.join(unknown)}")
    return [level for level in wanted if level in levels]


@r_function("rowwise", "fct_relevel", paired=False)
def fct_relevel(_f: VectorLike, *args: VectorLike, after: Count = 0) -> Vector | Factor:
    """The factor with some levels moved to the front, or to after the first `after` others."""
    factor = _factor(_f)
    moved = _known([level for given in args for level in as_vector(given).strings()], factor)
    rest = list(filterfalse(set(moved).__contains__, factor.levels))
    place = int(min(scalar(after), len(rest)))
    return with_levels(factor, [*rest[:place], *moved, *rest[place:]], factor.ordered)


@r_function("rowwise", "fct_recode", paired=False)
def fct_recode(_f: VectorLike, *args: object, **kwargs: str) -> Vector | Factor:
    """The factor with levels renamed, as in `fct_recode(f, new="old")`. Levels that get one name merge."""
    factor, pairs = _factor(_f), named_arguments(args, kwargs)
    if not all(new and isinstance(scalar(old), str) and new != "NULL" for new, old in pairs):
        raise RError('each change of fct_recode() must be written as new = "old"')
    renamed = {scalar(old): new for new, old in pairs}
    _known(list(renamed), factor)
    return relabelled(factor, [renamed.get(level, level) for level in factor.levels])


@r_function("rowwise", "fct_rev")
def fct_rev(f: VectorLike) -> Vector | Factor:
    """The factor with its levels in the opposite order."""
    factor = _factor(f)
    return with_levels(factor, factor.levels[::-1], factor.ordered)


@r_function("whole", "as_factor")
def factor_as_met(x: VectorLike) -> Vector | Factor:
    """forcats' `as_factor`: the levels of text come in the order first met, and those of numbers sorted."""
    vector = as_vector(x)
    if vector.kind == "logical":
        return with_levels(vector, ["FALSE", "TRUE"])
    if vector.kind != "character":
        return raw(as_factor)(vector)
    return with_levels(vector, levels_as_met(vector))


@r_function("whole", "fct_reorder")
def fct_reorder(
    _f: VectorLike, _x: VectorLike, _fun: Function = "median", *, _desc: Flag = False
) -> Vector | Factor:
    """The factor with its levels in the order of a summary of `_x` within each. Missing values are left out."""
    factor, values = _factor(_f), as_vector(_x).numbers("fct_reorder")
    if len(values) != len(factor):
        raise RError(f"`.x` must have a value for each of the {len(factor)} in `.f`")
    groups, summary = (
        group_rows(np.where(np.isnan(values), -1, factor.values), len(factor.levels)),
        match_fun(_fun),
    )
    keys = np.array([float(scalar(summary(values[rows]))) if len(rows) else np.nan for rows in groups])
    order = np.argsort(-keys if _desc else keys, kind="stable")
    return with_levels(factor, [factor.levels[code] for code in order], factor.ordered)
