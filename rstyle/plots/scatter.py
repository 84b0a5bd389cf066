"""`plot` of vectors, formulas and tables, and `pairs`."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack, overload

import numpy as np
import pandas as pd

from rstyle.core import generics
from rstyle.core.aliases import Data, Env, VectorLike
from rstyle.core.errors import RError, warn
from rstyle.core.labelled import Matrix
from rstyle.core.labels import labels_of
from rstyle.core.pairing import pairs_by_position, refuse_reordered
from rstyle.core.printable import Printable, RList
from rstyle.core.vector import Vector
from rstyle.formulas.formula import Formula
from rstyle.functions.frames.tabulation import OneWayTable, TwoWayTable, titles_of
from rstyle.plots import draw, scales
from rstyle.plots.bars import plot_counts, plot_spines, spines
from rstyle.plots.boxes import plot_boxes
from rstyle.plots.coordinates import Variable, as_written, columns_of, formula_variables, pair_of
from rstyle.plots.curves import curve
from rstyle.plots.device import current_panel, figure_of, next_panel, panels, successive_panels
from rstyle.plots.histograms import Histogram, plot_histogram
from rstyle.plots.plotmath import label_list, shown
from rstyle.plots.results import numbers_on, only_numbers
from rstyle.plots.signatures import Axes, Figure, Graphical, Panels
from rstyle.plots.style import MARKS, Look

if TYPE_CHECKING:
    from rstyle.inference.means.grid import By, EmmGrid, EmmList, Inference

_IDLE = {"add", "data"}
"""Scripts often give these to the plot of two vectors, and R only warns."""


def _plot_pair(x: Variable, y: Variable, graphical: Mapping[str, Any], ax: Axes | None) -> Figure:
    if len(x.vector) != len(y.vector.flat()):
        raise RError(f"'x' and 'y' lengths differ: '{x.name}' or '{y.name}' has several columns")
    if x.vector.coded:
        return (plot_spines if y.vector.coded else plot_boxes)(x, y, graphical, ax)
    for name in sorted(graphical.keys() & _IDLE):
        warn(f'"{name}" is not a graphical parameter')
    look = Look.of(
        {name: graphical[name] for name in graphical if name not in _IDLE}, xlab=x.name, ylab=y.name
    )
    across, up = x.numbers, y.numbers
    for values, limits, name in ((across, look.xlim, "xlim"), (up, look.ylim, "ylim")):
        if limits is None:
            scales.finite_range(values, name)
    panel = next_panel(ax)
    scales.frame(panel, across, up, look)
    scales.date_ticks(panel.xaxis, x.vector)
    scales.date_ticks(panel.yaxis, y.vector)
    draw.series(panel, across, up, look)
    return figure_of(panel)


def _plot_columns(columns: list[Variable], graphical: Mapping[str, Any], ax: Any) -> Figure:
    if len(columns) > 2:
        return _pairs(columns, graphical, ax)
    if len(columns) == 2:
        return _plot_pair(columns[0], columns[1], graphical, ax)
    if not columns:
        raise RError("there is nothing to plot: no variables were given")
    if columns[0].vector.coded:
        return plot_counts(columns[0], graphical, ax)
    index = Variable("Index", Vector(np.arange(1.0, len(columns[0].vector) + 1)))
    return _plot_pair(index, columns[0], graphical, ax)


def _plot_table(x: OneWayTable | TwoWayTable, name: str, graphical: Mapping[str, Any], ax: Any) -> Figure:
    """A spike for each count, or with two ways a spine plot."""
    counts, levels, titles = np.asarray(x, dtype=float), labels_of(x.index), titles_of(x)
    if isinstance(x, TwoWayTable):
        words = {"main": name, "xlab": titles[0], "ylab": titles[1]}
        return spines(counts, levels, labels_of(x.columns), words, graphical, ax)
    places = pd.to_numeric(pd.Series(levels), errors="coerce").to_numpy(float)
    places = places if np.isfinite(places).all() else np.arange(1.0, len(levels) + 1)
    look = Look.of(graphical, type="h", lwd=2, xlab=titles[0], ylab=name)
    scales.finite_range(counts)
    scales.frame(panel := next_panel(ax), places, [0, *counts], look)
    draw.series(panel, places, counts, look)
    if scales.has_ticks(panel.xaxis):
        scales.name_ticks(panel.xaxis, places, levels)
    return figure_of(panel)


def plot_values(x: Any, y: Any = None, type: Any = None, *, ax: Any = None, **graphical: Any) -> Figure:
    if numbers_on(x):  # the figure that `hist` or `qqnorm` returns
        x = only_numbers(x)
    if isinstance(x, Histogram):
        return plot_histogram(x, graphical.pop("freq", y), ax=ax, **graphical)
    if callable(x):
        third = {} if type is None else {"type" if isinstance(type, str) else "to": type}
        return curve(x, graphical.pop("from_", y), ax=ax, **third, **graphical).figure
    if isinstance(x, Printable) and not hasattr(x, "shape") and not isinstance(x, RList):
        raise RError(f"no applicable method for 'plot' applied to an object of class {x.__class__.__name__}")
    refuse_reordered([("'x'", x), ("'y'", y), *((f"'{name}'", value) for name, value in graphical.items())])
    graphical["type"] = type
    if isinstance(y, str):
        return plot_formula(y, x, ax=ax, **graphical)
    names = as_written(generics.plot, x=x, y=y)
    if y is not None:
        return _plot_pair(*pair_of(x, y, names), graphical, ax)
    if isinstance(x, OneWayTable | TwoWayTable):
        return _plot_table(x, names[0], graphical, ax)
    columns = columns_of(x, names[0])
    return _plot_columns(columns[:2] if isinstance(x, np.ndarray | Matrix) else columns, graphical, ax)


@pairs_by_position
def plot_formula(
    formula: Any, data: Any = None, *, subset: Any = None, env: Any = None, ax: Any = None, **graphical: Any
) -> Figure:
    response, others, given = formula_variables(formula, data, subset, env, graphical)
    if response is None or not others:
        return _plot_columns([response] if response else others, given, ax)
    plot_one = plot_spines if response.vector.coded else _plot_pair
    if len(others) == 1:
        return plot_one(others[0], response, given, ax)
    places = successive_panels(len(others), ax)
    return [plot_one(x, response, given, place) for x, place in zip(others, places, strict=True)][-1]


def scatter_matrix(
    names: Sequence[Any], look: Look, ax: Any, fill: Callable[[Axes, int, int, Look], None]
) -> Figure:
    """Names down the diagonal, and `fill(panel, x's position, y's position, look)` in the other panels."""
    size = len(names)
    grid = panels(size * size, ax, (size, size))
    figure = figure_of(grid[0])
    for cell, panel in enumerate(grid):
        row, column = divmod(cell, size)
        fill(
            panel, column, row, look.but(main="", xlab="", ylab="", type="n" if row == column else look.type)
        )
        panel.tick_params(labelbottom=row == size - 1, labelleft=column == 0)
        if row == column:
            words = shown(names[row].replace(" (", "\n(") if isinstance(names[row], str) else names[row])
            height = 0.85 if panel.child_axes or panel.patches else 0.5  # above what a function drew
            panel.text(
                0.5,
                height,
                words.pop("text"),
                ha="center",
                va="center",
                transform=panel.transAxes,
                zorder=6,
                **words,
            )
    if ax is None:
        figure.set_size_inches(max(7, 1.5 * size), max(6.5, 1.4 * size))
    if (words := shown(look.main))["text"]:
        figure.suptitle(words.pop("text"), **look.lettering("main"), **words)
    return figure


_POINTS: Any = "points"
"""The default panel function."""
_NO_FUNCTIONS: Mapping[int, Any] = {-1: _POINTS, 0: None, 1: _POINTS}


def _pairs(
    columns: list[Variable],
    graphical: Mapping[str, Any],
    ax: Any,
    labels: Any = None,
    functions: Mapping[int, Any] = _NO_FUNCTIONS,
) -> Figure:
    """`functions` draw the panels below, on and above the diagonal, by -1, 0 and 1."""
    if len(columns) < 2:
        raise RError("only one column in the argument to 'pairs'")
    values = [(Variable(c.name, c.as_factor()) if c.vector.coded else c).numbers for c in columns]
    names = [column.name for column in columns] if labels is None else label_list(labels)
    if len(names) != len(columns):
        raise RError(f"'labels' has {len(names)} labels for {len(columns)} variables")
    marks = {name: value for name, value in graphical.items() if name in MARKS and value is not None}

    def fill(panel: Axes, x: int, y: int, look: Look) -> None:
        scales.frame(panel, values[x], values[y], look)
        function = functions[int(np.sign(x - y))]
        if function is _POINTS:
            draw.series(panel, values[x], values[y], look)
        elif function is not None:
            current_panel(panel)
            function(*[values[x].copy(), values[y].copy()][: 1 + (x != y)], **marks)
        elif x != y:
            panel.set_axis_off()

    return scatter_matrix(names, Look.of(graphical), ax, fill)


@generics.by_class
def comparing_pairs(x: object) -> Callable[..., "EmmGrid"] | None:
    """What `pairs` calls for `x` in place of drawing it."""
    return None


@overload
def pairs(  # type: ignore[overload-overlap]
    x: "EmmGrid | EmmList", *, reverse: bool = False, by: "By" = ..., simple: str | None = None,
    **options: "Unpack[Inference]",
) -> "EmmGrid": ...  # fmt: skip
@overload
def pairs(
    x: Formula | Data, data: Data | None = None, *, labels: VectorLike | None = None,
    panel: Callable[..., object] = ..., lower_panel: Callable[..., object] | None = ...,
    upper_panel: Callable[..., object] | None = ..., diag_panel: Callable[..., object] | None = None,
    subset: VectorLike | None = None, env: Env | None = None, ax: Panels | None = None,
    **graphical: Unpack[Graphical],
) -> Figure: ...  # fmt: skip
@pairs_by_position  # type: ignore[misc]
def pairs(
    x: Formula | Data,
    data: Data | None = None,
    *,
    labels: VectorLike | None = None,
    panel: Callable[..., object] = _POINTS,
    lower_panel: Callable[..., object] | None = _POINTS,
    upper_panel: Callable[..., object] | None = _POINTS,
    diag_panel: Callable[..., object] | None = None,
    subset: VectorLike | None = None,
    env: Env | None = None,
    ax: Panels | None = None,
    **graphical: Unpack[Graphical],
) -> "Figure | EmmGrid":
    """Draw a scatter plot of each pair of variables, or compare each pair of marginal means.

    Parameters
    ----------
    x : data frame, matrix or formula
        The variables, or a formula that names them, such as `"~ mpg + wt + hp"`. The result of `emmeans` gives
        its pairwise contrasts instead, and takes the keywords of `contrast`.
    data : data frame or dict, optional
        Where the formula finds its variables.
    labels : list of str, optional
        The names on the diagonal.
    panel, lower_panel, upper_panel : function, optional
        A function of `x` and `y` that adds to each panel, such as `panel_smooth`, or only to those below or
        above the diagonal. It also gets `col`, `pch` and the like, if you give them. None leaves panels out.
    diag_panel : function, optional
        A function of `x` alone for the diagonal.
    subset : str or vector, optional
        With a formula, the rows to plot, such as `"cyl > 4"`.
    env : dict, optional
        The variables that the formula may name besides the data, in place of the caller's.
    ax : matplotlib Axes or a list of them, optional
        Where to draw: one for each panel.
    **graphical
        R's graphical parameters, such as `main`, `col` and `pch`.

    Returns
    -------
    Figure
        The matplotlib figure.

    Examples
    --------
    >>> iris = data("iris")
    >>> figure = pairs("~ Sepal.Length + Petal.Length + Petal.Width", iris, col="Species")
    """
    if pairwise := comparing_pairs(x):
        if any(given is not None for given in (data, labels, diag_panel, subset, env, ax)):
            raise RError("pairs() of marginal means takes its other arguments by keyword, as in reverse=True")
        return pairwise(x, **graphical)
    lower, upper = (panel if function is _POINTS else function for function in (lower_panel, upper_panel))
    functions = {-1: lower, 0: diag_panel, 1: upper}
    if not isinstance(x, str | Formula):
        if data is not None or subset is not None:
            raise RError("pairs() takes 'data' and 'subset' only with a formula")
        return _pairs(columns_of(x, "var"), graphical, ax, labels, functions)
    response, others, given = formula_variables(x, data, subset, env, graphical)
    return _pairs([response, *others] if response else others, given, ax, labels, functions)


def plot_new(*, ax: Axes | None = None) -> Figure:
    """Start an empty plot from 0 to 1, such as for a legend, or to skip a place in the layout.

    Parameters
    ----------
    ax : matplotlib Axes, optional
        Where to draw. The default is a new figure, or the next place in the layout of `par`.

    Returns
    -------
    Figure
        The matplotlib figure.

    Examples
    --------
    >>> figure = plot_new()
    >>> figure = legend("center", ["observed", "fitted"], lty=[1, 2])
    """
    scales.frame(panel := next_panel(ax), [0, 1], [0, 1], Look(axes=False))
    return figure_of(panel)
