"""Forms of the centred X in which a product with a fold's X'X is cheap.

A fold's cross-products are those of all the rows less those of its segment (Engstrøm and Jensen 2025).
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rstyle.numerics.columns import Floats
from rstyle.numerics.pls.components import MOST_LOSS
from rstyle.numerics.pls.single import column_squares, principal_axes

_EPSILON = 2.0**-52


@dataclass(frozen=True, eq=False)
class Form:
    rows: Floats
    """X, or its coordinates in a basis."""
    levels: Floats
    """As `Folds.levels`."""
    product: Callable[[Floats], Floats] | None = None
    """Multiplies vectors by the X'X of all rows. Without it, each fold's product goes through its rows."""
    matrix: Floats | None = None
    diagonal: Floats | None = None
    basis: tuple[Floats, ...] = ()


def row_form(x: Floats) -> Form:
    """Going through the rows loses the square root of what cross-products lose."""
    return Form(x, column_squares(x) / MOST_LOSS)


def gram_form(x: Floats) -> Form:
    gram = x.T @ x
    return Form(x, gram.diagonal(), lambda vectors: vectors @ gram, gram)


def principal_form(x: Floats) -> Form:
    """X on its principal axes, where X'X is diagonal."""
    values, axes = principal_axes(x)
    axes = axes[values > values[0] * _EPSILON * max(x.shape)]
    diagonal = values[: len(axes)] ** 2
    return Form(
        x @ axes.T, diagonal, lambda vectors: vectors * diagonal, np.diag(diagonal), diagonal, (axes,)
    )


def bordered_form(x: Floats, loadings: Floats) -> Form:
    """X in a basis where X'X is diagonal but for a few leading rows and columns.

    An eigendecomposition is several times quicker than a singular value decomposition, but its errors are
    relative to the largest eigenvalue. So the large directions, which the `loadings` of the fit to all rows
    span, are set aside first and form the border.
    """
    leading = np.linalg.qr(loadings.T)[0].T
    (count, width), head = leading.shape, x @ leading.T
    stacked = np.empty((count + len(x), width))
    stacked[:count] = leading
    rest = np.subtract(x, np.matmul(head, leading, out=stacked[count:]), out=stacked[count:])
    wide = len(x) < width
    values, vectors = np.linalg.eigh(rest @ rest.T if wide else rest.T @ rest)
    largest, kept = values[-1], values > values[-1] * _EPSILON * len(values)
    values, vectors = values[kept], vectors[:, kept]
    basis: tuple[Floats, ...]
    if wide:
        tail, mixing = vectors * np.sqrt(values), np.zeros((count + len(values), len(stacked)))
        mixing[:count, :count], mixing[count:, count:] = np.eye(count), (vectors / np.sqrt(values)).T
        basis = (mixing, stacked)
    else:
        tail, basis = rest @ vectors, (np.vstack([leading, vectors.T]),)
    rows = np.hstack([head, tail])
    border, diagonal = head.T @ rows, np.concatenate([np.zeros(count), values])
    side = np.ascontiguousarray(border[:, count:].T)

    def product(vectors: Floats) -> Floats:
        out = vectors[:, :count] @ border
        out += vectors * diagonal
        out[:, :count] += vectors[:, count:] @ side
        return out

    sizes = np.concatenate([border.diagonal(), np.full(len(values), largest)])
    return Form(rows, sizes + (border.trace() + values.sum()) / MOST_LOSS, product, basis=basis)
