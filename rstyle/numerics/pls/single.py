"""One fit from its rows: the most accurate route, and the one that finds the rank of X."""

from dataclasses import replace

import numpy as np

from rstyle.numerics.columns import Floats
from rstyle.numerics.pls.components import (
    NIPALS_METHODS,
    Components,
    Method,
    checked_scale,
    with_conventions,
)
from rstyle.numerics.pls.cppls import canonical_components
from rstyle.numerics.pls.nipals import nipals_pca, nipals_pls
from rstyle.numerics.pls.principal import first_axes, unsigned_axes
from rstyle.numerics.pls.recursion import Folds, pls_paths
from rstyle.numerics.triangle import upper_factor

_RANK_TOLERANCE = 1e-12
_MOST_RESPONSES = 256


def column_squares(matrix: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->j", matrix, matrix))


def few_responses(y: Floats) -> Floats:
    """`y`, or if it is far wider than tall, a square matrix with the same YY'. Components depend only on that."""
    return upper_factor(y.T).T if y.shape[1] > max(len(y), _MOST_RESPONSES) else y


def _kernel_components(x: Floats, y: Floats, ncomp: int, name: str) -> Components:
    few = few_responses(y)
    folds = Folds((few.T @ x)[None], lambda r: (r @ x.T) @ x, np.empty(0))
    parts = Components.of(pls_paths(folds, ncomp, name == "simpls", final=True))
    if few is not y:
        parts = replace(parts, y_loadings=parts.projection @ x.T @ y / parts.squares[:, None])
    return with_conventions(parts, name, column_squares(y), y[:, 0] @ y)


def _principal_components(x: Floats, y: Floats, ncomp: int, any_sign: bool) -> Components:
    unsigned = unsigned_axes(x, ncomp) if any_sign else None
    axes = first_axes(x, ncomp) if unsigned is None else unsigned
    scores = x @ axes.T
    squares = column_squares(scores)
    return Components(axes, axes, scores.T @ y / squares[:, None], squares, any_sign=unsigned is not None)


def _rank(x: Floats, offsets: Floats) -> int:
    """The rank of the centred `x`, whatever its columns' units. Rounding is relative to their raw size."""
    sizes = np.sqrt(column_squares(x) + len(x) * offsets**2)
    values = np.linalg.svd(x / np.where(sizes > 0, sizes, 1.0), compute_uv=False)
    return int((values > _RANK_TOLERANCE * np.sqrt(x.shape[1])).sum())


def _within_rank(parts: Components, x: Floats) -> Components:
    """`parts` less the components that come after X, or its covariance with Y, is used up."""
    explained = parts.x_explained
    usable = np.isfinite(explained + parts.y_loadings.sum(axis=1)) & (parts.squares > 0)
    count = parts.ncomp if usable.all() else int(usable.argmin())
    if count and min(parts.x_total - explained[: count - 1].sum(), explained[:count].min()) < (
        1e-9 * parts.x_total
    ):
        count = min(count, _rank(x, parts.x_means / (1.0 if parts.scale is None else parts.scale)))
    return parts if count == parts.ncomp else parts.first(count)


def _means(matrix: Floats, holes: bool, weights: Floats | None) -> Floats:
    if holes:
        return np.asarray(np.nansum(matrix, axis=0) / (~np.isnan(matrix)).sum(axis=0))
    weights = np.ones(len(matrix)) if weights is None else weights
    return weights @ matrix / weights.sum()


def column_scales(x: Floats, method: Method) -> Floats | None:
    if not isinstance(method.scale, bool):
        return method.scale
    if not method.scale:
        return None
    holes = method.name in NIPALS_METHODS
    means = _means(x, holes, None)
    deviations = np.nan_to_num(x - means) if holes else x - means
    counts = (~np.isnan(x)).sum(axis=0) if holes else len(x)
    return checked_scale(method.scales(column_squares(deviations), means, counts))


def fit_rows(
    x: Floats,
    y: Floats,
    ncomp: int,
    method: Method,
    *,
    y_add: Floats | None = None,
    weights: Floats | None = None,
    any_sign: bool = False,
) -> Components:
    """Up to `ncomp` components of `y` on `x`. Only CPPLS takes additional responses and row weights."""
    holes, scale = method.name in NIPALS_METHODS, column_scales(x, method)
    x_means, y_means = _means(x, holes, weights), _means(y, holes, None)
    if not method.center:
        x_means, y_means = np.zeros_like(x_means), np.zeros_like(y_means)
    given, (x, y) = (x, y), (x - x_means, y - y_means)
    if scale is not None:
        x /= scale
    if method.name == "svdpc":
        parts = _principal_components(x, y, ncomp, any_sign)
    elif method.name == "cppls":
        if y_add is not None and method.center:
            y_add = y_add - y_add.mean(axis=0)
        parts = canonical_components(x, y, ncomp, y_add, weights, **method.options)
    elif holes:
        parts = (nipals_pls if method.name == "nipalspls" else nipals_pca)(x, y, ncomp, **method.options)
        x = np.nan_to_num(x)
    else:
        parts = _kernel_components(x, y, ncomp, method.name)
    flat = x.ravel(order="K")
    parts = _within_rank(
        replace(parts, x_means=x_means, y_means=y_means, scale=scale, x_total=float(flat @ flat)), x
    )
    # The projection of NIPALS depends on all its components, including any that were noise.
    return fit_rows(*given, parts.ncomp, method) if holes and 0 < parts.ncomp < ncomp else parts
