"""Fitting and cross-validating from each segment's triangular factor of [1 X Y].

This is for data that cannot be held in memory and whose cross-products are too ill-conditioned. A factor's
few rows stand in for the rows that it came from.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rstyle.numerics.columns import Floats
from rstyle.numerics.pls.components import Components, ConstantColumn, Method, checked_scale
from rstyle.numerics.pls.results import Errors, Replicates, adjustment
from rstyle.numerics.pls.single import column_squares, fit_rows
from rstyle.numerics.triangle import upper_factor


def _fit(triangle: Floats, p: int, ncomp: int, method: Method) -> Components:
    means, centred = triangle[0, 1:] / triangle[0, 0], triangle[1:, 1:]
    scale = checked_scale(method.scales(column_squares(centred[:, :p]), means[:p], triangle[0, 0] ** 2))
    # These rows have the data's means, and its cross-products about them.
    rows = means + np.concatenate([centred, -centred]) / np.sqrt(2) if method.center else triangle[:, 1:]
    return fit_rows(rows[:, :p], rows[:, p:], ncomp, replace(method, scale=False if scale is None else scale))


def _squared_errors(parts: Components, triangle: Floats) -> Floats:
    """Components by responses."""
    shifted = triangle[:, 1:] - triangle[:, :1] * np.concatenate([parts.x_means, parts.y_means])
    x, y = np.split(shifted, [len(parts.x_means)], axis=1)
    scores = (x if parts.scale is None else x / parts.scale) @ parts.projection.T
    steps = scores.T[:, :, None] * parts.y_loadings[:, None, :]
    return np.square(y - np.cumsum(steps, axis=0)).sum(axis=1)


def fit_triangles(
    segments: Sequence[Floats], p: int, ncomp: int, method: Method
) -> tuple[Components, Floats]:
    """The fit to all rows, and its residual sums of squares."""
    whole = upper_factor(np.concatenate(segments))
    parts = _fit(whole, p, ncomp, method)
    return parts, _squared_errors(parts, whole)


def validate_triangles(
    segments: Sequence[Floats], sizes: np.ndarray, p: int, ncomp: int, method: Method
) -> Errors:
    folds, held_out, trained = [], [], []
    for number, segment in enumerate(segments):
        training = upper_factor(np.concatenate([*segments[:number], *segments[number + 1 :]]))
        try:
            folds.append(_fit(training, p, ncomp, method).padded(ncomp))
        except ConstantColumn as error:
            raise ConstantColumn(error.column, number) from None
        held_out.append(_squared_errors(folds[-1], segment))
        trained.append(_squared_errors(folds[-1], training))
    replicates = Replicates(
        np.arange(len(folds)),
        np.array([fold.projection for fold in folds]),
        np.array([fold.y_loadings for fold in folds]),
    )
    adj = adjustment(sizes, np.add(held_out, trained), int(sizes.sum()))
    return Errors(np.sum(held_out, axis=0), adj, (replicates,))
