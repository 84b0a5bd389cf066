"""Plots, and results as tables."""

from rstyle.plots import diagnostics, tukey  # noqa: F401
from rstyle.plots.additions import abline, legend, lines, points, text
from rstyle.plots.device import par
from rstyle.plots.distributions import hist, qqline, qqnorm
from rstyle.plots.pls import biplot, coefplot, corrplot, loadingplot, predplot, scoreplot, validationplot
from rstyle.plots.scatter import matplot, pairs, plot
from rstyle.tables import inference, pls, regression  # noqa: F401
from rstyle.tables.kable import kable

__all__ = [
    "abline",
    "biplot",
    "coefplot",
    "corrplot",
    "hist",
    "kable",
    "legend",
    "lines",
    "loadingplot",
    "matplot",
    "pairs",
    "par",
    "plot",
    "points",
    "predplot",
    "qqline",
    "qqnorm",
    "scoreplot",
    "text",
    "validationplot",
]
