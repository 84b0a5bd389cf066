"""Principal axes: of one matrix, and of many training sets without going through the rows of each."""

from collections.abc import Callable

import numpy as np
import scipy

from rstyle.numerics.columns import Columns, Floats
from rstyle.numerics.pls.components import MOST_LOSS
from rstyle.numerics.pls.lanczos import Product, lanczos_axes
from rstyle.numerics.pls.recursion import Folds, Paths, dots
from rstyle.numerics.triangle import stack, triangular_factor, upper_factor

_EPSILON = 2.0**-52
_ANY_SCALING = 2  # scipy's code for JOBA = 'F'
_SMALLEST_BY_GESDD = 1e-5
"""Its errors are relative to the largest singular value, so one of this share has eleven digits."""
_WIDEST_DECOMPOSED = 90
_FEWEST_ROWS_SQUARED = 5000
WIDEST_STACKED = 40
"""Up to this width, numpy's whole decomposition of a stack is quicker than a loop of partial ones."""


def _by_rotations(matrix: Floats) -> tuple[Floats, Floats]:
    """Singular values and right vectors from LAPACK's Jacobi method, which no scaling of the columns harms."""
    if len(matrix) < matrix.shape[1]:
        # Householder's method keeps small columns accurate if the large ones lead.
        order = np.argsort(-np.square(matrix).sum(axis=0))
        basis, triangle, _ = scipy.linalg.qr(matrix.T[order], mode="economic", pivoting=True)
        values, axes = _by_rotations(triangle.T)
        return values, axes @ basis[order.argsort()].T
    values, _, right, scaling, _, _ = scipy.linalg.lapack.dgejsv(matrix, joba=_ANY_SCALING, jobp=0)
    return values * (scaling[0] / scaling[1]), right.T


def _without_surplus_rows(x: Floats) -> Floats:
    """LAPACK's `gesdd` starts so when `x` is tall. Taking that step here spares the left vectors."""
    rows, width = x.shape
    if rows < max(_FEWEST_ROWS_SQUARED, 20 * width):
        return upper_factor(x) if rows >= 2 * width else x
    # Of the rows below the square, Householder's method uses only the cross-products, even for its signs.
    return stack(x[:width], triangular_factor(Columns.of(x[width:])))


def singular_axes(x: Floats) -> tuple[Floats, Floats]:
    """The singular values and right vectors, with the signs of `gesdd` on `x` itself, which are R's."""
    rows, lapack = len(x), scipy.linalg.lapack
    if not 0 < 2 * rows <= x.shape[1]:
        return np.linalg.svd(_without_surplus_rows(x), full_matrices=False)[1:]
    # These are the steps of `gesdd` on a wide matrix, with a quicker form of its reflections.
    reflectors, blocks, _ = lapack.dgeqrt(min(rows, 32), x.T)
    _, values, turns = np.linalg.svd(np.tril(reflectors[:rows].T))
    padded = np.zeros(x.shape)
    padded[:, :rows] = turns
    return values, lapack.dgemqrt(reflectors, blocks, padded.T, overwrite_c=True)[0].T


def principal_axes(x: Floats, count: int) -> tuple[Floats, Floats]:
    """As `singular_axes`, with the first `count` accurate however small they are. Rounding noise is zero."""
    small = _without_surplus_rows(x)
    values, axes = singular_axes(small)
    sizes = values[0]
    if values[:count][-1] < _SMALLEST_BY_GESDD * values[0]:
        values, accurate = _by_rotations(small)
        axes = accurate * np.where(dots(accurate, axes) < 0, -1.0, 1.0)
        sizes = np.sqrt(axes**2 @ np.square(small).sum(axis=0))
    return np.where(values > sizes * _EPSILON * max(small.shape), values, 0.0), axes


def first_axes(x: Floats, count: int) -> Floats:
    """The first `count` of `principal_axes`. A wide matrix's follow from its short side, if none is small."""
    if 2 * len(x) <= x.shape[1]:
        left, values, _ = np.linalg.svd(upper_factor(x.T).T)  # as `gesdd` starts, so the signs are the same
        if values[:count][-1] > _SMALLEST_BY_GESDD * values[0]:
            # Rounding leaves traces of the large axes in the small ones.
            axes, triangle = np.linalg.qr(x.T @ left[:, :count])
            return np.asarray((axes * np.sign(triangle.diagonal())).T)
    return principal_axes(x, count)[1][:count]


def unsigned_axes(x: Floats, count: int) -> Floats | None:
    """`first_axes` but for their signs, from the cross-products of the short side, if those keep the digits."""
    wide = len(x) < x.shape[1]
    products = x @ x.T if wide else x.T @ x
    if count >= (width := len(products)):
        return None
    (squares,), (axes,) = leading_axes(lambda v: v @ products, lambda: products[None], (1, width), count + 1)
    # An axis is as accurate as its variance is far from the next.
    if not (-np.diff(squares) * MOST_LOSS > squares[0]).all():
        return None
    return np.asarray(np.linalg.qr((axes[:count] @ x).T)[0].T if wide else axes[:count])


def suits_lanczos(width: int, count: int) -> bool:
    """Whether that is likely to beat LAPACK. It takes some three steps an axis on spectra, and ten on noise."""
    return width > max(_WIDEST_DECOMPOSED, 8 * count)


def leading_axes(
    product: Product, write_out: Callable[[], Floats] | None, shape: tuple[int, int], count: int
) -> tuple[Floats, Floats]:
    """The largest eigenvalues of some matrices of cross-products, and their eigenvectors as rows.

    `shape` is the number of matrices and their width. NaN marks a failure.
    """
    width = shape[1]
    if write_out is None or suits_lanczos(width, count):
        return lanczos_axes(product, shape, count)
    if not np.isfinite(matrices := write_out()).all():
        matrices = np.nan_to_num(matrices, nan=0.0, posinf=0.0, neginf=0.0)
    if width <= max(WIDEST_STACKED, 8 * count):
        values, vectors = np.linalg.eigh(matrices)
    else:
        wanted = (width - count, width - 1)
        pairs = [scipy.linalg.eigh(m.T, subset_by_index=wanted, check_finite=False) for m in matrices]
        values, vectors = map(np.array, zip(*pairs, strict=True))
    return values[:, ::-1][:, :count], vectors.swapaxes(1, 2)[:, ::-1][:, :count]


def training_axes(
    x: Floats, outer: Floats, training: Floats, center: bool, count: int
) -> tuple[Floats, Floats]:
    """`leading_axes` of sets of rows of a wide X, from XX'. Each row of `training` has a 1 for those in a set."""
    shares = center * training / training.sum(axis=1, keepdims=True)

    def centred(vectors: Floats) -> Floats:
        return (vectors - np.vecdot(vectors, shares)[..., None]) * training

    def write_out() -> Floats:
        return centred(centred(outer[:, None]).swapaxes(0, 2)).swapaxes(0, 1)

    squares, left = leading_axes(
        lambda v: centred(centred(v) @ outer), write_out, (len(training), len(x)), count
    )
    mixes = centred(left.swapaxes(0, 1)).swapaxes(0, 1) / np.sqrt(squares)[..., None]
    return squares, (mixes.reshape(-1, len(x)) @ x).reshape(*squares.shape, -1)


def paths_along(axes: Floats, squares: Floats, xy: Floats) -> Paths:
    return Paths(axes, axes @ xy.swapaxes(1, 2) / squares[..., None], squares, axes, None)


def principal_paths(folds: Folds, ncomp: int) -> Paths:
    squares, axes = leading_axes(folds.product, folds.matrices, folds.xy.shape[::2], ncomp)
    return paths_along(axes, squares, folds.xy)


def factored_axes(factors: Floats, count: int) -> tuple[Floats, Floats]:
    """`leading_axes` of F'F for each F in `factors`, without squaring it. NaN where that is not accurate."""
    factors = np.nan_to_num(factors, nan=0.0, posinf=0.0, neginf=0.0)
    axes = np.linalg.svd(factors, full_matrices=False)[2]
    # A trace of a large axis in a small one spoils that one's scores, so they are made orthogonal in turn.
    triangle = np.asarray(np.linalg.qr(factors @ axes.swapaxes(1, 2), mode="r"))[:, :count]
    lengths = np.einsum("sii->si", triangle[:, :, :count])[:, :, None]
    traces = np.triu(triangle / lengths, 1)
    # That may move an axis by little more than the rounding of the columns that its scores are made of.
    noise = 1e-14 * np.sqrt(axes**2 @ np.square(factors).sum(axis=1)[:, :, None])
    good = (np.abs(traces) < 1e-10 + (noise[:, :count] + noise.swapaxes(1, 2)) / np.abs(lengths)).all(
        axis=(1, 2)
    )
    mixing = np.eye(count) + np.where(good[:, None, None], traces[:, :, :count], 0.0).swapaxes(1, 2)
    return np.where(good[:, None], lengths[:, :, 0] ** 2, np.nan), np.linalg.solve(mixing, axes[:, :count])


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
