"""The leading eigenvectors of many large matrices at once, from their products with vectors.

This is Lanczos' method with full reorthogonalisation (Parlett 1998, chapter 13).
"""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
import scipy

from rstyle.numerics.columns import Floats
from rstyle.numerics.pls.recursion import less_parts, unit

Product = Callable[[Floats], Floats]
"""Multiplies one vector per matrix by that matrix."""

_BY_POSITION = 2  # scipy's code for RANGE = 'I'


def most_steps(width: int, count: int) -> int:
    """Well above what pure noise needs, which is the slowest case that data bring."""
    return min(width, 400 + 8 * count)


def _steps(product: Product, start: Floats, most: int) -> Iterator[tuple[Floats, Floats, Floats]]:
    """The orthonormal bases as they grow, and the diagonal and subdiagonal of each matrix in its basis."""
    basis = np.empty((most, *start.shape)).swapaxes(0, 1)
    diagonals, lengths = np.empty((2, len(start), most))
    for step in range(most):
        vectors, size = unit(start, basis[:, step]), step + 1
        start = product(vectors)
        diagonals[:, step] = np.vecdot(start, vectors)
        # In exact arithmetic the last two would do. The second pass takes out what rounding leaves.
        for earlier in (basis[:, max(0, step - 1) : size], basis[:, :size]):
            less_parts(start, earlier, earlier, out=start)
        lengths[:, step] = np.sqrt(np.vecdot(start, start))
        yield basis[:, :size], diagonals[:, :size], lengths[:, :size]


def _ritz_pairs(diagonal: Floats, lengths: Floats, count: int) -> tuple[Floats, Floats, Floats]:
    """The largest eigenvalues, their vectors in the basis, and the lengths of their residuals."""
    size = len(diagonal)
    if np.isfinite(diagonal @ lengths):
        wanted = _BY_POSITION, 0.0, 0.0, size - count + 1, size
        _, values, vectors, failed = scipy.linalg.lapack.dstemr(diagonal, lengths.copy(), *wanted)
        if not failed:
            turns = vectors[:, :count].T[::-1]
            return values[:count][::-1], turns, np.abs(turns[:, -1]) * lengths[-1]
    return np.full(count, np.nan), np.zeros((count, size)), np.zeros(count)


def _leading(
    product: Product, start: Floats, count: int, allowed: Callable[[int, Floats], Floats]
) -> tuple[Floats, Floats]:
    """`allowed` gives the residuals that will do, from a matrix's number and its eigenvalues so far."""
    values, axes = np.full((len(start), count), np.nan), np.zeros((len(start), count, start.shape[1]))
    steps, done = _steps(product, start, most_steps(start.shape[1], count)), 0
    for basis, diagonals, lengths in islice(steps, 2 * count, None, 4 + count // 2):
        # The matrices are alike, so while one is not ready, the rest are not looked at.
        while True:
            found, turns, residuals = _ritz_pairs(diagonals[done], lengths[done], count)
            if (residuals > allowed(done, found)).any():
                break
            values[done], axes[done] = found, turns @ basis[done]
            if (done := done + 1) == len(start):
                return values, axes
    return values, axes


def lanczos_axes(product: Product, shape: tuple[int, int], count: int) -> tuple[Floats, Floats]:
    """The largest eigenvalues of `shape[0]` matrices, or NaN if in doubt, and their eigenvectors as rows."""
    first, second = np.random.default_rng(0).standard_normal((2, *shape))
    values, axes = _leading(product, first, count, lambda _, found: 1e-13 * np.abs(found))
    least = values[:, -1]

    def deflated(vectors: Floats) -> Floats:
        return less_parts(product(vectors), axes, axes)

    # One start finds only one vector of a repeated eigenvalue. Another start shows whether any was missed.
    rest, _ = _leading(
        deflated,
        second,
        1,
        lambda number, found: 1e-3 * np.abs(least[number] - found) + 1e-13 * np.abs(found),
    )
    skew = np.abs(axes @ axes.swapaxes(1, 2) - np.eye(count)).max(axis=(1, 2))
    good = (rest[:, 0] < (1 - 1e-6) * least) & (skew < 1e-11)
    return np.where(good[:, None], values, np.nan), axes
