"""What is added around the current panel: axes, titles and text in the margins."""

from typing import Any, Unpack

import numpy as np

from rstyle.core.aliases import VectorLike
from rstyle.core.checks import whole_number
from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.notation import format_number
from rstyle.core.pairing import pairs_by_position
from rstyle.plots import draw, scales
from rstyle.plots.coordinates import recycled_coordinates
from rstyle.plots.device import current_panel, figure_of
from rstyle.plots.plotmath import label_list, shown
from rstyle.plots.session import line_height
from rstyle.plots.signatures import Axes, Figure, Lettering, Strokes, Ticks, Titles
from rstyle.plots.style import Look, nth

_SIDES = {1: "bottom", 2: "left", 3: "top", 4: "right"}


def optional(value: Any) -> Any:
    """One value, or None for R's NA."""
    value = None if value is None else scalar(value)
    return None if value != value else value


def _holder(panel: Axes, side: int, pos: float | None, is_moved: bool) -> Any:
    """The panel itself, if its own axis on that side is free. Otherwise a further axis on the same scale."""
    if side < 3 and not is_moved and not scales.has_ticks(panel.xaxis if side == 1 else panel.yaxis):
        return panel
    add: Any = panel.secondary_xaxis if side % 2 else panel.secondary_yaxis
    holder = add(_SIDES[side]) if pos is None else add(pos, transform=panel.transData)
    holder.set_alignment(_SIDES[side])
    return holder


def draw_side(spine: Any, look: Look) -> None:
    stroke = look.stroke()
    spine.set(visible=True, edgecolor=stroke["color"], ls=stroke["linestyle"], lw=stroke["linewidth"])


class _AxisArguments(Ticks, Strokes, total=False):
    cex: VectorLike | None
    family: str


@pairs_by_position
def axis(
    side: int,
    at: VectorLike | None = None,
    labels: VectorLike = True,
    tick: bool = True,
    line: float | None = None,
    pos: float | None = None,
    *,
    font: int | None = None,
    lwd_ticks: float | None = None,
    col_ticks: VectorLike | None = None,
    ax: Axes | None = None,
    **graphical: Unpack[_AxisArguments],
) -> Figure:
    """Add an axis to the current plot.

    Parameters
    ----------
    side : {1, 2, 3, 4}
        Below, left, above or right.
    at : vector, optional
        The places of the ticks. The default is round numbers.
    labels : bool or list of str
        Whether to write the ticks' values, or a text for each.
    tick : bool
        Whether to draw the line and its ticks.
    line, pos : float, optional
        Move the axis so many lines into the margin, or to this coordinate.
    font : {1, 2, 3, 4}, optional
        Plain, bold, italic, or bold and italic labels.
    lwd_ticks, col_ticks : optional
        The width and colour of the ticks. The default is those of the line.
    ax : matplotlib Axes, optional
        The panel to add to. The default is the one drawn last.
    **graphical
        R's `las`, `cex_axis`, `col_axis`, `tcl`, `tck` and `mgp`, and `col`, `lty` and `lwd` for the line.

    Returns
    -------
    Figure
        The matplotlib figure that was added to.

    Examples
    --------
    >>> from rstyle import axis
    >>> figure = plot([2, 5, 3], xaxt="n")
    >>> figure = axis(1, at=[1, 2, 3], labels=["low", "middle", "high"])
    """
    side, line, pos = whole_number(side, "side", 1, 4), optional(line), optional(pos)
    look = Look.of({"font_axis": font, **graphical}, [*_AxisArguments.__annotations__])
    labels = False if isinstance(labels, float) and np.isnan(labels) else labels
    names = None if labels is None or isinstance(labels, bool | np.bool_) else label_list(labels)
    if at is None and names is not None:
        raise RError("'labels' is supplied and not 'at'")
    places = None if at is None else recycled_coordinates(at=at)[0]
    if places is not None and names is not None and len(names) != len(places):
        raise RError(f"'at' and 'labels' lengths differ, {len(places)} != {len(names)}")
    panel = current_panel(ax)
    holder = _holder(panel, side, pos, line is not None or pos is not None)
    ticks, spine = holder.xaxis if side % 2 else holder.yaxis, holder.spines[_SIDES[side]]
    view = panel.get_xlim() if side % 2 else panel.get_ylim()
    ticks.set_view_interval(*view, ignore=True)
    scales.style_ticks(ticks)
    scales.dress_ticks(ticks, look)
    if holder is not panel and (own := panel.xaxis if side % 2 else panel.yaxis).get_scale() == "log":
        ticks.set_tick_params("minor", tick1On=False, tick2On=False, label1On=False, label2On=False)
        places = np.array(scales.round_places(own)) if places is None else places
    if places is not None:
        if names is None:
            names = label_list(at) if as_vector(at).is_time else [format_number(x, 7) for x in places]
        inside = np.flatnonzero(np.abs(places - np.mean(view)) <= np.ptp(view) * (0.5 + 1e-9))
        scales.name_ticks(ticks, places[inside], [names[i] for i in inside])
        if len(inside) and not (holder is panel and spine.get_visible()):
            spine.set_bounds(places[inside].min(), places[inside].max())
    stroke = look.stroke()
    marks = look.but(
        col=look.col if col_ticks is None else col_ticks, lwd=look.lwd if lwd_ticks is None else lwd_ticks
    ).stroke()
    is_drawn = bool(tick) and stroke["linestyle"] != "none"
    shows = {_SIDES[side]: is_drawn, f"label{_SIDES[side]}": labels is not False}
    ticks.set_tick_params(color=marks["color"], width=marks["linewidth"], **shows)
    if is_drawn and stroke["linewidth"]:
        draw_side(spine, look)
    elif holder is not panel:
        spine.set_visible(False)
    if line:
        spine.set_position(("outward", line * line_height()))
    return figure_of(panel)


def _write_in_margin(
    panel: Axes, words: dict[str, Any], side: int, line: float, outer: bool, at: Any, adj: Any, las: int = 0
) -> None:
    """`words` are matplotlib's properties of the text."""
    from matplotlib.text import Annotation

    from rstyle.plots.page import widen_outer_margins

    right, up = draw.SIDES[side]
    is_upright = las in ((2, 3) if side % 2 else (0, 3))
    along = 0.5 if adj is None else adj
    place, shift = along if at is None else at, (line + 0.25) * line_height()
    if outer:
        owner: Any = figure_of(panel)
        needed = (max(line, 0) + 0.5) * line_height() + 1.2 * words["size"] * (1 + words["text"].count("\n"))
        margin = widen_outer_margins(owner, [needed * (each == side) for each in _SIDES])[side - 1]
        coordinates: Any = owner.transFigure
        shift = (max(line, 0) + 0.25) * line_height() - margin
    else:
        owner, data = panel, "axes fraction" if at is None else "data"
        coordinates = (data, "axes fraction") if side % 2 else ("axes fraction", data)
    edge, vertical = float(side > 2), ("bottom", "center", "top")
    owner.add_artist(
        Annotation(
            xy=(place, edge) if side % 2 else (edge, place),
            xytext=(right * shift, up * shift),
            xycoords=coordinates,
            textcoords="offset points",
            ha=draw.aligned(along if side % 2 else 1 - edge),
            va=draw.aligned(1 - edge if side % 2 else along, vertical),
            multialignment="center",
            rotation=90 * is_upright,
            annotation_clip=False,
            gid=f"margin {side}"
            if not outer and line > (-1 if side == 3 else 0.5) and line < (2 if side == 3 else 3)
            else None,
            **words,
        )
    ).set_clip_on(False)
    _move_titles_out(panel)


def _move_titles_out(panel: Axes) -> None:
    """R's titles stand further out than matplotlib's, and leave room for a line of text."""
    taken = {text.get_gid() for text in panel.texts}
    if "margin 3" in taken and (title := panel.title).get_text():
        kept: dict[str, Any] = {
            "x": title.get_position()[0],
            "ha": title.get_horizontalalignment(),
            "color": title.get_color(),
        }
        panel.set_title(
            title.get_text(), pad=6 + 1.3 * line_height(), font=title.get_fontproperties().copy(), **kept
        )
    for side, each in ((1, panel.xaxis), (2, panel.yaxis)):
        if f"margin {side}" in taken:
            each.labelpad = 4 + 1.6 * line_height()


class _MarginArguments(Lettering, total=False):
    las: int


@pairs_by_position
def mtext(
    text: VectorLike,
    side: VectorLike = 3,
    line: VectorLike = 0,
    outer: bool = False,
    at: VectorLike | None = None,
    adj: VectorLike | None = None,
    *,
    ax: Axes | None = None,
    **graphical: Unpack[_MarginArguments],
) -> Figure:
    """Write in a margin of the current plot, or of the page.

    Parameters
    ----------
    text : str or list of str
        What to write. The other arguments are recycled over it.
    side : {1, 2, 3, 4}
        Below, left, above or right.
    line : float
        How many lines out from the plot.
    outer : bool
        Write in the margin of the page, which grows to hold the text.
    at : float, optional
        The place along the side: a coordinate, or with `outer` a share of the page.
    adj : float, optional
        From 0 for the left or bottom to 1 for the right or top. The default is the middle.
    ax : matplotlib Axes, optional
        The panel to add to. The default is the one drawn last.
    **graphical
        R's `cex`, `col`, `font` and `las`.

    Returns
    -------
    Figure
        The matplotlib figure that was added to.

    Examples
    --------
    >>> figure = plot(data("cars"), main="Stopping distance")
    >>> figure = mtext("recorded in the 1920s", cex=0.8)
    """
    look, names = Look.of(graphical, [*_MarginArguments.__annotations__], las=0), label_list(text)
    if not names:
        raise RError("zero-length 'text' specified")
    given = {
        "side": side,
        "line": line,
        "at": np.nan if at is None else at,
        "adj": np.nan if adj is None else adj,
    }
    settings = np.column_stack(recycled_coordinates(text=np.arange(len(names)), **given)).tolist()
    sides = [whole_number(each[1], "side", 1, 4) for each in settings]
    panel = current_panel(ax)
    for i, (name, _, lines, place, share) in enumerate(settings):
        words = look.lettering(position=i) | shown(names[int(name)])
        _write_in_margin(
            panel, words, sides[i], optional(lines) or 0, outer, optional(place), optional(share), look.las
        )
    return figure_of(panel)


class _TitleArguments(Titles, total=False):
    mgp: VectorLike


def title(
    main: object = None,
    sub: object = None,
    xlab: object = None,
    ylab: object = None,
    line: float | None = None,
    outer: bool = False,
    *,
    ax: Axes | None = None,
    **graphical: Unpack[_TitleArguments],
) -> Figure:
    """Add titles to the current plot, or to the page.

    Parameters
    ----------
    main, sub, xlab, ylab : str, optional
        The title, the line at the foot, and the titles of the axes.
    line : float, optional
        How many lines out from the plot to write them.
    outer : bool
        Write in the margin of the page, which grows to hold the text.
    ax : matplotlib Axes, optional
        The panel to add to. The default is the one drawn last.
    **graphical
        R's `cex_main`, `col_main` and `font_main`, the same for `sub` and `lab`, and `adj`.

    Returns
    -------
    Figure
        The matplotlib figure that was added to.

    Examples
    --------
    >>> from rstyle import title
    >>> figure = plot(data("cars"), ann=False)
    >>> title("Stopping distance", xlab="mph", ylab="ft").axes[0].get_title()
    'Stopping distance'
    """
    look = Look.of(graphical, [*_TitleArguments.__annotations__], main=main, sub=sub, xlab=xlab, ylab=ylab)
    panel, line = current_panel(ax), optional(line)
    if line is None and not outer:
        scales.titles(panel, look)
        _move_titles_out(panel)
        return figure_of(panel)
    for value, part, side, usual in (
        (main, "main", 3, 0),
        (xlab, "lab", 1, 0),
        (sub, "sub", 1, 1),
        (ylab, "lab", 2, 0),
    ):
        if value is not None:
            words = look.lettering(part) | shown(value)
            _write_in_margin(
                panel, words, side, usual if line is None else line, outer, None, nth(look.adj, 0)
            )
    return figure_of(panel)
