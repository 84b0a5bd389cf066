"""Cross-validation from the rows, a block of segments at a time.

Each segment takes the quickest route that its own rounding error allows: downdated cross-products, then
products through the rows or a square root of X'X, and last a plain fit to its training rows.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from rstyle.numerics.columns import Floats
from rstyle.numerics.pls.canonical import canonical_paths
from rstyle.numerics.pls.components import MOST_LOSS, NIPALS_METHODS, Components, Method
from rstyle.numerics.pls.forms import Form, are_steep, forms_to_try
from rstyle.numerics.pls.lanczos import most_steps
from rstyle.numerics.pls.principal import (
    WIDEST_STACKED,
    downdated_axes,
    factored_axes,
    paths_along,
    principal_paths,
    suits_lanczos,
    training_axes,
)
from rstyle.numerics.pls.recursion import Folds, Paths, dots, pls_paths
from rstyle.numerics.pls.results import Integers, Replicates
from rstyle.numerics.pls.single import column_squares, few_responses
from rstyle.numerics.pls.tally import Progress, Tally

_BLOCK_VALUES = 1 << 20
_LARGEST_BLOCK_VALUES = 1 << 23
_BUFFER_VALUES = 256
"""To broadcast along rows that are shorter than its buffer, numpy copies them into it, which doubles the time."""
_LEAST_SHARE = 1e-5
"""How much of any direction of X a fold must keep for its segment to be subtracted from the whole."""


class _Block:
    """Some segments' rows of X or of Y, and what leaving each out does to the centred whole."""

    def __init__(self, matrix: Floats, rows: Integers, real: np.ndarray, center: bool) -> None:
        self.rows = rows
        total, sizes = len(matrix), real.sum(axis=1, keepdims=True)
        held = matrix[rows] if real.all() else matrix[rows] * real[:, :, None]
        self.sums = held.sum(axis=1, keepdims=True)
        self.means = self.sums * (center / (sizes - total))[:, :, None]
        self.held = held - self.means
        # Stretching the rows about their mean makes their cross-products cover the shift of the fold's mean.
        stretch = center * (np.sqrt(total / (total - sizes)) - 1) / sizes
        self.removed = held + self.sums * (stretch * real)[:, :, None]
        self.removed_squares = np.einsum("slj,slj->sj", self.removed, self.removed)


def _fold_product(form: Form, x: _Block, rows: Integers, center: bool) -> Callable[[Floats], Floats]:
    whole, removed, folds = form.product, x.removed, np.arange(len(rows))[:, None]

    def through_rows(vectors: Floats) -> Floats:
        scores = vectors @ form.rows.T
        if center:
            scores -= dots(vectors, x.means[:, 0])
        scores[folds, rows] = 0.0
        return scores @ form.rows

    def downdated(vectors: Floats) -> Floats:
        assert whole is not None
        out, scores = whole(vectors), removed @ vectors[:, :, None]
        out -= scores[:, 0] * removed[:, 0] if rows.shape[1] == 1 else (scores.swapaxes(1, 2) @ removed)[:, 0]
        return out

    return through_rows if whole is None else downdated


def _fold_matrices(form: Form, x: _Block) -> Floats:
    out = -x.removed.swapaxes(1, 2) @ x.removed
    out += form.matrix
    return out


class _Engine:
    """Carries blocks of segments through the components in one form of X."""

    def __init__(self, form: Form, y: Floats, y_means: Floats, method: Method, tally: Tally) -> None:
        self.form, self.y, self.y_means, self.method, self.tally = form, y, y_means, method, tally
        self.basis = len(tally.bases) if form.basis and tally.jackknife else 0
        if self.basis:
            tally.bases.append(form.basis)
        self.few = few = few_responses(y)
        self.xy, self.y_squares = few.T @ form.rows, column_squares(y)
        self.yy = few.T @ few if method.name == "cppls" else np.empty(0)
        self.x_squares, self.x_sums = column_squares(form.rows), form.rows.sum(axis=0)

    def blocks(self, numbers: Integers) -> list[Integers]:
        """Blocks small enough to stay in the cache, unless a matrix product needs them larger."""
        (rows, width), form = self.form.rows.shape, self.form
        ncomp, size = self.tally.ncomp, int(self.tally.segments.sizes.max())
        each = width * (2 * ncomp + 2 * self.few.shape[1] + 3 * size) + self.yy.size
        each += rows if form.product is None else 0
        if self.method.name == "svdpc":
            side = width if form.outer is None else rows
            each += side * (most_steps(side, ncomp) if suits_lanczos(side, ncomp) else side) // 8
        each += 0 if form.root is None else 4 * width**2
        each += 0 if self.few is self.y else ncomp * size * self.y.shape[1]
        least = 1 if form.basis else min(64, _LARGEST_BLOCK_VALUES // each)
        return np.array_split(numbers, -(-len(numbers) // max(1, least, _BLOCK_VALUES // each)))

    def _scales(self, x: _Block, sizes: Integers) -> Floats | None:
        """Each fold's standard deviations, or NaN where the subtraction has cancelled too much."""
        if self.method.scale is not True:
            return None
        counts, squares = len(self.y) - sizes[:, None], self.x_squares - x.removed_squares
        if not self.method.center:
            squares -= (self.x_sums - x.sums[:, 0]) ** 2 / counts
        return np.sqrt(np.where(squares * 1e5 > self.x_squares, squares, np.nan) / (counts - 1))

    def _pls_paths(self, folds: Folds, y: _Block) -> Paths:
        if self.method.name == "cppls" and self.y.shape[1] > 1:
            return canonical_paths(folds, self.yy - y.removed.swapaxes(1, 2) @ y.removed, self.tally.ncomp)
        return pls_paths(folds, self.tally.ncomp, self.method.name == "simpls")

    def _paths(self, folds: Folds, x: _Block, y: _Block, scales: Floats | None) -> tuple[Paths, np.ndarray]:
        """The components, and which folds can be trusted."""
        ncomp, diagonal, principal = self.tally.ncomp, self.form.diagonal, self.method.name == "svdpc"
        if self.form.root is not None:
            values, axes = self.form.root
            whitened = x.removed @ (axes.T / values)
            good = np.linalg.norm(whitened, 2, axis=(1, 2)) ** 2 < 1 - _LEAST_SHARE
            if not principal:
                return self._pls_paths(folds, y), good
            whitened *= good[:, None, None]
            kept = np.linalg.cholesky(np.eye(len(values)) - whitened.swapaxes(1, 2) @ whitened, upper=True)
            factors = kept * values @ axes / (1.0 if scales is None else scales[:, None, :])
            squares, axes = factored_axes(factors, ncomp)
            return paths_along(axes, squares, folds.xy), good
        if not principal:
            paths = self._pls_paths(folds, y)
            return paths, paths.loss(folds.levels) < MOST_LOSS
        one_row = x.removed.shape[1] == 1
        if (
            diagonal is not None
            and one_row
            and (len(diagonal) > WIDEST_STACKED or are_steep(diagonal[:ncomp]))
        ):
            squares, axes = downdated_axes(diagonal, x.removed[:, 0], ncomp)
            paths = paths_along(axes, squares, folds.xy)
            # A row that is nearly all of a large direction leaves behind only the rounding error of that.
            shares = np.sum(
                x.removed[:, 0] ** 2 / diagonal, axis=1, where=diagonal > squares[:, -1:] * MOST_LOSS
            )
            return paths, (paths.loss(folds.levels) < MOST_LOSS) & (shares < 1 - _LEAST_SHARE)
        if self.form.outer is None:
            paths = principal_paths(folds, ncomp)
        else:
            training = np.ones((len(x.rows), len(self.y)))
            np.put_along_axis(training, x.rows, 0.0, axis=1)
            squares, axes = training_axes(
                self.form.rows, self.form.outer, training, self.method.center, ncomp
            )
            paths = paths_along(axes, squares, folds.xy)
        largest = np.maximum(folds.levels.max(axis=-1), paths.squares[:, 0])
        return paths, paths.squares[:, -1] * MOST_LOSS > largest

    def _y_loadings(self, paths: Paths, x: _Block, rows: Integers, scales: Floats | None) -> Floats:
        """Of every response, from each fold's scores on its training rows."""
        projection = paths.projection if scales is None else paths.projection / scales[:, None, :]
        scores = projection @ self.form.rows.T - projection @ x.means.swapaxes(1, 2)
        scores[np.arange(len(rows))[:, None], :, rows] = 0.0
        return np.asarray(scores @ self.y / paths.squares[:, :, None])

    def run(self, numbers: Integers, progress: Progress) -> Integers:
        """Tally what can be done accurately, and return the other segments."""
        blocks, tally = self.blocks(numbers), self.tally
        # The jackknife keeps every projection. One array for all gets large pages, which come far quicker.
        shape = (len(numbers), tally.ncomp * self.form.rows.shape[1])
        rooms = np.array_split(np.empty(shape), len(blocks)) if tally.jackknife else [None] * len(blocks)
        with np.errstate():  # restores the size
            np.setbufsize(_BUFFER_VALUES)
            return np.concatenate(list(map(self._run_block, progress(blocks), rooms)))

    def _run_block(self, numbers: Integers, room: Floats | None) -> Integers:
        form, tally, center = self.form, self.tally, self.method.center
        rows, real = tally.segments.padded(numbers)
        x, y = _Block(form.rows, rows, real, center), _Block(self.y, rows, real, center)
        scales, y_squares = self._scales(x, tally.segments.sizes[numbers]), self.y_squares - y.removed_squares
        few = y if self.few is self.y else _Block(self.few, rows, real, center)
        folds = Folds(
            self.xy - few.removed.swapaxes(1, 2) @ x.removed,
            _fold_product(form, x, rows, center),
            form.levels,
            None if form.matrix is None else partial(_fold_matrices, form, x),
            room,
        )
        paths, good = self._paths(folds.scaled(scales), x, few, scales)
        if few is not y:
            paths = replace(paths, y_loadings=self._y_loadings(paths, x, rows, scales))
        good &= (y_squares * MOST_LOSS >= self.y_squares).all(axis=1)
        scores = (x.held if scales is None else x.held / scales[:, None, :]) @ paths.projection.swapaxes(1, 2)
        # Rows that dwarf the rest leave their rounding error behind, in the cross-products and in the means.
        good &= (np.einsum("sla,sla->sa", scores, scores) < MOST_LOSS * paths.squares).all(axis=1)
        fitted = np.cumsum(scores[..., None] * paths.y_loadings[:, None], axis=2)
        misses = (fitted - y.held[:, :, None, :]) * real[:, :, None, None]
        squares = np.einsum("slaq,slaq->saq", misses, misses) + paths.residual_squares(y_squares)
        good &= np.isfinite(squares).all(axis=(1, 2))
        done = real & good[:, None]
        tally.predictions[rows[done]] = (fitted + (y.means + self.y_means)[:, :, None, :])[done]
        kept = slice(None) if good.all() else good
        if good.any():
            block = Replicates(numbers[kept], paths.projection[kept], paths.y_loadings[kept], self.basis)
            tally.add(block, squares[kept])
        return numbers[~good]


def runs_all_at_once(method: Method, responses: int) -> bool:
    """Whether, on complete and unweighted data, the method needs only cross-products and no tolerance."""
    if method.name == "cppls":
        return not method.options
    return method.name not in NIPALS_METHODS or (method.name == "nipalspls" and responses == 1)


def validate_all_at_once(
    tally: Tally, x: Floats, whole: Components, method: Method, progress: Progress
) -> Integers:
    """Tally as many segments as can be done accurately, given the fit to all rows, and return the rest."""
    y, pending = tally.y - whole.y_means, np.arange(len(tally.segments))

    def left() -> int:
        return len(pending)

    for form in forms_to_try(whole.standardised(x), whole, method, left):
        if form.rows.shape[1] < tally.ncomp:
            continue
        engine = _Engine(form, y, whole.y_means, method, tally)
        pending = engine.run(pending, progress)
        if not len(pending):
            break
    return pending
