"""The leading principal axes of many training sets, without a singular value decomposition of each."""

import numpy as np
import scipy

from rstyle.numerics.columns import Floats
from rstyle.numerics.pls.recursion import Folds, Paths

WIDEST_STACKED = 40
"""Up to this width, numpy's whole decomposition of a stack is quicker than a loop of partial ones."""


def leading_axes(matrices: Floats, count: int) -> tuple[Floats, Floats]:
    """The largest eigenvalues of each matrix, and their eigenvectors as rows."""
    width, matrices = matrices.shape[1], np.nan_to_num(matrices, nan=0.0, posinf=0.0, neginf=0.0)
    if width <= max(WIDEST_STACKED, 4 * count):
        values, vectors = np.linalg.eigh(matrices)
    else:
        wanted = (width - count, width - 1)
        pairs = [scipy.linalg.eigh(m.T, subset_by_index=wanted, check_finite=False) for m in matrices]
        values, vectors = map(np.array, zip(*pairs, strict=True))
    return values[:, ::-1][:, :count], vectors.swapaxes(1, 2)[:, ::-1][:, :count]


def paths_along(axes: Floats, squares: Floats, xy: Floats) -> Paths:
    return Paths(axes, axes @ xy.swapaxes(1, 2) / squares[..., None], squares, axes, None)


def principal_paths(folds: Folds, ncomp: int) -> Paths:
    assert folds.matrices is not None
    squares, axes = leading_axes(folds.matrices(), ncomp)
    return paths_along(axes, squares, folds.xy)


def downdated_axes(diagonal: Floats, rows: Floats, count: int) -> tuple[Floats, Floats]:
    """`leading_axes` of a falling `diagonal` less z z', for each z in `rows`. NaN where that fails.

    The inverse is a diagonal plus a rank-one matrix, whose eigenvalues are the roots of the secular equation
    (Bunch, Nielsen and Sorensen 1978). LAPACK finds each to full relative accuracy.
    """
    poles, updates = diagonal**-0.5, rows / diagonal
    lengths = np.linalg.norm(updates, axis=1)
    updates /= lengths[:, None]
    # In wide data every row has leverage 1, and the inverse is the limit as its weight grows.
    weights = lengths**2 / np.maximum(1 - np.square(rows * poles).sum(axis=1), 1e-15)
    squares, gaps = np.full((len(rows), count), np.nan), np.ones((len(rows), count, len(diagonal)))
    solve = scipy.linalg.lapack.dlasd4
    solvable = (np.abs(updates) > 0).all(axis=1) & (np.diff(poles) > 0).all()
    for fold in np.flatnonzero(solvable).tolist():
        for a in range(count):
            differences, root, sums, failed = solve(a, poles, updates[fold], weights[fold])
            if not failed:
                squares[fold, a], gaps[fold, a] = root**-2, differences * sums
    axes = updates[:, None, :] / gaps
    axes /= np.linalg.norm(axes, axis=2, keepdims=True)
    # Nearly equal poles show as axes that are not orthogonal.
    skew = np.abs(axes @ axes.swapaxes(1, 2) - np.eye(count)).max(axis=(1, 2))
    return np.where(skew[:, None] < 1e-11, squares, np.nan), axes
