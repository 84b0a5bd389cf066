"""Orthogonal polynomials by the three-term recurrence (Kennedy and Gentle 1980, pages 343-344)."""

import math
from collections.abc import Iterator, Mapping, Sequence, Sized
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.aliases import Count, Flag, VectorLike
from rstyle.core.checks import real_number
from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.labelled import Matrix
from rstyle.core.r_function import r_function
from rstyle.core.recycling import check_length
from rstyle.core.vector import Floats, Vector
from rstyle.functions.vectors.combine import as_numbers

MAX_DEGREE = 100
MAX_PRODUCTS = 10_000
_BLOCK_ROWS = 1 << 14
_MOST_DRIFT = 1e-6
TOO_FEW_POINTS = "'degree' must be less than number of unique points"

Coefs = dict[str, Floats]
"""R's `coefs`: the recurrence's `alpha`, and 1 followed by each polynomial's sum of squares in `norm2`."""


def _monic(x: Floats, alpha: Sequence[float] | Floats, norm2: Sequence[float] | Floats) -> Iterator[Any]:
    """The polynomials of degree 1 and up, before they are scaled."""
    before: Any = 0.0
    current: Any = 1.0
    for k, shift in enumerate(alpha):
        following = (x - shift) * current - norm2[k + 1] / norm2[k] * before if k else x - shift
        before, current = current, following
        yield current


class Recurrence:
    """The recurrence of some values, learned a degree at a time from `sums` that add up across rows."""

    def __init__(self, mean: float, count: int) -> None:
        self.alpha, self.norm2 = [mean], [1.0, float(count)]

    def sums(self, x: Floats) -> Floats:
        """Of the next polynomial: its values, their squares, and those weighted by x about its mean."""
        *_, last = _monic(x, self.alpha, self.norm2)
        squares = last * last
        return np.array([last.sum(), squares.sum(), squares @ (x - self.alpha[0])])

    def extend(self, sums: Floats) -> None:
        (total, squares, weighted), degree = sums.tolist(), len(self.alpha)
        if not 0 < squares < np.inf:
            raise RError(f"poly() cannot reach degree {degree} on values of this size: rescale them")
        self.alpha.append(self.alpha[0] + weighted / squares)
        self.norm2.append(squares)
        # Each polynomial sums to zero, but for the rounding of `alpha`, until the recurrence turns unstable.
        rounding = 100 * math.ulp(self.alpha[0]) * self.norm2[1] / math.sqrt(self.norm2[2])
        if abs(total) > (_MOST_DRIFT + rounding) * math.sqrt(squares):
            raise RError(f"{TOO_FEW_POINTS}: on these, rounding spoils the polynomials from degree {degree}")

    @property
    def coefs(self) -> Coefs:
        return {"alpha": np.array(self.alpha[:-1]), "norm2": np.array(self.norm2)}


def _blocks(rows: int) -> list[slice]:
    return [slice(start, start + _BLOCK_ROWS) for start in range(0, rows, _BLOCK_ROWS)]


def _learn(x: Floats, degree: int) -> Coefs:
    if np.count_nonzero(np.isnan(x)):
        raise RError("missing values are not allowed in 'poly': drop those rows first, or use raw = TRUE")
    some = x[:: 1 + len(x) // (10 * degree)]
    if len(set(some.tolist())) <= degree and len(pd.unique(x)) <= degree:
        raise RError(TOO_FEW_POINTS)
    recurrence = Recurrence(float(x.mean()), len(x))
    for _ in range(degree):
        recurrence.extend(reduce(np.add, [recurrence.sums(x[rows]) for rows in _blocks(len(x))]))
    return recurrence.coefs


def _basis(x: Floats, degree: int, coefs: Coefs | None) -> Floats:
    """One row for each degree from 1: orthonormal polynomials, or plain powers without `coefs`."""
    out = np.empty((degree, len(x)))
    if coefs is None:
        for k in range(degree):
            np.multiply(out[k - 1] if k else 1.0, x, out=out[k])
        return out
    for rows in _blocks(len(x)):
        for k, values in enumerate(_monic(x[rows], coefs["alpha"][:degree], coefs["norm2"])):
            np.divide(values, np.sqrt(coefs["norm2"][k + 2]), out=out[k, rows])
    return out


def _exponents(variables: int, most: int) -> list[tuple[int, ...]]:
    """Every tuple that sums to `most` or less, the first place varying fastest."""
    found: list[tuple[int, ...]] = [()]
    for _ in range(variables):
        found = [(power, *rest) for rest in found for power in range(most - sum(rest) + 1)]
    return found


def _checked_degree(degree: Any) -> int:
    degree = real_number(degree, "degree")
    if not 1 <= degree <= MAX_DEGREE:
        raise RError(f"'degree' must be at least 1, and at most {MAX_DEGREE}")
    return int(degree)


def _given_coefs(coefs: Any, degree: int) -> Coefs:
    if not isinstance(coefs, Mapping) or set(coefs) != {"alpha", "norm2"}:
        raise RError("'coefs' must be a list of alpha and norm2")
    given = {name: as_vector(values).numbers("poly") for name, values in coefs.items()}
    if len(given["alpha"]) < degree or len(given["norm2"]) < degree + 2:
        raise RError(f"'coefs' are too few for degree {degree}")
    return given


def _numbers(x: Vector) -> Floats:
    if x.kind == "character":
        raise RError("poly() needs numbers, not text")
    return as_numbers(x)


@r_function("transform")
def poly(
    x: VectorLike,
    *args: VectorLike,
    degree: VectorLike | None = None,
    coefs: Sized | None = None,
    raw: Flag = False,
    simple: Flag = False,
    **named: VectorLike,
) -> Vector | Matrix:
    """Orthogonal polynomials of a variable, with which a linear model fits a curve.

    Parameters
    ----------
    x : vector or matrix
        Numbers, with none missing.
    *args, **named
        The degree, as in `poly(x, 2)`, or further variables, whose products are then included.
    degree : int
        The highest degree, 1 by default.
    coefs : list, optional
        The attribute "coefs" of an earlier result, to get its polynomials at other values.
    raw : bool
        Give plain powers, which are not orthogonal.
    simple : bool
        Leave out the attributes.

    Returns
    -------
    Matrix
        A row for each value. In a formula, `predict` uses the same basis for new rows.

    Examples
    --------
    >>> coef(lm("dist ~ poly(speed, 2)", data("cars")))
        (Intercept) poly(speed, 2)1 poly(speed, 2)2
           42.98000       145.55226        22.99576
    """
    x, args = as_vector(x), (*args, *named.values())  # as in R, `deg = 2` is just a further argument
    if degree is None and len(args) == 1 and len(as_vector(args[0])) == 1:
        degree, args = args[0], ()
    degree = _checked_degree(1 if degree is None else degree)
    if args or x.is_matrix:
        result = _multivariate([x, *map(as_vector, args)], degree, coefs, raw)
        if args:  # on one new row, a second variable must not pass for the degree
            result.learned = {**(result.learned or {}), "degree": degree}
        return result
    check_length(degree * len(x) / 10)
    values = _numbers(x)
    fitted = None if scalar(raw) else _learn(values, degree) if coefs is None else _given_coefs(coefs, degree)
    degrees = np.arange(1, degree + 1)
    result = x.like(_basis(values, degree, fitted).T)
    result.columns, result.learned = tuple(map(str, degrees)), fitted and {"coefs": fitted}
    if not scalar(simple):
        result.attributes = {**(result.learned or {}), "degree": degrees, "class": ["poly", "matrix"]}
    return result


def _multivariate(parts: list[Vector], degree: int, coefs: Any, raw: Any) -> Vector:
    if len({len(part) for part in parts}) != 1:
        raise RError("arguments must have the same length")
    columns = [column for part in parts for column in np.atleast_2d(_numbers(part).T)]
    if math.comb(len(columns) + degree, degree) > MAX_PRODUCTS:
        raise RError(f"poly() would give more than the limit of {MAX_PRODUCTS:,} columns")
    fitted: list[Any] = [None] * len(columns)
    coefs = list(coefs.values()) if isinstance(coefs, Mapping) else coefs
    if not scalar(raw):
        fitted = (
            [_learn(x, degree) for x in columns]
            if coefs is None
            else [_given_coefs(c, degree) for c in coefs]
        )
    if len(fitted) != len(columns):
        raise RError(f"wrong number of columns in new data: {len(columns)} for {len(fitted)}")
    bases = [_basis(x, degree, own) for x, own in zip(columns, fitted, strict=True)]
    exponents = _exponents(len(columns), degree)[1:]
    out = np.ones((len(exponents), len(parts[0])))
    for product, powers in zip(out, exponents, strict=True):
        for basis, power in zip(bases, powers, strict=True):
            if power:
                product *= basis[power - 1]
    result = Vector(out.T, index=parts[0].index, columns=tuple(".".join(map(str, e)) for e in exponents))
    result.learned = None if scalar(raw) else {"coefs": fitted}
    result.attributes = {
        "degree": np.sum(exponents, axis=1),
        **(result.learned or {}),
        "class": ["poly", "matrix"],
    }
    return result


@r_function("transform")
def polym(
    *args: VectorLike, degree: Count = 1, coefs: Sized | None = None, raw: Flag = False
) -> Vector | Matrix:
    """Polynomials in several variables, with all their products up to a total degree.

    Parameters
    ----------
    *args : vector
        The variables.
    degree : int
        The highest degree, 1 by default.
    coefs : list, optional
        The attribute "coefs" of an earlier result, to get its polynomials at other values.
    raw : bool
        Give plain powers, which are not orthogonal.

    Returns
    -------
    Matrix
        A row for each value. In a formula, `predict` uses the same basis for new rows.

    Examples
    --------
    >>> head(polym([1, 2, 3], [2, 5, 4], degree=2, raw=True), 2)
         1.0 2.0 0.1 1.1 0.2
    [1,]   1   1   2   2   4
    [2,]   2   4   5  10  25
    """
    return _multivariate(list(map(as_vector, args)), _checked_degree(degree), coefs, raw)
