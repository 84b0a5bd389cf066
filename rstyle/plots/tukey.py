"""Tukey's intervals for differences between means."""

from typing import Any

import numpy as np

from rstyle.core import generics
from rstyle.core.generics import Methods
from rstyle.core.notation import format_number
from rstyle.models.linear.aov.tukey import TukeyResult
from rstyle.plots import draw, scales
from rstyle.plots.device import figure_of, successive_panels
from rstyle.plots.signatures import Figure
from rstyle.plots.style import Look

_INCHES_PER_ROW = 0.2


def plot_intervals(x: TukeyResult, *, ax: Any = None, **graphical: Any) -> Figure:
    main = f"{format_number(100 * x.conf_level)}% family-wise confidence level"
    looks = [Look.of(graphical, main=main, xlab=f"Differences in mean levels of {term}") for term in x]
    for table, look, panel in zip(x.values(), looks, successive_panels(len(x), ax), strict=True):
        marks, rows = table[["lwr", "diff", "upr"]].to_numpy(), np.arange(len(table), 0.0, -1)
        scales.frame(panel, marks, [0.8, len(table) + 0.2], look)
        scales.name_ticks(panel.yaxis, rows, list(table.index))
        draw.rules(panel, Look(col="lightgray", lwd=0.5), h=rows)
        draw.rules(panel, Look(lty=2, lwd=0.5), v=0)
        draw.segments(panel, marks[:, 0], rows, marks[:, 2], rows, **look.stroke())
        heights = np.repeat(rows, 3)
        draw.segments(panel, marks.ravel(), heights - 0.1, marks.ravel(), heights + 0.1, **look.stroke())
        if ax is None:  # room for every name
            grid: Any = panel.get_gridspec()
            figure, grid_rows = figure_of(panel), grid.nrows
            needed = grid_rows * (1.2 + _INCHES_PER_ROW * min(len(table), 150))
            figure.set_figheight(max(figure.get_figheight(), needed))
    return figure_of(panel)


METHODS: Methods = {TukeyResult: {generics.plot: plot_intervals}}
