"""The functions of vectors that scripts use within dplyr's verbs."""

from typing import Any

import numpy as np

from rstyle.chains.groups import comparable, group_numbers, group_size
from rstyle.chains.joins import combined
from rstyle.chains.tibbles import recycled
from rstyle.core.aliases import Count, Flag, Unusual, Values, VectorLike
from rstyle.core.checks import whole_number
from rstyle.core.errors import RError
from rstyle.core.positions import Integer
from rstyle.core.vector import NA, Vector
from rstyle.functions.frames.ordering import ranks
from rstyle.functions.subscripts.cells import cells_of, unlabelled_value


def _vector(x: object) -> Vector:
    return cells_of(x).flat()


def n() -> int:
    """The number of rows in the group."""
    return Integer(group_size())


def _ranks(x: VectorLike, method: str) -> Values:
    return unlabelled_value(Vector(ranks(comparable(_vector(x)), method), "integer"))


def row_number(x: VectorLike | None = None) -> Values:
    """The number of each row in its group, or the rank of each value with ties in order."""
    return (
        unlabelled_value(Vector(np.arange(group_size()) + 1.0, "integer"))
        if x is None
        else _ranks(x, "first")
    )


def min_rank(x: VectorLike) -> Values:
    """The rank of each value, with the lowest for ties."""
    return _ranks(x, "min")


def desc(x: VectorLike) -> Values:
    """Numbers that sort in the opposite order to `x`."""
    return -comparable(_vector(x))


def n_distinct(x: VectorLike, *, na_rm: Flag = False) -> int:
    """The number of different values, of which NA is one."""
    vector = _vector(x)
    kept = vector.take(~vector.missing()) if na_rm else vector
    return Integer(group_numbers([kept], len(kept), sort=False).max(initial=-1) + 1)


def _picked(x: VectorLike, places: np.ndarray, default: VectorLike | None) -> Any:
    """`default` stands for a place outside `x`."""
    vector, filler = _vector(x), _vector(NA if default is None else default)
    if vector.kind == "integer" and filler.kind == "double" and not filler.values % 1:
        filler.kind = "integer"
    outside = (places < 0) | (places >= len(vector))
    return unlabelled_value(
        combined([vector, filler], "default").take(np.where(outside, len(vector), places))
    )


def first(x: VectorLike) -> Unusual:
    """The first value, or NA if there is none."""
    return _picked(x, np.array([0]), None)


def last(x: VectorLike) -> Unusual:
    """The last value, or NA if there is none."""
    return _picked(x, np.array([len(_vector(x)) - 1]), None)


def lag(x: VectorLike, n: Count = 1, default: VectorLike | None = None) -> Values:
    """The value `n` rows before each."""
    return _picked(x, np.arange(len(_vector(x))) - whole_number(n, "n", 0), default)


def lead(x: VectorLike, n: Count = 1, default: VectorLike | None = None) -> Values:
    """The value `n` rows after each."""
    return _picked(x, np.arange(len(_vector(x))) + whole_number(n, "n", 0), default)


def case_when(*cases: tuple[VectorLike, VectorLike], _default: VectorLike | None = None) -> Values:
    """For each row, the value of the first pair `(condition, value)` whose condition is TRUE."""
    conditions = [_vector(condition) for condition, _ in cases]
    values = [*(_vector(value) for _, value in cases), _vector(NA if _default is None else _default)]
    if any(condition.kind != "logical" for condition in conditions):
        raise RError("a condition of case_when() or if_else() must be a logical vector")
    size = next((len(part) for part in conditions + values if len(part) != 1), 1)
    truths = [recycled(condition, size, "a condition").values == 1 for condition in conditions]
    choice = np.argmax([*truths, np.ones(size, bool)], axis=0)
    pooled = combined([recycled(value, size, "a value") for value in values], "the values")
    return unlabelled_value(pooled.take(choice * size + np.arange(size)))


def if_else(
    condition: VectorLike, true: VectorLike, false: VectorLike, missing: VectorLike | None = None
) -> Values:
    """`ifelse` that keeps factors and dates, and gives `missing` where the condition is NA."""
    truths = _vector(condition)
    return case_when((truths, true), (truths.holding(1 - truths.numbers("if_else")), false), _default=missing)


def coalesce(*args: VectorLike) -> Values:
    """For each row, the first value that is not NA."""
    return case_when(*((~_vector(x).missing(), x) for x in args))


def between(x: VectorLike, left: VectorLike, right: VectorLike) -> Values:
    """Whether each number is from `left` to `right`, both included."""
    value, low, high = (_vector(each).numbers("between") for each in (x, left, right))
    truths = np.where((value < low) | (value > high), 0.0, np.where(np.isnan(value + low + high), NA, 1.0))
    return unlabelled_value(Vector(truths, "logical"))
