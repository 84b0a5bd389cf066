"""What plotnine needs in order to draw the figures of R's package ggplot2."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.plots.grammar.figures import figure, ggsave, plot_grid, show_figure
    from rstyle.plots.grammar.mappings import r_aes, r_vars
    from rstyle.plots.grammar.smoothing import r_smoother
    from rstyle.plots.grammar.values import r_value, r_values
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "figure",
    "ggsave",
    "plot_grid",
    "r_aes",
    "r_smoother",
    "r_value",
    "r_values",
    "r_vars",
    "show_figure",
]

TRAITS = {"is invisible": "ggsave"}
