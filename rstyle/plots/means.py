"""Marginal means or contrasts with their intervals."""

from typing import Any

import numpy as np

from rstyle.core import generics
from rstyle.core.generics import Methods
from rstyle.core.table import as_table
from rstyle.inference.means.contrasts import pairwise
from rstyle.inference.means.grid import EmmGrid, EmmList, Inference, as_grid
from rstyle.inference.means.summary import summary
from rstyle.plots import draw, scales
from rstyle.plots.device import figure_of, panels
from rstyle.plots.scatter import comparing_pairs
from rstyle.plots.signatures import Figure
from rstyle.plots.style import Look


def plot_means(x: EmmGrid | EmmList, *, ax: Any = None, **graphical: Any) -> Figure:
    """A panel for each group, all on one scale. `graphical` may hold the arguments of `summary`."""
    options: Any = {name: graphical.pop(name) for name in Inference.__annotations__ if name in graphical}
    grid = as_grid(x, "plot").grouped(graphical.pop("by", ...))
    table = summary(grid, **options | {"infer": [True, False]})
    columns, groups = as_table(table), grid.groups()
    name, _, _, lower, upper = table.columns[-5:]
    marks = table[[lower, name, upper]].to_numpy()
    labels = {each: columns.column(each).strings() for each in table.columns[:-5]}
    shown = [each for each in labels if each not in grid.by]
    for rows, panel in zip(groups, panels(len(groups), ax), strict=True):
        title = ", ".join(f"{each} = {labels[each][rows[0]]}" for each in grid.by)
        look, heights = (
            Look.of(graphical, main=title, xlab=name, pch=19, las=1),
            np.arange(len(rows), 0.0, -1),
        )
        scales.frame(panel, marks, [0.5, len(rows) + 0.5], look)
        scales.name_ticks(
            panel.yaxis, heights, [" ".join(labels[each][row] for each in shown) for row in rows]
        )
        ends = marks[rows].clip(*sorted(panel.get_xlim()))
        draw.segments(panel, ends[:, 0], heights, ends[:, 2], heights, **look.stroke())
        draw.series(panel, marks[rows, 1], heights, look)
    return figure_of(panel)


METHODS: Methods = {
    EmmGrid: {generics.plot: plot_means, comparing_pairs: lambda _: pairwise},
    EmmList: {generics.plot: plot_means, comparing_pairs: lambda _: pairwise},
}
