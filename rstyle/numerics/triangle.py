"""The triangular factor R of a matrix A: the small upper triangle for which R'R = A'WA.

Columns are first shifted towards their means, which removes the ill-conditioning that comes from an
intercept. Large matrices then go through cross-products and Cholesky, as far as the variance inflation
factors prove that accurate; the remaining columns get a second pass on their residuals (as in CholeskyQR2,
Yamamoto et al. 2015), and failing that all goes through Householder QR.
"""

from dataclasses import replace
from functools import lru_cache, reduce

import numpy as np
import scipy

from rstyle.numerics.columns import Columns, Deferred, Floats

_SMALL = 20_000  # up to this many values, QR is as quick as anything
_SHIFT_SAMPLE = 256
# Cholesky loses about this many rounding units at most, which keeps twelve digits.
_MAX_INFLATION = 1e4
_UNDERFLOW = 1e-250
_NOISE = 1e-14
# Below this size numpy's LAPACK is as good as scipy's, which is slow to import and has threads of its own.
_SCIPY_FROM = 1000
# On so few values scipy's starts no thread, and takes half as long, which repays its import when `iterating`.
_TINY = 8000
_FEW_COLUMNS = 64  # up to here, a call takes longer than its arithmetic


@lru_cache(maxsize=64)
def _upper_mask(rows: int, columns: int) -> np.ndarray:
    """Making one, as `np.triu` does, takes as long as a small QR."""
    return np.arange(rows)[:, None] <= np.arange(columns)


def upper_factor(matrix: Floats, iterating: bool = False) -> Floats:
    """R from the Householder QR of `matrix`, with no more rows than columns."""
    size = min(matrix.shape)
    if not size:
        return matrix[:0]
    if iterating and matrix.size <= _TINY:
        compact = scipy.linalg.lapack.dgeqrf(matrix)[0][:size]
    elif matrix.size <= _SMALL or (size < _SCIPY_FROM and len(matrix) <= 2 * size):
        compact = np.linalg.qr(matrix, "raw")[0].T[:size]
    else:
        compact = scipy.linalg.lapack.dgeqrt(min(size, 32), matrix)[0][:size]
    if matrix.shape[1] > _FEW_COLUMNS:
        return np.triu(compact)
    return np.where(_upper_mask(*compact.shape), compact, 0.0)


def upper_inverse(factor: Floats) -> Floats:
    if len(factor) < _SCIPY_FROM:
        return np.asarray(np.linalg.inv(factor), dtype=float)
    return scipy.linalg.lapack.dtrtri(factor)[0]


def upper_solve(factor: Floats, values: Floats, iterating: bool = False) -> Floats:
    """Back substitution. That is all that numpy's general solver does here, as a triangle needs no pivots."""
    if len(factor) <= (0 if iterating else _FEW_COLUMNS):
        return np.asarray(np.linalg.solve(factor, values), dtype=float)
    return scipy.linalg.lapack.dtrtrs(factor, values)[0]


def stack(first: Floats, second: Floats) -> Floats:
    """The factor of the rows of two factors together."""
    return upper_factor(np.concatenate([first, second]))


def _of_block(block: Floats, weights: Floats | None) -> Floats:
    if weights is not None:
        block *= np.sqrt(weights)[:, None]
    return upper_factor(block)


def _by_householder(matrix: Columns, weights: Floats | None) -> Floats:
    spans = matrix.spans(least=4 * matrix.width)
    return reduce(stack, (_of_block(matrix.block(s), None if weights is None else weights[s]) for s in spans))


def _scaled(products: Floats, squares: Floats) -> tuple[Floats, Floats]:
    norms = np.sqrt(np.where(squares > _UNDERFLOW, squares, 1.0))
    return products / norms / norms[:, None], norms


def _trusted_columns(factor: Floats) -> int:
    """How many leading columns of a Cholesky factor with unit-length columns are as good as QR's."""
    if not len(factor):
        return 0
    inverse = upper_inverse(factor)
    inflation = np.cumsum(np.einsum("ij,ij->j", inverse, inverse))
    return int(np.count_nonzero(inflation <= _MAX_INFLATION + 10 * len(factor)))


def _by_cholesky(products: Floats, squares: Floats) -> Floats | None:
    if not len(products):
        return products
    correlations, norms = _scaled(products, squares)
    try:
        factor = np.asarray(np.linalg.cholesky(correlations, upper=True), dtype=float)
    except np.linalg.LinAlgError:
        return None
    return None if _trusted_columns(factor) < len(factor) else factor * norms


def _by_second_pass(
    matrix: Columns, weights: Floats | None, products: Floats, squares: Floats
) -> Floats | None:
    """Cholesky for a well-conditioned set of columns, then again for what they leave of the others."""
    correlations, norms = _scaled(products, squares)
    pivoted, order, rank, _ = scipy.linalg.lapack.dpstrf(correlations)
    count = _trusted_columns(np.triu(pivoted[:rank, :rank]))
    if not count:
        return None
    good, rest = order[:count] - 1, order[count:] - 1
    top = np.triu(pivoted[:count]) * norms[order - 1]
    leading, first_estimate = top[:, :count], top[:, count:]

    to_residuals = np.zeros((matrix.width, len(rest)))
    to_residuals[good] = -scipy.linalg.solve_triangular(leading, first_estimate, check_finite=False)
    to_residuals[rest] = np.eye(len(rest))
    against, among = np.zeros_like(to_residuals), np.zeros((len(rest), len(rest)))
    vanishing = squares[rest] <= _UNDERFLOW
    for rows in matrix.spans(len(rest) // 8):
        part = matrix.take(rows)
        residuals = part.dot(to_residuals)
        weighted = residuals if weights is None else residuals * weights[rows, None]
        against += part.transpose_dot(weighted)
        among += residuals.T @ weighted
        if weighted[:, vanishing].any():
            return None

    correction = scipy.linalg.solve_triangular(leading, against[good], trans="T", check_finite=False)
    among -= correction.T @ correction
    alive = np.flatnonzero(among.diagonal() > _NOISE**2 * squares[rest])
    bottom = _by_cholesky(among[np.ix_(alive, alive)], among.diagonal()[alive])
    if bottom is None:
        return None
    factor = np.zeros((matrix.width, matrix.width))
    factor[:count, good] = leading
    factor[:count, rest] = first_estimate + correction
    factor[count : count + len(alive), rest[alive]] = bottom
    return upper_factor(factor)


def from_products(matrix: Columns, weights: Floats | None, products: Floats, squares: Floats) -> Floats:
    """R, given the cross-products. Their rounding errors are relative to each column's `squares`."""
    factor = None
    if np.isfinite(products).all():
        factor = _by_cholesky(products, squares)
        if factor is None:
            factor = _by_second_pass(matrix, weights, products, squares)
    return _by_householder(matrix, weights) if factor is None else factor


def _means(block: Floats, weights: Floats | None, has_intercept: bool) -> Floats:
    """Of the columns but the intercept."""
    if weights is None:
        shift = np.add.reduce(block) / len(block)
    else:
        shift = weights.dot(block) / (weights.sum() or 1.0)
    shift[: int(has_intercept)] = 0.0
    return np.asarray(shift)


def rough_means(matrix: Columns, weights: Floats | None, deferred: Deferred | None = None) -> Floats:
    """Of the numeric columns but the intercept, from a sample of the rows."""
    rows = slice(None, None, max(1, matrix.rows // _SHIFT_SAMPLE))
    sample = matrix.block(rows)
    if deferred:
        deferred.fill(rows, sample @ deferred.coefficients)
    shift = _means(sample, None if weights is None else weights[rows], matrix.has_intercept)
    for group in matrix.cells:
        shift[group.positions] = 0.0
    return shift


def is_tall(matrix: Columns) -> bool:
    """Whether cross-products are the quicker way."""
    return matrix.rows * matrix.width > _SMALL and matrix.rows > 2 * matrix.width


@np.errstate(all="ignore")
def triangular_factor(
    matrix: Columns, weights: Floats | None = None, deferred: Deferred | None = None
) -> Floats:
    """R, with at most as many rows as columns. A value that is not finite in `matrix` shows in R.

    Only a matrix that `is_tall` may have `deferred` values.
    """
    shift, is_shifted = None, matrix.has_intercept and matrix.rows
    if is_tall(matrix):
        if is_shifted:
            matrix = replace(matrix, shift=(shift := rough_means(matrix, weights, deferred)))
        products = matrix.cross_products(weights, deferred)
        factor = from_products(matrix, weights, products, products.diagonal())
    else:
        block = matrix.block()
        if is_shifted:
            block -= (shift := _means(block, weights, has_intercept=True))
        factor = _of_block(block, weights)
    if shift is not None:
        factor[0] += factor[0, 0] * shift
    return factor
