"""Householder's QR of a whole matrix, for the results of R that depend on its very reflections."""

import numpy as np
import scipy

from rstyle.numerics.columns import Floats


def rotated(matrix: Floats, values: Floats) -> Floats:
    """Q' times `values`, with a row for each row of `matrix`."""
    if not matrix.shape[1]:
        return values
    reflections, scales = scipy.linalg.lapack.dgeqrf(matrix)[:2]
    return scipy.linalg.lapack.dormqr("L", "T", reflections, scales, values, 64 * values.shape[1])[0]


def compact_form(matrix: Floats) -> tuple[Floats, Floats]:
    """LINPACK's: the triangular factor with the reflections below it, and the first element of each."""
    compact, scales = scipy.linalg.lapack.dgeqrf(matrix)[:2]
    scales = np.pad(scales, (0, matrix.shape[1] - len(scales)))
    return np.triu(compact) + np.tril(compact, -1) * scales, scales
