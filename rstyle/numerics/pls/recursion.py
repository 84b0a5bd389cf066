"""The component recursions of PLS, run on many training sets at once.

Every array has the training set (the fold) as its first axis, so a block of folds costs about as many numpy
calls as one fit.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy

from rstyle.numerics.columns import Floats

_MOST_SQUARINGS = 60
_STEEP = 1e-7
"""Components are steep if one has less than this share of another's variance."""


@dataclass(frozen=True, eq=False)
class Folds:
    """All that the recursions need of each training set's centred X and Y."""

    xy: Floats
    """Y'X, as folds by responses by columns."""
    product: Callable[[Floats], Floats]
    """Multiplies one vector per fold by that fold's X'X."""
    levels: Floats
    """Per column, the sum of squares to which the rounding error of `product` is proportional."""
    matrices: Callable[[], Floats] | None = None
    """Writes out each X'X, where that is cheap."""
    room: Floats | None = None
    """Memory for `Paths.projection`, in one piece."""

    def scaled(self, scales: Floats | None) -> "Folds":
        """The folds with each column of X divided by its entry in `scales`."""
        if scales is None:
            return self
        inverse, product, matrices = 1 / scales, self.product, self.matrices
        return Folds(
            self.xy * inverse[:, None, :],
            lambda vectors: product(vectors * inverse) * inverse,
            self.levels * inverse**2,
            matrices and (lambda: matrices() * inverse[:, None, :] * inverse[:, :, None]),
            self.room,
        )


@dataclass(frozen=True, eq=False)
class Paths:
    """Each fold's components, as folds by components by columns (or responses). Scores are orthogonal."""

    projection: Floats
    y_loadings: Floats
    squares: Floats
    """The sums of squares of the scores."""
    loadings: Floats | None = None
    weights: Floats | None = None

    def loss(self, levels: Floats) -> Floats:
        """Per fold, the largest factor by which a component magnifies the rounding error in X'X."""
        noise = np.array([np.vecdot(r * r, levels) for r in self.projection.swapaxes(0, 1)]).T
        return np.where(self.squares > 0, noise / self.squares, np.inf).max(axis=1)

    def residual_squares(self, yy: Floats) -> Floats:
        """Each fold's own residual sums of squares, as folds by components by responses."""
        explained = np.cumsum(self.y_loadings**2 * self.squares[..., None], axis=1)
        return np.maximum(yy[:, None, :] - explained, 0.0)


def dots(first: Floats, second: Floats) -> Floats:
    """The dot product of each pair of rows, as a column."""
    return np.vecdot(first, second)[:, None]


def unit(vectors: Floats, out: Floats) -> Floats:
    return np.multiply(vectors, dots(vectors, vectors) ** -0.5, out=out)


def _leading_by_squaring(matrices: Floats) -> Floats:
    """Leading eigenvectors up to sign. Squaring until one direction is left beats LAPACK on small stacks."""
    for _ in range(_MOST_SQUARINGS // 3):
        matrices = matrices / np.einsum("sii->s", matrices)[:, None, None]
        settled = not (np.einsum("sij,sij->s", matrices, matrices) < 1 - 1e-3).any()
        for _ in range(3):
            matrices = matrices @ matrices
        if settled:  # the others held under 1/2000 of the trace, and are now down to its eighth power
            break
    largest = np.einsum("sii->si", matrices).argmax(axis=1)
    return matrices[np.arange(len(matrices)), largest]


def _leading_as_in_r(matrices: Floats) -> Floats:
    """The leading eigenvector of one matrix, from the LAPACK routine that gives it R's sign."""
    if not np.isfinite(matrices).all():
        return np.full(matrices.shape[:2], np.nan)
    return np.asarray(scipy.linalg.lapack.dsyevr(matrices[0], lower=1)[1][None, :, -1])


def _direction(xy: Floats, final: bool) -> Floats:
    """Per fold, the column weights whose scores covary most with Y."""
    responses, columns = xy.shape[1:]
    if responses == 1:
        return xy[:, 0]
    leading = _leading_as_in_r if final else _leading_by_squaring
    if responses < columns:
        return (leading(xy @ xy.swapaxes(1, 2))[:, None, :] @ xy)[:, 0]
    return leading(xy.swapaxes(1, 2) @ xy)


def less_parts(vectors: Floats, measures: Floats, parts: Floats, out: Floats | None = None) -> Floats:
    """`vectors` less each of `parts`, in the amount that the matching row of `measures` finds."""
    return np.subtract(vectors, ((measures @ vectors[:, :, None]).swapaxes(1, 2) @ parts)[:, 0], out=out)


Direction = Callable[[Floats, Callable[[Floats], Floats]], Floats]


def pls_paths(
    folds: Folds, ncomp: int, simpls: bool = False, final: bool = False, direction: Direction | None = None
) -> Paths:
    """Kernel PLS (Dayal and MacGregor 1997) or SIMPLS (de Jong 1993), which differ in how Y'X is deflated.

    A `final` fit is a single fold, which keeps its loading weights and takes R's signs. Another choice of
    `direction` gets the deflated Y'X, and a function that makes weights apply to X before its deflation.
    """
    paths = _recursion(folds, ncomp, simpls, final, direction, repeats=0)
    if (paths.squares.min(axis=1) > _STEEP * paths.squares.max(axis=1)).all():
        return paths
    # What rounding leaves of a large component swamps the small ones, unless it is taken out again each time.
    return _recursion(folds, ncomp, simpls, final, direction, repeats=2)


def _recursion(
    folds: Folds, ncomp: int, simpls: bool, final: bool, direction: Direction | None, repeats: int
) -> Paths:
    xy = folds.xy.copy()
    count, responses, columns = xy.shape
    # Each component is stored in one piece, which is how it is written.
    loadings = np.empty((ncomp, count, columns)).swapaxes(0, 1)
    room = np.empty(loadings.size) if folds.room is None else folds.room
    projection = room.reshape(ncomp, count, columns).swapaxes(0, 1)
    y_loadings, squares = np.empty((count, ncomp, responses)), np.empty((count, ncomp))
    weights = np.empty_like(loadings) if final and not simpls else None
    spanned = np.empty_like(loadings) if simpls else loadings
    for a in range(ncomp):
        deflated = partial(less_parts, measures=loadings[:, :a], parts=projection[:, :a])
        r = unit(_direction(xy, final) if direction is None else direction(xy, deflated), projection[:, a])
        if weights is not None:
            weights[:, a] = r
        for _ in range(min(a, 1 + repeats)):  # for SIMPLS this only removes rounding error
            deflated(r, out=r)
        image = folds.product(r)
        square = dots(r, image)
        covariances = xy @ r[:, :, None]
        squares[:, a], y_loadings[:, a] = square[:, 0], covariances[:, :, 0] / square
        loading = np.multiply(image, 1 / square, out=loadings[:, a])
        if simpls:
            for _ in range(2):  # once leaves the loadings of smooth spectra far from orthogonal
                loading = less_parts(loading, spanned[:, :a], spanned[:, :a])
            loading = unit(loading, spanned[:, a])
            covariances = xy @ loading[:, :, None]
        xy -= covariances * loading[:, None, :]
        for _ in range(repeats):
            xy -= xy @ (spanned if simpls else projection)[:, : a + 1].swapaxes(1, 2) @ spanned[:, : a + 1]
    return Paths(projection, y_loadings, squares, loadings, weights)
