"""NIPALS (Wold 1975) for PLS and principal components, on centred data that may have missing values.

A missing value counts as zero in every product, and stays zero through the deflations.
"""

import numpy as np

from rstyle.numerics.columns import Floats
from rstyle.numerics.pls.components import Components


def _filled(matrix: Floats) -> tuple[Floats, Floats]:
    return np.nan_to_num(matrix), (~np.isnan(matrix)).astype(float)


def _largest_column(matrix: Floats) -> Floats:
    return matrix[:, np.square(matrix).sum(axis=0).argmax()]


def _slopes(matrix: Floats, present: Floats, scores: Floats) -> Floats:
    """Each column's slope on `scores`, in the rows where it is present."""
    return np.nan_to_num(scores @ matrix / (scores**2 @ present))


def nipals_pls(x: Floats, y: Floats, ncomp: int, maxiter: int = 500, tol: float = 1e-6) -> Components:
    (x, x_present), (y, y_present) = _filled(x), _filled(y)
    found = []
    for _ in range(ncomp):
        u, t = _largest_column(y), np.zeros(len(x))
        for _ in range(maxiter):
            w = u @ x
            w /= np.linalg.norm(w)
            previous, t = t, x @ w
            c = t @ y / (t @ t)
            u = y @ c
            if not np.linalg.norm(t - previous) >= tol:
                break
        p = t @ x / (t @ t)
        x, y = x - np.outer(t, p) * x_present, y - np.outer(t, c) * y_present
        found.append((w, p, c, t, u))
    weights, loadings, y_loadings, scores, y_scores = map(np.array, zip(*found, strict=True))
    usable = np.isfinite(weights).all(axis=1)
    projection = np.full_like(weights, np.nan)
    projection[usable] = np.linalg.pinv(weights[usable] @ loadings[usable].T) @ weights[usable]
    extras = {"scores": scores, "Yscores": y_scores}
    return Components(projection, loadings, y_loadings, np.square(scores).sum(axis=1), weights, extras=extras)


def nipals_pca(x: Floats, y: Floats, ncomp: int, maxiter: int = 500, tol: float = 1e-6) -> Components:
    (x, x_present), (y, y_present) = _filled(x), _filled(y)
    found = []
    for _ in range(ncomp):
        t = _largest_column(x)
        for _ in range(maxiter):
            p = t @ x
            p /= np.linalg.norm(p)
            previous, t = t, x @ p
            if not np.linalg.norm(t - previous) >= tol:
                break
        x = x - np.outer(t, p) * x_present
        found.append((p, _slopes(y, y_present, t), t))
    loadings, y_loadings, scores = map(np.array, zip(*found, strict=True))
    return Components(
        loadings, loadings, y_loadings, np.square(scores).sum(axis=1), extras={"scores": scores}
    )
