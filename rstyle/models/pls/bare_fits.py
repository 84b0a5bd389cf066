"""R's `*.fit` functions, which take bare matrices and give a list."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.aliases import Count, VectorLike
from rstyle.core.array import Array
from rstyle.core.from_python import as_vector
from rstyle.core.labelled import BareMatrix, Matrix, labelled
from rstyle.core.names import python_name
from rstyle.core.pairing import refuse_reordered
from rstyle.core.printable import RList
from rstyle.core.vector import Vector
from rstyle.models.pls.arguments import flag
from rstyle.models.pls.functions import mvr
from rstyle.models.pls.model import Mvr
from rstyle.models.pls.values import BareScores, Scores

_AXES = {
    "coefficients": ("X", "Y"),
    "scores": ("rows",),
    "loadings": ("X",),
    "loading.weights": ("X",),
    "Yscores": ("rows",),
    "Yloadings": ("Y",),
    "projection": ("X",),
    "Xmeans": ("X",),
    "Ymeans": ("Y",),
    "fitted.values": ("rows", "Y"),
    "residuals": ("rows", "Y"),
    **dict.fromkeys(("Xvar", "Xtotvar", "gammas", "canonical.correlations", "A"), ()),
}
"""R's components in order, and what their first axes run along."""
_STRIPPED = ("Xmeans", "Ymeans", "gammas")
"""What `stripped` leaves beside the coefficients, which then have no labels."""


def _relabelled(value: Any, axes: list[Any]) -> Any:
    """`value` with other labels on its first axes, where None stands for no labels."""
    if not axes or isinstance(value, np.ndarray):
        return value
    if isinstance(value, Array):
        return Array(value.values, [*axes, *value.axes[len(axes) :]])
    if not isinstance(value, Matrix):
        return value.to_numpy(copy=True) if axes[0] is None else labelled(value, axes[0])
    kind = type(value)
    if axes[0] is None:
        kind = {Matrix: BareMatrix, Scores: BareScores}.get(kind, kind)
    return kind(value.to_numpy(copy=True), axes[0], value.columns).with_attributes(value.attributes)


def _components(fit: Mvr, x: Vector, y: Vector, stripped: bool) -> RList:
    labels = {
        "rows": x.index if x.named else None,
        "X": x.columns and pd.Index(x.columns),
        "Y": y.columns and pd.Index(y.columns),
    }
    found = RList()
    if stripped:
        found["coefficients"] = Array(fit.raw_coefficients.swapaxes(1, 2).copy(), [None] * 3)
    for name in _STRIPPED if stripped else _AXES:
        if (value := getattr(fit, python_name(name))) is not None:
            found[name] = _relabelled(value, [labels[axis] for axis in _AXES[name]])
    return found


def _bare_fit(method: str, arguments: Mapping[str, Any]) -> RList:
    """The result for a function whose `locals()` are the `arguments`."""
    given = dict(arguments)
    X, Y, stripped = given.pop("X"), given.pop("Y"), flag(given.pop("stripped"), "stripped")
    refuse_reordered([("'X'", X), ("'Y'", Y)])
    x, y = as_vector(X, "'X'"), as_vector(Y, "'Y'")
    x.numbers("the fit of 'X'")
    na_action = "na.pass" if method.startswith("nipals") else "na.fail"
    fit = mvr("Y ~ X", data={"X": x, "Y": y}, na_action=na_action, method=method, env={}, **given)
    return _components(fit, x, y, stripped)


def kernelpls_fit(
    X: VectorLike, Y: VectorLike, ncomp: Count, center: bool = True, stripped: bool = False
) -> RList:
    """Fit a PLS regression to bare matrices with the kernel algorithm, as for a loop of your own.

    Parameters
    ----------
    X, Y : matrix or vector
        The predictors and the responses, with a row for each sample.
    ncomp : int
        How many components to fit.
    center : bool
        Subtract the means of the columns.
    stripped : bool
        Give only `coefficients`, `Xmeans` and `Ymeans`.

    Returns
    -------
    RList
        The `coefficients`, `scores`, `loadings` and other arrays that a fit from `plsr` has.

    Examples
    --------
    >>> gasoline = data("gasoline")
    >>> kernelpls_fit(gasoline["NIR"], gasoline["octane"], 3).coefficients.shape
    (401, 1, 3)
    """
    return _bare_fit("kernelpls", locals())


def widekernelpls_fit(
    X: VectorLike, Y: VectorLike, ncomp: Count, center: bool = True, stripped: bool = False,
    tol: float | None = None, maxit: int | None = None,
) -> RList:  # fmt: skip
    """As `kernelpls_fit`, with the signs of the wide kernel algorithm. The result is that of full convergence."""
    return _bare_fit("widekernelpls", locals())


def oscorespls_fit(
    X: VectorLike, Y: VectorLike, ncomp: Count, center: bool = True, stripped: bool = False,
    tol: float | None = None, maxit: int | None = None,
) -> RList:  # fmt: skip
    """As `kernelpls_fit`, by the orthogonal scores algorithm. The result is that of full convergence."""
    return _bare_fit("oscorespls", locals())


def simpls_fit(
    X: VectorLike, Y: VectorLike, ncomp: Count, center: bool = True, orthScores: bool = False,
    stripped: bool = False,
) -> RList:  # fmt: skip
    """As `kernelpls_fit`, by SIMPLS. The scores are orthogonal, whatever `orthScores` is."""
    return _bare_fit("simpls", locals())


def svdpc_fit(
    X: VectorLike, Y: VectorLike, ncomp: Count, center: bool = True, stripped: bool = False
) -> RList:
    """As `kernelpls_fit`, for a principal component regression."""
    return _bare_fit("svdpc", locals())


def nipals_fit(
    X: VectorLike, Y: VectorLike, ncomp: Count, center: bool = True, stripped: bool = False,
    maxiter: int = 500, tol: float = 1e-6,
) -> RList:  # fmt: skip
    """As `kernelpls_fit`, by NIPALS, which allows missing values."""
    return _bare_fit("nipalspls", locals())


def nipalspc_fit(
    X: VectorLike, Y: VectorLike, ncomp: Count, center: bool = True, stripped: bool = False,
    maxiter: int = 500, tol: float = 1e-6,
) -> RList:  # fmt: skip
    """As `svdpc_fit`, by NIPALS, which allows missing values."""
    return _bare_fit("nipalspc", locals())


def cppls_fit(
    X: VectorLike, Y: VectorLike, ncomp: Count, Y_add: VectorLike | None = None, center: bool = True,
    stripped: bool = False, lower: VectorLike = 0.5, upper: VectorLike = 0.5, trunc_pow: bool = False,
    weights: VectorLike | None = None,
) -> RList:  # fmt: skip
    """As `kernelpls_fit`, by canonical powered PLS. The further arguments are those of `cppls`."""
    return _bare_fit("cppls", locals())
