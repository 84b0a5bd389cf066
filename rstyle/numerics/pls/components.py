"""What a fit is asked to do, and the small matrices that it yields."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from rstyle.numerics.columns import Floats
from rstyle.numerics.pls.recursion import Paths

PRINCIPAL_METHODS = ("svdpc", "nipalspc")
NIPALS_METHODS = ("nipalspls", "nipalspc")

MOST_LOSS = 1e7
"""How much a result from cross-products may magnify their rounding: it then has about nine good digits."""
NOISE = 1e-13
"""What is left of a vector is rounding error below this share of its length. That is 450 times the precision
of a double: room for the error of many deflations, while a direction that is kept still has three digits."""


class ConstantColumn(ValueError):
    """A column that cannot be scaled, in all the rows or in those outside `segment`."""

    def __init__(self, column: int, segment: int | None = None) -> None:
        super().__init__(column, segment)
        self.column, self.segment = column, segment


@dataclass(frozen=True, eq=False)
class Method:
    name: str
    center: bool = True
    scale: bool | Floats = False
    """Whether to divide each training set's columns by their standard deviations, or fixed divisors."""
    options: dict[str, Any] = field(default_factory=dict)
    """The arguments of NIPALS or CPPLS."""

    def scales(self, squares: Floats, means: Floats, counts: Any) -> Floats | None:
        """The divisors for folds with these centred sums of squares. NaN marks a constant column."""
        if self.scale is False:
            return None
        if self.scale is not True:
            return np.broadcast_to(self.scale, squares.shape)
        deviations = np.sqrt(squares / (counts - 1))
        return np.where(deviations > 1e-14 * np.abs(means), deviations, np.nan)


def checked_scale(scales: Floats | None) -> Floats | None:
    if scales is not None and np.isnan(scales).any():
        raise ConstantColumn(int(np.isnan(scales).argmax()))
    return scales


@dataclass(frozen=True, eq=False)
class Components:
    """One fitted model. Matrices have a row per component, and refer to the scaled X."""

    projection: Floats
    loadings: Floats
    y_loadings: Floats
    squares: Floats
    """The sums of squares of the scores."""
    weights: Floats | None = None
    x_means: Floats = field(default_factory=lambda: np.empty(0))
    """Of the unscaled X; zeros if the fit is not centred."""
    y_means: Floats = field(default_factory=lambda: np.empty(0))
    scale: Floats | None = None
    x_total: float = np.nan
    """The sum of squares of X as it was fitted."""
    extras: dict[str, Floats] = field(default_factory=dict)
    """What only some methods have, by R's name, each with a row per component."""
    any_sign: bool = False
    """Whether these are principal components whose signs may not be R's."""

    @classmethod
    def of(cls, paths: Paths) -> "Components":
        assert paths.loadings is not None
        weights = None if paths.weights is None else paths.weights[0]
        return cls(paths.projection[0], paths.loadings[0], paths.y_loadings[0], paths.squares[0], weights)

    @property
    def ncomp(self) -> int:
        return len(self.squares)

    @property
    def x_explained(self) -> Floats:
        return np.asarray(np.einsum("aj,aj,a->a", self.loadings, self.loadings, self.squares))

    def first(self, count: int) -> "Components":
        return replace(
            self,
            projection=self.projection[:count],
            loadings=self.loadings[:count],
            y_loadings=self.y_loadings[:count],
            squares=self.squares[:count],
            weights=None if self.weights is None else self.weights[:count],
            extras={name: values[:count] for name, values in self.extras.items()},
        )

    def padded(self, count: int) -> "Components":
        """For predicting with `count` components: those that the fit lacks add nothing."""
        rows = (0, count - self.ncomp)
        return replace(
            self,
            projection=np.pad(self.projection, (rows, (0, 0))),
            y_loadings=np.pad(self.y_loadings, (rows, (0, 0))),
            squares=np.pad(self.squares, rows, constant_values=1.0),
        )

    def stretched(self, factors: Floats) -> "Components":
        """The same model with each component's scores multiplied by its factor."""
        column = factors[:, None]
        return replace(
            self,
            projection=self.projection * column,
            loadings=self.loadings / column,
            y_loadings=self.y_loadings / column,
            squares=self.squares * factors**2,
            weights=None if self.weights is None else self.weights * column,
        )

    def standardised(self, x: Floats) -> Floats:
        """Rows of X, centred and scaled as in the fit."""
        centred = x - self.x_means
        return centred if self.scale is None else np.divide(centred, self.scale, out=centred)

    def scores(self, x: Floats, fill_holes: bool = False) -> Floats:
        """With `fill_holes`, a missing value counts as its column's mean."""
        out = np.empty((len(x), len(self.projection)))
        step = max(256, (1 << 17) // x.shape[1])
        for start in range(0, len(x), step):
            block = self.standardised(x[start : start + step])
            if fill_holes:
                block[np.isnan(block)] = 0.0
            np.matmul(block, self.projection.T, out=out[start : start + step])
        return out

    def predictions(self, scores: Floats) -> Floats:
        """As rows by numbers of components by responses."""
        return np.cumsum(scores[:, :, None] * self.y_loadings, axis=1) + self.y_means

    def coefficients(self, count: int) -> Floats:
        """Columns by responses, for the first `count` components."""
        return self.projection[:count].T @ self.y_loadings[:count]


def projection_of(weights: Floats, loadings: Floats) -> Floats:
    """The weights that give the scores from X itself, from those that give them from the deflated X."""
    projection = np.empty_like(weights)
    for a, w in enumerate(weights):
        projection[a] = w - (loadings[:a] @ w) @ projection[:a]
    return projection


def with_conventions(parts: Components, name: str, y_squares: Floats, with_first: Floats) -> Components:
    """`parts` with the signs and lengths that R's algorithm of that name arrives at.

    The iterative algorithms converge to the kernel algorithm's components, but with the sign of the response
    that they start from: the first, or the one with the most left to explain. `y_squares` is the diagonal of
    Y'Y, and `with_first` its first row.
    """
    if name == "simpls":
        return parts.stretched(parts.squares**-0.5)
    if name not in ("oscorespls", "widekernelpls"):
        return parts
    signs = np.ones(parts.ncomp)
    for a, (slopes, square) in enumerate(zip(parts.y_loadings, parts.squares, strict=True)):
        lean = slopes[y_squares.argmax()] if name == "oscorespls" else with_first @ slopes
        signs[a] = -1.0 if lean < 0 and len(slopes) > 1 else 1.0
        y_squares, with_first = y_squares - slopes**2 * square, with_first - slopes * (slopes[0] * square)
    return parts.stretched(signs)
