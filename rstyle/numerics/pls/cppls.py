"""Canonical powered PLS (Indahl, Liland and Næs 2009), on centred data."""

from collections.abc import Callable, Sequence

import numpy as np
import scipy

from rstyle.numerics.columns import Floats
from rstyle.numerics.pls.components import Components

_EPSILON = 2.0**-52
_NEGLIGIBLE_COLUMN = 1e-12


def _orthonormal(matrix: Floats, stretch: Floats | None) -> tuple[Floats, Floats, np.ndarray]:
    """The pivoted QR decomposition of `matrix` with its rows stretched, cut to its rank."""
    if stretch is not None:
        matrix = matrix * stretch[:, None]
    q, r, order = scipy.linalg.qr(matrix, mode="economic", pivoting=True, check_finite=False)
    sizes = np.abs(r.diagonal())
    rank = int((sizes > _EPSILON * 2 ** np.floor(np.log2(sizes[0])) * max(matrix.shape)).sum())
    return q[:, :rank], r[:rank, :rank], order[:rank]


def _canonical(z: Floats, y_basis: Floats, stretch: Floats | None) -> tuple[float, Floats]:
    """The squared first canonical correlation of `z` with Y, and the mix of z's columns that attains it."""
    mix = np.zeros(z.shape[1])
    if not (np.isfinite(z).all() and z.any()):
        return 0.0, mix * np.nan
    q, r, order = _orthonormal(z, stretch)
    left, values, _ = np.linalg.svd(q.T @ y_basis, full_matrices=False)
    mix[order] = np.linalg.solve(r, left[:, 0]) * np.sqrt(len(z) - 1)
    return min(float(values[0]), 1.0) ** 2, mix


def _powered(x: Floats, y: Floats, weights: Floats | None) -> Callable[[float], Floats]:
    """Candidate weights by power: 0 picks the columns that vary most, and 1 those that correlate best."""
    x, y = (m - np.average(m, axis=0, weights=weights) for m in (x, y))
    if weights is not None:
        x, y = x * weights[:, None], y * weights[:, None]
    spread = np.linalg.norm(x, axis=0)[:, None]
    correlations = np.nan_to_num(x.T @ y / spread / np.linalg.norm(y, axis=0), posinf=0.0, neginf=0.0)
    strength, spread = np.abs(correlations) / np.abs(correlations).max(), spread / spread.max()

    def candidates(power: float) -> Floats:
        if power in (0, 1):
            return ((strength if power else spread).max(axis=1, keepdims=True) == 1).astype(float)
        return np.sign(correlations) * strength ** (power / (1 - power)) * spread ** ((1 - power) / power)

    return candidates


def _best_power(quality: Callable[[float], float], lower: Sequence[float], upper: Sequence[float]) -> float:
    powers = []
    for low, high in zip(lower, upper, strict=True):
        inner = low
        if low != high:
            inner = scipy.optimize.fminbound(lambda power: -quality(power), low, high, xtol=1e-4)
        powers += [low, float(inner), high]
    return max(powers, key=quality)


def _weights(
    x: Floats,
    y: Floats,
    y_basis: Floats,
    weights: Floats | None,
    stretch: Floats | None,
    limits: tuple[Sequence[float], Sequence[float]] | None,
) -> tuple[Floats, float, float, Floats]:
    """One component's loading weights, power, squared canonical correlation and mix of candidates."""
    if limits is None:
        power, candidates = 0.5, x.T @ y
    else:
        powered = _powered(x, y, weights)
        power = _best_power(lambda power: _canonical(x @ powered(power), y_basis, stretch)[0], *limits)
        candidates = powered(power)
    correlation, mix = _canonical(x @ candidates, y_basis, stretch)
    if power in (0, 1):
        return candidates[:, 0], power, correlation, np.full(y.shape[1], np.nan)
    return candidates @ mix, power, correlation, mix


def canonical_components(
    x: Floats,
    y: Floats,
    ncomp: int,
    y_add: Floats | None,
    weights: Floats | None,
    lower: Sequence[float] = (0.5,),
    upper: Sequence[float] = (0.5,),
) -> Components:
    everything = y if y_add is None else np.column_stack([y, y_add])
    limits = None if all(limit == 0.5 for limit in (*lower, *upper)) else (lower, upper)
    # As in R, canonical correlations take the weights squared unless there are powers.
    stretch = weights if weights is None or limits is None else np.sqrt(weights)
    y_basis = _orthonormal(y, stretch)[0]
    x, found = x.copy(), []
    for _ in range(ncomp):
        w, power, correlation, mix = _weights(x, everything, y_basis, weights, stretch, limits)
        w = np.where(np.abs(w) < _EPSILON, 0.0, w)
        w /= np.linalg.norm(w)
        t = x @ w
        p = t @ x / (t @ t)
        x -= np.outer(t, p)
        x[:, np.abs(x).sum(axis=0) < _NEGLIGIBLE_COLUMN] = 0.0
        found.append((w, p, t @ y / (t @ t), t @ t, power, correlation, mix))
    loading_weights, loadings, y_loadings, squares, *rest = map(np.array, zip(*found, strict=True))
    projection = loading_weights.copy()
    for a in range(1, ncomp):
        projection[a] -= (loadings[:a] @ loading_weights[a]) @ projection[:a]
    extras = dict(zip(("gammas", "canonical.correlations", "A"), rest, strict=True))
    return Components(projection, loadings, y_loadings, squares, loading_weights, extras=extras)
