"""Fitting and cross-validating from moments alone, which can be gathered in parts and merged.

This is the fast route for tall data. Training sets are sums of segments, never differences, so an outlier
harms no fold that leaves it out.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rstyle.numerics.columns import Floats
from rstyle.numerics.pls.components import Components, ConstantColumn, Method, checked_scale, with_conventions
from rstyle.numerics.pls.principal import principal_paths
from rstyle.numerics.pls.recursion import Folds, Paths, pls_paths
from rstyle.numerics.pls.results import Errors, Replicates, adjustment


@dataclass(frozen=True, eq=False)
class Moments:
    """Of X and Y side by side, for each of some groups of rows."""

    counts: Floats
    means: Floats
    products: Floats
    """Cross-products about each group's own means."""
    responses: int

    @classmethod
    def of(cls, x: Floats, y: Floats, groups: Sequence[np.ndarray]) -> "Moments":
        """The moments of each group of row positions. A group may be empty."""
        p, width = x.shape[1], x.shape[1] + y.shape[1]
        means, products = np.zeros((len(groups), width)), np.zeros((len(groups), width, width))
        step = max(4096, (1 << 17) // width)
        for group, mean, total in zip(map(np.sort, groups), means, products, strict=True):
            for start in range(0, len(group), step):
                rows = group[start : start + step]
                (x_part, x_mean), (y_part, y_mean) = _centred(x, rows), _centred(y, rows)
                total[:p, :p] += x_part.T @ x_part
                total[p:, :p] += y_part.T @ x_part
                total[p:, p:] += y_part.T @ y_part
                gap, share = np.concatenate([x_mean, y_mean]) - mean, len(rows) / (start + len(rows))
                if start:
                    total += np.outer(gap, gap * (start * share))
                mean += gap * share
            total[:p, p:] = total[p:, :p].T
        return cls(np.array([len(group) for group in groups], dtype=float), means, products, y.shape[1])

    def __add__(self, other: "Moments") -> "Moments":
        """Group by group, the moments of both sets of rows (Chan, Golub and LeVeque 1983)."""
        counts, gaps = self.counts + other.counts, other.means - self.means
        shares = (other.counts / np.maximum(counts, 1))[:, None]
        between = gaps[:, :, None] * (gaps * shares * self.counts[:, None])[:, None, :]
        return Moments(
            counts, self.means + gaps * shares, self.products + other.products + between, self.responses
        )

    def unions(self, members: Floats) -> "Moments":
        """The moments of unions of groups: each row of `members` has a 1 for the groups in one union."""
        shares = members * self.counts
        counts = shares.sum(axis=1)
        means = shares @ self.means / counts[:, None]
        products = (members @ self.products.reshape(len(self.counts), -1)).reshape(
            -1, *self.products.shape[1:]
        )
        for number, total in enumerate(products):
            gaps = self.means - means[number]
            total += (gaps.T * shares[number]) @ gaps
        return Moments(counts, means, products, self.responses)

    def total(self) -> "Moments":
        return self.unions(np.ones((1, len(self.counts))))

    @property
    def squares(self) -> Floats:
        return np.asarray(np.einsum("sii->si", self.products))


def _centred(matrix: Floats, rows: np.ndarray) -> tuple[Floats, Floats]:
    """Some `rows`, given in rising order, less their means; and those means."""
    if rows[-1] - rows[0] == len(rows) - 1:
        part = matrix[rows[0] : rows[-1] + 1].copy(order="K")
    else:
        part = matrix.T.take(rows, axis=1).T if matrix.flags.f_contiguous else matrix[rows]
    means = np.ones(len(rows)) @ part / len(rows)
    part -= means
    return part, means


@dataclass(frozen=True, eq=False)
class _Fitted:
    paths: Paths
    x_means: Floats
    y_means: Floats
    scales: Floats | None
    x_totals: Floats
    yy: Floats
    loss: float

    @property
    def residual_squares(self) -> Floats:
        return self.paths.residual_squares(np.einsum("sii->si", self.yy))


def _fit(moments: Moments, ncomp: int, method: Method, final: bool) -> _Fitted:
    p, products, means = moments.means.shape[1] - moments.responses, moments.products, moments.means
    scales = method.scales(moments.squares[:, :p], means[:, :p], moments.counts[:, None])
    if final:
        checked_scale(None if scales is None else scales[0])
    elif scales is not None and np.isnan(scales).any():
        raise ConstantColumn(*np.argwhere(np.isnan(scales))[0, ::-1].tolist())
    if not method.center:
        products = products + means[:, :, None] * (means * moments.counts[:, None])[:, None, :]
        means = np.zeros_like(means)
    xx, squares = products[:, :p, :p], np.einsum("sii->si", products)
    folds = Folds(products[:, p:, :p], lambda r: (xx @ r[:, :, None])[:, :, 0], squares[:, :p], lambda: xx)
    folds = folds.scaled(scales)
    if method.name == "svdpc":
        paths = principal_paths(folds, ncomp)
        loss = np.where(paths.squares[:, -1] > 0, paths.squares[:, 0] / paths.squares[:, -1], np.inf)
    else:
        paths = pls_paths(folds, ncomp, method.name == "simpls", final)
        loss = paths.loss(folds.levels)
    worst = float(np.nan_to_num(loss, nan=np.inf).max())
    return _Fitted(
        paths, means[:, :p], means[:, p:], scales, folds.levels.sum(axis=1), products[:, p:, p:], worst
    )


def fit_moments(total: Moments, ncomp: int, method: Method) -> tuple[Components, Floats, float]:
    """The fit to one group, its residual sums of squares, and the loss to compare with `MOST_LOSS`."""
    fitted = _fit(total, ncomp, method, final=True)
    parts = replace(
        with_conventions(Components.of(fitted.paths), method.name, fitted.yy[0]),
        x_means=fitted.x_means[0],
        y_means=fitted.y_means[0],
        scale=None if fitted.scales is None else fitted.scales[0],
        x_total=float(fitted.x_totals[0]),
    )
    return parts, fitted.residual_squares[0], fitted.loss


def validate_moments(segments: Moments, ncomp: int, method: Method) -> tuple[Errors, float]:
    """The errors of leaving out each group, and the loss to compare with `MOST_LOSS`."""
    count = len(segments.counts)
    fitted = _fit(segments.unions(1 - np.eye(count)), ncomp, method, final=False)
    paths, p = fitted.paths, fitted.x_means.shape[1]
    projection = paths.projection if fitted.scales is None else paths.projection / fitted.scales[:, None, :]

    # A segment's errors come from its moments of the scores and Y, taken about the fold's means.
    x_gaps, y_gaps = segments.means[:, :p] - fitted.x_means, segments.means[:, p:] - fitted.y_means
    sizes, score_gaps = segments.counts[:, None, None], projection @ x_gaps[:, :, None]
    crossed = projection @ segments.products[:, :p]
    tt = crossed[:, :, :p] @ projection.swapaxes(1, 2) + sizes * score_gaps * score_gaps.swapaxes(1, 2)
    ty = crossed[:, :, p:] + sizes * score_gaps * y_gaps[:, None, :]
    yy = segments.squares[:, p:] + sizes[:, 0] * y_gaps**2
    slopes = paths.y_loadings
    earlier = (np.tril(tt) + np.tril(tt, -1)) @ slopes
    held_out = np.maximum(yy[:, None, :] + np.cumsum(slopes * (earlier - 2 * ty), axis=1), 0.0)

    press = held_out.sum(axis=0)
    everywhere = held_out + fitted.residual_squares
    errors = Errors(
        press,
        adjustment(segments.counts.astype(np.intp), everywhere, int(segments.counts.sum())),
        (Replicates(np.arange(count), paths.projection, slopes),),
        centres=(fitted.x_means, fitted.y_means, fitted.scales),
    )
    return errors, max(fitted.loss, float(np.nan_to_num(yy.sum(axis=0) / press, nan=np.inf).max()))
