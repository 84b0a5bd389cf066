"""NIPALS (Wold 1975) for PLS and principal components, on centred data that may have missing values.

A missing value counts as zero in every product, and stays zero through the deflations.
"""

import numpy as np

from rstyle.numerics.columns import Floats
from rstyle.numerics.pls.components import Components


def _filled(matrix: Floats) -> tuple[Floats, Floats]:
    return np.nan_to_num(matrix), (~np.isnan(matrix)).astype(float)


def _start(matrix: Floats) -> Floats:
    """The first column that is not all zero."""
    return matrix[:, matrix.any(axis=0).argmax()]


def _unit(vector: Floats) -> Floats:
    return vector / np.sqrt(vector @ vector)


def _settled(direction: Floats, previous: Floats, tol: float) -> bool:
    change = direction - previous
    return not change @ change >= tol**2


def nipals_pls(x: Floats, y: Floats, ncomp: int, maxiter: int = 500, tol: float = 1e-6) -> Components:
    (x, x_present), (y, y_present) = _filled(x), _filled(y)
    found = []
    for _ in range(ncomp):
        u, w = _start(y), np.zeros(x.shape[1])
        for _ in range(maxiter + 1):
            previous, w = w, _unit(u @ x)
            t = x @ w
            c = t @ y / (t @ t)
            u = y @ c
            if _settled(w, previous, tol):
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
    (x, x_present), y = _filled(x), np.nan_to_num(y)
    found = []
    for _ in range(ncomp):
        t, p = _start(x), np.zeros(x.shape[1])
        for _ in range(maxiter + 1):
            previous, p = p, _unit(t @ x)
            t = x @ p
            if _settled(p, previous, tol):
                break
        p = t @ x / (t @ t)
        x = x - np.outer(t, p) * x_present
        found.append((p, t @ y / (t @ t), t))
    loadings, y_loadings, scores = map(np.array, zip(*found, strict=True))
    return Components(
        loadings, loadings, y_loadings, np.square(scores).sum(axis=1), extras={"scores": scores}
    )
