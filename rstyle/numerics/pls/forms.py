"""Forms of the centred X in which a product with a fold's X'X is cheap.

A fold's cross-products are those of all the rows less those of its segment (Engstrøm and Jensen 2025).
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from rstyle.numerics.columns import Floats
from rstyle.numerics.pls.components import MOST_LOSS, Components, Method
from rstyle.numerics.pls.principal import WIDEST_STACKED, principal_axes, suits_lanczos
from rstyle.numerics.pls.single import column_squares

_EPSILON = 2.0**-52
_WIDEST_BORDER = 40
_MOST_LEFT = 1e3
"""What is not set aside may have this many times the variance of the smallest component."""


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
    root: tuple[Floats, Floats] | None = None
    """The singular values and right vectors of `rows`, if products go through them. That is as accurate as a
    fit to the rows, in every fold that keeps a share of each direction."""
    outer: Floats | None = None
    """XX', from which the principal axes of wide folds are found."""


def row_form(x: Floats) -> Form:
    """Going through the rows loses the square root of what cross-products lose."""
    return Form(x, column_squares(x) / MOST_LOSS)


def gram_form(x: Floats) -> Form:
    gram = x.T @ x
    return Form(x, gram.diagonal(), lambda vectors: vectors @ gram, gram)


def _real_axes(x: Floats, ncomp: int, center: bool) -> tuple[Floats, Floats]:
    values, axes = principal_axes(x, ncomp)
    real = np.flatnonzero(values)[: len(x) - center]
    return values[real], axes[real]


def principal_form(x: Floats, ncomp: int, center: bool) -> Form:
    """X on its principal axes, where X'X is diagonal."""
    values, axes = _real_axes(x, ncomp, center)
    diagonal = values**2
    return Form(
        x @ axes.T, diagonal, lambda vectors: vectors * diagonal, np.diag(diagonal), diagonal, (axes,)
    )


def root_form(x: Floats, method: Method) -> Form:
    """Tall X by way of a square root of X'X, on its principal axes unless each fold has its own scales."""
    values, axes = _real_axes(x, x.shape[1], method.center)
    basis: tuple[Floats, ...] = ()
    if method.scale is not True:
        x, basis, axes = x @ axes.T, (axes,), np.eye(len(values))
    root = values[:, None] * axes
    return Form(x, column_squares(root), lambda r: r @ root.T @ root, basis=basis, root=(values, axes))


def _large_loadings(whole: Components) -> Floats:
    """The first loadings of the fit to all rows, if any: enough that the rest of X can be squared safely."""
    least = (whole.squares / np.square(whole.projection).sum(axis=1)).min()
    if not are_steep(np.array([whole.x_explained.max(), least])):
        return whole.loadings[:0]
    left = whole.x_total - np.cumsum(whole.x_explained)
    return whole.loadings[: min(1 + np.count_nonzero(left > _MOST_LEFT * least), _WIDEST_BORDER)]


def _set_aside(x: Floats, whole: Components) -> tuple[Floats, Floats]:
    """X's coordinates on orthonormal directions, and those directions stacked above what is left of X.

    The rounding errors of cross-products are relative to X's large directions, and swamp its small ones.
    """
    if not len(large := _large_loadings(whole)):
        return x[:, :0], x
    leading = np.linalg.qr(large.T)[0].T
    head, stacked = x @ leading.T, np.empty((len(leading) + len(x), x.shape[1]))
    stacked[: len(leading)], rest = leading, stacked[len(leading) :]
    np.subtract(x, np.matmul(head, leading, out=rest), out=rest)
    return head, stacked


def split_gram_form(x: Floats, whole: Components) -> Form:
    """X'X with the large directions kept apart."""
    head, stacked = _set_aside(x, whole)
    leading, rest = np.split(stacked, [head.shape[1]])
    gram = rest.T @ rest
    into, back = np.hstack([leading.T, rest.T @ head]), np.vstack([head.T @ x, leading])

    def product(vectors: Floats) -> Floats:
        out = vectors @ gram
        out += vectors @ into @ back
        return out

    return Form(x, gram.diagonal() + column_squares(x).sum() / MOST_LOSS, product)


def bordered_form(x: Floats, whole: Components) -> Form:
    """X in a basis where X'X is diagonal but for a border of the large directions.

    With those set aside, an eigendecomposition does the work of a singular value decomposition at a fraction
    of its cost.
    """
    head, stacked = _set_aside(x, whole)
    count, width = head.shape[1], x.shape[1]
    leading, rest = np.split(stacked, [count])
    wide = len(x) < width
    values, vectors = np.linalg.eigh(rest @ rest.T if wide else rest.T @ rest)
    largest, noise = values[-1], np.count_nonzero(values <= values[-1] * _EPSILON * len(values))
    values, vectors = values[noise:], vectors[:, noise:]
    rows = np.empty((len(x), count + len(values)))
    rows[:, :count] = head
    basis: tuple[Floats, ...]
    if wide:
        rows[:, count:], mixing = vectors * np.sqrt(values), np.zeros((rows.shape[1], len(stacked)))
        mixing[:count, :count], mixing[count:, count:] = np.eye(count), (vectors / np.sqrt(values)).T
        basis = (mixing, stacked)
    else:
        np.matmul(rest, vectors, out=rows[:, count:])
        basis = (np.vstack([leading, vectors.T]),)
    border, diagonal = head.T @ rows, np.concatenate([np.zeros(count), values])
    side = np.ascontiguousarray(border[:, count:].T)

    def product(vectors: Floats) -> Floats:
        out = vectors * diagonal
        if count:
            out += vectors[:, :count] @ border
            out[:, :count] += vectors[:, count:] @ side
        return out

    sizes = np.concatenate([border.diagonal(), np.full(len(values), largest)])
    return Form(rows, sizes + (border.trace() + values.sum()) / MOST_LOSS, product, basis=basis)


def are_steep(squares: Floats) -> bool:
    """Whether the last of these principal variances is too small to be found from cross-products."""
    return bool(squares[-1] * MOST_LOSS < 10 * squares[0])


def forms_to_try(x: Floats, whole: Components, method: Method, left: Callable[[], int]) -> Iterator[Form]:
    """The forms for the segments that are `left`, the quickest first. `x` is standardised as in `whole`."""
    (n, p), ncomp, rotatable = x.shape, whole.ncomp, method.scale is not True
    count, tall = left(), n >= 2 * p
    if method.name == "svdpc":
        steep = are_steep(whole.squares)
        if rotatable and count < n < p and not steep:
            yield Form(x, column_squares(x).sum(keepdims=True), outer=x @ x.T)
        elif rotatable and count == n and (steep or p > min(n, WIDEST_STACKED)):
            yield principal_form(x, ncomp, method.center)
        elif p <= n and not steep:
            yield gram_form(x)
        elif not steep and suits_lanczos(n, ncomp):
            yield row_form(x)
        if tall and left() > 1:
            yield root_form(x, method)
        return
    # Costs in floating-point operations of a matrix product.
    m, steps, elementwise = min(n, p), count * ncomp, 200 + 20 * ncomp
    by_rows = (steps + 8 * ncomp) * (4 * n * p + elementwise * p + 20 * n)
    by_gram = n * p * p + steps * (2 * p * p + elementwise * p) if p < 2 * n else np.inf
    by_rotation = 1e7 + 3 * n * p * m + 12 * m**3 + steps * m * elementwise if rotatable else np.inf
    if by_gram < min(by_rows, by_rotation):
        loss = (whole.projection**2 @ column_squares(x) / whole.squares).max()
        yield gram_form(x) if 100 * loss < MOST_LOSS else split_gram_form(x, whole)
    elif by_rotation < by_rows:
        yield bordered_form(x, whole)
    # Through the rows, a segment costs as much as a fit: all of them would take time in the square of the rows.
    yield root_form(x, method) if tall and left() * ncomp > max(p, 100) else row_form(x)
