"""The plots of a PLS or PCR fit."""

from collections.abc import Callable
from typing import Any

from rstyle.base import generics
from rstyle.base.errors import match_arg
from rstyle.models.pls.model import Mvr
from rstyle.models.pls.values import Loadings, Scores
from rstyle.plots.device import Figure
from rstyle.plots.pls.components import biplot, corrplot, scoreplot
from rstyle.plots.pls.curves import coefplot, loadingplot
from rstyle.plots.pls.performance import predplot, select_ncomp_plot, validationplot

__all__ = [
    "biplot",
    "coefplot",
    "corrplot",
    "loadingplot",
    "predplot",
    "scoreplot",
    "select_ncomp_plot",
    "validationplot",
]

_PLOTS: dict[str, Callable[..., Figure]] = {
    "prediction": predplot,
    "validation": validationplot,
    "coefficients": coefplot,
    "scores": scoreplot,
    "loadings": loadingplot,
    "biplot": biplot,
    "correlation": corrplot,
}


@generics.plot.register
def plot_fit(x: Mvr, plottype: str = "prediction", **arguments: Any) -> Figure:
    return _PLOTS[match_arg(plottype, list(_PLOTS), "plottype")](x, **arguments)


generics.plot.register(Scores, scoreplot)
generics.plot.register(Loadings, loadingplot)
