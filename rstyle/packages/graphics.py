"""What rstyle has of R's package graphics."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.plots.additions import abline, lines, panel_smooth, points, text
    from rstyle.plots.bars import barplot
    from rstyle.plots.boxes import boxplot
    from rstyle.plots.columns import matlines, matplot, matpoints
    from rstyle.plots.curves import curve
    from rstyle.plots.guides import box, grid, rug
    from rstyle.plots.histograms import hist
    from rstyle.plots.legends import legend
    from rstyle.plots.margins import axis, mtext, title
    from rstyle.plots.parameters import layout, par
    from rstyle.plots.results import numbers_of
    from rstyle.plots.scatter import pairs, plot_new
    from rstyle.plots.shapes import arrows, polygon, rect, segments
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "abline", "arrows", "axis", "barplot", "box", "boxplot", "curve", "grid", "hist", "layout", "legend",
    "lines", "matlines", "matplot", "matpoints", "mtext", "numbers_of", "pairs", "panel_smooth", "par",
    "plot_new", "points", "polygon", "rect", "rug", "segments", "text", "title",
]  # fmt: skip

NOT_STARRED = ("axis", "box", "grid", "layout", "rect", "title")


TRAITS = {
    "starts a plot": "barplot boxplot curve hist matplot pairs plot.new",
    "adds to a plot": "abline arrows axis box grid legend lines matlines matpoints mtext panel.smooth"
    " points polygon rect rug segments text title",
    "sets up plots": "layout par",
    "returns NULL": "abline arrows box legend lines matlines matplot matpoints mtext pairs panel.smooth"
    " plot.new points polygon rect segments text title",
    "is invisible": "layout par",
    "takes a formula": "barplot boxplot lines pairs points text",
    "evaluates in the data": "barplot boxplot lines pairs points text",
}
