"""Lines that help to read the current panel: its box, a grid and a rug."""

from typing import Any, Unpack

import numpy as np

from rstyle.core.aliases import VectorLike
from rstyle.core.checks import match_arg, whole_number
from rstyle.plots import draw, scales
from rstyle.plots.coordinates import recycled_coordinates
from rstyle.plots.device import current_panel, figure_of
from rstyle.plots.margins import draw_side, optional
from rstyle.plots.signatures import Axes, Figure, Strokes
from rstyle.plots.style import BOX_SIDES, STROKES, Look


def box(
    which: str = "plot",
    lty: VectorLike = "solid",
    *,
    bty: str | None = None,
    col: VectorLike | None = None,
    lwd: float | None = None,
    ax: Axes | None = None,
) -> Figure:
    """Draw a box around the current plot.

    Parameters
    ----------
    which : {"plot"}
        R's other boxes, around the margins, are not supported.
    lty, col, lwd : optional
        The type, colour and width of the line.
    bty : str, optional
        The sides, in the shape of "o", "l", "7", "c", "u" or "]".
    ax : matplotlib Axes, optional
        The panel to add to. The default is the one drawn last.

    Returns
    -------
    Figure
        The matplotlib figure that was added to.

    Examples
    --------
    >>> from rstyle import box
    >>> figure = hist(data("cars").dist)
    >>> figure = box()
    """
    match_arg(which, ["plot"], "which")
    look, panel = Look.of({"lty": lty, "bty": bty, "col": col, "lwd": lwd}), current_panel(ax)
    for side in BOX_SIDES[look.bty.lower()].split():
        draw_side(panel.spines[side], look)
        panel.spines[side].set_bounds(*(panel.get_xlim() if side in ("bottom", "top") else panel.get_ylim()))
    return figure_of(panel)


_AS_NX: Any = "nx"


def grid(
    nx: int | None = None, ny: int | None = _AS_NX, *, ax: Axes | None = None, **graphical: Unpack[Strokes]
) -> Figure:
    """Add a grid to the current plot.

    Parameters
    ----------
    nx, ny : int, optional
        The numbers of cells across and up. None puts a line at each tick, and NA draws none. `ny` follows `nx`
        unless it is given.
    ax : matplotlib Axes, optional
        The panel to add to. The default is the one drawn last.
    **graphical
        R's `col`, `lty` and `lwd`. The default is dotted and light grey.

    Returns
    -------
    Figure
        The matplotlib figure that was added to.

    Examples
    --------
    >>> from rstyle import grid
    >>> figure = plot(data("cars"))
    >>> figure = grid(nx=NA, ny=None)
    """
    look, panel = Look.of(graphical, STROKES, col="lightgray", lty="dotted"), current_panel(ax)
    for each, name, cells in ((panel.xaxis, "v", nx), (panel.yaxis, "h", nx if ny is _AS_NX else ny)):
        ends, scale = each.get_view_interval(), each.get_transform()
        if cells is None:
            if scales.has_ticks(each):
                each.grid(True, **look.stroke())
                continue
            places: Any = scales.round_places(each)
        elif optional(cells):
            low, high = scale.transform(ends)
            places = scale.inverted().transform(
                np.linspace(low, high, whole_number(cells, "nx", 1) + 1)[1:-1]
            )
        else:
            continue
        draw.rules(panel, look, **{name: places})
    return figure_of(panel)


def rug(
    x: VectorLike,
    ticksize: float = 0.03,
    side: int = 1,
    *,
    ax: Axes | None = None,
    **graphical: Unpack[Strokes],
) -> Figure:
    """Mark each value along a side of the current plot.

    Parameters
    ----------
    x : vector
        The values.
    ticksize : float
        The length of the marks, as a share of the plot.
    side : {1, 2, 3, 4}
        Below, left, above or right.
    ax : matplotlib Axes, optional
        The panel to add to. The default is the one drawn last.
    **graphical
        R's `col`, `lty` and `lwd`.

    Returns
    -------
    Figure
        The matplotlib figure that was added to.

    Examples
    --------
    >>> dist = data("cars").dist
    >>> figure = hist(dist)
    >>> figure = rug(dist)
    """
    (places,), side = recycled_coordinates(x=x), whole_number(side, "side", 1, 4)
    look, panel = Look.of(graphical, STROKES, lwd=0.5, xpd=ticksize < 0), current_panel(ax)
    start, end = (0, ticksize) if side < 3 else (1, 1 - ticksize)
    if side % 2:
        draw.segments(
            panel, places, start, places, end, transform=panel.get_xaxis_transform(), **look.stroke()
        )
    else:
        draw.segments(
            panel, start, places, end, places, transform=panel.get_yaxis_transform(), **look.stroke()
        )
    return figure_of(panel)
