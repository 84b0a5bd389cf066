"""Plots, and results as tables."""

from rstyle.plots import diagnostics, tukey  # noqa: F401
from rstyle.plots.additions import abline, legend, lines, points, text
from rstyle.plots.device import par
from rstyle.plots.distributions import hist, qqline, qqnorm
from rstyle.plots.scatter import matplot, pairs
from rstyle.tables import inference, regression  # noqa: F401
from rstyle.tables.kable import kable

__all__ = [
    "abline",
    "hist",
    "kable",
    "legend",
    "lines",
    "matplot",
    "pairs",
    "par",
    "points",
    "qqline",
    "qqnorm",
    "text",
]
