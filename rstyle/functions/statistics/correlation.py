"""Variances, covariances and correlations."""

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
import pandas as pd

from rstyle.core.aliases import Flag, Grid, Unusual, VectorLike
from rstyle.core.checks import match_arg
from rstyle.core.errors import RError, warn
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.labelled import Matrix
from rstyle.core.r_function import r_function, raw
from rstyle.core.vector import Floats, Vector
from rstyle.functions.frames.ordering import ranks
from rstyle.functions.statistics.one_variable import values_of
from rstyle.functions.vectors.shapes import is_array, refuse_frame
from rstyle.numerics.ranks import kendall_score

_USES = ("all.obs", "complete.obs", "pairwise.complete.obs", "everything", "na.or.complete")
_METHODS = ("pearson", "kendall", "spearman")


def _centred(columns: Floats) -> Floats:
    """Deviations from the mean. Taking off the first row first makes those of a constant exactly zero."""
    shifted = columns - np.where(np.isfinite(columns[0]), columns[0], 0.0)
    shifted -= shifted.sum(axis=0) / len(shifted)
    return shifted


def _untied_pairs(columns: Floats) -> Floats:
    """For each column, the ordered pairs of rows whose values differ."""
    ties = (np.unique(column, return_counts=True)[1].astype(float) for column in columns.T)
    return np.where(np.isnan(columns).any(axis=0), np.nan, [len(columns) ** 2 - each @ each for each in ties])


def _kendall_products(x: Floats, y: Floats, squares: list[Floats]) -> Floats:
    """Over the ordered pairs of rows, the sum of the products of the signs of their differences."""
    products = np.sqrt(np.outer(squares[0], squares[-1]))
    for i, j in np.argwhere(products > 0).tolist():
        is_known = y is x and j < i
        products[i, j] = (
            products[j, i] if is_known else 2 * kendall_score(x[:, i], y[:, j], products[i, j] / 2)
        )
    return products


def _association(x: Floats, y: Floats, method: str, scaled: bool) -> tuple[Floats, bool]:
    """The matrix for the columns of `x` by those of `y`, and whether a constant column left NA in it."""
    if len(x) < 2:
        return np.full((x.shape[1], y.shape[1]), np.nan), False
    sides = [x] if y is x else [x, y]
    if method == "spearman":
        sides = [np.column_stack([ranks(column) for column in side.T]) for side in sides]
    if method == "kendall":
        squares = list(map(_untied_pairs, sides))
        products = _kendall_products(x, y, squares)
    else:
        sides = [_centred(side) for side in sides]
        products = sides[0].T @ sides[-1] / (len(x) - 1)
        squares = [np.einsum("ij,ij->j", side, side) / (len(x) - 1) for side in sides if scaled]
    if not scaled:
        return products, False
    spreads = np.outer(np.sqrt(squares[0]), np.sqrt(squares[-1]))
    correlations = np.clip(products / spreads, -1, 1)
    if y is x:
        np.fill_diagonal(correlations, 1)
    return correlations, bool((spreads == 0).any())


def _from_pairwise_sums(x: Floats, y: Floats, scaled: bool) -> Floats:
    """Pearson's, for all pairs at once. NaN where the shared rows' mean is so far off that digits would cancel."""
    in_x, in_y = (~np.isnan(side) * 1.0 for side in (x, y))
    x, y = (
        np.where(np.isnan(side), 0, side - np.nansum(side, 0) / known.sum(0))
        for side, known in ((x, in_x), (y, in_y))
    )
    counts, x_sums, y_sums = in_x.T @ in_y, x.T @ in_y, in_x.T @ y
    x_squares, y_squares = (x * x).T @ in_y, in_x.T @ (y * y)
    x_spread, y_spread = x_squares - x_sums**2 / counts, y_squares - y_sums**2 / counts
    products = x.T @ y - x_sums * y_sums / counts
    result = (
        np.clip(products / np.sqrt(x_spread) / np.sqrt(y_spread), -1, 1)
        if scaled
        else products / (counts - 1)
    )
    return np.where((x_spread > x_squares / 2) & (y_spread > y_squares / 2), result, np.nan)


def _pairwise(x: Floats, y: Floats, method: str, scaled: bool) -> tuple[Floats, bool]:
    result, any_constant = np.full((x.shape[1], y.shape[1]), np.nan), False
    if method == "pearson":
        result = _from_pairwise_sums(x, y, scaled)
    for i, j in np.argwhere(np.triu(np.isnan(result)) if y is x else np.isnan(result)).tolist():
        both = ~(np.isnan(x[:, i]) | np.isnan(y[:, j]))
        value, constant = _association(x[both, i, None], y[both, j, None], method, scaled)
        result[i, j], any_constant = value.item(), any_constant or constant
    if y is x:  # exactly symmetric, and with exact ones
        result = np.triu(result) + np.triu(result, 1).T
        np.fill_diagonal(result, np.round(result.diagonal()) if scaled else result.diagonal())
    return result, any_constant


def _columns(x: Vector, name: str) -> Floats:
    if x.coded:
        raise RError(f"'{name}' must be numeric")
    return x.values if x.is_matrix else x.values[:, None]


def _matrix_or_vector(value: Any, what: str) -> Vector:
    vector = as_vector(value, what)
    return vector.flat() if is_array(value) else vector


def _between(x: Any, y: Any, use: Any, method: Any, scaled: bool) -> Any:
    use, method = match_arg(scalar(use), _USES, "use"), match_arg(scalar(method), _METHODS, "method")
    x = _matrix_or_vector(x, "'x'")
    if y is None and not x.is_matrix:
        raise RError("supply both 'x' and 'y' or a matrix-like 'x'")
    left = _columns(x, "x")
    y, right = (
        (x, left)
        if y is None or (y is x and not scaled)
        else (y := _matrix_or_vector(y, "'y'"), _columns(y, "y"))
    )
    if len(left) != len(right):
        raise RError(f"incompatible dimensions: 'x' has {len(left)} rows and 'y' has {len(right)}")
    compute = _association
    if use != "everything" and (absent := np.isnan(left).any(axis=1) | np.isnan(right).any(axis=1)).any():
        if use == "all.obs":
            raise RError("missing observations in cov/cor")
        if use == "complete.obs" and absent.all():
            raise RError("no complete element pairs")
        if use == "pairwise.complete.obs":
            compute = _pairwise
        else:
            left, right = [left[~absent]] * 2 if right is left else (left[~absent], right[~absent])
    values, constant = compute(left, right, method, scaled)
    if constant:
        warn("the standard deviation is zero")
    if not (x.is_matrix or y.is_matrix):
        return values.item()
    return Vector(values, columns=y.columns).with_names(x.columns)


@overload
def cov(
    x: VectorLike, y: None = None, use: str = "everything", method: str = "pearson"
) -> Matrix | Unusual: ...
@overload
def cov(
    x: VectorLike, y: VectorLike, use: str = "everything", method: str = "pearson"
) -> float | Unusual: ...
@r_function("summary")
def cov(
    x: VectorLike, y: VectorLike | None = None, use: str = "everything", method: str = "pearson"
) -> Vector | float | Grid:
    """The covariance of two variables, or of each pair of columns, with divisor n - 1.

    Parameters
    ----------
    x : vector, matrix or data frame
        Numbers.
    y : vector, matrix or data frame, optional
        As many rows as `x`. Without it, the columns of `x` are paired with one another.
    use : str
        What missing values do. With "everything" they give NA, "complete.obs" and "na.or.complete" drop their
        rows, "pairwise.complete.obs" drops them pair by pair, and "all.obs" refuses them.
    method : {"pearson", "kendall", "spearman"}
        Whether to use the values or their ranks.

    Returns
    -------
    float, Matrix or ndarray
        A number for two vectors. Otherwise the columns of `x` by those of `y`, under their names if they have
        any.

    Examples
    --------
    >>> cov(data("cars"))
              speed     dist
    speed  27.95918 109.9469
    dist  109.94694 664.0608
    """
    return _between(x, y, use, method, scaled=False)


@overload
def cor(
    x: VectorLike, y: None = None, use: str = "everything", method: str = "pearson"
) -> Matrix | Unusual: ...
@overload
def cor(
    x: VectorLike, y: VectorLike, use: str = "everything", method: str = "pearson"
) -> float | Unusual: ...
@r_function("summary")
def cor(
    x: VectorLike, y: VectorLike | None = None, use: str = "everything", method: str = "pearson"
) -> Vector | float | Grid:
    """The correlation of two variables, or of each pair of columns.

    Parameters
    ----------
    x : vector, matrix or data frame
        Numbers.
    y : vector, matrix or data frame, optional
        As many rows as `x`. Without it, the columns of `x` are paired with one another.
    use : str
        What missing values do. With "everything" they give NA, "complete.obs" and "na.or.complete" drop their
        rows, "pairwise.complete.obs" drops them pair by pair, and "all.obs" refuses them.
    method : {"pearson", "kendall", "spearman"}
        Whether to use the values or their ranks.

    Returns
    -------
    float, Matrix or ndarray
        A number for two vectors. Otherwise the columns of `x` by those of `y`, under their names if they have
        any.

    Examples
    --------
    >>> cor(data("trees"))
               Girth    Height    Volume
    Girth  1.0000000 0.5192801 0.9671194
    Height 0.5192801 1.0000000 0.5982497
    Volume 0.9671194 0.5982497 1.0000000
    """
    return _between(x, y, use, method, scaled=True)


@overload
def var(
    x: pd.DataFrame, y: VectorLike | None = None, na_rm: Flag = False, use: str | None = None
) -> Matrix: ...
@overload
def var(
    x: pd.Series | np.ndarray | Sequence[float],
    y: VectorLike | None = None,
    na_rm: Flag = False,
    use: str | None = None,
) -> float | Unusual: ...
@overload
def var(x: VectorLike, y: VectorLike | None = None, na_rm: Flag = False, use: str | None = None) -> Any: ...
@r_function("summary")
def var(
    x: VectorLike, y: VectorLike | None = None, na_rm: Flag = False, use: str | None = None
) -> Vector | float | Grid:
    """The variance, with divisor n - 1, or the covariance matrix of a matrix or data frame."""
    x = _matrix_or_vector(x, "'x'")
    if use is None:
        use = "na.or.complete" if scalar(na_rm) else "everything"
    return raw(cov)(x, x if y is None and not x.is_matrix else y, use)


@r_function("summary")
def sd(x: VectorLike, na_rm: Flag = False) -> float:
    """The standard deviation, with divisor n - 1."""
    refuse_frame(x, "sd")
    return float(np.sqrt(raw(var)(values_of(x, na_rm))))
