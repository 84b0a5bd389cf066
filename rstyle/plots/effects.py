"""Plots of a response by its predictors: cell means, and the terms of a fit."""

from collections.abc import Callable
from typing import Any, Unpack

import numpy as np
import pandas as pd

from rstyle.core import generics
from rstyle.core.aliases import Data, Env, Function, Unusual, VectorLike
from rstyle.core.checks import match_arg, whole_number
from rstyle.core.errors import RError, listed
from rstyle.core.from_python import as_vector
from rstyle.core.keywords import refuse_unknown
from rstyle.core.pairing import pairs_by_position
from rstyle.core.printable import RList
from rstyle.core.r_function import as_function
from rstyle.core.table import as_table
from rstyle.core.vector import Floats, Vector
from rstyle.formulas.formula import as_formula
from rstyle.formulas.gather import build_frame
from rstyle.formulas.terms import expand
from rstyle.functions.frames.data_frames import frame_of
from rstyle.functions.frames.tabulation import cell_numbers, group_rows
from rstyle.language.deparse import deparse
from rstyle.language.parser import parse
from rstyle.language.syntax import Member, Symbol, variable_names, walk
from rstyle.models.linear.regression import Regression
from rstyle.models.reading_again import site_with_data
from rstyle.plots import draw, scales
from rstyle.plots.coordinates import Variable, as_written
from rstyle.plots.device import figure_of, next_panel, successive_panels
from rstyle.plots.guides import rug as add_rug
from rstyle.plots.plotmath import label_list
from rstyle.plots.signatures import Appearance, Axes, Figure, Graphical, Panels
from rstyle.plots.style import Look, colour, nth
from rstyle.printing.display import attributes_text, plain_text


def _level_places(factor: Vector) -> Floats:
    """An ordered factor whose levels are numbers stands at those."""
    numbers = pd.to_numeric(pd.Series(factor.levels), errors="coerce").to_numpy(float)
    return numbers if factor.ordered and np.isfinite(numbers).all() else np.arange(1.0, len(numbers) + 1)


@pairs_by_position
def interaction_plot(
    x_factor: VectorLike,
    trace_factor: VectorLike,
    response: VectorLike,
    fun: Function = "mean",
    type: str = "l",
    legend: bool = True,
    trace_label: object = None,
    fixed: bool = False,
    *,
    leg_bg: VectorLike = "white",
    leg_bty: str = "n",
    xtick: bool = False,
    ax: Axes | None = None,
    **graphical: Unpack[Appearance],
) -> Figure:
    """Plot the mean response for each combination of two factors.

    Parameters
    ----------
    x_factor, trace_factor : vector
        The factor along the x axis, and the one with a line for each level.
    response : vector
        Numbers. As in R, a missing one leaves its cell out.
    fun : function
        The summary of a cell.
    type : {"l", "p", "b", "o", "c"}
        Lines, points or both.
    legend, trace_label, leg_bg, leg_bty : optional
        Whether to draw a legend, its heading, its colour, and "o" to give it a frame.
    fixed : bool
        List the lines in the order of the levels, and not by their last heights.
    xtick : bool
        Draw ticks on the x axis.
    ax : matplotlib Axes, optional
        Where to draw. The default is a new figure, or the next place in the layout of `par`.
    **graphical
        R's graphical parameters. `col`, `lty`, `lwd` and `pch` take a value for each line.

    Returns
    -------
    Figure
        The matplotlib figure.

    Examples
    --------
    >>> d = data("ToothGrowth")
    >>> interaction_plot(d.dose, d.supp, d.len).axes[0].get_ylabel()
    'mean of d$len'
    """
    names = as_written(interaction_plot, x_factor=x_factor, trace_factor=trace_factor, response=response)
    given = [as_vector(value).flat() for value in (x_factor, trace_factor, response)]
    if len(set(map(len, given))) > 1:
        raise RError(f"arguments must have same length, not {listed([len(each) for each in given])}")
    across, traces = (
        Variable(name, vector).as_factor() for name, vector in zip(names[:2], given, strict=False)
    )
    values, summary = Vector(given[2].numbers("interaction.plot")), as_function(fun)
    codes, shape = cell_numbers([across, traces])
    groups = group_rows(codes, int(np.prod(shape)))
    cells = [as_vector(summary(values.take(rows))).item() if len(rows) else np.nan for rows in groups]
    heights, places = np.array(cells, dtype=float).reshape(shape), _level_places(across)
    scales.finite_range(heights)
    word = fun if isinstance(fun, str) else getattr(fun, "__name__", "")
    look = Look.of(
        graphical,
        type=match_arg(type, list("lpboc"), "type"),
        xlab=names[0],
        ylab=f"{word if word.isidentifier() else 'summary'} of {names[2]}",
        lty=range(shape[1], 0, -1),
        pch=list("1234567890abcdefghijklmnopqrstuvwxyz"),
    )
    panel, width = next_panel(ax), np.ptp(places)
    scales.frame(panel, [places.min() - 0.1 * width, places.max() + 0.1 * width], heights, look)
    draw.several_series(panel, places, heights, look)
    if scales.has_ticks(panel.xaxis):
        scales.name_ticks(panel.xaxis, places, across.levels)
        panel.tick_params("x", bottom=bool(xtick))
    if legend:
        order = range(shape[1]) if fixed else np.argsort(-heights[-1], kind="stable")
        beside: dict[str, Any] = {
            "bbox_to_anchor": (1, 1),
            "bbox_transform": panel.transAxes,
            "frameon": leg_bty != "n",
        }
        entries, heading = (
            [draw.key_entry(look, j) for j in order],
            names[1] if trace_label is None else trace_label,
        )
        levels = [traces.levels[j] for j in order]
        key = draw.key(
            panel, "topleft", levels, entries, title=heading, facecolor=colour(nth(leg_bg, 0) or 0), **beside
        )
        key.set_in_layout(True)
    return figure_of(panel)


class TermCurves(RList):
    """For each term of a fit, a data frame of `x`, `y` and perhaps `se`."""

    constant: Any

    @property
    def attributes(self) -> dict[str, Any]:
        return {} if self.constant is None else {"constant": self.constant}

    def r_text(self) -> str:
        return plain_text(self) + attributes_text(self.attributes)


def _carrier(fit: Regression, term: str, read: Callable[[str], Vector]) -> Variable:
    """The variable that a term is a function of, such as `wt` for `log(wt)`, in the rows of the fit."""
    term = tree.name if isinstance(tree := parse(term), Symbol) else term
    if (own := fit.frame.variables.get(term)) is None:
        raise RError(f"termplot() cannot draw the interaction '{term}': choose other terms with 'terms'")
    if isinstance(tree, Symbol) or any(isinstance(node, Member) for node in walk(tree)):
        carrier = Variable(term, own)
    else:
        name = variable_names(tree)[0]
        carrier = Variable(name, own if own.coded else read(deparse(Symbol(name))))
    if carrier.vector.width > 1:
        raise RError(f"termplot() cannot draw '{term}', which has several columns")
    return Variable(carrier.name, carrier.as_factor()) if own.coded else carrier


def _chosen_terms(labels: list[str], terms: Any) -> list[str]:
    if terms is None:
        return labels
    given = as_vector(terms)
    if not given.coded:
        return [labels[whole_number(number, "terms", 1, len(labels)) - 1] for number in given.values]
    if unknown := [name for name in given.strings() if name not in labels]:
        raise RError(f"the fit has no term '{unknown[0]}', only {listed(labels)}")
    return list(given.strings())


def termplot(
    model: Regression,
    data: Data | None = None,
    *,
    partial_resid: bool = False,
    rug: bool = False,
    terms: VectorLike | None = None,
    se: bool = False,
    xlabs: VectorLike | None = None,
    ylabs: VectorLike | None = None,
    col_term: VectorLike = 2,
    lwd_term: float = 1.5,
    col_se: VectorLike = "orange",
    lty_se: VectorLike = 2,
    lwd_se: float = 1,
    col_res: VectorLike = "gray",
    col_smth: VectorLike = "darkred",
    lty_smth: VectorLike = 2,
    span_smth: float = 2 / 3,
    smooth: Callable[..., object] | None = None,
    ylim: VectorLike = "common",
    plot: bool = True,
    ask: bool = False,
    env: Env | None = None,
    ax: Panels | None = None,
    **graphical: Any,
) -> Figure | Unusual:
    """Plot each term of an lm or glm fit against its variable.

    Parameters
    ----------
    model : fit
        An lm, aov or glm fit.
    data, env : optional
        Where to find a variable that the fit holds only transformed. The default is as for `update`.
    partial_resid, col_res : optional
        Draw the partial residuals, in this colour.
    rug : bool
        Mark the values of the variable.
    terms : list of str or int, optional
        The terms, by name or from 1. The default is all, and then the model may have no interactions.
    se, col_se, lty_se, lwd_se : optional
        Draw lines at two standard errors, and their look.
    xlabs, ylabs : list of str, optional
        The titles of the axes, for each term.
    col_term, lwd_term : optional
        The colour and width of the term's line.
    smooth, col_smth, lty_smth, span_smth : optional
        A function such as `panel_smooth` to draw through the partial residuals, and its arguments.
    ylim : "common", "free" or pair of float
        One range for all the panels, or one for each.
    plot : bool
        False draws nothing, and returns the curves.
    ask : bool
        As in Rscript, this changes nothing: every page is kept.
    ax : matplotlib Axes or a list of them, optional
        Where to draw: one for each term.
    **graphical
        R's graphical parameters, such as `main`, `pch` and `cex`.

    Returns
    -------
    Figure
        The matplotlib figure. With `plot=False`, a list with a data frame of `x`, `y` and `se` for each term.

    Examples
    --------
    >>> fit = lm("mpg ~ log(wt) + factor(cyl)", data("mtcars"))
    >>> [panel.get_ylabel() for panel in termplot(fit, se=True, partial_resid=True).axes]
    ['Partial for log(wt)', 'Partial for factor(cyl)']
    """
    refuse_unknown(graphical, Graphical.__annotations__)
    if not isinstance(model, Regression) or model.responses > 1:
        raise RError("termplot() needs an lm, aov or glm fit with one response")
    frame, predicted = model.frame, generics.predict(model, type="terms", se_fit=True)
    labels = [str(name) for name in predicted.fit.columns]
    if not (chosen := _chosen_terms(labels, terms)):
        raise RError("termplot() has no terms to draw")

    def read(name: str) -> Vector:
        site = site_with_data(model, termplot, data, env)
        table = as_table(site.arguments.get("data"))
        alone = expand(as_formula(f"~ {name}"), table.names)
        column = build_frame(
            alone, table, site.scope, subset=site.arguments.get("subset"), na_action="na.pass"
        )
        (values,) = column.variables.values()
        return (
            values
            if frame.omitted is None
            else values.take(np.delete(np.arange(len(values)), frame.omitted.positions))
        )

    def in_use(matrix: Any) -> Floats:
        """The chosen columns, less the rows that `na_exclude` puts back."""
        values = np.asarray(matrix, dtype=float)[:, [labels.index(term) for term in chosen]]
        if frame.omitted is None or len(values) == frame.rows:
            return values
        return np.delete(values, frame.omitted.positions, axis=0)

    carriers = [_carrier(model, term, read) for term in chosen]
    effects, errors = in_use(predicted.fit), in_use(predicted.se_fit)
    firsts = [np.unique(carrier.numbers, return_index=True)[1] for carrier in carriers]
    if not plot:
        curves = TermCurves()
        for j, (carrier, rows) in enumerate(zip(carriers, firsts, strict=True)):
            columns = [
                ("x", carrier.vector.picked(rows)),
                ("y", Vector(effects[rows, j])),
                ("se", Vector(errors[rows, j])),
            ]
            curves[carrier.name] = frame_of(columns[: 2 + bool(se)], pd.RangeIndex(len(rows)))
        curves.constant = predicted.fit.attributes.get("constant")
        return curves

    partials = in_use(generics.residuals(model, type="partial"))
    bands = [effects - 2.1 * errors, effects + 2.1 * errors] * bool(se)  # the room that R leaves
    shown = np.stack([effects, *bands, *[partials] * bool(partial_resid)])
    is_free = isinstance(ylim, str) and match_arg(ylim, ("common", "free"), "ylim") == "free"
    look = Look.of(graphical, ylim=None if isinstance(ylim, str) else ylim)
    lines = [(0, Look.of({"col": col_term, "lwd": lwd_term}))]
    lines += [(sign, Look.of({"col": col_se, "lty": lty_se, "lwd": lwd_se})) for sign in (-2, 2) if se]
    xnames = label_list(xlabs) or [carrier.name for carrier in carriers]
    ynames = label_list(ylabs) or [f"Partial for {term}" for term in chosen]
    mains = label_list(look.main) if not isinstance(look.main, bool) else [str(model.call) * look.main]
    for j, panel in enumerate(successive_panels(len(chosen), ax)):
        x, rows, is_factor = carriers[j].numbers, firsts[j], carriers[j].vector.coded
        titles = {
            "xlab": xnames[j % len(xnames)],
            "ylab": ynames[j % len(ynames)],
            "main": mains[j % len(mains)],
        }
        span = [0.5, len(carriers[j].vector.levels) + 0.5] if is_factor else x
        scales.frame(panel, span, shown[..., j] if is_free else shown, look.but(**titles))
        if is_factor and scales.has_ticks(panel.xaxis):
            scales.name_ticks(panel.xaxis, np.arange(1, span[1]), carriers[j].vector.levels)
        if partial_resid and smooth is not None and not is_factor:
            smooth(
                x,
                partials[:, j],
                col=col_res,
                pch=look.pch,
                cex=look.cex,
                lty=lty_smth,
                col_smooth=col_smth,
                span=span_smth,
            )
        elif partial_resid:
            draw.series(panel, x, partials[:, j], look.but(col=col_res))
        for sign, own in lines:
            y = effects[rows, j] + sign * errors[rows, j]
            if is_factor:
                draw.segments(panel, x[rows] - 0.4, y, x[rows] + 0.4, y, **own.stroke())
            else:
                draw.series(panel, x[rows], y, own.but(type="l"))
        if rug:
            add_rug(x, ax=panel)
    return figure_of(panel)
