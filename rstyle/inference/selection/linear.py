"""`drop1`, `add1` and `step` for linear models, on the triangular factor alone."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rstyle.core.checks import match_arg
from rstyle.core.errors import warn
from rstyle.core.notation import undefined_as_nan
from rstyle.core.vector import Floats, Integers
from rstyle.formulas.design import Design
from rstyle.formulas.frame import ModelFrame
from rstyle.formulas.terms import Terms
from rstyle.inference.selection import scope as scopes
from rstyle.inference.selection.step import Search, Standing, TermTable
from rstyle.language.call import Site
from rstyle.models.linear.lm.extractors import criterion
from rstyle.models.linear.lm.fit import LinearModel, linear_triangle
from rstyle.models.linear.regression import columns_of
from rstyle.models.protocol import CoefficientModel
from rstyle.models.reading_again import read_again
from rstyle.models.tables import AnovaTable
from rstyle.numerics.candidates import with_each, without_each
from rstyle.numerics.least_squares import Solution, solve
from rstyle.numerics.tails import CHI_SQUARED, FISHER

# Up to this many columns, factorising the whole scope once beats a pass over the rows for each new candidate.
_MOST_COLUMNS_AHEAD = 300


@dataclass(frozen=True)
class _Comparison:
    """Turns changes in rank and in the residual sum of squares into R's table."""

    rows: int
    df_residual: int
    scale: float
    k: float
    test: str

    def table(self, rank: int, rss: float, sign: int, df: Floats, sums: Floats, others: Floats) -> TermTable:
        """`sign` is 1 if the candidates, whose residual sums are `others`, are larger than the model."""
        every = np.append(rss, others)
        aic = criterion(every, np.append(rank, rank + sign * df), self.rows, self.scale, self.k)
        table = {"Df": np.append(np.nan, df), "Sum of Sq": np.append(np.nan, sums), "RSS": every}
        table["Cp" if self.scale else "AIC"] = aic
        with np.errstate(all="ignore"):
            tests = self._tests(rss, sign, df, sums, others)
        blanked = {name: np.where(df > 0, undefined_as_nan(values), np.nan) for name, values in tests.items()}
        return table | {name: np.append(np.nan, values) for name, values in blanked.items()}

    def _tests(self, rss: float, sign: int, df: Floats, sums: Floats, others: Floats) -> TermTable:
        test = match_arg(self.test, ("none", "Chisq", "F"), "test")
        smaller_rss = others if sign > 0 else rss
        if test == "Chisq":
            statistic = sums / self.scale if self.scale else self.rows * np.log1p(sums / smaller_rss)
            return {"Pr(>Chi)": CHI_SQUARED.above(statistic, df)}
        if test == "F":
            left = self.df_residual - (df if sign > 0 else np.zeros(1))
            f = sums / df / (smaller_rss / left)
            return {"F value": f, "Pr(>F)": FISHER.above(f, df, left)}
        return {}

    def deletions(
        self, triangle: Floats, columns: Integers, solution: Solution, groups: list[Integers]
    ) -> TermTable:
        rss = float(solution.rss[0]) if self.df_residual else 0.0
        df, sums = without_each(triangle, columns, solution, groups)
        return self.table(solution.rank, rss, -1, df, sums, rss + sums)

    def additions(self, triangle: Floats, base: Integers, groups: list[Integers]) -> TermTable:
        rank, rss, df, others = with_each(triangle, base, groups)
        return self.table(rank, rss, 1, df, rss - others, others)


def _warn_if_exact(solution: Solution) -> None:
    if solution.rss[0] < 1e-10 * np.vdot(solution.effects, solution.effects):
        warn("attempting model selection on an essentially perfect fit is nonsense")


def drop1(
    object: LinearModel,
    scope: Any = None,
    scale: float = 0,
    all_cols: bool = True,
    test: str = "none",
    k: float = 2,
) -> AnovaTable:
    object.refuse_several_responses("drop1()")
    _warn_if_exact(object.solution)
    own = scopes.own_columns(object.design, scopes.labels_to_drop(object.terms, scope))
    columns = np.arange(len(object.design.assign)) if all_cols else object.solution.kept
    groups = [group if all_cols else np.intersect1d(group, columns) for group in own.values()]
    comparison = _Comparison(object.frame.rows, object.df_residual, scale, k, test)
    table = comparison.deletions(object.triangle, columns, object.solution, groups)
    return scopes.single_term_table("deletions", object.formula, list(own), table, scale)


def add1(
    object: LinearModel,
    scope: Any = None,
    scale: float = 0,
    test: str = "none",
    *,
    k: float = 2,
    data: Any = None,
    env: Any = None,
) -> AnovaTable:
    object.refuse_several_responses("add1()")
    _warn_if_exact(object.solution)
    wide = scopes.widened(object, scope, data, env)
    groups = [np.setdiff1d(group, wide.base) for group in wide.own.values()]
    comparison = _Comparison(wide.frame.rows, object.df_residual, scale, k, test)
    table = comparison.additions(linear_triangle(wide.design, wide.frame), wide.base, groups)
    return scopes.single_term_table("additions", object.formula, list(wide.own), table, scale)


CodedTerm = frozenset[tuple[str, bool]]
"""A term's variables, and for each whether it is a factor coded by contrasts."""


def _coded_terms(design: Design) -> list[CodedTerm]:
    names = design.terms.names
    return [
        frozenset((names[number], by and names[number] in design.contrasts) for number, by in term)
        for term in design.codings
    ]


@dataclass(eq=False)
class _Pool:
    """One triangular factor for many models. A term is in it once for each way that they code it."""

    design: Design
    frame: ModelFrame
    columns: dict[CodedTerm, Integers] = field(default_factory=dict)
    triangle: Floats = field(default_factory=lambda: np.empty((0, 0)))

    def factorise(self, coded: list[CodedTerm]) -> None:
        number = {name: position for position, name in enumerate(self.design.terms.names)}
        coded = list(dict.fromkeys(coded))
        codings = tuple(tuple(sorted((number[name], by) for name, by in term)) for term in coded)
        design = self.design.with_layout(codings=codings)
        self.columns = dict(zip(coded, columns_of(design.assign, len(coded))[1:], strict=True))
        self.triangle = linear_triangle(design, self.frame)

    def positions(self, design: Design) -> Integers:
        """Where the factor has the columns of `design`, whose terms' own columns may come in another order."""
        coded = _coded_terms(design)
        if not self.triangle.size or not all(term in self.columns for term in coded):
            self.factorise([*self.columns, *coded])
        return np.concatenate(
            [np.arange(int(design.terms.intercept)), *(self.columns[term] for term in coded)]
        )


@dataclass(eq=False)
class _FactorSearch(Search):
    """Goes over the rows at the start and for the result, and between only for columns not yet seen."""

    pool: _Pool
    design: Design
    cases: int

    def __post_init__(self) -> None:
        self.columns = self.pool.positions(self.design)
        self.triangle = self.pool.triangle
        self.solution = solve(self.triangle, 1, self.columns)

    @property
    def terms(self) -> Terms:
        return self.design.terms

    @property
    def comparison(self) -> _Comparison:
        return _Comparison(self.pool.frame.rows, self.cases - self.solution.rank, **self.options)

    def standing(self) -> Standing:
        rows, df = self.pool.frame.rows, self.cases - self.solution.rank
        rss = self.solution.rss[0] if df else np.float64(0)
        aic = criterion(rss, rows - df, rows, self.options["scale"], self.options["k"])
        return Standing(rows - df, aic, rss, self.cases)

    def deletions(self, labels: list[str]) -> TermTable:
        _warn_if_exact(self.solution)
        groups = [self.columns[own] for own in scopes.own_columns(self.design, labels).values()]
        return self.comparison.deletions(self.triangle, self.columns, self.solution, groups)

    def additions(self, labels: list[str]) -> TermTable:
        _warn_if_exact(self.solution)
        design = scopes.design_at(self.site, scopes.with_terms(self.terms, labels), self.pool.frame)
        wide = scopes.Widened.of(design, self.pool.frame, self.terms, labels)
        place = self.pool.positions(design)
        groups = [place[own] for own in wide.own.values()]
        return self.comparison.additions(self.pool.triangle, place[wide.base], groups)

    def move(self, terms: Terms) -> None:
        if self.pool.frame.omitted_count and not set(self.terms.names) <= set(terms.names):
            self.cases += read_again(self.site, terms).rows - self.pool.frame.rows
        self.design = scopes.design_at(self.site, terms, self.pool.frame)
        self.__post_init__()

    def result(self) -> CoefficientModel:
        if self.terms is not self.fit.design.terms:
            super().move(self.terms)
        return self.fit


def search_by_factor(fit: LinearModel, site: Site, options: dict[str, Any], upper: Terms | None) -> Search:
    terms = scopes.with_terms(fit.terms, upper.term_labels if upper else ())
    frame = read_again(site, terms)
    # The models may differ in their rule for aliasing, or in their rows.
    if "tol" in site.arguments or not frame.has_rows_of(fit.frame):
        return Search(fit, site, options)
    pool = _Pool(scopes.design_at(site, terms, frame), frame)
    if len(pool.design.column_names) <= _MOST_COLUMNS_AHEAD:
        pool.factorise(_coded_terms(fit.design) + _coded_terms(pool.design))
    return _FactorSearch(fit, site, options, pool, fit.design, fit.cases)
