"""What rstyle has of R's package grDevices."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.functions.colours import gray, gray_colors, grey, rainbow, rgb
    from rstyle.plots.boxes import boxplot_stats
    from rstyle.plots.files import dev_off, graphics_off, jpeg, keep_figures, pdf, png, svg, tiff
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "boxplot_stats", "dev_off", "graphics_off", "gray", "gray_colors", "grey", "jpeg", "keep_figures", "pdf",
    "png", "rainbow", "rgb", "svg", "tiff",
]  # fmt: skip

NOT_STARRED = ("pdf",)

NAMES_IN_R = {"gray_colors": "gray.colors grey.colors"}

TRAITS = {
    "sets up plots": "dev.off graphics.off jpeg pdf png svg tiff",
    "returns NULL": "graphics.off jpeg pdf png svg tiff",
}
