"""Stepwise selection by AIC, for any fit that has `drop1`, `add1` and `extractAIC`.

The search is that of ?step. What is "seen in R" is repeated in tests/inference/test_search_rules.py.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from rstyle.core import generics
from rstyle.core.aliases import Data, Env
from rstyle.core.checks import checked_scale, match_arg, real_number
from rstyle.core.errors import RError, Unsupported, listed
from rstyle.core.generics import add1, drop1
from rstyle.core.notation import format_number
from rstyle.core.progress import progress
from rstyle.core.vector import Floats
from rstyle.formulas.terms import Terms
from rstyle.inference.selection.scope import changed_terms, terms_to_add, terms_to_drop
from rstyle.language.call import Site
from rstyle.language.deparse import wrapped
from rstyle.models.protocol import CoefficientModel, check_coefficient_model
from rstyle.models.reading_again import site_with_data
from rstyle.models.refitting import refit, with_formula
from rstyle.numerics.rounding import round_half_even
from rstyle.printing.coefficients import anova_table
from rstyle.printing.text import escape

TermTable = dict[str, Floats]
"""The columns of `drop1` or `add1`, with the model as it is in the first row."""

M = TypeVar("M", bound=CoefficientModel)

_HARMLESS_RISE = 1e-7  # seen in R: a move that raises the criterion by less does not end the search
_NO_CHANGE = 1e-7  # ours: the share of the deviance by which rounding may move it when an aliased term goes
_TIE = 1e-12  # ours: criteria this close, relative to their size, differ by rounding only


class Standing(NamedTuple):
    parameters: float
    criterion: float
    deviance: float
    cases: int


@dataclass(eq=False)
class Search:
    """The current model of a search. This one fits again at each move."""

    fit: CoefficientModel
    site: Site
    """The first call, with the scope in which new terms are looked up."""
    options: dict[str, Any]
    """For `drop1` and `add1`; `scale` and `k` among them."""
    criterion: str = field(default="AIC", kw_only=True)
    """What the tables call it."""

    @property
    def terms(self) -> Terms:
        return self.fit.terms

    def standing(self) -> Standing:
        parameters, aic = generics.extractAIC(self.fit, scale=self.options["scale"], k=self.options["k"])
        return Standing(parameters, aic, generics.deviance(self.fit), self.fit.observations)

    def deletions(self, labels: list[str]) -> TermTable:
        return as_columns(drop1(self.fit, labels, **self.options))

    def additions(self, labels: list[str]) -> TermTable:
        return as_columns(add1(self.fit, labels, **self.options, env=self.site_of(self.terms)))

    def move(self, terms: Terms) -> None:
        self.fit = refit(self.site_of(terms))

    def result(self) -> CoefficientModel:
        return self.fit

    def site_of(self, terms: Terms) -> Site:
        return with_formula(self.site, terms.formula)


def as_columns(table: Any) -> TermTable:
    return dict(zip(table.columns, table.to_numpy().T, strict=True))


quick_search = generics.generic("step", variable="quick_search")
"""The quickest search for a kind of fit, given its upper terms."""


def search_by_refitting(
    fit: CoefficientModel, site: Site, options: dict[str, Any], upper: Terms | None
) -> Search:
    return Search(fit, site, options)


def _limits(terms: Terms, scope: Any, direction: str | None) -> tuple[Terms | None, Terms | None, bool]:
    """The lower terms, the upper terms if any may be added, and whether any may be dropped."""
    direction = direction or ("backward" if scope is None else "both")
    direction = match_arg(direction, ("both", "backward", "forward"), "direction")
    sides = scope if isinstance(scope, Mapping) else {"upper": scope}
    if unknown := [str(name) for name in sides if name not in ("lower", "upper")]:
        raise RError(f"'scope' can have 'lower' and 'upper', not {listed(unknown)}")
    lower, upper = (
        None if sides.get(side) is None else changed_terms(terms, sides[side]) for side in ("lower", "upper")
    )
    upper = terms if scope is None else upper
    terms_to_drop(terms, lower)
    if upper is not None:
        terms_to_add(terms, upper)
    return lower, None if direction == "backward" else upper, direction != "forward"


def _ranked(criteria: Floats) -> list[int]:
    """From the best to the worst. Ties keep their order, so that rounding decides nothing."""
    order = np.argsort(criteria, kind="stable")
    ordered = criteria[order]
    with np.errstate(invalid="ignore"):
        tied = np.diff(ordered) < _TIE * np.maximum(100, np.abs(ordered[:-1]))
    return list(order[np.lexsort((order, np.cumsum(np.append(False, ~tied))))].tolist())


def _best_change(search: Search, drops: list[str], adds: list[str], trace: bool) -> str | None:
    """Such as `- x`, or None if the model is best as it is."""
    tables, rows = list[TermTable](), ["<none>"]
    if drops:
        tables.append(search.deletions(drops))
        rows += [f"- {label}" for label in drops]
        if len(idle := np.flatnonzero(tables[0]["Df"] == 0)):
            return rows[idle[-1]]  # seen in R: wholly aliased terms go first, from the last one back
    if adds:
        tables.append(search.additions(adds))
        rows += [f"+ {label}" for label in adds]
    if not tables:
        return None
    columns = list(tables[0])
    values = np.vstack([np.column_stack(list(table.values()))[bool(i) :] for i, table in enumerate(tables)])
    useful = np.flatnonzero(values[:, 0] != 0)  # seen in R: a term that would add nothing is not listed
    search.criterion = "Cp" if "Cp" in columns else "AIC"
    order = useful[_ranked(values[useful, columns.index(search.criterion)])]
    if trace:
        print(anova_table(values[order], [escape(rows[i]) for i in order], columns), end="")
    return rows[order[0]] if order[0] else None


def _announce(title: str, search: Search, standing: Standing) -> None:
    aic = format_number(float(round_half_even(standing.criterion, 2)))
    print(f"{title}:  AIC={aic}\n{wrapped(search.terms.formula.expr)}\n", flush=True)


def _path(changes: list[str], standings: list[Standing], criterion: str) -> dict[str, Any]:
    parameters, criteria, deviances, cases = np.array(standings).T
    df, moves = np.diff(cases - parameters), np.abs(np.diff(deviances))
    moves[(df == 0) & (moves < _NO_CHANGE * deviances[1:])] = 0.0  # an aliased term changes nothing
    return {
        "Step": changes,
        "Df": np.append(np.nan, df),
        "Deviance": np.append(np.nan, moves),
        "Resid. Df": cases - parameters,
        "Resid. Dev": deviances,
        criterion if len(changes) > 1 else "AIC": criteria,
    }


def step(
    object: M,
    scope: Any = None,
    scale: float = 0,
    direction: str | None = None,
    trace: float = 1,
    keep: Callable[[Any, float], Any] | None = None,
    steps: int = 1000,
    k: float = 2,
    *,
    test: str = "none",
    data: Data | None = None,
    env: Env | None = None,
) -> M:
    """Choose a model by dropping or adding one term at a time, for as long as the AIC falls.

    Parameters
    ----------
    object : fit
        The model to start from. Drop incomplete rows first, since all the models must use the same rows.
    scope : formula or dict, optional
        The largest model, or a dict of the formulas `"lower"` and `"upper"`. In them, `.` is the starting model.
    scale : float
        A known residual variance or dispersion, as in `drop1`.
    direction : {"both", "backward", "forward"}, optional
        Which moves to try. The default is "both", or "backward" if there is no `scope`.
    trace : int
        Print the table of each step, unless this is 0.
    keep : function, optional
        Called with each fit on the path and its AIC. The results are the list `keep` of the chosen fit.
    steps : int
        The most steps to take.
    k : float
        The penalty for each parameter. The log of the number of rows gives the BIC.
    test : str
        A test to show in the tables, as in `drop1`.
    data, env : optional
        The data and the other variables, as in `add1`.

    Returns
    -------
    fit
        The chosen model. Its `anova` is the table of the steps.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> best = step(lm("mpg ~ wt + qsec + drat + disp", mtcars), trace=0)
    >>> formula(best)
    mpg ~ wt + qsec + drat
    >>> best.anova
        Step Df Deviance Resid. Df Resid. Dev      AIC
    1        NA       NA        27   182.0152 65.62733
    2 - disp  1 1.506414        28   183.5216 63.89108
    """
    check_coefficient_model(object, "step()")
    site, options = (
        site_with_data(object, step, data, env),
        {"scale": checked_scale(scale), "k": k, "test": test},
    )
    return cast(M, stepwise(Search(object, site, options), scope, direction, trace, keep, steps))


def stepwise(
    search: Search,
    scope: Any,
    direction: str | None,
    trace: float,
    keep: Callable[..., Any] | None,
    steps: int,
) -> CoefficientModel:
    """The search itself. A plain `Search` gives way to the quickest for its kind of fit."""
    object, site, options = search.fit, search.site, search.options
    if object.has_random_effects:
        raise Unsupported("a mixed model cannot be searched by steps: use drop1(), or update() and anova()")
    changes, standings = [""], [search.standing()]
    if not math.isfinite(start := standings[0].criterion):
        raise RError(
            f"AIC is {'-infinity' if start < 0 else 'not defined'} for this model, so 'step' cannot proceed"
        )
    if trace:
        _announce("Start", search, standings[0])
    lower, upper, backward = _limits(object.terms, scope, direction)
    kept = [keep(object, start)] if keep else None
    if not keep and type(search) is Search:
        search = quick_search(object, site, options, upper)

    rounds = range(math.ceil(min(real_number(steps, "steps"), 2**31)))
    for _ in rounds if trace else progress(iter(rounds), "step"):
        drops = terms_to_drop(search.terms, lower) if backward else []
        change = _best_change(search, drops, terms_to_add(search.terms, upper) if upper else [], bool(trace))
        if change is None:
            break
        search.move(changed_terms(search.terms, f"~ . {change}"))
        now = search.standing()
        if now.cases != standings[0].cases:
            raise RError(
                f"number of rows in use has changed: remove missing values? With '{change}' there are "
                f"{now.cases} rows, not {standings[0].cases}"
            )
        if trace:
            _announce("\nStep", search, now)
        if now.criterion >= standings[-1].criterion + _HARMLESS_RISE:
            break
        changes.append(change)
        standings.append(now)
        if keep and kept is not None:
            kept.append(keep(search.result(), now.criterion))

    best = search.result()
    if best is object:
        best = replace(object, site=replace(search.site_of(object.terms), scope=object.site.scope))
    best.path, best.keep = _path(changes, standings, search.criterion), kept
    return best
